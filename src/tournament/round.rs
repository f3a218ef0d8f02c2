//! The rounds of a bracket, and their names.

use serde::{Deserialize, Serialize};

/// How many matches a player may lose before they are out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Elimination {
    #[default]
    Single,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Exhibition,
    /// Of single elimination, by the number of places in it.
    Single(u8),
    ThirdPlace,
    /// Of double elimination's winners bracket, by the number of places in it.
    Winners(u8),
    /// `number` counts from 1, and `left` is how many rounds of the losers bracket follow.
    Losers {
        number: u8,
        left: u8,
    },
    GrandFinal,
    /// It is played only if the winner of the losers bracket wins the grand final.
    Reset,
}

impl Round {
    pub const FINAL: Self = Self::Single(2);

    /// Rules files name rounds by these.
    pub fn name(self) -> String {
        match self {
            Self::Exhibition => "Exhibition",
            Self::Single(2) => "Final",
            Self::Single(4) => "Semi-final",
            Self::Single(8) => "Quarter-final",
            Self::Single(places) => return format!("Round of {places}"),
            Self::ThirdPlace => "Third place",
            Self::Winners(places) => return format!("Winners {}", Self::Single(places).name().to_lowercase()),
            Self::Losers { left: 0, .. } => "Losers final",
            Self::Losers { left: 1, .. } => "Losers semi-final",
            Self::Losers { number, .. } => return format!("Losers round {number}"),
            Self::GrandFinal => "Grand final",
            Self::Reset => "Grand final reset",
        }
        .to_owned()
    }

    /// Whether a match of this round can make a champion.
    pub fn is_final(self) -> bool {
        matches!(self, Self::FINAL | Self::GrandFinal | Self::Reset)
    }

    pub fn is_losers(self) -> bool {
        matches!(self, Self::Losers { .. })
    }

    /// How many players the round has when there are no byes. An exhibition has none.
    pub fn places(self) -> u8 {
        match self {
            Self::Exhibition => 0,
            Self::Single(places) | Self::Winners(places) => places,
            Self::Losers { left, .. } => 2 << (left / 2),
            Self::ThirdPlace | Self::GrandFinal | Self::Reset => 2,
        }
    }
}

impl Serialize for Round {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.places())
    }
}
