//! How NES Tetris, Flipull and MoB4 fit into a [`Session`], and a session of any of them.

use std::ops::Range;

use super::{AnyFrame, Game, Session};
use crate::game::{GameKind, Millis, flipull, mob4, tetris};
use crate::stats::mob4::Stats as Mob4Stats;
use crate::stats::{Analysis, Run};
use crate::timeline::{AnyRecording, Header};
use crate::view::{AnyView, FlipullView, Mob4View, TetrisView};

/// A player may leave the game-over screen of NES Tetris up all night. Only this much of it is recorded.
const RECORDED_TAIL: Millis = Millis(60_000);

impl Game for Analysis {
    type Frame = tetris::Frame;

    fn start(header: &Header) -> Self {
        Self::new(header.source)
    }

    fn push(&mut self, frame: &Self::Frame) {
        Analysis::push(self, frame);
    }

    fn settle(&mut self) {
        self.finish();
    }

    fn has_ended(&self) -> bool {
        self.stats().end.is_some()
    }

    fn is_complete(&self) -> bool {
        self.stats().end.is_some_and(|(_, at)| self.duration() - at > RECORDED_TAIL)
    }

    fn view(session: &Session<Self>, now: Millis) -> Option<AnyView> {
        let view = TetrisView::new(&session.header, &session.game, now);
        Some(AnyView::Tetris(TetrisView { is_spent: session.is_finished, ..view }))
    }
}

impl Game for Run {
    type Frame = flipull::Frame;

    fn start(_: &Header) -> Self {
        Self::default()
    }

    fn push(&mut self, frame: &Self::Frame) {
        Run::push(self, frame);
    }

    /// A failed stage counts, though the player may yet continue.
    fn has_ended(&self) -> bool {
        self.frame().is_some_and(|frame| frame.phase.is_final() || frame.failure().is_some())
    }

    fn is_complete(&self) -> bool {
        self.frame().is_some_and(|frame| frame.phase.is_final())
    }

    fn view(session: &Session<Self>, now: Millis) -> Option<AnyView> {
        let view = FlipullView::new(&session.header, &session.game, session.last?, now);
        Some(AnyView::Flipull(FlipullView { is_spent: session.is_finished, ..view }))
    }
}

impl Game for Mob4Stats {
    type Frame = mob4::Frame;

    fn start(header: &Header) -> Self {
        Self::new(header.mob4_rules())
    }

    fn push(&mut self, frame: &Self::Frame) {
        Mob4Stats::push(self, frame);
    }

    fn has_ended(&self) -> bool {
        self.frame.ending().is_some()
    }

    fn is_complete(&self) -> bool {
        self.has_ended()
    }

    fn view(session: &Session<Self>, now: Millis) -> Option<AnyView> {
        let view = Mob4View::new(&session.header, &session.game, now);
        Some(AnyView::Mob4(Box::new(Mob4View { is_spent: session.is_finished, ..view })))
    }
}

#[derive(Clone, Debug)]
pub enum AnySession {
    Tetris(Box<Session<Analysis>>),
    Flipull(Box<Session<Run>>),
    Mob4(Box<Session<Mob4Stats>>),
}

/// Evaluates `$body` with `$session` bound to the session inside, whichever game it is of.
macro_rules! with_session {
    ($any:expr, $session:ident => $body:expr) => {
        match $any {
            AnySession::Tetris($session) => $body,
            AnySession::Flipull($session) => $body,
            AnySession::Mob4($session) => $body,
        }
    };
}

impl AnySession {
    pub fn new(header: Header) -> Self {
        match header.game {
            GameKind::Tetris => Self::Tetris(Box::new(Session::new(header))),
            GameKind::Flipull => Self::Flipull(Box::new(Session::new(header))),
            GameKind::Mob4 => Self::Mob4(Box::new(Session::new(header))),
        }
    }

    /// A session that has none of the recording's frames yet. It goes by the frames, whatever game the header names.
    pub fn before(recording: &AnyRecording) -> Self {
        let header = recording.header().clone();
        match recording {
            AnyRecording::Tetris(_) => Self::Tetris(Box::new(Session::new(header))),
            AnyRecording::Flipull(_) => Self::Flipull(Box::new(Session::new(header))),
            AnyRecording::Mob4(_) => Self::Mob4(Box::new(Session::new(header))),
        }
    }

    /// A frame of another game is passed over.
    pub fn push(&mut self, frame: &AnyFrame) {
        match (self, frame) {
            (Self::Tetris(session), AnyFrame::Tetris(frame)) => session.push(&[*frame]),
            (Self::Flipull(session), AnyFrame::Flipull(frame)) => session.push(&[**frame]),
            (Self::Mob4(session), AnyFrame::Mob4(frame)) => session.push(&[**frame]),
            _ => {}
        }
    }

    pub(super) fn push_recorded(&mut self, recording: &AnyRecording, frames: Range<usize>) {
        match (self, recording) {
            (Self::Tetris(session), AnyRecording::Tetris(game)) => session.push(&game.frames[frames]),
            (Self::Flipull(session), AnyRecording::Flipull(game)) => session.push(&game.frames[frames]),
            (Self::Mob4(session), AnyRecording::Mob4(game)) => session.push(&game.frames[frames]),
            _ => {}
        }
    }

    pub fn tetris(&self) -> Option<&Session<Analysis>> {
        if let Self::Tetris(session) = self { Some(session) } else { None }
    }

    pub fn header(&self) -> &Header {
        with_session!(self, session => &session.header)
    }

    pub fn header_mut(&mut self) -> &mut Header {
        with_session!(self, session => &mut session.header)
    }

    pub fn has_frames(&self) -> bool {
        with_session!(self, session => session.last.is_some())
    }

    /// See [`Game::settle`].
    pub fn settle(&mut self) {
        with_session!(self, session => session.game.settle());
    }

    pub fn finish(&mut self) {
        with_session!(self, session => session.finish());
    }

    pub fn is_over(&self) -> bool {
        with_session!(self, session => session.is_over())
    }

    /// See [`Game::is_complete`].
    pub fn is_complete(&self) -> bool {
        with_session!(self, session => session.game.is_complete())
    }

    /// Whether the newest frame shows a pause. MoB4 has no frames during one.
    pub fn shows_pause(&self) -> bool {
        match self {
            Self::Tetris(session) => session.last.is_some_and(|frame| !frame.is_in_game()),
            Self::Flipull(session) => session.last.is_some_and(|frame| frame.paused),
            Self::Mob4(_) => false,
        }
    }

    pub fn view(&self, now: Millis) -> Option<AnyView> {
        with_session!(self, session => session.view(now))
    }
}
