//! The event's records, from the games that count.

use serde::Serialize;

use super::{Event, Game, GameStats, Level39, Purpose};
use crate::game::tetris::Score;

/// The players listed under each record.
const HOLDERS: usize = 3;
/// A shorter game's tetris rate says little.
const RATE_LINES: u16 = 100;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Holder {
    pub name: String,
    pub value: String,
    /// `Qualifying`, or a round.
    pub stage: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record {
    pub title: &'static str,
    /// Each player's best, the best of all first. Of two equal games, the earlier leads.
    pub holders: Vec<Holder>,
}

/// What a game is ranked by, the greater first, and how that is written.
type RecordMeasure = fn(&Game, Level39) -> Option<(i64, String)>;

fn score(score: Option<Score>) -> Option<(i64, String)> {
    score.filter(|score| score.0 > 0).map(|score| (score.0.into(), score.to_string()))
}

/// A score that a correction has taken away was never reached.
fn on_the_way(game: &Game, rule: Level39, reached: Option<Score>) -> Option<(i64, String)> {
    score(reached.filter(|_| reached <= game.counted(rule)))
}

fn count(game: &Game, of: fn(&GameStats) -> u32) -> Option<(i64, String)> {
    score(game.figures.as_ref().map(|stats| Score(of(stats))))
}

const MEASURES: [(&str, RecordMeasure); 8] = [
    ("Highest score", |game, rule| score(game.counted(rule))),
    ("Earliest max-out", |game, rule| {
        let maxout = game.figures.as_ref()?.maxout.as_ref().filter(|_| game.counted(rule) >= Some(Score::CAP))?;
        Some((-i64::try_from(maxout.microlines).ok()?, maxout.level_lines.clone()))
    }),
    ("Best transition", |game, rule| on_the_way(game, rule, game.figures.as_ref()?.transition)),
    ("Best at level 29", |game, rule| on_the_way(game, rule, game.figures.as_ref()?.level_29)),
    ("Most lines", |game, _| count(game, |stats| stats.lines.0.into())),
    ("Most tetrises", |game, _| count(game, |stats| stats.tetrises)),
    ("Best tetris rate", |game, _| {
        let stats = game.figures.as_ref().filter(|stats| stats.lines.0 >= RATE_LINES && !stats.is_partial)?;
        stats.tetris_rate().map(|rate| ((rate * 1e9) as i64, format!("{:.1}%", rate * 100.0)))
    }),
    ("Longest drought", |game, _| count(game, |stats| stats.max_drought)),
];

impl Event {
    pub fn stage_of(&self, game: &Game) -> String {
        match game.purpose {
            Purpose::Practice => "Not counted".to_owned(),
            Purpose::Qualifying if !game.counts() => "Not counted".to_owned(),
            Purpose::Qualifying => "Qualifying".to_owned(),
            Purpose::Match(id) => self.find_match(id).map(|match_| self.title_of(match_)).unwrap_or_default(),
        }
    }

    /// Like [`Self::stage_of`], but it says why a game does not count.
    pub fn occasion_of(&self, game: &Game) -> String {
        match game.purpose {
            Purpose::Practice if game.is_struck_out => "Voided".to_owned(),
            Purpose::Practice => "Warm-up".to_owned(),
            _ => self.stage_of(game),
        }
    }

    pub(super) fn records(&self) -> Vec<Record> {
        let record = |(title, measure): (&'static str, RecordMeasure)| {
            let games = self.games.iter().filter(|game| game.counts() && game.player.is_some());
            let mut ranked: Vec<_> =
                games.filter_map(|game| Some((measure(game, self.rules.level_39)?, game))).collect();
            ranked.sort_by_key(|&((rank, _), _)| std::cmp::Reverse(rank));
            let mut listed = std::collections::HashSet::new();
            let best = ranked.into_iter().filter(|(_, game)| listed.insert(game.player)).take(HOLDERS);
            let holder = |((_, value), game): ((i64, String), &Game)| Holder {
                name: self.name_of(game.player).to_owned(),
                value,
                stage: self.stage_of(game),
            };
            Record { title, holders: best.map(holder).collect() }
        };
        MEASURES.map(record).into()
    }
}
