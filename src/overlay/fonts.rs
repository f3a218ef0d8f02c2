//! The embedded fonts, with the system's behind them.

use std::sync::{Arc, LazyLock};

use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Oxanium, whose digits all have one width, so that a changing number stands still.
    Display,
    /// Inter, for labels and names.
    Text,
}

impl Face {
    pub fn sized(self, size: f32) -> FontId {
        FontId::new(size, self.family())
    }

    fn family(self) -> FontFamily {
        static DISPLAY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("display".into()));
        match self {
            Self::Display => DISPLAY.clone(),
            Self::Text => FontFamily::Proportional,
        }
    }
}

pub fn install_fonts(context: &egui::Context) {
    set_display_font(context, None);
    context.add_font_provider(Arc::new(super::system_fonts::font_for));
}

/// An installed family takes Oxanium's place from the next pass. With none, or one that is not found, that is back.
pub(super) fn set_display_font(context: &egui::Context, family: Option<&str>) {
    let mut fonts = FontDefinitions::empty();
    let oxanium = FontData::from_static(include_bytes!("../../assets/fonts/Oxanium-SemiBold.ttf"));
    // The controls centre text by its line, in which Oxanium sits higher than Inter.
    let lowered = oxanium.clone().tweak(FontTweak { y_offset_factor: 0.1, ..FontTweak::default() });
    let inter = FontData::from_static(include_bytes!("../../assets/fonts/Inter-Medium.otf"));
    // Only ☥ and 🜏, for MoB4's grades.
    let symbols = FontData::from_static(include_bytes!("../../assets/fonts/NotoSansSymbols-Bold.ttf"));
    for (name, font) in [("Oxanium", oxanium), ("Oxanium, lowered", lowered), ("Inter", inter), ("Symbols", symbols)] {
        fonts.font_data.insert(name.to_owned(), Arc::new(font));
    }
    for (family, names) in [
        (Face::Display.family(), ["Oxanium", "Inter", "Symbols"].as_slice()),
        (FontFamily::Monospace, &["Oxanium, lowered", "Inter", "Symbols"]),
        (Face::Text.family(), &["Inter", "Symbols"]),
    ] {
        fonts.families.insert(family, names.iter().map(|&name| name.to_owned()).collect());
    }
    if let Some(font) = family.and_then(super::system_fonts::family) {
        fonts.font_data.insert("Chosen".to_owned(), Arc::new(font));
        fonts.families.entry(Face::Display.family()).or_default().insert(0, "Chosen".to_owned());
    }
    context.set_fonts(fonts);
}
