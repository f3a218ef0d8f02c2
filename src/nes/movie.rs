//! A movie: how the console was set up, and what was pressed in each frame from power-on.

use super::{Pad, Setup};

/// One row of a movie. It holds for the whole frame, whether or not the program reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub pads: [Pad; 2],
    /// Pads 3 and 4 of a Four Score.
    pub more_pads: [Pad; 2],
    pub microphone: bool,
    pub reset: bool,
    pub power: bool,
}

impl From<[Pad; 2]> for Input {
    fn from(pads: [Pad; 2]) -> Self {
        Self { pads, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movie {
    pub setup: Setup,
    pub rows: Vec<Input>,
}
