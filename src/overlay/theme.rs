//! Named colours, shared by the output and the controls.

use egui::Color32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::LayoutError;
use super::layout::check_version;
use crate::eval::Rating;
use crate::format::from_ron;
use crate::game::flipull::Kind;
use crate::game::mob4::{Colour, Mode};
use crate::game::tetris::{Clear, Palette};

const VERSION: u32 = 1;

/// A colour, as a theme file writes it.
struct Hex(Color32);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let wrong = |_| serde::de::Error::custom(format!("`{text}` is not a colour such as \"#RRGGBB\""));
        Color32::from_hex(text.trim()).map(Self).map_err(wrong)
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_hex().to_uppercase())
    }
}

/// Declares the theme, and the file that changes some of it.
macro_rules! theme {
    (colours: $($colour:ident),+; lists: $($access:vis $list:ident: $length:literal),+;) => {
        /// `assets/themes/night.ron` says where each colour is used.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Theme {
            $(pub $colour: Color32,)+
            $($access $list: [Color32; $length],)+
            pub corner_radius: f32,
        }

        #[derive(Deserialize, Serialize)]
        #[serde(deny_unknown_fields)]
        struct ThemeFile {
            #[serde(rename = "version", default, skip_serializing)]
            _version: u32,
            $($colour: Option<Hex>,)+
            $($list: Option<[Hex; $length]>,)+
            corner_radius: Option<f32>,
        }

        impl Serialize for Theme {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let file = ThemeFile {
                    _version: VERSION,
                    $($colour: Some(Hex(self.$colour)),)+
                    $($list: Some(self.$list.map(Hex)),)+
                    corner_radius: Some(self.corner_radius),
                };
                file.serialize(serializer)
            }
        }

        impl Theme {
            /// Every colour, or list of colours, under its name in a theme file.
            pub fn colours_mut(&mut self) -> Vec<(&'static str, &mut [Color32])> {
                vec![$((stringify!($colour), std::slice::from_mut(&mut self.$colour)),)+ $((stringify!($list), &mut self.$list),)+]
            }

            fn with(self, changes: ThemeFile) -> Self {
                Self {
                    $($colour: changes.$colour.map_or(self.$colour, |Hex(colour)| colour),)+
                    $($list: changes.$list.map_or(self.$list, |list| list.map(|Hex(colour)| colour)),)+
                    corner_radius: changes.corner_radius.filter(|radius| radius.is_finite()).unwrap_or(self.corner_radius).clamp(0.0, 32.0),
                }
            }
        }
    };
}

theme! {
    colours: ground, panel_top, panel_bottom, well, line, text, label, faint, good, caution, alarm, gold, control, flipull, wall, wildcard;
    lists: kinds: 4, clears: 4, modes: 4, minos: 7, pub sides: 2;
}

/// As a look has it: a theme file with no version.
impl<'de> Deserialize<'de> for Theme {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::built_in().map_err(serde::de::Error::custom)?.with(ThemeFile::deserialize(deserializer)?))
    }
}

impl Theme {
    /// The first has every colour.
    pub const BUILT_IN: &[(&str, &[u8])] = &[
        ("night", include_bytes!("../../assets/themes/night.ron")),
        ("ember", include_bytes!("../../assets/themes/ember.ron")),
        ("arcade", include_bytes!("../../assets/themes/arcade.ron")),
        ("colour-safe", include_bytes!("../../assets/themes/colour-safe.ron")),
    ];

    pub fn built_in() -> Result<Self, LayoutError> {
        Ok(Self::default().with(from_ron(Self::BUILT_IN[0].1)?))
    }

    /// What a file leaves out is as in the first built-in theme.
    pub fn decode(bytes: &[u8]) -> Result<Self, LayoutError> {
        check_version(bytes, VERSION)?;
        Ok(Self::built_in()?.with(from_ron(bytes)?))
    }

    pub fn kind(&self, kind: Kind) -> Color32 {
        self.kinds.get(kind as usize - 1).copied().unwrap_or(self.wildcard)
    }

    pub fn mode(&self, mode: Mode) -> Color32 {
        self.modes[mode as usize]
    }

    pub fn mino(&self, colour: Colour) -> Color32 {
        self.minos[usize::from(colour.number() - 1)]
    }

    pub fn rating(&self, rating: Rating) -> Color32 {
        match rating {
            Rating::Best => self.good,
            Rating::Excellent => self.good.lerp_to_gamma(self.label, 0.45),
            Rating::Good => self.label,
            Rating::Inaccuracy => self.gold,
            Rating::Mistake => self.caution.lerp_to_gamma(self.alarm, 0.4),
            Rating::Blunder => self.alarm,
        }
    }

    pub fn clear(&self, clear: Clear) -> Color32 {
        self.clears[clear as usize]
    }
}

pub(super) fn rgb([r, g, b]: [u8; 3]) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// The level's most vivid colour, made light enough to read on the ground.
pub(super) fn accent(palette: Palette) -> Color32 {
    const MIN_BRIGHTNESS: f32 = 0.56;
    let brightness = |colour: [u8; 3]| rgb(colour).intensity();
    let vividness = |colour: [u8; 3]| {
        let chroma = colour.into_iter().max().unwrap_or(0) - colour.into_iter().min().unwrap_or(0);
        f32::from(chroma) / 255.0 + brightness(colour)
    };
    // Red is the alarm's colour, so a level's other colour is taken where it has one.
    let is_red = |[r, g, b]: [u8; 3]| r > 150 && g < 60 && b < 100;
    let preference = |colour| vividness(colour) - if is_red(colour) { 0.4 } else { 0.0 };
    let vivid = std::cmp::max_by(palette.second, palette.third, |&a, &b| preference(a).total_cmp(&preference(b)));
    let lift = (MIN_BRIGHTNESS - brightness(vivid)).max(0.0) / (1.0 - brightness(vivid)).max(0.01);
    rgb(vivid).lerp_to_gamma(Color32::WHITE, lift)
}
