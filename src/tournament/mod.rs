//! Qualifying, matches and brackets. An [`Event`] is a fold over the [`Action`]s in its [`Journal`].
//!
//! Nothing here watches a game: the engine tells the event when one begins and how it ends.

mod action;
mod apply;
mod bracket;
mod clock;
mod describe;
mod diagram;
mod draw;
mod event;
mod game_stats;
mod games;
mod journal;
mod live_score;
mod match_actions;
mod matches;
mod pairing;
mod places;
mod qualifying;
mod records;
mod referee;
mod results;
mod roster;
mod round;
mod rules;
mod scorekeeper;
mod station;
mod verdict;

pub use action::{Action, Refusal, Scene};
pub use bracket::{MAX_BRACKET, rounds_of, seed_order};
pub use clock::{Clock, ClockState};
pub use diagram::{BracketPage, BracketPart, Diagram, DiagramBox};
pub use event::{Event, Game, Purpose};
pub use game_stats::{GameStats, MaxOutMark};
pub use games::MAX_CARD_SCORES;
pub use journal::{Author, Force, Journal, JournalEntry, LogLine};
pub use live_score::LiveScore;
pub use matches::{Match, MatchGame};
pub use places::{Placement, ordinal};
pub use qualifying::{Format, QualifyingRank};
pub use records::{Holder, Record};
pub use referee::{FlagKind, RefereeFlag, RunningGames};
pub use results::{DivisionResult, MatchPlayer, MatchResult, Results, Standing};
pub use roster::{Entrant, MAX_PLAYERS, PlayerDetails};
pub use round::{Elimination, Round};
pub use rules::{Awarding, Division, EventRules, Level39, MAX_DIVISIONS, RulesError};
pub use scorekeeper::{Scorekeeper, Submission};
pub use station::{MAX_DELAY, MAX_STATIONS, ROOM_SEATS, Secret, Station, Wiring, is_same_secret};
pub use verdict::{Chase, CountedScore, Progress, Side, Verdict};

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub u32);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

// All count from 1. An action that is undone keeps its numbers, so later ones never shift.
numbers!(
    PlayerId,
    StationId,
    GameId,
    /// The brackets' are numbered round by round: 1 to 100, and on from 1001. Exhibitions are numbered from 101.
    MatchId,
    /// A place in the journal.
    EntryId
);
