//! A position to play from.

use super::{Field, Level, Lines, Piece, Rules, Score};
use crate::game::Region;

/// An A-type game at the moment when a piece spawns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub region: Region,
    pub level: Level,
    pub lines: Lines,
    pub score: Score,
    pub double_speed_level: Option<Level>,
    /// The settled blocks.
    pub field: Field,
    pub piece: Piece,
    pub next: Piece,
    /// The pieces after those two. When they run out, the randomizer takes over.
    pub later: Vec<Piece>,
}

impl Scenario {
    pub fn rules(&self) -> Rules {
        Rules { start_level: self.level, double_speed_level: self.double_speed_level, ..Rules::default() }
    }

    pub fn with_fresh_pieces(self) -> Self {
        Self { later: Vec::new(), ..self }
    }
}
