//! What a player's hands and eyes can do.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// How the piece is moved sideways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hands {
    /// Tapping or rolling, at this many inputs a second.
    Hz(u8),
    /// Holding the direction, so that the console repeats it.
    Das,
}

impl Hands {
    pub const RATES: RangeInclusive<u8> = 8..=30;
}

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hz(rate) => write!(f, "{rate} Hz"),
            Self::Das => f.write_str("DAS"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Profile {
    pub hands: Hands,
    /// The frames from a piece's spawn until the player can act on the next box.
    pub reaction: u8,
    pub sees_next: bool,
}

impl Profile {
    /// A practised player's reaction, in frames.
    pub const USUAL_REACTION: u8 = 18;
    pub const MAX_REACTION: u8 = 60;

    /// With the next box shown, and no reaction time.
    pub const fn instant(hands: Hands) -> Self {
        Self { hands, reaction: 0, sees_next: true }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reaction {
            _ if !self.sees_next => write!(f, "{}, next box hidden", self.hands),
            0 => write!(f, "{}, no reaction time", self.hands),
            frames => write!(f, "{}, {frames}-frame reaction", self.hands),
        }
    }
}
