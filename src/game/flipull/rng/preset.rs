//! Starting states that show the RNG free, and in each trap that the tool-assisted run met.

use super::machine::{Machine, Start};
use super::ram::{self, GameRam};
use crate::game::flipull::Seed;

/// A first stage. At 1:10 the digits of the time lead rand0 on to $D4-$D5; at other times they can carry it over.
#[rustfmt::skip]
const GAME: GameRam = GameRam {
    stage: 0,
    advance: false,
    dealt: [
        0, 0, 0, 0, 0, 0, 0, 0,
        1, 3, 2, 4, 1, 0, 0, 0,
        4, 1, 3, 2, 2, 0, 0, 0,
        2, 2, 4, 1, 3, 0, 0, 0,
        3, 4, 1, 3, 4, 0, 0, 0,
        1, 3, 2, 4, 1, 0, 0, 0,
    ],
    score: 0,
    seconds: 70,
    lives: 2,
    wildcard_next: false,
    just_clear: false,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Free,
    Loop70,
    TrapD4,
    JustClear,
    Pad2,
}

impl Preset {
    pub const ALL: [Self; 5] = [Self::Free, Self::Loop70, Self::TrapD4, Self::JustClear, Self::Pad2];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Loop70 => "loop-70",
            Self::TrapD4 => "trap-d4",
            Self::JustClear => "e9-80",
            Self::Pad2 => "pad-2",
        }
    }

    pub fn start(self) -> Start {
        let mut zero_page = ram::BLANK;
        GameRam { wildcard_next: self == Self::TrapD4, just_clear: self == Self::JustClear, ..GAME }
            .write(&mut zero_page);
        match self {
            Self::Loop70 => zero_page[0x7F] = 0xF1,
            Self::Pad2 => zero_page[0xF4] = 0xFF,
            _ => {}
        }
        // Outside every trap, so that rand0 can be watched falling in.
        Start { zero_page, seed: Seed(0x3000), ..Start::default() }
    }

    pub fn machine(self) -> Machine {
        Machine::new(&self.start())
    }
}
