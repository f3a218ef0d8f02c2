//! How far a piece falls between a player's inputs.

use super::stack::SCREEN;
use super::{Hands, Profile};
use crate::game::Region;
use crate::game::tetris::{Level, ROWS, gravity, timing};

/// How fast pieces fall. Frames count from the piece's first controllable one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gravity {
    frames: u32,
    rows: u32,
}

impl Gravity {
    pub fn new(region: Region, level: Level, is_double_speed: bool) -> Self {
        if is_double_speed {
            Self { frames: 1, rows: 2 }
        } else {
            Self { frames: gravity(region, level).into(), rows: 1 }
        }
    }

    /// The pivot's row when the inputs of `frame` are read.
    pub fn row_at(self, frame: u32) -> u32 {
        frame / self.frames * self.rows
    }

    /// The first frame whose inputs are read in `row` or below it.
    pub fn frame_of(self, row: u32) -> u32 {
        row.div_ceil(self.rows) * self.frames
    }

    /// The rows in which inputs are read. At double speed the piece passes every other row within a frame.
    pub fn input_rows(self) -> u32 {
        if self.rows == 2 { 0x5555_5555 & SCREEN } else { SCREEN }
    }
}

/// Frames between taps, as a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TapPeriod {
    pub frames: u32,
    pub taps: u32,
}

impl TapPeriod {
    /// A button must be let go between presses, so no period is under two frames.
    pub fn new(region: Region, rate: u8) -> Self {
        let frames = if region == Region::Pal { 50 } else { 60 };
        Self { frames, taps: u32::from(rate).clamp(1, frames / 2) }
    }
}

/// The inputs that the quick search allows a piece: five to the wall, and a tuck.
pub(super) const INPUTS: usize = 6;

/// The row of each input, at the soonest.
pub(super) type InputRows = [u32; INPUTS];

/// When the next box can change a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    AtOnce,
    /// After a reaction time, with inputs in these rows.
    Late(InputRows),
    Never,
}

/// A profile at one speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pace {
    pub gravity: Gravity,
    pub inputs: InputRows,
    pub sight: Sight,
    region: Region,
    hands: Hands,
}

/// A DAS player lets go this many frames after a shift, and the charge rises until then.
pub(super) const DAS_RELEASE: u32 = 2;

impl Pace {
    pub fn new(profile: Profile, region: Region, gravity: Gravity) -> Self {
        let mut pace = Self { gravity, inputs: [0; INPUTS], sight: Sight::Never, region, hands: profile.hands };
        pace.inputs = pace.input_rows(0, timing(region).das_after_shift + DAS_RELEASE as u8);
        let adjustments = pace.input_rows(profile.reaction.into(), 0);
        if profile.sees_next && profile.reaction == 0 {
            pace.sight = Sight::AtOnce;
        } else if profile.sees_next && adjustments[0] < ROWS as u32 - 4 {
            pace.sight = Sight::Late(adjustments);
        }
        pace
    }

    /// The rows of inputs that begin in frame `from`. A DAS player begins with `charge`, or else presses afresh.
    pub fn input_rows(&self, from: u32, charge: u8) -> InputRows {
        let timing = timing(self.region);
        let (full, repeat) = (u32::from(timing.das_full), u32::from(timing.das_full - timing.das_after_shift));
        let frame = |input: u32| match self.hands {
            Hands::Hz(rate) => {
                let period = TapPeriod::new(self.region, rate);
                (input * period.frames).div_ceil(period.taps)
            }
            Hands::Das if charge == 0 && input == 0 => 0,
            Hands::Das if charge == 0 => full + (input - 1) * repeat,
            Hands::Das => full.saturating_sub(u32::from(charge) + 1) + input * repeat,
        };
        std::array::from_fn(|input| self.gravity.row_at(from + frame(input as u32)).min(ROWS as u32))
    }

    /// The row in which an upright I reaches the left wall. It clears a stack of 18 rows less this.
    pub fn fifth_input_row(&self) -> usize {
        self.inputs[4] as usize
    }

    /// Whether the sides are out of reach over even three rows, so that play is for single lines and soon ends.
    pub fn is_kill_screen(&self) -> bool {
        self.fifth_input_row() > 15
    }
}
