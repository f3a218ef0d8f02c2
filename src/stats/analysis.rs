//! A cursor on one game: frames go in, and the picture and statistics up to there come out.

use std::sync::Arc;

use super::{Stats, Taps};
use crate::game::Millis;
use crate::game::tetris::Frame;
use crate::timeline::{Event, Origin, Recording, ShownState, Tracker};

#[derive(Clone, Debug, Default)]
pub struct Analysis {
    tracker: Tracker,
    /// Shared with whoever draws it, so that looking costs the same however long the game is.
    stats: Arc<Stats>,
    /// The taps are kept apart from `stats`, since they change with every press and need no tracker.
    taps: Taps,
    events: Vec<Event>,
    frames: u32,
    duration: Millis,
}

impl Analysis {
    pub fn new(origin: Origin) -> Self {
        Self { tracker: Tracker::new(origin), ..Self::default() }
    }

    pub fn of(game: &Recording) -> Self {
        Self::new(game.header.source).finish_with(&game.frames)
    }

    /// Analyses a whole game whose origin is not known, so that any frame may be misread.
    pub fn of_frames(frames: &[Frame]) -> Self {
        Self::default().finish_with(frames)
    }

    fn finish_with(mut self, frames: &[Frame]) -> Self {
        for frame in frames {
            self.push(frame);
        }
        self.finish();
        self
    }

    pub fn push(&mut self, frame: &Frame) {
        if self.tracker.push(frame, &mut self.events) {
            self.frames = self.frames.saturating_add(1);
            self.duration = frame.time;
        }
        self.fold();
        self.taps.push(frame, self.stats.end.is_none());
    }

    /// No more frames will come.
    pub fn finish(&mut self) {
        self.tracker.finish(&mut self.events);
        self.taps.close();
        self.fold();
    }

    fn fold(&mut self) {
        for event in self.events.drain(..) {
            Arc::make_mut(&mut self.stats).apply(&event, self.duration);
        }
    }

    pub fn stats(&self) -> &Arc<Stats> {
        &self.stats
    }

    pub fn taps(&self) -> Taps {
        self.taps
    }

    pub fn shown(&self, now: Millis) -> Option<ShownState> {
        self.tracker.shown(now)
    }

    /// See [`Tracker::is_stuck`].
    pub fn is_stuck(&self) -> bool {
        self.tracker.is_stuck()
    }

    /// The frames that were in the game, those after its end included.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The time of the latest such frame.
    pub fn duration(&self) -> Millis {
        self.duration
    }
}
