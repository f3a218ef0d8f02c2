//! What one picture shows of one game.

use strum::IntoStaticStr;

use super::mode_name::ModeName;
use crate::game::tetris::{Frame, Level};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    Play,
    Pause,
    Curtain,
    /// The cartridge plays by itself. One video frame cannot show this; it takes the title screen before it.
    Demo,
    Title,
    /// Any other screen, and anything that is not the console's.
    Menu,
    /// One flat colour, as between two screens or with no signal.
    #[default]
    Blank,
}

impl Screen {
    /// As `scan --json` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Pause => "pause",
            Self::Curtain => "curtain",
            Self::Demo => "demo",
            Self::Title | Self::Menu | Self::Blank => "menu",
        }
    }
}

/// As far as the picture tells. Another modification passes for the ROM that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Rom {
    Original,
    Gym,
    #[strum(serialize = "das")]
    DasTrainer,
}

impl Rom {
    /// As `scan --json` gives it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How well the fixed words match where a fit puts them, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Confidence(pub f32);

impl Confidence {
    pub fn percent(self) -> u8 {
        (self.0 * 100.0).round() as u8
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub screen: Screen,
    /// Whether the board and the numbers are on display, as they are in some pauses too.
    pub in_game: bool,
    pub confidence: Confidence,
    pub rom: Option<Rom>,
    /// The name in the top left box. A frame gets its mode only once several video frames have shown the same.
    pub mode: Option<ModeName>,
    /// Where the level cannot be read: one whose colours the blocks have.
    pub palette: Option<Level>,
    /// Empty unless `in_game`. It has no time.
    pub frame: Frame,
}
