//! The record tables: each player's best in a category, in order.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::catalogue::IndexedEntry;
use super::{Catalogue, Category, Clock, Contest, Entry, FlipullMode, Outcome, RecordStats};
use crate::format::record_csv::StageTime;
use crate::game::tetris::{Mode, Score};

/// These names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Table {
    Grade,
    Score,
    Maxout,
    Lines,
    Level,
    /// Completed games, the fastest first.
    Time,
    /// The highest stage cleared, and then its frames.
    Stage,
    /// Each stage's fewest frames, whoever holds them.
    StageBests,
    /// The fewest frames on one stage, which counts from 1.
    Frames(u16),
}

/// Lower is better.
type RankKey = [i64; 3];

impl Table {
    /// The tables of a category, apart from the single stages' tables.
    pub fn of(category: &Category) -> &'static [Self] {
        match category.contest {
            Contest::Tetris { mode: Mode::A, .. } => &[Self::Score, Self::Maxout, Self::Lines, Self::Level],
            Contest::Tetris { mode: Mode::B, .. } => &[Self::Score],
            Contest::Flipull(FlipullMode::Problem) => &[],
            Contest::Flipull(_) => &[Self::Score, Self::Stage, Self::StageBests],
            // Its stages differ in length, so their times are not ranked together.
            Contest::Mob4 { .. } if category.contest.is_activation() => &[Self::Level],
            Contest::Mob4 { .. } => &[Self::Grade, Self::Level, Self::Time],
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Grade => "Best grade",
            Self::Score => "High score",
            Self::Maxout => "Earliest max-out",
            Self::Lines => "Most lines",
            Self::Level => "Highest level",
            Self::Time => "Fastest finish",
            Self::Stage => "Furthest stage",
            Self::StageBests => "Stage records",
            Self::Frames(stage) => return format!("Stage {stage}"),
        }
        .to_owned()
    }

    /// The value that this table ranks by, as text. None if `stats` lacks it.
    pub fn value_text(self, stats: &RecordStats) -> Option<String> {
        Some(match self {
            Self::Grade => stats.grade.as_ref()?.name.clone(),
            Self::Score => stats.score?.to_string(),
            Self::Maxout => stats.maxout.as_ref()?.text.clone(),
            Self::Lines => stats.lines?.to_string(),
            Self::Level => stats.level?.to_string(),
            Self::Time => Clock(stats.time?).to_string(),
            Self::Stage => stats.stages.last()?.stage.to_string(),
            Self::StageBests | Self::Frames(_) => self.stage_time(stats)?.frames.to_string(),
        })
    }

    /// None if the stats have no place in this table.
    pub(super) fn rank_key(self, stats: &RecordStats, category: &Category) -> Option<RankKey> {
        let high = |value: Option<u32>| value.map(|value| -i64::from(value));
        let last = |value: Option<i64>| value.unwrap_or(i64::MAX);
        let score = high(stats.score.map(|score| score.0));
        let lines = high(stats.lines.map(|lines| lines.0.into()));
        let level = high(stats.level.map(u32::from));
        let time = stats.time.map(|time| i64::from(time.0));
        let maxout = stats.maxout.as_ref().map(|maxout| (maxout.lines.unwrap_or(1e6) * 1e12) as i64);
        Some(match self {
            // Only scores that the cartridge has capped are told apart by their max-outs.
            Self::Score => [score?, last(maxout.filter(|_| stats.score == Some(Score::CAP))), 0],
            Self::Maxout => [maxout?, 0, 0],
            Self::Lines => [lines?, 0, 0],
            Self::Level if matches!(category.contest, Contest::Mob4 { .. }) => [level?, last(time), 0],
            Self::Level => [level?, last(lines), 0],
            Self::Grade => [-i64::from(stats.grade.as_ref()?.rank), last(level), last(time)],
            Self::Time => [time.filter(|_| stats.outcome == Some(Outcome::Completed))?, 0, 0],
            Self::Stage => stats.stages.last().map(|time| [-i64::from(time.stage), time.frames.into(), 0])?,
            Self::Frames(_) => [self.stage_time(stats)?.frames.into(), 0, 0],
            Self::StageBests => return None,
        })
    }

    fn stage_time(self, stats: &RecordStats) -> Option<StageTime> {
        match self {
            Self::Frames(stage) => stats.stages.iter().find(|time| time.stage == stage).copied(),
            _ => stats.stages.last().copied(),
        }
    }

    /// Whether `challenger` would take the record from `holder`. A tie does not.
    pub fn beats(self, challenger: &RecordStats, holder: &RecordStats, category: &Category) -> bool {
        let held = self.rank_key(holder, category);
        self.rank_key(challenger, category).is_some_and(|rank_key| held.is_none_or(|held| rank_key < held))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub entry: Arc<Entry>,
    /// The Flipull stage that the place is for.
    pub stage: Option<StageTime>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    pub table: Table,
    pub category: Category,
    /// Of equal results the earlier is ahead.
    pub places: Vec<Place>,
    /// It ranks games of several start levels together.
    pub shows_starts: bool,
}

/// For each table, the best of each player, best first. It makes one pass, since fetching the entries is the slow part.
pub(super) fn rank(tables: &[Table], category: &Category, items: &[&IndexedEntry]) -> Vec<Ranking> {
    let mut holders = HashMap::new();
    for IndexedEntry { entry, player, .. } in items {
        let held = holders.entry(*player).or_insert_with(|| vec![None; tables.len()]);
        for (table, held) in tables.iter().zip(held) {
            let Some(order) = table.rank_key(&entry.record.figures, category).zip(Some(entry.chronology())) else {
                continue;
            };
            if held.is_none_or(|(best, _)| order < best) {
                *held = Some((order, entry));
            }
        }
    }
    let places = |index: usize, table: Table| {
        if table == Table::StageBests {
            return stage_bests(items.iter().map(|item| &item.entry));
        }
        let mut best: Vec<_> = holders.values().filter_map(|held| held[index]).collect();
        best.sort_unstable_by_key(|&(order, _)| order);
        let place = |(_, entry): (_, &Arc<Entry>)| Place {
            entry: Arc::clone(entry),
            stage: table.stage_time(&entry.record.figures),
        };
        best.into_iter().map(place).collect()
    };
    let ranking = |(index, &table)| Ranking {
        table,
        category: category.clone(),
        places: places(index, table),
        shows_starts: false,
    };
    tables.iter().enumerate().map(ranking).collect()
}

/// The holder of each stage, by stage.
pub(super) fn stage_bests<'a>(entries: impl Iterator<Item = &'a Arc<Entry>>) -> Vec<Place> {
    let mut best = BTreeMap::new();
    for entry in entries {
        for &time in &entry.record.figures.stages {
            let held = best.entry(time.stage).or_insert((time, entry));
            if (time.frames, entry.chronology()) < (held.0.frames, held.1.chronology()) {
                *held = (time, entry);
            }
        }
    }
    best.into_values().map(|(time, entry)| Place { entry: Arc::clone(entry), stage: Some(time) }).collect()
}

impl Catalogue {
    pub fn ranking(&self, table: Table, category: &Category) -> Ranking {
        let wanted = self.categories.binary_search(category).ok();
        let items = self.counted().filter(|item| Some(item.category) == wanted);
        rank(&[table], category, &items.collect::<Vec<_>>()).remove(0)
    }

    /// Every table of [`Table::of`] that is not empty, by category. The bots' tables come last.
    pub fn rankings(&self) -> Vec<Ranking> {
        let mut groups = vec![Vec::new(); self.categories.len()];
        self.counted().for_each(|item| groups[item.category].push(item));
        let tables = self
            .categories
            .iter()
            .zip(&groups)
            .flat_map(|(category, items)| rank(Table::of(category), category, items));
        tables.filter(|ranking| !ranking.places.is_empty()).collect()
    }
}
