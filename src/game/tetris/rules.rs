//! What a player or a tournament chooses before a game.

use serde::{Deserialize, Serialize};

use super::{Level, Seed};
use crate::game::Region;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Mode {
    /// Endless, for points.
    #[default]
    #[serde(alias = "a")]
    A,
    /// Twenty-five lines, over garbage.
    #[serde(alias = "b")]
    B,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub mode: Mode,
    pub start_level: Level,
    /// The B-type garbage height, from 0 to [`Self::MAX_HEIGHT`].
    pub height: u8,
    /// Stops the shown score at 999,999, as the cartridge does.
    pub score_cap: bool,
    /// Deals the same pieces whatever the player's timing.
    pub seed: Option<Seed>,
    /// The level from which pieces fall two rows a frame.
    pub double_speed_level: Option<Level>,
}

impl Rules {
    pub const MAX_HEIGHT: u8 = 5;
    /// The rows of garbage at each height.
    pub const GARBAGE_ROWS: [usize; 6] = [0, 3, 5, 8, 10, 12];
    /// Where tournaments switch on double speed.
    pub const DOUBLE_SPEED_LEVEL: Level = Level(39);
}

/// Gravity as (first level, frames per row on NTSC, on PAL). Each entry holds until the next.
#[rustfmt::skip]
const GRAVITY: [(u8, u8, u8); 15] = [
    (0, 48, 36), (1, 43, 32), (2, 38, 29), (3, 33, 25), (4, 28, 22), (5, 23, 18), (6, 18, 15),
    (7, 13, 11), (8, 8, 7), (9, 6, 5), (10, 5, 4), (13, 4, 3), (16, 3, 2), (19, 2, 1), (29, 1, 1),
];

/// Frames per row.
pub fn gravity(region: Region, level: Level) -> u8 {
    let (_, ntsc, pal) = GRAVITY[GRAVITY.partition_point(|entry| entry.0 <= level.0) - 1];
    match region {
        Region::Ntsc => ntsc,
        Region::Pal => pal,
    }
}

/// The frame counts of the controls.
pub struct Timing {
    pub das_full: u8,
    pub das_after_shift: u8,
    pub first_piece_delay: i8,
}

pub fn timing(region: Region) -> Timing {
    match region {
        Region::Ntsc => Timing { das_full: 16, das_after_shift: 10, first_piece_delay: 96 },
        Region::Pal => Timing { das_full: 12, das_after_shift: 8, first_piece_delay: 76 },
    }
}
