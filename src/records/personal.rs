//! One player's progress in one category: their bests, and their sessions.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp, Zoned};

use super::ranking::stage_bests;
use super::{Catalogue, Category, Entry, Pace, Place, Table};
use crate::eval::Form;
use crate::game::tetris::{Lines, Score};

/// This long without a game ends a session.
const BREAK: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bests {
    /// The best entry for each table of the category that has one.
    pub tables: Vec<(Table, Arc<Entry>)>,
    /// The bests in Flipull, by stage.
    pub stages: Vec<Place>,
    /// The number of entries that these are the best of.
    pub entries: usize,
}

impl Bests {
    /// `history` is oldest first, so that of equal results the earlier holds.
    pub fn of(history: &[Arc<Entry>], category: &Category) -> Self {
        let counted = || history.iter().filter(|entry| entry.counts());
        let best = |&table: &Table| {
            let ranked = counted().filter_map(|it| Some((table.rank_key(&it.record.figures, category)?, it)));
            ranked.min_by_key(|&(rank_key, _)| rank_key).map(|(_, entry)| (table, Arc::clone(entry)))
        };
        let tables = Table::of(category).iter().filter_map(best).collect();
        Self { tables, stages: stage_bests(counted()), entries: counted().count() }
    }

    pub fn get(&self, wanted: Table) -> Option<&Arc<Entry>> {
        self.tables.iter().find(|(table, _)| *table == wanted).map(|(_, entry)| entry)
    }

    pub fn score(&self) -> Option<Score> {
        self.get(Table::Score)?.record.figures.score
    }
}

/// Games with less than an hour between the end of one and the start of the next.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaySession {
    pub start: Timestamp,
    pub end: Timestamp,
    /// The number of games that are averaged, which leaves out practice and early resets.
    pub games: usize,
    /// The best [`Entry::result`]. The mean and the median are rounded, half up.
    pub best: u32,
    pub mean: u32,
    pub median: u32,
    /// Over all the lines of its games.
    pub tetris_rate: Option<f64>,
}

impl Entry {
    /// The stat that progress is measured by: the score, or in MoB4 the level, which in Activation gives way to the lines.
    pub fn result(&self) -> Option<u32> {
        let stats = &self.record.figures;
        match self.record.category.contest {
            _ if self.record.category.contest.is_activation() => stats.lines.map(|lines| lines.0.into()),
            super::Contest::Mob4 { .. } => stats.level.map(u32::from),
            _ => stats.score.map(|score| score.0),
        }
    }

    fn span(&self) -> Option<(Timestamp, Timestamp)> {
        let time = SignedDuration::from_millis(self.record.figures.time.unwrap_or_default().0.into());
        self.record.date.map(|start| (start, start.checked_add(time).unwrap_or(start)))
    }
}

impl PlaySession {
    /// Oldest first, like `history`. Entries with no date or no result belong to none.
    pub fn all(history: &[Arc<Entry>], reset_lines: Lines) -> Vec<Self> {
        Self::groups(history)
            .into_iter()
            .filter_map(|(start, end, games)| Self::new(start, end, &games, reset_lines))
            .collect()
    }

    /// None after an hour without games.
    fn current(history: &[Arc<Entry>], now: Timestamp, reset_lines: Lines) -> Option<Self> {
        let (start, end, games) = Self::groups(history).into_iter().rfind(|&(start, ..)| start <= now)?;
        Self::new(start, end, &games, reset_lines).filter(|_| now.duration_since(end) < BREAK)
    }

    fn groups(history: &[Arc<Entry>]) -> Vec<(Timestamp, Timestamp, Vec<&Entry>)> {
        let mut groups: Vec<(Timestamp, Timestamp, Vec<&Entry>)> = Vec::new();
        for entry in history.iter().filter(|entry| entry.result().is_some()) {
            let Some((start, end)) = entry.span() else { continue };
            match groups.last_mut().filter(|(_, last, _)| start.duration_since(*last) < BREAK) {
                Some((_, last, games)) => {
                    *last = end.max(*last);
                    games.push(entry);
                }
                None => groups.push((start, end, vec![entry])),
            }
        }
        groups
    }

    fn new(start: Timestamp, end: Timestamp, games: &[&Entry], reset_lines: Lines) -> Option<Self> {
        let best = games.iter().filter(|game| game.counts()).filter_map(|game| game.result()).max()?;
        let games: Vec<_> = games.iter().filter(|game| game.is_averaged(reset_lines)).collect();
        let mut results: Vec<u64> = games.iter().filter_map(|game| game.result()).map(u64::from).collect();
        results.sort_unstable();
        let count = Some(results.len()).filter(|&count| count > 0)?;
        let mean = |values: &[u64]| ((2 * values.iter().sum::<u64>() / values.len() as u64).div_ceil(2)) as u32;
        let stats = games.iter().map(|game| &game.record.figures);
        let rated = stats.filter_map(|stats| Some((stats.tetris_rate?, f64::from(stats.lines?.0))));
        let (tetris_lines, lines) = rated.fold((0.0, 0.0), |sum, (rate, lines)| (sum.0 + rate * lines, sum.1 + lines));
        Some(Self {
            start,
            end,
            games: count,
            best,
            mean: mean(&results),
            median: mean(results.get((count - 1) / 2..=count / 2)?),
            tetris_rate: (lines > 0.0).then(|| tetris_lines / lines),
        })
    }
}

/// What the output shows of a player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Personal {
    /// The bests as they stood before the game in question began.
    pub before: Bests,
    /// The pace of the highest-scoring game in `before`, if it has a replay.
    pub pace: Option<Pace>,
    /// The latest games before it that tell of the player's form, newest first.
    pub recent: Vec<Arc<Entry>>,
    pub form: Form,
    /// The bests as they stand now.
    pub bests: Bests,
    /// The games that began on this local day, oldest first.
    pub today: Vec<Arc<Entry>>,
    /// None after an hour without games.
    pub session: Option<PlaySession>,
}

impl Personal {
    /// Fills in everything but the pace and the form, which are not in the catalogue.
    pub fn of(
        catalogue: &Catalogue,
        player: &str,
        category: &Category,
        began: Option<Timestamp>,
        now: &Zoned,
        reset_lines: Lines,
    ) -> Self {
        let history = catalogue.history(player, category);
        let since = |moment: Timestamp| {
            // Entries are dated in whole milliseconds, and a game does not come before itself.
            history.partition_point(|it| it.record.date.is_none_or(|at| at.as_millisecond() < moment.as_millisecond()))
        };
        let midnight = |day: Result<Zoned, _>| day.and_then(|day| day.start_of_day()).map(|start| start.timestamp());
        let day = midnight(Ok(now.clone())).ok().zip(midnight(now.tomorrow()).ok());
        let (earlier, later) = history.split_at(began.map_or(history.len(), since));
        let before = Bests::of(earlier, category);
        // Of the earlier games, only the best can still hold anything.
        let held = before.tables.iter().map(|(_, entry)| entry).chain(before.stages.iter().map(|place| &place.entry));
        let mut contenders: Vec<_> = held.chain(later).cloned().collect();
        contenders.sort_by_key(|entry| entry.chronology());
        let has_clears = |entry: &&Arc<Entry>| entry.replay.is_some() && entry.is_averaged(reset_lines);
        let recent = earlier.iter().rev().filter(has_clears).take(Form::GAMES).cloned().collect();
        Self {
            before,
            pace: None,
            recent,
            form: Form::default(),
            bests: Bests {
                entries: history.iter().filter(|entry| entry.counts()).count(),
                ..Bests::of(&contenders, category)
            },
            today: day.and_then(|(from, to)| history.get(since(from)..since(to))).unwrap_or_default().to_vec(),
            session: PlaySession::current(&history, now.timestamp(), reset_lines),
        }
    }
}
