//! The database's tables, and the way of an entry into them and out again.

use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, Row, named_params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::measure::{Fingerprint, Measured};
use crate::format::record_csv::{Credits, Grade, StageTime};
use crate::game::Millis;
use crate::game::tetris::{Lines, Score};
use crate::records::{
    Correction, Entry, EntryId, EventLink, Outcome, Record, RecordStats, RecordedMaxOut, Source, StoredReview,
};

pub const VERSION: i32 = 1;
/// `STKC`.
pub const APPLICATION_ID: i32 = 0x5354_4B43;

/// No row is ever removed, and each change gives its rows the next revision. So a running copy
/// catches up with another by reading the rows past the revision that it knows.
pub const TABLES: &str = "
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        revision INTEGER NOT NULL,
        source TEXT NOT NULL,
        added INTEGER NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0,
        replay TEXT UNIQUE,
        replay_bytes INTEGER,
        screens BLOB,
        began INTEGER,
        player TEXT NOT NULL,
        date INTEGER,
        note TEXT NOT NULL,
        category TEXT NOT NULL,
        score INTEGER,
        lines INTEGER,
        level INTEGER,
        maxout TEXT,
        maxout_lines REAL,
        tetris_rate REAL,
        time INTEGER,
        details TEXT NOT NULL,
        corrected_player TEXT,
        corrected_region TEXT,
        corrected_date INTEGER,
        corrected_note TEXT
    ) STRICT;
    CREATE INDEX entries_by_revision ON entries (revision);
    CREATE INDEX entries_by_screens ON entries (screens);
    CREATE TABLE paces (entry INTEGER PRIMARY KEY REFERENCES entries, clears BLOB NOT NULL) STRICT;
";

/// The columns that [`entry`] reads, in its order.
pub const SELECT_SINCE: &str = "
    SELECT id, revision, source, added, deleted, replay, player, date, note, category, score, lines, level, maxout,
        maxout_lines, tetris_rate, time, details, corrected_player, corrected_region, corrected_date, corrected_note,
        began
    FROM entries WHERE revision > ?1";

/// The rarer parts of a record, as JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<Grade>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<StageTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    credits: Option<Box<Credits>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    practice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transition: Option<u32>,
    /// [`put`] leaves it as it is, unless the replay has grown.
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<StoredReview>,
    /// A correction, which [`put`] leaves as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    corrected_practice: Option<bool>,
    /// [`put`] leaves it as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<Box<EventLink>>,
}

/// A game and its file.
#[derive(Clone, Debug)]
pub(super) struct Filed {
    pub game: Measured,
    pub fingerprint: Fingerprint,
    pub replay: String,
    pub bytes: u64,
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str().unwrap_or_default())
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}

pub(super) fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// An entry, and its revision.
pub(super) fn entry(row: &Row) -> rusqlite::Result<(Entry, i64)> {
    let date = |column| -> rusqlite::Result<_> {
        Ok(row.get::<_, Option<i64>>(column)?.and_then(|millis| Timestamp::from_millisecond(millis).ok()))
    };
    let Details { outcome, grade, stages, credits, practice, transition, review, corrected_practice, event } =
        from_json(row, 17)?;
    let maxout_lines = row.get(14)?;
    let stats = RecordStats {
        score: row.get::<_, Option<u32>>(10)?.map(Score),
        lines: row.get::<_, Option<u16>>(11)?.map(Lines),
        level: row.get(12)?,
        maxout: row.get::<_, Option<String>>(13)?.map(|text| RecordedMaxOut { text, lines: maxout_lines }),
        tetris_rate: row.get(15)?,
        time: row.get::<_, Option<u32>>(16)?.map(Millis),
        grade,
        stages,
        outcome,
        practice,
    };
    let (player, note, category) = (row.get(6)?, row.get(8)?, from_json(row, 9)?);
    let mut record = Record { player, category, date: date(7)?, note, figures: stats, credits };
    let correction = Correction {
        player: row.get(18)?,
        region: row.get::<_, Option<String>>(19)?.and_then(|name| name.parse().ok()),
        date: date(20)?,
        note: row.get(21)?,
        is_practice: corrected_practice,
    };
    let original = (correction != Correction::default() || event.is_some()).then(|| Box::new(record.clone()));
    if let Some(link) = &event {
        record = link.applied_to(record);
    }
    let source = row.get_ref(2)?.as_str().unwrap_or_default();
    let source = Source::ALL.into_iter().find(|it| it.key() == source).unwrap_or(Source::Imported);
    let entry = Entry::new(EntryId(row.get(0)?), source, date(3)?.unwrap_or_default(), correction.applied_to(record));
    Ok((
        Entry {
            original,
            is_deleted: row.get(4)?,
            replay: row.get(5)?,
            transition: transition.map(Score),
            review,
            began: row.get(22)?,
            event,
            ..entry
        },
        row.get(1)?,
    ))
}

/// Adds a record. If its replay has an entry already, that gets the new stats and keeps its corrections.
pub(super) fn put(
    database: &Connection,
    revision: i64,
    source: Source,
    record: &Record,
    filed: Option<&Filed>,
) -> rusqlite::Result<EntryId> {
    let mut statement = database.prepare_cached(
        "INSERT INTO entries (revision, source, added, replay, replay_bytes, screens, began, player, date, note,
            category, score, lines, level, maxout, maxout_lines, tetris_rate, time, details)
        VALUES (:revision, :source, :added, :replay, :bytes, :screens, :began, :player, :date, :note,
            :category, :score, :lines, :level, :maxout, :maxout_lines, :tetris_rate, :time, :details)
        ON CONFLICT (replay) DO UPDATE SET (revision, replay_bytes, screens, began, player, date,
            category, score, lines, level, maxout, maxout_lines, tetris_rate, time, details)
        = (:revision, :bytes, :screens, :began, :player, :date,
            :category, :score, :lines, :level, :maxout, :maxout_lines, :tetris_rate, :time,
            json_patch(:details, json_object('corrected_practice', details -> 'corrected_practice',
                'event', json(details -> 'event'), 'review', json(iif(replay_bytes = :bytes, details -> 'review', NULL)))))
        RETURNING id",
    )?;
    let RecordStats { score, lines, level, maxout, tetris_rate, time, grade, stages, outcome, practice } =
        record.figures.clone();
    let transition = filed.and_then(|filed| filed.game.transition).map(|score| score.0);
    let details = Details {
        outcome,
        grade,
        stages,
        credits: record.credits.clone(),
        practice,
        transition,
        review: None,
        corrected_practice: None,
        event: None,
    };
    let fingerprint = filed.map(|filed| filed.fingerprint);
    let values = named_params! {
        ":revision": revision,
        ":source": source.key(),
        ":added": Timestamp::now().as_millisecond(),
        ":replay": filed.map(|filed| &filed.replay),
        ":bytes": filed.map(|filed| filed.bytes as i64),
        ":screens": fingerprint.map(|fingerprint| fingerprint.screens),
        ":began": fingerprint.and_then(|fingerprint| fingerprint.began),
        ":player": record.player,
        ":date": record.date.map(Timestamp::as_millisecond),
        ":note": record.note,
        ":category": to_json(&record.category)?,
        ":score": score.map(|score| score.0),
        ":lines": lines.map(|lines| lines.0),
        ":level": level,
        ":maxout": maxout.as_ref().map(|maxout| &maxout.text),
        ":maxout_lines": maxout.as_ref().and_then(|maxout| maxout.lines),
        ":tetris_rate": tetris_rate,
        ":time": time.map(|time| time.0),
        ":details": to_json(&details)?,
    };
    let id = statement.query_row(values, |row| row.get(0))?;
    if let Some(filed) = filed {
        let mut pace = database.prepare_cached("INSERT OR REPLACE INTO paces VALUES (?1, ?2)")?;
        pace.execute((id, filed.game.pace.to_bytes()))?;
    }
    Ok(EntryId(id))
}
