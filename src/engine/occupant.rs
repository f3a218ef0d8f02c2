//! What a live seat holds: a game of NES Tetris, or of MoB4.

use std::time::Instant;

use super::mob4::Followed;
use super::seat::{Seat, SeatId};
use super::view::{GameState, PlayerState, View};
use crate::stats::mob4::Summary;
use crate::timeline::Header;

#[derive(Debug)]
pub(super) enum Occupant {
    Tetris(Box<Seat>),
    Mob4(Box<Followed>),
}

impl Occupant {
    pub fn new(header: Header, now: Instant) -> Self {
        Self::Tetris(Box::new(Seat::new(header, now)))
    }

    /// What stays when the player changes games.
    fn player(&self) -> Header {
        Header { player: self.header().player.clone(), region: self.header().region, ..Header::default() }
    }

    /// The seat for NES Tetris, which takes the place of any other game.
    pub fn tetris(&mut self, now: Instant) -> &mut Seat {
        match self {
            Self::Tetris(seat) => seat,
            Self::Mob4(_) => {
                *self = Self::new(self.player(), now);
                self.tetris(now)
            }
        }
    }

    /// Likewise for MoB4.
    pub fn mob4(&mut self, now: Instant) -> &mut Followed {
        match self {
            Self::Mob4(followed) => followed,
            Self::Tetris(_) => {
                *self = Self::Mob4(Box::new(Followed::new(self.player(), now)));
                self.mob4(now)
            }
        }
    }

    pub fn header(&self) -> &Header {
        match self {
            Self::Tetris(seat) => seat.header(),
            Self::Mob4(followed) => followed.seat.header(),
        }
    }

    pub fn edit_header(&mut self, edit: impl FnOnce(&mut Header)) {
        match self {
            Self::Tetris(seat) => seat.edit_header(edit),
            Self::Mob4(followed) => followed.seat.edit_header(edit),
        }
    }

    /// No more frames of this game will come.
    pub fn finish(&mut self) {
        match self {
            Self::Tetris(seat) => seat.finish(),
            Self::Mob4(followed) => followed.abandon(),
        }
    }

    /// The source has left, and may come back.
    pub fn suspend(&mut self) {
        match self {
            Self::Tetris(seat) => seat.suspend(),
            Self::Mob4(followed) => followed.suspend(),
        }
    }

    /// See [`Seat::end_if_stuck`].
    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        if let Self::Tetris(seat) = self { seat.end_if_stuck(now) } else { false }
    }

    pub fn has_game(&self) -> bool {
        if let Self::Tetris(seat) = self { seat.has_game() } else { true }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Tetris(seat) => seat.is_over(),
            Self::Mob4(followed) => followed.is_over(),
        }
    }

    pub fn is_paused(&self) -> bool {
        match self {
            Self::Tetris(seat) => seat.is_paused(),
            Self::Mob4(followed) => followed.seat.is_paused,
        }
    }

    pub fn view(&self, now: Instant) -> View {
        match self {
            Self::Tetris(seat) => View::Tetris(seat.view(now)),
            Self::Mob4(followed) => View::Mob4(Box::new(followed.view(now))),
        }
    }

    pub fn player_state(&self, id: SeatId, connected: bool) -> PlayerState {
        let seat = match self {
            Self::Tetris(seat) => return seat.player_state(id, connected),
            Self::Mob4(followed) => &followed.seat,
        };
        let frame = &seat.stats().frame;
        PlayerState {
            seat: id,
            station: None,
            victories: None,
            connected,
            paused: seat.is_paused,
            next: Some(frame.queue[0].kind.letter().to_string()),
            field: frame.field.to_text(),
            summary: GameState::Mob4(Box::new(Summary::of(seat.header(), seat.stats()))),
        }
    }
}
