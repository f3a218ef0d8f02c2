//! Qualifying, matches and a bracket. An [`Event`] is a fold over the [`Action`]s in its [`Journal`].
//!
//! Nothing here watches a game: the engine tells the event when one begins and how it ends.

mod action;
mod apply;
mod bracket;
mod clock;
mod describe;
mod event;
mod game_stats;
mod journal;
mod live_score;
mod matches;
mod play;
mod qualifying;
mod records;
mod results;
mod rules;
mod station;
mod verdict;

pub use action::{Action, Refusal, Scene};
pub use bracket::{MAX_BRACKET, seed_order};
pub use clock::{Clock, ClockState};
pub use event::{Entrant, Event, Game, MAX_PLAYERS, Purpose};
pub use game_stats::{GameStats, MaxOutMark};
pub use journal::{Author, Force, Journal, JournalEntry, LogLine};
pub use live_score::LiveScore;
pub use matches::{Match, MatchGame, Round};
pub use qualifying::{Format, QualifyingRank};
pub use records::{Holder, Record};
pub use results::{MatchPlayer, MatchResult, Results, Standing};
pub use rules::{Awarding, EventRules, Level39, RulesError};
pub use station::{MAX_DELAY, MAX_STATIONS, ROOM_SEATS, Secret, Station, Wiring};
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
    /// The bracket's are numbered round by round, and exhibitions from 101.
    MatchId,
    /// A place in the journal.
    EntryId
);
