//! One row of the library.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Contest, EventLink, Outcome, Record};
use crate::eval::Profile;
use crate::format::record_csv::player_key;
use crate::game::Region;
use crate::game::tetris::{Lines, Score};
use crate::timeline::{Header, NO_GAME};

/// The reason for practice of an entry that the user has marked.
const MARKED: &str = "marked";

/// Rises in the order in which entries were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct EntryId(pub i64);

/// How an entry came into the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Source {
    Recorded,
    Imported,
    Typed,
    Csv,
}

impl Source {
    pub const ALL: [Self; 4] = [Self::Recorded, Self::Imported, Self::Typed, Self::Csv];

    /// As in the database and in JSON.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

/// What the user has put right. It is kept apart from what a replay says, and so outlasts a rebuild.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Correction {
    pub player: Option<String>,
    pub region: Option<Region>,
    pub date: Option<Timestamp>,
    pub note: Option<String>,
    pub is_practice: Option<bool>,
}

impl Correction {
    pub fn applied_to(self, mut record: Record) -> Record {
        record.player = self.player.unwrap_or(record.player);
        record.note = self.note.unwrap_or(record.note);
        if let Some(is_practice) = self.is_practice {
            let reason = record.figures.practice.take().unwrap_or_else(|| MARKED.to_owned());
            record.figures.practice = is_practice.then_some(reason);
        }
        record.date = self.date.or(record.date);
        if let Some(region) = self.region {
            record.category.set_region(region);
        }
        record
    }
}

/// What the engine made of a game of NES Tetris. These names are stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredReview {
    /// None for a game in which no placement was seen.
    pub accuracy: Option<f64>,
    pub profile: Profile,
    /// The pieces whose placements make good puzzles, by their index in the game, the costliest first.
    pub puzzles: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: EntryId,
    pub source: Source,
    pub added: Timestamp,
    /// The record with its corrections applied.
    pub record: Record,
    /// The uncorrected record, if there are any corrections.
    pub original: Option<Box<Record>>,
    /// A path within the replays folder, with `/` between its parts.
    pub replay: Option<String>,
    /// The score at the first change of level, which only a replay gives.
    pub transition: Option<Score>,
    /// None until the game has been rated.
    pub review: Option<StoredReview>,
    pub is_deleted: bool,
    /// The date in its replay's header, in microseconds.
    pub began: Option<i64>,
    /// The record has its corrections applied, and the user's own over those.
    pub event: Option<Box<EventLink>>,
    pub(crate) player_key: String,
}

impl Entry {
    /// An entry with no replay and no corrections.
    pub fn new(id: EntryId, source: Source, added: Timestamp, record: Record) -> Self {
        let player_key = player_key(&record.player);
        Self {
            id,
            source,
            added,
            record,
            original: None,
            replay: None,
            transition: None,
            review: None,
            is_deleted: false,
            began: None,
            event: None,
            player_key,
        }
    }

    /// A key that is the same for all of one player's entries.
    pub fn player_key(&self) -> &str {
        &self.player_key
    }

    /// Whether it can hold a best or a record, and set the pace.
    pub fn counts(&self) -> bool {
        !self.is_deleted && self.record.figures.practice.is_none()
    }

    /// Whether it goes into means and medians: it counts, and is not NES Tetris that was reset before `reset_lines`.
    pub fn is_averaged(&self, reset_lines: Lines) -> bool {
        let Record { figures: stats, category, .. } = &self.record;
        let is_reset = matches!(category.contest, Contest::Tetris { .. }) && stats.outcome == Some(Outcome::Unfinished);
        self.counts() && !(is_reset && stats.lines.is_some_and(|lines| lines < reset_lines))
    }

    pub fn accuracy(&self) -> Option<f64> {
        self.review.as_ref()?.accuracy
    }

    /// Whether it is a game of NES Tetris with a replay, which the engine has yet to rate.
    pub fn awaits_review(&self) -> bool {
        let is_tetris = matches!(self.record.category.contest, Contest::Tetris { .. });
        is_tetris && self.review.is_none() && self.replay.is_some() && !self.is_deleted && self.is_game()
    }

    pub(super) fn is_game(&self) -> bool {
        self.record.figures.practice.as_deref() != Some(NO_GAME)
    }

    pub fn replay_path(&self, replays: &Path) -> Option<PathBuf> {
        self.replay.as_ref().map(|name| replays.join(name))
    }

    /// Makes its replay's header say what the library says.
    pub fn correct(&self, header: &mut Header) {
        header.player.clone_from(&self.record.player);
        header.date = self.record.date;
        header.region = self.record.category.region().unwrap_or(header.region);
    }

    /// Earlier dates first, and undated entries before those, in the order in which they were added.
    pub(super) fn chronology(&self) -> (Option<Timestamp>, EntryId) {
        (self.record.date, self.id)
    }
}
