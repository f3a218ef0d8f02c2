//! An event's rules, as a RON file. `assets/events/` has the presets.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Format, MAX_BRACKET, Round};
use crate::game::Millis;
use crate::game::tetris::{Level, Score};

const MAX_MINUTES: u32 = 24 * 60;

/// A rule that is outside its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(pub &'static str);

/// What happens at level 39.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
pub enum Level39 {
    #[default]
    #[strum(serialize = "Play on")]
    PlayOn,
    /// Pieces fall two rows a frame, and points still count.
    #[strum(serialize = "Double speed")]
    DoubleSpeed,
    /// No more pieces spawn, so the game ends with no top-out.
    Halt,
    /// The game runs on, but only the score up to here counts.
    #[strum(serialize = "Stop playing")]
    StopPlaying,
}

impl Level39 {
    pub const ALL: [Self; 4] = [Self::PlayOn, Self::DoubleSpeed, Self::Halt, Self::StopPlaying];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a game on `level` can earn nothing more.
    pub fn ends_at(self, level: Level) -> bool {
        matches!(self, Self::Halt | Self::StopPlaying) && level >= Level(39)
    }

    /// What counts of a true `score`. `at_39` is the score after the clear that reached level 39.
    pub fn counted(self, score: Score, at_39: Option<Score>) -> Score {
        at_39.filter(|_| self.ends_at(Level(39))).unwrap_or(score)
    }
}

/// Who gives the heart for a game with a clear winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Awarding {
    Automatic,
    #[default]
    Confirmed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EventRules {
    pub version: u32,
    pub qualifying: Format,
    /// With none, qualifying lasts until the organizer ends it.
    pub minutes: Option<u32>,
    /// The most players that qualify.
    pub bracket: u8,
    pub best_of: u8,
    pub final_best_of: u8,
    pub level_39: Level39,
    pub awarding: Awarding,
    /// Two games begun this close together are one game of a match.
    pub start_seconds: u16,
}

impl Default for EventRules {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            qualifying: Format::MaxOuts { mark: Score::CAP.0 },
            minutes: None,
            bracket: MAX_BRACKET as u8,
            best_of: 5,
            final_best_of: 5,
            level_39: Level39::default(),
            awarding: Awarding::default(),
            start_seconds: 30,
        }
    }
}

impl EventRules {
    pub const VERSION: u32 = 1;

    pub fn check(&self) -> Result<(), RulesError> {
        let faults = [
            (!self.qualifying.is_valid(), "a mark or a step is at least 1, and a mean is of 1 to 16 games"),
            (self.minutes.is_some_and(|minutes| !(1..=MAX_MINUTES).contains(&minutes)), "`minutes` is 1 to 1440"),
            (!(2..=MAX_BRACKET).contains(&self.bracket.into()), "a bracket has 2 to 64 players"),
            (!is_best_of(self.best_of) || !is_best_of(self.final_best_of), BEST_OF_RANGE),
            (!(1..=3600).contains(&self.start_seconds), "`start_seconds` is 1 to 3600"),
        ];
        faults.into_iter().find(|&(is_wrong, _)| is_wrong).map_or(Ok(()), |(_, why)| Err(RulesError(why)))
    }

    pub fn time(&self) -> Option<Millis> {
        self.minutes.map(|minutes| Millis(minutes.saturating_mul(60_000)))
    }

    pub fn best_of_in(&self, round: Round) -> u8 {
        if round == Round::FINAL { self.final_best_of } else { self.best_of }
    }
}

pub(super) const BEST_OF_RANGE: &str = "a match is best of 1, 3, 5, 7 or 9";

pub(super) fn is_best_of(games: u8) -> bool {
    games % 2 == 1 && games <= 9
}
