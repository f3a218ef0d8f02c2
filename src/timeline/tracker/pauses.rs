//! Detects that the player has paused: the game stood still, and went on from where it was.
//!
//! Frames that were only lost do not look like that, since the game moves on meanwhile.

use super::clock::LONGEST_STILL;
use crate::game::Millis;
use crate::game::tetris::Frame;

/// A capture may lose the picture for less than this.
const SHORTEST_BLANK: Millis = Millis(1000);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PauseDetector {
    /// The latest frame that differed from the one before it.
    last_change: Option<Frame>,
}

impl PauseDetector {
    /// Call this with each frame that differs from the one before. `was_blank` is for one that follows frames with no game.
    pub fn ends_pause(&mut self, frame: &Frame, was_blank: bool) -> bool {
        let Some(before) = self.last_change.replace(*frame) else { return false };
        let (earlier, later) = (before.field.shape(), frame.field.shape());
        let has_waited = frame.time - before.time > if was_blank { SHORTEST_BLANK } else { LONGEST_STILL };
        // A source with no playfield shows nothing between two clears.
        let is_in_play = !earlier.is_empty();
        has_waited && is_in_play && frame.lines == before.lines && later.without(&earlier).count() <= 4
    }
}
