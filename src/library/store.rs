//! An open library: the database, and a copy of its entries that keeps up with it.
//!
//! Each change is one transaction. A file that is damaged, foreign or newer is never written to.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};

use super::schema::{self, APPLICATION_ID, VERSION};
use crate::eval::{Conditions, Form};
use crate::format::record_csv::clean_note;
use crate::fs::Folders;
use crate::records::{Catalogue, Contest, Correction, Entry, EntryId, Outcome, Pace, Record, Source};
use crate::timeline::clean_name;

const FILE_NAME: &str = "library.sqlite";
/// How long a change waits for that of another running copy.
const BUSY_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LibraryError {
    path: PathBuf,
    cause: LibraryFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum LibraryFault {
    #[error("the library is version {0}, and Stackcast reads up to version {VERSION}; update Stackcast")]
    Newer(i32),
    #[error(
        "the library is damaged, and is left as it is. Put back a backup, or move the file away to have \
         the games filed afresh from their replays"
    )]
    Damaged,
    #[error("this is another program's database, and is left as it is; move it away")]
    Foreign,
    #[error("the disk is full, so the library is left as it was; free some space")]
    Full,
    #[error("the library cannot be written, and is left as it was; check that the disk is not full ({0})")]
    Disk(String),
    #[error("another program keeps the library locked")]
    Locked,
    #[error("there is no entry {0}")]
    NoEntry(i64),
    #[error("the library cannot be used: {0}")]
    Other(String),
}

impl From<rusqlite::Error> for LibraryFault {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType};
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _)
            | (_, FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..)) => Self::Damaged,
            (Some(ErrorCode::DiskFull), _) => Self::Full,
            (Some(ErrorCode::SystemIoFailure), _) => Self::Disk(error.to_string()),
            (Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked), _) => Self::Locked,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl LibraryError {
    pub(super) fn of_file(path: &Path, error: &std::io::Error) -> Self {
        let is_full = error.kind() == std::io::ErrorKind::StorageFull;
        Self {
            path: path.to_owned(),
            cause: if is_full { LibraryFault::Full } else { LibraryFault::Other(error.to_string()) },
        }
    }

    pub(super) fn is_about_an_entry(&self) -> bool {
        matches!(self.cause, LibraryFault::NoEntry(_))
    }
}

#[derive(Debug)]
pub struct Library {
    pub(super) folders: Folders,
    database: Connection,
    /// By id, as of `revision`.
    pub(super) entries: Vec<Arc<Entry>>,
    revision: i64,
}

/// An error if the database is foreign, newer or damaged.
fn has_tables(database: &Connection) -> Result<bool, LibraryFault> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match database.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row))? {
        (APPLICATION_ID, VERSION, _) => Ok(true),
        (APPLICATION_ID, found, _) if found > VERSION => Err(LibraryFault::Newer(found)),
        (APPLICATION_ID, ..) => Err(LibraryFault::Damaged),
        (0, 0, 0) => Ok(false),
        _ => Err(LibraryFault::Foreign),
    }
}

fn connect(path: &Path) -> Result<Connection, LibraryFault> {
    let mut database = Connection::open(path)?;
    database.busy_timeout(BUSY_TIMEOUT)?;
    if has_tables(&database)? {
        let verdict: String = database.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        return if verdict == "ok" { Ok(database) } else { Err(LibraryFault::Damaged) };
    }
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another copy may have been quicker.
    if !has_tables(&transaction)? {
        transaction.execute_batch(schema::TABLES)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    transaction.commit()?;
    Ok(database)
}

impl Library {
    pub fn exists(folders: &Folders) -> bool {
        Self::path(folders).exists()
    }

    pub fn path(folders: &Folders) -> PathBuf {
        folders.data.join(FILE_NAME)
    }

    /// Makes a new library if there is none.
    pub fn open(folders: &Folders) -> Result<Self, LibraryError> {
        let path = Self::path(folders);
        std::fs::create_dir_all(&folders.data).map_err(|error| LibraryError::of_file(&path, &error))?;
        let database = connect(&path).map_err(|cause| LibraryError { path, cause })?;
        Ok(Self { folders: folders.clone(), database, entries: Vec::new(), revision: 0 })
    }

    fn error(&self, cause: impl Into<LibraryFault>) -> LibraryError {
        LibraryError { path: Self::path(&self.folders), cause: cause.into() }
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, LibraryError> {
        read(&self.database).map_err(|error| self.error(error))
    }

    /// Runs `change` as one transaction, with the revision that its rows get.
    pub(super) fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection, i64) -> Result<T, LibraryFault>,
    ) -> Result<T, LibraryError> {
        let transact = |database: &mut Connection| -> Result<T, LibraryFault> {
            let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // A newer copy may have upgraded it meanwhile.
            has_tables(&transaction)?;
            let next = "SELECT coalesce(max(revision), 0) + 1 FROM entries";
            let result = change(&transaction, transaction.query_row(next, [], |row| row.get(0))?)?;
            transaction.commit()?;
            Ok(result)
        };
        transact(&mut self.database).map_err(|fault| self.error(fault))
    }

    /// Catches up with the changes of any running copy, and returns how many entries have changed.
    pub(super) fn refresh(&mut self) -> Result<usize, LibraryError> {
        let mut changed = self.read(|database| changes_since(database, self.revision))?;
        let count = changed.len();
        changed.sort_by_key(|(entry, _)| entry.id);
        for (entry, revision) in changed {
            self.revision = self.revision.max(revision);
            let is_newest = self.entries.last().is_none_or(|last| last.id < entry.id);
            let find = || self.entries.binary_search_by_key(&entry.id, |stored| stored.id);
            match if is_newest { Err(self.entries.len()) } else { find() } {
                Ok(index) => self.entries[index] = entry,
                Err(index) => self.entries.insert(index, entry),
            }
        }
        Ok(count)
    }

    /// The library as it is now.
    pub fn catalogue(&mut self) -> Result<Catalogue, LibraryError> {
        self.refresh()?;
        Ok(Catalogue::new(self.entries.clone()))
    }

    pub fn pace(&self, id: EntryId) -> Result<Option<Pace>, LibraryError> {
        let query = "SELECT clears FROM paces WHERE entry = ?1";
        let bytes = self.read(|database| {
            database.prepare_cached(query)?.query_row([id.0], |row| row.get::<_, Vec<u8>>(0)).optional()
        });
        Ok(bytes?.map(|bytes| Pace::from_bytes(&bytes)))
    }

    /// Of these games of NES Tetris. Those whose start level is not known are left out.
    pub fn form(&self, games: &[Arc<Entry>]) -> Result<Form, LibraryError> {
        let mut form = Form::default();
        for game in games {
            let Contest::Tetris { region, start: Some(level), .. } = game.record.category.contest else { continue };
            let pace = self.pace(game.id)?.unwrap_or_default();
            let lines = pace.clears().iter().map(|&(lines, _)| lines);
            let topped_out = game.record.figures.outcome == Some(Outcome::Over);
            form.add_game(Conditions { region, level, ..Conditions::default() }, lines, topped_out);
        }
        Ok(form)
    }

    /// Adds those of `records` that the library lacks, all or none. Returns which these were.
    ///
    /// A typed entry that equals a deleted one is added; a sheet's row is not.
    pub fn add(&mut self, records: &[Record], source: Source) -> Result<Vec<bool>, LibraryError> {
        self.refresh()?;
        let identities = |entry: &Arc<Entry>| {
            let counts = !entry.is_deleted || source != Source::Typed;
            let records = [Some(&entry.record), entry.original.as_deref()];
            records.map(|record| record.filter(|_| counts).map(Record::identity)).into_iter().flatten()
        };
        let mut known: HashSet<u128> = self.entries.iter().flat_map(identities).collect();
        let seen = self.revision;
        self.write(|database, revision| {
            known.extend(changes_since(database, seen)?.iter().flat_map(|(entry, _)| identities(entry)));
            let add = |record: &Record| {
                let is_new = known.insert(record.identity());
                if is_new {
                    schema::put(database, revision, source, record, None)?;
                }
                Ok(is_new)
            };
            records.iter().map(add).collect()
        })
    }

    /// Earlier corrections of the other fields stay.
    pub fn correct(&mut self, ids: &[EntryId], correction: &Correction) -> Result<(), LibraryError> {
        let Correction { player, region, date, note, is_practice } = correction;
        let mut patch = serde_json::Map::new();
        patch.extend(is_practice.map(|is_practice| ("corrected_practice".to_owned(), is_practice.into())));
        // Another region has other speeds, so the game is rated again.
        patch.extend(region.map(|_| ("review".to_owned(), serde_json::Value::Null)));
        let patch = serde_json::Value::Object(patch).to_string();
        let player = player.as_ref().map(|name| clean_name(name).trim().to_owned()).filter(|name| !name.is_empty());
        let (region, date) = (region.map(|region| region.name()), date.map(|date| date.as_millisecond()));
        let note = note.as_deref().map(clean_note);
        self.update(ids, |database, id, revision| {
            let update = "UPDATE entries SET revision = ?2,
                corrected_player = coalesce(?3, corrected_player), corrected_region = coalesce(?4, corrected_region),
                corrected_date = coalesce(?5, corrected_date), corrected_note = coalesce(?6, corrected_note),
                details = json_patch(details, ?7)
                WHERE id = ?1";
            database.prepare_cached(update)?.execute((id, revision, &player, region, date, &note, &patch))
        })
    }

    /// A deleted entry keeps its row and its replay, and counts for nothing.
    pub fn set_deleted(&mut self, ids: &[EntryId], is_deleted: bool) -> Result<(), LibraryError> {
        self.update(ids, |database, id, revision| {
            let update = "UPDATE entries SET revision = ?2, deleted = ?3 WHERE id = ?1";
            database.prepare_cached(update)?.execute((id, revision, is_deleted))
        })
    }

    fn update(
        &mut self,
        ids: &[EntryId],
        update: impl Fn(&Connection, i64, i64) -> rusqlite::Result<usize>,
    ) -> Result<(), LibraryError> {
        self.write(|database, revision| {
            ids.iter().try_for_each(|id| match update(database, id.0, revision)? {
                0 => Err(LibraryFault::NoEntry(id.0)),
                _ => Ok(()),
            })
        })
    }
}

fn changes_since(database: &Connection, revision: i64) -> rusqlite::Result<Vec<(Arc<Entry>, i64)>> {
    let mut statement = database.prepare_cached(schema::SELECT_SINCE)?;
    let shared = |row: &rusqlite::Row| schema::entry(row).map(|(entry, revision)| (Arc::new(entry), revision));
    statement.query_map([revision], shared)?.collect()
}
