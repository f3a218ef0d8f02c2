//! What the engine says of a game on air.
//!
//! It holds no placement, so no panel can give advice about a piece that is still falling.

use std::sync::Arc;

use crate::eval::{ErrorKind, Forecast, Profile, Rating};
use crate::game::Millis;
use crate::game::tetris::Piece;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastMove {
    pub piece: Piece,
    /// When the piece after it spawned.
    pub at: Millis,
    pub rating: Rating,
    pub error: Option<ErrorKind>,
    pub points_lost: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Insight {
    /// As estimated from the game so far.
    pub profile: Profile,
    pub accuracy: Option<f64>,
    pub last_move: Option<LastMove>,
    /// The ratings of the latest moves, oldest first.
    pub recent: Vec<Rating>,
    /// Through the game, by its clock. B-type has none.
    pub forecasts: Vec<(Millis, Arc<Forecast>)>,
}

impl Insight {
    pub const RECENT: usize = 60;

    pub fn forecast_at(&self, time: Millis) -> Option<&Forecast> {
        Some(&self.forecasts[..self.forecasts.partition_point(|&(at, _)| at <= time)].last()?.1)
    }
}

/// A chance, and whether the matter is decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub share: f64,
    pub is_decided: bool,
}

impl Chance {
    pub fn opposite(self) -> Self {
        Self { share: 1.0 - self.share, ..self }
    }
}

/// An estimate never reads `0%` or `100%`. Two opposite chances add up to a hundred.
impl std::fmt::Display for Chance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.share * 100.0).round_ties_even() as u8 {
            0 if !self.is_decided => f.write_str("<1%"),
            100 if !self.is_decided => f.write_str(">99%"),
            percent => write!(f, "{percent}%"),
        }
    }
}
