//! A recorded game made ready for seeking: its review, and checkpoints of its statistics.

use std::fmt;

use crate::game::Millis;
use crate::stats::review::Review;
use crate::stats::{Analysis, Run, mob4};
use crate::timeline::AnyRecording;
use crate::view::{AnyView, FlipullView, Mob4View, TetrisView};

/// A seek runs at most this many frames, except in games so long that they would need more checkpoints than allowed.
const CHECKPOINT_FRAMES: usize = 512;
const MAX_CHECKPOINTS: usize = 256;
/// After the curtain, every fade is over within this time.
const FADES: Millis = Millis(1000);

#[derive(Clone, Debug)]
enum Fold {
    Tetris(Box<Analysis>),
    Flipull(Box<Run>),
    Mob4(Box<mob4::Stats>),
}

/// A game's statistics after some of its frames.
#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    taken: usize,
    fold: Fold,
}

impl Checkpoint {
    fn before(recording: &AnyRecording) -> Self {
        let fold = match recording {
            AnyRecording::Tetris(_) => Fold::Tetris(Box::default()),
            AnyRecording::Flipull(_) => Fold::Flipull(Box::default()),
            AnyRecording::Mob4(game) => Fold::Mob4(Box::new(mob4::Stats::new(game.header.mob4_rules()))),
        };
        Self { taken: 0, fold }
    }

    fn advance(&mut self, recording: &AnyRecording, to: usize) {
        let frames = std::mem::replace(&mut self.taken, to)..to;
        match (&mut self.fold, recording) {
            (Fold::Tetris(analysis), AnyRecording::Tetris(game)) => {
                game.frames[frames].iter().for_each(|frame| analysis.push(frame));
                if to == game.frames.len() {
                    analysis.finish();
                }
            }
            (Fold::Flipull(run), AnyRecording::Flipull(game)) => game.frames[frames].iter().for_each(|it| run.push(it)),
            (Fold::Mob4(stats), AnyRecording::Mob4(game)) => game.frames[frames].iter().for_each(|it| stats.push(it)),
            _ => {}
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
        let frames = recording.frames_until(Millis::MAX);
        let spacing = CHECKPOINT_FRAMES.max(frames.div_ceil(MAX_CHECKPOINTS));
        let mut position = Checkpoint::before(&recording);
        let checkpoint = |index: usize| {
            position.advance(&recording, index * spacing);
            position.clone()
        };
        let checkpoints = (0..=frames / spacing).map(checkpoint).collect();
        Self { review: Review::of(&recording), recording, checkpoints, spacing }
    }

    pub(super) fn start(&self) -> Checkpoint {
        Checkpoint::before(&self.recording)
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

    /// `now` is at or a little past the bookmark.
    pub(super) fn view(&self, position: &Checkpoint, now: Millis) -> Option<AnyView> {
        let (header, is_spent) = (self.recording.header(), self.next_frame_at(position).is_none());
        Some(match &position.fold {
            Fold::Tetris(analysis) => {
                AnyView::Tetris(TetrisView { is_spent, ..TetrisView::new(header, analysis, now) })
            }
            Fold::Flipull(run) => {
                AnyView::Flipull(FlipullView { is_spent, ..FlipullView::new(header, run, *run.frame()?, now) })
            }
            Fold::Mob4(stats) => AnyView::Mob4(Box::new(Mob4View { is_spent, ..Mob4View::new(header, stats, now) })),
        })
    }

    pub fn post_game(&self) -> Option<AnyView> {
        let mut position = self.start();
        self.seek(&mut position, self.end());
        self.view(&position, self.end())
    }
}

/// A study is equal only to itself, which keeps comparing the engine's status cheap.
impl PartialEq for IndexedReplay {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for IndexedReplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Study").field("header", self.recording.header()).finish_non_exhaustive()
    }
}
