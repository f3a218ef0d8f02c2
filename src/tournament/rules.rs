//! An event's rules, as a RON file. `assets/events/` has the presets.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Elimination, Format, MAX_BRACKET, Round, rounds_of};
use crate::game::Millis;
use crate::game::tetris::{Level, Score};
use crate::timeline::{clean_name, fold_name};

const MAX_MINUTES: u32 = 24 * 60;
pub const MAX_DIVISIONS: usize = 8;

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

/// One of several brackets that are drawn from one qualifying.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Division {
    pub name: String,
    pub players: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EventRules {
    pub version: u32,
    pub qualifying: Format,
    /// With none, qualifying lasts until the organizer ends it.
    pub minutes: Option<u32>,
    /// The most players that qualify, unless there are divisions.
    pub bracket: u8,
    /// The best players go to the first.
    pub divisions: Vec<Division>,
    pub elimination: Elimination,
    /// In double elimination, a player who loses the grand final as their first match gets another.
    pub grand_final_reset: bool,
    /// In single elimination, the losers of the semi-finals play each other.
    pub third_place: bool,
    pub best_of: u8,
    pub final_best_of: u8,
    /// By [`Round::name`]. It wins over the two above.
    pub best_of_by_round: BTreeMap<String, u8>,
    pub level_39: Level39,
    pub awarding: Awarding,
    /// Two games begun this close together are one game of a match.
    pub start_seconds: u16,
    /// A game of a match counts only if the referee has armed it.
    pub arming: bool,
    pub countdown_seconds: u8,
    /// The level that a match's games start on.
    pub start_level: Option<u8>,
    /// Both players of a match enter one seed.
    pub same_pieces: bool,
}

impl Default for EventRules {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            qualifying: Format::default(),
            minutes: None,
            bracket: MAX_BRACKET as u8,
            divisions: Vec::new(),
            elimination: Elimination::Single,
            grand_final_reset: true,
            third_place: false,
            best_of: 5,
            final_best_of: 5,
            best_of_by_round: BTreeMap::new(),
            level_39: Level39::default(),
            awarding: Awarding::default(),
            start_seconds: 30,
            arming: false,
            countdown_seconds: 5,
            start_level: None,
            same_pieces: false,
        }
    }
}

impl EventRules {
    pub const VERSION: u32 = 1;

    pub fn check(&self) -> Result<(), RulesError> {
        let sizes = self.divisions.iter().map(|division| division.players).chain([self.bracket]);
        let lengths = self.best_of_by_round.values().chain([&self.best_of, &self.final_best_of]);
        let faults = [
            (!self.qualifying.is_valid(), "a mark or a step is at least 1, and a mean is of 1 to 16 games"),
            (self.minutes.is_some_and(|minutes| !(1..=MAX_MINUTES).contains(&minutes)), "`minutes` is 1 to 1440"),
            (!sizes.map(usize::from).all(|size| (2..=MAX_BRACKET).contains(&size)), "a bracket has 2 to 64 players"),
            (self.divisions.len() > MAX_DIVISIONS, "there are at most 8 divisions"),
            (!self.has_distinct_divisions(), "each division needs a name of its own, of up to 40 characters"),
            (!lengths.copied().all(is_best_of), BEST_OF_RANGE),
            (!self.names_known_rounds(), ROUND_NAMES),
            (self.countdown_seconds > 60, "`countdown_seconds` is 0 to 60"),
            (!(1..=3600).contains(&self.start_seconds), "`start_seconds` is 1 to 3600"),
        ];
        faults.into_iter().find(|&(is_wrong, _)| is_wrong).map_or(Ok(()), |(_, why)| Err(RulesError(why)))
    }

    fn has_distinct_divisions(&self) -> bool {
        let mut names = std::collections::HashSet::new();
        let is_clean = |name: &str| !name.is_empty() && clean_name(name) == name;
        self.divisions.iter().all(|division| is_clean(&division.name) && names.insert(fold_name(&division.name)))
    }

    fn names_known_rounds(&self) -> bool {
        let rounds = |elimination| rounds_of(MAX_BRACKET, &Self { elimination, third_place: true, ..Self::default() });
        let all = || [Elimination::Single, Elimination::Double].into_iter().flat_map(rounds);
        self.best_of_by_round.keys().all(|name| all().any(|round| round.name().eq_ignore_ascii_case(name)))
    }

    /// The most players that the brackets take.
    pub fn qualifiers(&self) -> usize {
        self.split(usize::MAX).iter().map(|division| usize::from(division.players)).sum()
    }

    /// The divisions that this many players make. One that would have a lone player is left out.
    pub fn split(&self, mut players: usize) -> Vec<Division> {
        let lone = [Division { name: String::new(), players: self.bracket }];
        let mut drawn = Vec::new();
        for division in if self.divisions.is_empty() { &lone[..] } else { &self.divisions } {
            let size = players.min(division.players.into());
            drawn.extend((size >= 2).then(|| Division { name: division.name.clone(), players: size as u8 }));
            players -= size;
        }
        drawn
    }

    pub fn time(&self) -> Option<Millis> {
        self.minutes.map(|minutes| Millis(minutes.saturating_mul(60_000)))
    }

    pub fn best_of_in(&self, round: Round) -> u8 {
        let own = self.best_of_by_round.iter().find(|(name, _)| name.eq_ignore_ascii_case(&round.name()));
        match own {
            Some((_, &games)) => games,
            None if round == Round::Reset => self.best_of_in(Round::GrandFinal),
            None if round.is_final() => self.final_best_of,
            None => self.best_of,
        }
    }
}

const ROUND_NAMES: &str = "`best_of_by_round` takes rounds as the bracket names them, such as \"Round of 16\", \
    \"Semi-final\", \"Winners final\" or \"Losers round 1\"";
pub(super) const BEST_OF_RANGE: &str = "a match is best of 1, 3, 5, 7 or 9";

pub(super) fn is_best_of(games: u8) -> bool {
    games % 2 == 1 && games <= 9
}
