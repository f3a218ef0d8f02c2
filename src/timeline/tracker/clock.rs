//! The time that a game has been played for, which stands still in a pause.

use crate::game::Millis;
use crate::game::tetris::Frame;

/// No piece hangs longer than this, so a board that does is paused. Some senders show a pause in no other way.
pub(super) const LONGEST_STILL: Millis = Millis(2500);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlayClock {
    /// Up to `since`, when the frame last changed.
    counted: Millis,
    since: Millis,
    /// How long the clock runs on from there.
    limit: Millis,
}

impl PlayClock {
    /// Call this with each frame that differs from the one before.
    pub fn run(&mut self, frame: &Frame) {
        self.stop(frame.time);
        self.limit = if frame.field.shape().is_empty() { Millis::MAX } else { LONGEST_STILL };
    }

    pub fn stop(&mut self, now: Millis) {
        *self = Self { counted: self.read(now), since: now, limit: Millis(0) };
    }

    pub fn read(&self, now: Millis) -> Millis {
        self.counted + (now - self.since).min(self.limit)
    }
}
