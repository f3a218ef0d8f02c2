//! The settings of the output and of the sound. These names are stored.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::keymap::Bindings;
use super::outputs::OutputChange;
use super::show::Show;
use super::window::{FirstSteps, Workspace};
use crate::game::GameKind;
use crate::game::tetris::Lines;
use crate::view::Stat;

/// What lies behind the panels in the output's own window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backdrop {
    /// The window is see-through. Where that is not possible, the key colour is used.
    #[default]
    Clear,
    Key,
    /// The theme's ground.
    Solid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct KeyColour(pub [u8; 3]);

impl KeyColour {
    pub const NAMED: [(Self, &str); 4] = [
        (Self([0, 255, 0]), "Green"),
        (Self([0, 0, 255]), "Blue"),
        (Self([255, 0, 255]), "Magenta"),
        (Self([0; 3]), "Black"),
    ];
}

impl Default for KeyColour {
    fn default() -> Self {
        Self::NAMED[0].0
    }
}

impl FromStr for KeyColour {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let named = Self::NAMED.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(colour, _)| colour);
        let digits = Some(text.trim_start_matches('#')).filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes);
        named.or(number.map(|[_, rgb @ ..]| Self(rgb))).ok_or("a colour is #RRGGBB, green, blue, magenta or black")
    }
}

impl fmt::Display for KeyColour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02X}{:02X}{:02X}", self.0[0], self.0[1], self.0[2])
    }
}

impl TryFrom<String> for KeyColour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<KeyColour> for String {
    fn from(colour: KeyColour) -> Self {
        colour.to_string()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Output {
    pub backdrop: Backdrop,
    pub key_colour: KeyColour,
    pub text_files: Vec<Stat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sound {
    /// In percent.
    pub volume: u8,
    pub is_muted: bool,
    /// Sound is also played for replays and live games, which mostly have their own.
    pub is_for_all: bool,
}

impl Default for Sound {
    fn default() -> Self {
        Self { volume: 80, is_muted: false, is_for_all: false }
    }
}

/// One change of the settings.
#[derive(Clone, Debug)]
pub enum Preference {
    /// Changes the output with this name.
    Output(String, OutputChange),
    Workspace(Workspace),
    WindowSize((u32, u32)),
    FirstSteps(FirstSteps),
    Backdrop(Backdrop),
    KeyColour(KeyColour),
    TextFiles(Vec<Stat>),
    Sound(Sound),
    Show(Box<Show>),
    Bindings(GameKind, Bindings),
    ResetLines(Lines),
    RngSafeOptimum(bool),
}
