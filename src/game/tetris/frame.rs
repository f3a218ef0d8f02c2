//! One snapshot of a player's screen: all that statistics and overlays ever learn of a game.

use super::{Field, Level, Lines, Piece, Score};
use crate::game::Millis;

/// Values are as displayed, so they may be capped, wrapped or misread. `None` is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub time: Millis,
    pub score: Option<Score>,
    pub lines: Option<Lines>,
    pub level: Option<Level>,
    pub next: Option<Piece>,
    pub current: Option<Piece>,
    /// The game's piece counters, in the order of [`Piece::ALL`].
    pub counts: [Option<u16>; 7],
    /// The DAS charge now, from 0 to 16.
    pub das: Option<u8>,
    /// The DAS charge when the current piece spawned.
    pub spawn_das: Option<u8>,
    /// The falling piece is drawn in, and not marked.
    pub field: Field,
}

impl Frame {
    /// False for a menu, a pause or an unreadable picture, whose other fields are junk.
    pub fn is_in_game(&self) -> bool {
        self.score.is_some() && self.lines.is_some() && self.level.is_some()
    }

    /// Whether the two show the same, whatever their times.
    pub fn looks_like(&self, other: &Self) -> bool {
        *self == Self { time: self.time, ..*other }
    }
}
