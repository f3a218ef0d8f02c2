//! One life cycle for a game, be it live, played here or replayed: it starts from a header, takes frames and is finished.
//!
//! Whoever owns a session says what time it is, and records its frames.

mod follower;
mod games;
mod indexed_replay;
mod input;
mod playback;
mod recent;
mod scenes;

pub use follower::{Follower, Reading};
pub use games::AnySession;
pub use indexed_replay::IndexedReplay;
pub use input::{AnyFrame, Input};
pub use playback::{Align, Direction, MAX_ON_AIR, Playback, Stride, Track};
pub use recent::RecentFrames;
pub use scenes::SceneReader;

use crate::game::Millis;
use crate::timeline::Header;
use crate::view::AnyView;

/// What differs between the three games. Each implements it on the fold that keeps its stats.
pub trait Game: Sized {
    type Frame: Copy;

    fn start(header: &Header) -> Self;

    fn push(&mut self, frame: &Self::Frame);

    /// Settles what was waiting for later frames.
    fn settle(&mut self) {}

    /// Whether the frames show the game to be over.
    fn has_ended(&self) -> bool;

    /// Whether later frames are not worth recording.
    fn is_complete(&self) -> bool;

    /// `now` is at or past the time of the newest frame.
    fn view(session: &Session<Self>, now: Millis) -> Option<AnyView>;
}

#[derive(Clone, Debug)]
pub struct Session<G: Game> {
    pub header: Header,
    game: G,
    last: Option<G::Frame>,
    is_finished: bool,
}

impl<G: Game> Session<G> {
    pub fn new(header: Header) -> Self {
        Self { game: G::start(&header), header, last: None, is_finished: false }
    }

    pub fn push(&mut self, frames: &[G::Frame]) {
        for frame in frames {
            self.game.push(frame);
        }
        if let Some(&frame) = frames.last() {
            self.last = Some(frame);
        }
    }

    /// No more frames will come.
    pub fn finish(&mut self) {
        self.game.settle();
        self.is_finished = true;
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn last_frame(&self) -> Option<&G::Frame> {
        self.last.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.game.has_ended() || (self.is_finished && self.last.is_some())
    }

    pub fn view(&self, now: Millis) -> Option<AnyView> {
        G::view(self, now)
    }
}
