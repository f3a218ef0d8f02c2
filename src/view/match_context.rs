//! What the output shows besides the games: who plays whom, and for what.

use std::sync::Arc;

use super::{AnyView, BestsView, Chance, Contestant, MatchState, Presentation, TitleCard};
use crate::game::Millis;
use crate::tournament::{
    BracketPage, ClockState, CountedScore, GameStats, Level39, PlayerId, Results, Side, StationId,
};

/// Everything that one picture of the output is drawn from.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub players: Vec<AnyView>,
    pub match_context: MatchContext,
    /// For each two neighbours. Empty unless all play NES Tetris.
    pub matches: Vec<MatchState>,
    /// The same players, each against all the others.
    pub everybody: MatchState,
    /// It is marked as a replay, so that the audience does not take it for live play.
    pub is_replay: bool,
    /// It takes the place of the players.
    pub title_card: Option<TitleCard>,
    pub presentation: Presentation,
}

impl Snapshot {
    /// Works out the state of the matches.
    pub fn new(mut players: Vec<AnyView>, match_context: MatchContext) -> Self {
        let contestant = |(slot, view): (usize, &AnyView)| Some(Contestant::new(view.tetris()?, &match_context, slot));
        let contestants: Vec<_> = players.iter().enumerate().map(contestant).collect::<Option<_>>().unwrap_or_default();
        let mut matches = Vec::new();
        for (index, pair) in contestants.as_chunks::<2>().0.iter().enumerate() {
            let pairing = match_context.pairings.get(index).cloned().unwrap_or_default();
            matches.push(MatchState::new(pair.to_vec(), Some(pairing), match_context.is_qualifying));
        }
        for (state, pair) in matches.iter().zip(players.as_chunks_mut::<2>().0) {
            if let [AnyView::Tetris(left), AnyView::Tetris(right)] = pair {
                left.win_chance = state.win_chance();
                right.win_chance = left.win_chance.map(Chance::opposite);
            }
        }
        let everybody = MatchState::new(contestants, None, match_context.is_qualifying);
        Self { players, match_context, matches, everybody, ..Self::default() }
    }

    pub fn player(&self, slot: usize) -> Option<Player<'_>> {
        Some(Player { view: self.players.get(slot)?, context: self.match_context.entrants.get(slot) })
    }
}

/// One player on air.
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    pub view: &'a AnyView,
    pub context: Option<&'a PlayerContext>,
}

impl From<Vec<AnyView>> for Snapshot {
    /// Players in no event.
    fn from(players: Vec<AnyView>) -> Self {
        Self::new(players, MatchContext::default())
    }
}

/// With the default, the players are rivals in no event.
#[derive(Clone, Debug, Default)]
pub struct MatchContext {
    pub event: Option<(Arc<Results>, ClockState)>,
    /// Takes the place of the players.
    pub board: Option<EventBoard>,
    /// Neighbours are not opponents, so there are no leads.
    pub is_qualifying: bool,
    pub level_39: Level39,
    /// For each player, as far as anything is known.
    pub entrants: Vec<PlayerContext>,
    /// For each two players.
    pub pairings: Vec<Pairing>,
    /// With no player on air, the user's own earlier results.
    pub own_bests: Option<Arc<BestsView>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventBoard {
    /// The page counts from 0, and wraps round.
    Standings(usize),
    Bracket(BracketPage),
    Records,
    /// The page counts from 0, and wraps round.
    Placements(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hearts {
    pub won: u8,
    pub needed: u8,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerContext {
    pub player: Option<PlayerId>,
    pub station: Option<StationId>,
    pub seed: Option<u8>,
    pub hearts: Option<Hearts>,
    /// The event's word on a game that is over. It wins over the player's.
    pub counted_score: Option<CountedScore>,
    pub figures: Option<GameStats>,
    /// The game on screen counts for nothing.
    pub is_practice: bool,
    /// The next game is armed, and the player has yet to begin it. This much of the countdown is left.
    pub countdown: Option<Millis>,
    /// It is a stored game that the live player races.
    pub is_rival: bool,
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
    /// How long ago that was, if it was while the event has been open.
    pub won_for: Option<Millis>,
    pub is_final: bool,
}
