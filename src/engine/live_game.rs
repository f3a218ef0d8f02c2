//! What a live slot holds: a game of NES Tetris, Flipull or MoB4.

use std::time::Instant;

use super::flipull_session::FlipullSession;
use super::mob4::BridgedMob4;
use super::status::{GameState, PlayerState};
use super::tetris_session::{SlotId, TetrisSession};
use crate::stats::mob4::Summary;
use crate::timeline::{FlipullReading, Header};
use crate::view::AnyView;

#[derive(Debug)]
pub(super) enum LiveGame {
    Tetris(Box<TetrisSession>),
    Flipull(Box<FlipullSession>),
    Mob4(Box<BridgedMob4>),
}

impl LiveGame {
    pub fn new(header: Header, now: Instant) -> Self {
        Self::Tetris(Box::new(TetrisSession::new(header, now)))
    }

    /// What stays when the player changes games.
    fn player(&self) -> Header {
        Header { player: self.header().player.clone(), region: self.header().region, ..Header::default() }
    }

    /// The slot for NES Tetris, which takes the place of any other game.
    pub fn tetris(&mut self, now: Instant) -> &mut TetrisSession {
        match self {
            Self::Tetris(session) => session,
            _ => {
                *self = Self::new(self.player(), now);
                self.tetris(now)
            }
        }
    }

    /// Likewise for MoB4.
    pub fn mob4(&mut self, now: Instant) -> &mut BridgedMob4 {
        match self {
            Self::Mob4(followed) => followed,
            _ => {
                *self = Self::Mob4(Box::new(BridgedMob4::new(self.player(), now)));
                self.mob4(now)
            }
        }
    }

    /// Likewise for Flipull.
    pub fn flipull(&mut self, reading: &FlipullReading, now: Instant) -> &mut FlipullSession {
        match self {
            Self::Flipull(session) => session,
            _ => {
                *self = Self::Flipull(Box::new(FlipullSession::new(self.player(), reading, now)));
                self.flipull(reading, now)
            }
        }
    }

    pub fn header(&self) -> &Header {
        match self {
            Self::Tetris(session) => session.header(),
            Self::Flipull(session) => session.header(),
            Self::Mob4(followed) => followed.session.header(),
        }
    }

    pub fn edit_header(&mut self, edit: impl FnOnce(&mut Header)) {
        match self {
            Self::Tetris(session) => session.edit_header(edit),
            Self::Flipull(session) => session.edit_header(edit),
            Self::Mob4(followed) => followed.session.edit_header(edit),
        }
    }

    /// No more frames of this game will come.
    pub fn finish(&mut self) {
        match self {
            Self::Tetris(session) => session.finish(),
            Self::Flipull(session) => session.abandon(),
            Self::Mob4(followed) => followed.abandon(),
        }
    }

    /// The source has left, and may come back.
    pub fn suspend(&mut self) {
        match self {
            Self::Tetris(session) => session.suspend(),
            Self::Flipull(session) => session.suspend(),
            Self::Mob4(followed) => followed.suspend(),
        }
    }

    /// See [`TetrisSession::end_if_stuck`].
    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        if let Self::Tetris(session) = self { session.end_if_stuck(now) } else { false }
    }

    pub fn has_game(&self) -> bool {
        match self {
            Self::Tetris(session) => session.has_game(),
            Self::Flipull(_) => true,
            Self::Mob4(followed) => followed.has_game(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Tetris(session) => session.is_over(),
            Self::Flipull(session) => session.is_over(),
            Self::Mob4(followed) => followed.is_over(),
        }
    }

    pub fn is_paused(&self) -> bool {
        match self {
            Self::Tetris(session) => session.is_paused(),
            Self::Flipull(session) => session.is_paused(),
            Self::Mob4(followed) => followed.session.is_paused,
        }
    }

    pub fn view(&self, now: Instant) -> AnyView {
        match self {
            Self::Tetris(session) => AnyView::Tetris(session.view(now)),
            Self::Flipull(session) => AnyView::Flipull(session.view(now)),
            Self::Mob4(followed) => AnyView::Mob4(Box::new(followed.view(now))),
        }
    }

    pub fn player_state(&self, slot: SlotId, connected: bool) -> PlayerState {
        let (next, field, summary) = match self {
            Self::Tetris(game) => return game.player_state(slot, connected),
            Self::Flipull(run) => (None, run.pile_text(), GameState::Flipull(Box::new(run.state()))),
            Self::Mob4(followed) => {
                let (header, stats) = (followed.session.header(), followed.session.stats());
                let next = stats.frame.queue[0].kind.letter().to_string();
                (Some(next), stats.frame.field.to_text(), GameState::Mob4(Box::new(Summary::of(header, stats))))
            }
        };
        let paused = self.is_paused();
        PlayerState { seat: slot, station: None, victories: None, connected, paused, next, field, pad: None, summary }
    }
}
