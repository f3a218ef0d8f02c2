//! What the programme shows besides the games: who plays whom, and for what.

use std::sync::Arc;

use super::{Past, View};
use crate::tournament::{ClockState, Effort, Figures, Level39, PlayerId, Results, Side, StationId};

#[derive(Clone, Debug, Default)]
pub struct OnAir {
    pub seats: Vec<View>,
    pub billing: Billing,
}

/// With the default, the seats are rivals in no event.
#[derive(Clone, Debug, Default)]
pub struct Billing {
    pub event: Option<(Arc<Results>, ClockState)>,
    /// Takes the place of the seats.
    pub board: Option<Board>,
    /// Neighbours are not opponents, so there are no leads.
    pub is_qualifying: bool,
    pub level_39: Level39,
    /// For each seat, as far as anything is known.
    pub entrants: Vec<Billed>,
    /// For each two seats.
    pub pairings: Vec<Pairing>,
    /// With no seat on air, the user's own earlier results.
    pub own_past: Option<Arc<Past>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    /// The page counts from 0, and wraps round.
    Standings(usize),
    Bracket,
    Records,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hearts {
    pub won: u8,
    pub needed: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Billed {
    pub player: Option<PlayerId>,
    pub station: Option<StationId>,
    pub seed: Option<u8>,
    pub hearts: Option<Hearts>,
    /// The event's word on a game that is over. It wins over the seat's.
    pub effort: Option<Effort>,
    pub figures: Option<Figures>,
    /// The game on screen counts for nothing.
    pub is_practice: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Pairing {
    /// As `Final · Best of 5`.
    pub stage: String,
    /// The game on screen or to come, from 1.
    pub game: u8,
    /// Whether the event counts the two games against each other. None in no event.
    pub counts: Option<bool>,
    /// Who got the heart for it.
    pub awarded: Option<Side>,
    /// Who has won the match.
    pub winner: Option<Side>,
    pub is_final: bool,
}
