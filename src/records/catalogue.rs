//! The library at one moment, in memory, and the searches on it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::{Category, Entry, EntryId, EventName, Limits};
use crate::format::record_csv::player_key;
use crate::game::Region;
use crate::game::tetris::Level;
use crate::timeline::fold_name;

/// An entry, with its player and category as numbers that sort like them.
#[derive(Clone, Debug)]
pub(super) struct IndexedEntry {
    pub entry: Arc<Entry>,
    pub player: usize,
    pub category: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// The entries, sorted by id.
    pub(super) items: Vec<IndexedEntry>,
    pub(super) categories: Vec<Category>,
    /// The players' keys.
    players: Vec<String>,
}

/// The default lets through every entry that is not deleted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Each word must be part of the player, the note, the event, the category or the reason for practice, or be the score or `practice`.
    pub search: String,
    pub player: Option<String>,
    /// See [`Category::game_key`].
    pub game: Option<String>,
    pub region: Option<Region>,
    pub start: Option<Level>,
    pub category: Option<Category>,
    pub is_bot: Option<bool>,
    pub is_practice: Option<bool>,
    /// Only the deleted entries, in place of the others.
    pub deleted: bool,
    pub limits: Limits,
}

impl Filter {
    pub fn admits(&self, category: &Category) -> bool {
        self.game.as_ref().is_none_or(|game| game == category.game_key())
            && self.region.is_none_or(|region| category.region() == Some(region))
            && self.start.is_none_or(|start| category.start_level() == Some(start))
            && self.category.as_ref().is_none_or(|wanted| wanted == category)
            && self.is_bot.is_none_or(|is_bot| is_bot == category.is_bot)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SortKey {
    Added,
    #[default]
    Date,
    Player,
    #[value(skip)]
    Category,
    Score,
    Lines,
    Level,
    Maxout,
    TetrisRate,
    Accuracy,
    #[value(skip)]
    Time,
}

/// By default names run from A, max-outs from the earliest, dates from the newest and stats from the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub key: SortKey,
    pub is_reversed: bool,
}

impl Order {
    pub fn is_rising(self) -> bool {
        matches!(self.key, SortKey::Added | SortKey::Player | SortKey::Category | SortKey::Maxout) != self.is_reversed
    }

    /// Entries that lack the stat come last either way.
    fn place(self, item: &IndexedEntry) -> i64 {
        let record = &item.entry.record;
        let stats = &record.figures;
        let fine = |value: f64| (value * 1e12) as i64;
        let value = match self.key {
            SortKey::Added => Some(item.entry.id.0),
            SortKey::Date => record.date.map(|date| date.as_millisecond()),
            SortKey::Player => Some(item.player as i64),
            SortKey::Category => Some(item.category as i64),
            SortKey::Score => stats.score.map(|score| score.0.into()),
            SortKey::Lines => stats.lines.map(|lines| lines.0.into()),
            SortKey::Level => stats.level.or(stats.stages.last().map(|time| time.stage)).map(i64::from),
            SortKey::TetrisRate => stats.tetris_rate.map(fine),
            SortKey::Accuracy => item.entry.accuracy().map(fine),
            SortKey::Maxout => stats.maxout.as_ref().map(|maxout| fine(maxout.lines.unwrap_or(1e6))),
            SortKey::Time => stats.time.map(|time| time.0.into()),
        };
        value.map_or(i64::MAX, |value| if self.is_rising() { value } else { value.saturating_neg() })
    }
}

/// The distinct values in order, and each value's place among them.
fn index<'a, T: Ord + Hash + Clone + 'a>(values: impl Iterator<Item = &'a T>) -> (Vec<T>, Vec<usize>) {
    let mut seen: HashMap<&T, usize> = HashMap::new();
    let mut number = |value| {
        let next = seen.len();
        *seen.entry(value).or_insert(next)
    };
    let numbers: Vec<usize> = values.map(&mut number).collect();
    let mut distinct: Vec<(&T, usize)> = seen.into_iter().collect();
    distinct.sort_unstable();
    let mut places = vec![0; distinct.len()];
    distinct.iter().enumerate().for_each(|(place, &(_, number))| places[number] = place);
    (distinct.into_iter().map(|(value, _)| value.clone()).collect(), numbers.iter().map(|&it| places[it]).collect())
}

impl Catalogue {
    /// `entries` are in the order of their ids.
    pub fn new(entries: Vec<Arc<Entry>>) -> Self {
        let (players, player_of) = index(entries.iter().map(|entry| &entry.player_key));
        let (categories, category_of) = index(entries.iter().map(|entry| &entry.record.category));
        let items = entries.into_iter().zip(player_of).zip(category_of);
        let items = items.map(|((entry, player), category)| IndexedEntry { entry, player, category }).collect();
        Self { items, categories, players }
    }

    /// Whether there is no entry, not even a deleted one.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn get(&self, id: EntryId) -> Option<&Arc<Entry>> {
        let index = self.items.binary_search_by_key(&id, |item| item.entry.id).ok()?;
        self.items.get(index).map(|item| &item.entry)
    }

    /// The categories of all entries, including the deleted ones.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// The events that have entries, the latest first.
    pub fn events(&self) -> Vec<&EventName> {
        let mut seen = std::collections::HashSet::new();
        let events = self.newest().filter_map(|entry| Some(&entry.event.as_ref()?.event));
        events.filter(|event| seen.insert(event.created)).collect()
    }

    pub(super) fn counted(&self) -> impl Iterator<Item = &IndexedEntry> {
        self.items.iter().filter(|item| item.entry.counts())
    }

    fn player_number(&self, name: &str) -> Option<usize> {
        self.players.binary_search(&player_key(name)).ok()
    }

    /// Equal entries come newest first.
    pub fn find(&self, filter: &Filter, order: Order) -> Vec<Arc<Entry>> {
        let admitted: Vec<bool> = self.categories.iter().map(|category| filter.admits(category)).collect();
        let player = filter.player.as_deref().map(|name| self.player_number(name));
        let words: Vec<SearchWord> = filter.search.split_whitespace().map(|word| SearchWord::new(word, self)).collect();
        let zone = jiff::tz::TimeZone::system();
        let passes = |item: &IndexedEntry| {
            admitted[item.category]
                && player.is_none_or(|player| player == Some(item.player))
                && item.entry.is_deleted == filter.deleted
                && filter.is_practice.is_none_or(|wanted| wanted == item.entry.record.figures.practice.is_some())
                && filter.limits.admit(&item.entry, &zone)
                && words.iter().all(|word| word.is_in(item))
        };
        let items = self.items.iter().enumerate().filter(|(_, item)| passes(item));
        let mut found: Vec<(i64, usize)> = items.map(|(index, item)| (order.place(item), !index)).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, index)| Arc::clone(&self.items[!index].entry)).collect()
    }

    /// One player's games in one category, practice included, oldest first.
    pub fn history(&self, player: &str, category: &Category) -> Vec<Arc<Entry>> {
        self.history_in(player, |other| other == category)
    }

    /// As [`Self::history`], over all the categories that `is_wanted` passes.
    pub fn history_in(&self, player: &str, is_wanted: impl Fn(&Category) -> bool) -> Vec<Arc<Entry>> {
        let (player, wanted) = (self.player_number(player), self.categories.iter().map(is_wanted).collect::<Vec<_>>());
        let own = self.items.iter().filter(|item| Some(item.player) == player && wanted[item.category]);
        let mut entries: Vec<Arc<Entry>> = own
            .filter(|item| !item.entry.is_deleted && item.entry.is_game())
            .map(|item| Arc::clone(&item.entry))
            .collect();
        entries.sort_by_cached_key(|entry| entry.chronology());
        entries
    }

    /// The entries in the order in which they were added, the newest first.
    pub fn newest(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.items.iter().rev().map(|item| &item.entry)
    }

    /// Each player's latest entry that counts in each category, newest first.
    pub fn latest(&self) -> Vec<Arc<Entry>> {
        let mut latest: HashMap<(usize, usize), &Arc<Entry>> = HashMap::new();
        for IndexedEntry { entry, player, category } in self.counted() {
            let known = latest.entry((*player, *category)).or_insert(entry);
            if entry.chronology() > known.chronology() {
                *known = entry;
            }
        }
        let mut entries: Vec<Arc<Entry>> = latest.into_values().cloned().collect();
        entries.sort_by_cached_key(|entry| std::cmp::Reverse(entry.chronology()));
        entries
    }
}

/// A word of a search, and the players and categories that hold it.
struct SearchWord {
    text: String,
    score: Option<u32>,
    players: Vec<bool>,
    categories: Vec<bool>,
}

impl SearchWord {
    fn new(word: &str, catalogue: &Catalogue) -> Self {
        let text = fold_name(word);
        let describes = |category: &Category| {
            let words = format!("{} {category}", category.game_name()).to_lowercase();
            // A search for 9 must not match the start level 19.
            let is_number = text.parse::<u32>().is_ok();
            words.split(' ').any(|word| if is_number { word == text } else { word.starts_with(&text) })
        };
        Self {
            score: text.replace([',', '.'], "").parse().ok(),
            players: catalogue.players.iter().map(|player| player.contains(&text)).collect(),
            categories: catalogue.categories.iter().map(describes).collect(),
            text,
        }
    }

    fn is_in(&self, item: &IndexedEntry) -> bool {
        let record = &item.entry.record;
        self.players[item.player]
            || self.categories[item.category]
            || (self.score.is_some() && record.figures.score.map(|score| score.0) == self.score)
            || record.figures.practice.as_ref().is_some_and(|why| self.text == "practice" || why.contains(&self.text))
            || (!record.note.is_empty() && fold_name(&record.note).contains(&self.text))
            || item.entry.event.as_ref().is_some_and(|link| fold_name(&link.event.name).contains(&self.text))
    }
}
