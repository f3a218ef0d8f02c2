//! One snapshot of a player's screen: all that statistics and overlays ever learn of a game.

use super::{Field, GymMode, Level, Lines, Piece, Score};
use crate::game::{Millis, Pad};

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
    /// The buttons held. Only the built-in core and the emulator bridge know them.
    pub pad: Option<Pad>,
    /// TetrisGYM's mode, from RAM or from the name on screen.
    pub gym_mode: Option<GymMode>,
    /// A saved state or a position has been loaded into this game. Only the emulator bridge and the built-in core know.
    pub is_from_saved_state: bool,
    /// The falling piece is drawn in, and not marked.
    pub field: Field,
}

impl Frame {
    /// The highest DAS charge.
    pub const FULL_CHARGE: u8 = 16;

    /// False for a menu, a pause or an unreadable video frame, whose other fields are junk. A player may hide the score.
    pub fn is_in_game(&self) -> bool {
        self.lines.is_some() && self.level.is_some()
    }

    /// The sum of the piece counters. It is 0 for a source that has none.
    pub fn pieces_counted(&self) -> u32 {
        self.counts.iter().flatten().map(|&count| u32::from(count)).sum()
    }

    /// False for nearly all random bytes, which give a DAS charge above 16, blocks in the air, or a
    /// board full to the top that does not go with the counters. A misread can fail this too.
    pub fn is_plausible(&self) -> bool {
        let shape = self.field.shape();
        let is_noise = if shape.reaches_top() {
            let used = self.lines.map_or(0, |lines| 10 * u32::from(lines.0)) + shape.count();
            used.abs_diff(4 * self.pieces_counted()) > 40
        } else {
            shape.without(&shape.stack()).count() > 12
        };
        !is_noise && [self.das, self.spawn_das].iter().flatten().all(|&charge| charge <= Self::FULL_CHARGE)
    }

    /// Whether the two show the same, whatever their times.
    pub fn looks_like(&self, other: &Self) -> bool {
        // The playfield is what mostly differs, and is quick to compare.
        self.field == other.field && *self == Self { time: self.time, ..*other }
    }
}
