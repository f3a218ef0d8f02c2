//! The latest frames of a running game, for an instant replay or a clip.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{AnyFrame, AnySession, IndexedReplay};
use crate::game::Millis;
use crate::timeline::{AnyRecording, Header, Recording, Timed};

const STRETCH: Millis = Millis(5000);

/// Some seconds of frames, and the game as it stood before them.
#[derive(Clone, Debug)]
struct Stretch {
    before: AnySession,
    began: Millis,
    frames: Vec<AnyFrame>,
}

/// It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct RecentFrames(VecDeque<Arc<Stretch>>);

impl RecentFrames {
    /// At least this much is kept.
    pub const LENGTH: Millis = Millis(30_000);

    /// `before` is the game without this frame.
    pub fn push(&mut self, before: &AnySession, frame: &AnyFrame) {
        let time = frame.time();
        match self.0.back_mut().filter(|last| time - last.began < STRETCH) {
            Some(last) => Arc::make_mut(last).frames.push(frame.clone()),
            None => {
                self.0.push_back(Arc::new(Stretch { before: before.clone(), began: time, frames: vec![frame.clone()] }))
            }
        }
        while self.0.get(1).is_some_and(|second| time - second.began > Self::LENGTH) {
            self.0.pop_front();
        }
    }

    /// It is not for a thread that holds the engine's lock.
    pub fn replay(&self, header: &Header) -> Option<IndexedReplay> {
        let (mut before, header) = (self.0.front()?.before.clone(), header.clone());
        before.header_mut().clone_from(&header);
        let all = self.0.iter().flat_map(|stretch| &stretch.frames);
        let recording = match before {
            AnySession::Tetris(_) => {
                let frames = all.filter_map(|it| if let AnyFrame::Tetris(frame) = it { Some(*frame) } else { None });
                AnyRecording::Tetris(Recording { header, frames: frames.collect() })
            }
            AnySession::Flipull(_) => {
                let frames = all.filter_map(|it| if let AnyFrame::Flipull(frame) = it { Some(**frame) } else { None });
                AnyRecording::Flipull(Recording { header, frames: frames.collect() })
            }
            AnySession::Mob4(_) => {
                let frames = all.filter_map(|it| if let AnyFrame::Mob4(frame) = it { Some(**frame) } else { None });
                AnyRecording::Mob4(Recording { header, frames: frames.collect() })
            }
        };
        Some(IndexedReplay::excerpt(before, recording))
    }
}
