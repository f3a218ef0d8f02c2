//! Named colours, shared by the programme and the controls.

use egui::Color32;
use serde::{Deserialize, Deserializer};

use super::LayoutError;
use crate::format::from_ron;
use crate::game::flipull::Kind;
use crate::game::mob4::{Colour, Mode};
use crate::game::tetris::{Clear, Palette};

/// `assets/theme.ron` says where each colour is used.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    #[serde(deserialize_with = "hex")]
    pub ground: Color32,
    #[serde(deserialize_with = "hex")]
    pub panel_top: Color32,
    #[serde(deserialize_with = "hex")]
    pub panel_bottom: Color32,
    #[serde(deserialize_with = "hex")]
    pub well: Color32,
    #[serde(deserialize_with = "hex")]
    pub line: Color32,
    #[serde(deserialize_with = "hex")]
    pub text: Color32,
    #[serde(deserialize_with = "hex")]
    pub label: Color32,
    #[serde(deserialize_with = "hex")]
    pub faint: Color32,
    #[serde(deserialize_with = "hex")]
    pub good: Color32,
    #[serde(deserialize_with = "hex")]
    pub caution: Color32,
    #[serde(deserialize_with = "hex")]
    pub alarm: Color32,
    #[serde(deserialize_with = "hex")]
    pub gold: Color32,
    #[serde(deserialize_with = "hex")]
    pub control: Color32,
    #[serde(deserialize_with = "hex")]
    pub flipull: Color32,
    #[serde(deserialize_with = "hex")]
    pub wall: Color32,
    #[serde(deserialize_with = "hex")]
    wildcard: Color32,
    #[serde(deserialize_with = "hex_list")]
    kinds: [Color32; 4],
    #[serde(deserialize_with = "hex_list")]
    clears: [Color32; 4],
    #[serde(deserialize_with = "hex_list")]
    modes: [Color32; 4],
    #[serde(deserialize_with = "hex_list")]
    minos: [Color32; 7],
    #[serde(deserialize_with = "hex_list")]
    pub sides: [Color32; 2],
    pub corner_radius: f32,
}

fn parse<E: serde::de::Error>(text: &str) -> Result<Color32, E> {
    Color32::from_hex(text).map_err(|_| E::custom(format!("`{text}` is not a colour such as \"#RRGGBB\"")))
}

fn hex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color32, D::Error> {
    parse(&String::deserialize(deserializer)?)
}

fn hex_list<'de, D: Deserializer<'de>, const N: usize>(deserializer: D) -> Result<[Color32; N], D::Error>
where
    [String; N]: Deserialize<'de>,
{
    let mut colours = [Color32::TRANSPARENT; N];
    for (colour, text) in colours.iter_mut().zip(<[String; N]>::deserialize(deserializer)?) {
        *colour = parse(&text)?;
    }
    Ok(colours)
}

impl Theme {
    pub fn built_in() -> Result<Self, LayoutError> {
        Ok(from_ron(include_bytes!("../../assets/theme.ron"))?)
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
    let merit = |colour| vividness(colour) - if is_red(colour) { 0.4 } else { 0.0 };
    let vivid = std::cmp::max_by(palette.second, palette.third, |&a, &b| merit(a).total_cmp(&merit(b)));
    let lift = (MIN_BRIGHTNESS - brightness(vivid)).max(0.0) / (1.0 - brightness(vivid)).max(0.01);
    rgb(vivid).lerp_to_gamma(Color32::WHITE, lift)
}
