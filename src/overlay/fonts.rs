//! The embedded fonts.

use std::sync::{Arc, LazyLock};

use egui::{FontData, FontDefinitions, FontFamily, FontId};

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
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [
        ("Oxanium", include_bytes!("../../assets/fonts/Oxanium-SemiBold.ttf").as_slice()),
        ("Inter", include_bytes!("../../assets/fonts/Inter-Medium.otf")),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    for family in [Face::Display.family(), FontFamily::Monospace] {
        fonts.families.insert(family, vec!["Oxanium".to_owned(), "Inter".to_owned()]);
    }
    fonts.families.insert(Face::Text.family(), vec!["Inter".to_owned()]);
    context.set_fonts(fonts);
}
