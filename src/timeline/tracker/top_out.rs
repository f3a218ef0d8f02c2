//! Detects the end of a game: the curtain, or a full-height stack that no longer moves.

use crate::game::tetris::Shape;
use crate::game::{Millis, Repeats};

/// On ROMs with no curtain, the top of the board stands still this long after a top-out.
pub const STILL_TOP: Millis = Millis(1150);
/// A clear of the top row itself is over sooner than this.
const FULL_TOP: Millis = Millis(700);

#[derive(Clone, Debug, Default)]
pub(super) struct TopOutDetector {
    previous: Shape,
    top_row_full: Repeats<bool>,
    is_covered: bool,
    /// The top two rows, while no row is empty.
    top: Repeats<Option<[u16; 2]>>,
    whole: Repeats<Shape>,
}

impl TopOutDetector {
    /// Returns true if the game is over.
    pub fn observe(&mut self, now: Millis, shape: &Shape) -> bool {
        let previous = std::mem::replace(&mut self.previous, *shape);
        self.top_row_full.update(shape.0[0] == Shape::FULL_ROW, now);
        self.top.update(shape.reaches_top().then_some([shape.0[0], shape.0[1]]), now);
        self.whole.update(*shape, now);

        // One piece fills at most four cells. A curtain fills more, and so does a white flash.
        self.is_covered = self.top_row_full.value
            && (self.is_covered || previous.0[0].count_ones() < 6 || shape.count() > previous.count() + 4);
        if self.top_row_full.value {
            return (self.is_covered && previous.reaches_top() && !self.top_row_full.is_repeated())
                || self.top_row_full.has_lasted(FULL_TOP);
        }
        // Beside a tower that reaches the top, a slow piece may still be falling.
        let is_stuck = shape.covers_spawn_cell() || self.whole.has_lasted(STILL_TOP);
        self.top.value.is_some() && self.top.has_lasted(STILL_TOP) && is_stuck
    }

    /// Whether the latest frame has something over the board, and so says nothing of it.
    pub fn is_covered(&self) -> bool {
        self.is_covered
    }

    /// Notes a pause, whose time must not count towards a top-out.
    pub fn interrupt(&mut self) {
        *self = Self { previous: self.previous, ..Self::default() };
    }
}
