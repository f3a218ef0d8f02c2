//! The one way into a session from a source.

use crate::game::{Millis, flipull, mob4, tetris};
use crate::timeline::{Header, Timed};

#[derive(Clone, Debug)]
pub enum AnyFrame {
    Tetris(tetris::Frame),
    Flipull(Box<flipull::Frame>),
    Mob4(Box<mob4::Frame>),
}

impl Timed for AnyFrame {
    fn time(&self) -> Millis {
        match self {
            Self::Tetris(frame) => frame.time(),
            Self::Flipull(frame) => frame.time(),
            Self::Mob4(frame) => frame.time(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    /// The first frame of a game, at time zero. Any game before it is over.
    Begin(Box<Header>, AnyFrame),
    Frame(AnyFrame),
    /// No game is on, as in a menu. The frame is shown only if there is no earlier game to leave on air.
    Idle(Box<Header>, AnyFrame),
    /// For a game whose frames stop while it is paused. The next frame ends the pause too.
    SetPaused(bool),
    /// No more frames of this game will come.
    End,
}
