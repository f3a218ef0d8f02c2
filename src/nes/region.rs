//! The two kinds of console.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// The television standard of a console, which sets its frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Region {
    #[default]
    #[serde(alias = "NTSC", alias = "Ntsc")]
    Ntsc,
    #[serde(alias = "PAL", alias = "Pal")]
    Pal,
}

impl Region {
    pub const ALL: [Self; 2] = [Self::Ntsc, Self::Pal];

    /// How long the console takes to show `frames` frames: 60.0988 or 50.0070 a second.
    pub fn duration_of(self, frames: u32) -> Duration {
        let (rate, per_seconds): (u128, u128) = match self {
            Self::Ntsc => (39_375_000, 655_171),
            Self::Pal => (3_325_214, 66_495),
        };
        let nanos = u128::from(frames) * per_seconds * 1_000_000_000 / rate;
        Duration::from_nanos(nanos as u64)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Scanlines in a frame.
    pub(super) fn lines(self) -> u64 {
        match self {
            Self::Ntsc => 262,
            Self::Pal => 312,
        }
    }

    /// The PPU dots that five processor cycles take.
    pub(super) fn dots_in_five_cycles(self) -> u64 {
        match self {
            Self::Ntsc => 15,
            Self::Pal => 16,
        }
    }
}

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|region| region.name().eq_ignore_ascii_case(text)).ok_or("the region is ntsc or pal")
    }
}
