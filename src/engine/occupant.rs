//! What a live seat holds: a game of NES Tetris, Flipull or MoB4.

use std::time::Instant;

use super::flipull_seat::FlipullSeat;
use super::mob4::Followed;
use super::seat::{Seat, SeatId};
use super::status::{GameState, PlayerState};
use crate::stats::mob4::Summary;
use crate::timeline::{FlipullReading, Header};
use crate::view::View;

#[derive(Debug)]
pub(super) enum Occupant {
    Tetris(Box<Seat>),
    Flipull(Box<FlipullSeat>),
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
            _ => {
                *self = Self::new(self.player(), now);
                self.tetris(now)
            }
        }
    }

    /// Likewise for MoB4.
    pub fn mob4(&mut self, now: Instant) -> &mut Followed {
        match self {
            Self::Mob4(followed) => followed,
            _ => {
                *self = Self::Mob4(Box::new(Followed::new(self.player(), now)));
                self.mob4(now)
            }
        }
    }

    /// Likewise for Flipull.
    pub fn flipull(&mut self, reading: &FlipullReading, now: Instant) -> &mut FlipullSeat {
        match self {
            Self::Flipull(seat) => seat,
            _ => {
                *self = Self::Flipull(Box::new(FlipullSeat::new(self.player(), reading, now)));
                self.flipull(reading, now)
            }
        }
    }

    pub fn header(&self) -> &Header {
        match self {
            Self::Tetris(seat) => seat.header(),
            Self::Flipull(seat) => seat.header(),
            Self::Mob4(followed) => followed.seat.header(),
        }
    }

    pub fn edit_header(&mut self, edit: impl FnOnce(&mut Header)) {
        match self {
            Self::Tetris(seat) => seat.edit_header(edit),
            Self::Flipull(seat) => seat.edit_header(edit),
            Self::Mob4(followed) => followed.seat.edit_header(edit),
        }
    }

    /// No more frames of this game will come.
    pub fn finish(&mut self) {
        match self {
            Self::Tetris(seat) => seat.finish(),
            Self::Flipull(seat) => seat.abandon(),
            Self::Mob4(followed) => followed.abandon(),
        }
    }

    /// The source has left, and may come back.
    pub fn suspend(&mut self) {
        match self {
            Self::Tetris(seat) => seat.suspend(),
            Self::Flipull(seat) => seat.suspend(),
            Self::Mob4(followed) => followed.suspend(),
        }
    }

    /// See [`Seat::end_if_stuck`].
    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        if let Self::Tetris(seat) = self { seat.end_if_stuck(now) } else { false }
    }

    pub fn has_game(&self) -> bool {
        match self {
            Self::Tetris(seat) => seat.has_game(),
            Self::Flipull(_) => true,
            Self::Mob4(followed) => followed.has_game(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Tetris(seat) => seat.is_over(),
            Self::Flipull(seat) => seat.is_over(),
            Self::Mob4(followed) => followed.is_over(),
        }
    }

    pub fn is_paused(&self) -> bool {
        match self {
            Self::Tetris(seat) => seat.is_paused(),
            Self::Flipull(seat) => seat.is_paused(),
            Self::Mob4(followed) => followed.seat.is_paused,
        }
    }

    pub fn view(&self, now: Instant) -> View {
        match self {
            Self::Tetris(seat) => View::Tetris(seat.view(now)),
            Self::Flipull(seat) => View::Flipull(seat.view(now)),
            Self::Mob4(followed) => View::Mob4(Box::new(followed.view(now))),
        }
    }

    pub fn player_state(&self, seat: SeatId, connected: bool) -> PlayerState {
        let (next, field, summary) = match self {
            Self::Tetris(game) => return game.player_state(seat, connected),
            Self::Flipull(run) => (None, run.pile_text(), GameState::Flipull(Box::new(run.state()))),
            Self::Mob4(followed) => {
                let (header, stats) = (followed.seat.header(), followed.seat.stats());
                let next = stats.frame.queue[0].kind.letter().to_string();
                (Some(next), stats.frame.field.to_text(), GameState::Mob4(Box::new(Summary::of(header, stats))))
            }
        };
        let paused = self.is_paused();
        PlayerState { seat, station: None, victories: None, connected, paused, next, field, pad: None, summary }
    }
}
