//! A recorded game made ready for seeking: its review, and checkpoints of its statistics.

use std::fmt;

use super::AnySession;
use crate::game::Millis;
use crate::stats::review::Review;
use crate::timeline::AnyRecording;
use crate::view::{AnyView, Mob4View, TetrisView};

/// A seek runs at most this many frames, except in games so long that they would need more checkpoints than allowed.
const CHECKPOINT_FRAMES: usize = 512;
const MAX_CHECKPOINTS: usize = 256;
/// After the curtain, every fade is over within this time.
const FADES: Millis = Millis(1000);

/// A game after some of its frames.
#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    taken: usize,
    /// An excerpt does not end with its last frame.
    is_whole_game: bool,
    pub session: AnySession,
}

impl Checkpoint {
    fn advance(&mut self, recording: &AnyRecording, to: usize) {
        self.session.push_recorded(recording, self.taken..to);
        self.taken = to;
        if self.is_whole_game && recording.time_of(to).is_none() {
            self.session.finish();
        }
    }
}

pub struct IndexedReplay {
    pub recording: AnyRecording,
    pub review: Review,
    /// Evenly spaced; the first is before any frame.
    checkpoints: Vec<Checkpoint>,
    spacing: usize,
}

impl IndexedReplay {
    /// Goes through the whole game twice, so it is not for a thread that holds the engine's lock.
    pub fn new(recording: AnyRecording) -> Self {
        Self::starting_at(
            Checkpoint { taken: 0, is_whole_game: true, session: AnySession::before(&recording) },
            recording,
        )
    }

    /// Some frames from the middle of a game, which stood as in `before` until then.
    pub(super) fn excerpt(before: AnySession, recording: AnyRecording) -> Self {
        Self::starting_at(Checkpoint { taken: 0, is_whole_game: false, session: before }, recording)
    }

    fn starting_at(mut position: Checkpoint, recording: AnyRecording) -> Self {
        let frames = recording.frames_until(Millis::MAX);
        let spacing = CHECKPOINT_FRAMES.max(frames.div_ceil(MAX_CHECKPOINTS));
        let checkpoint = |index: usize| {
            position.advance(&recording, index * spacing);
            position.clone()
        };
        let checkpoints = (0..=frames / spacing).map(checkpoint).collect();
        Self { review: Review::of(&recording), recording, checkpoints, spacing }
    }

    /// Before any frame.
    pub(super) fn start(&self) -> Checkpoint {
        self.checkpoints[0].clone()
    }

    /// The first frame is always taken, so that there is something to show.
    pub(super) fn seek(&self, position: &mut Checkpoint, to: Millis) {
        let frames = self.recording.frames_until(to.max(self.recording.time_of(0).unwrap_or_default()));
        if !(position.taken..=position.taken + self.spacing).contains(&frames) {
            position.clone_from(&self.checkpoints[frames / self.spacing]);
        }
        position.advance(&self.recording, frames);
    }

    /// The time of the first frame after `position`.
    pub(super) fn next_frame_at(&self, position: &Checkpoint) -> Option<Millis> {
        self.recording.time_of(position.taken)
    }

    /// The time from which the finished post-game screen shows.
    pub fn end(&self) -> Millis {
        let is_mob4 = matches!(self.recording, AnyRecording::Mob4(_));
        self.recording.duration() + if is_mob4 { Mob4View::CURTAIN } else { TetrisView::CURTAIN } + FADES
    }

    pub fn post_game(&self) -> Option<AnyView> {
        self.view_at(self.end())
    }

    pub fn view_at(&self, time: Millis) -> Option<AnyView> {
        let mut position = self.start();
        self.seek(&mut position, time);
        position.session.view(time)
    }
}

/// A replay is equal only to itself, which keeps comparing the engine's status cheap.
impl PartialEq for IndexedReplay {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for IndexedReplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexedReplay").field("header", self.recording.header()).finish_non_exhaustive()
    }
}
