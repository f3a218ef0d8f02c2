//! Keeps the entries in step with the replays folder: finished games, crashed ones, and rebuilds.

use std::collections::HashMap;
use std::fs;

use rayon::prelude::*;
use rusqlite::Connection;

use super::claim::being_recorded;
use super::measure::{Fingerprint, Measured};
use super::schema::{self, Filed};
use super::{Library, LibraryError, Report};
use crate::format::{FormatError, replay};
use crate::fs::{FileError, Folders};
use crate::jobs::Progress;
use crate::records::Source;

/// The folder, within the replays folder, of the games that were imported.
pub(super) const IMPORTED: &str = "imported";
/// Files to a transaction.
pub(super) const BATCH: usize = 100;

/// Whether another file of this game has an entry. Equal games that began at different moments
/// are different games, but a file that is imported with no date of its own matches any.
pub(super) fn is_known(database: &Connection, fingerprint: Fingerprint, source: Source) -> rusqlite::Result<bool> {
    let query = "SELECT 1 FROM entries
        WHERE screens = ?1 AND (began IS ?2 OR (?3 AND (began IS NULL OR ?2 IS NULL)))";
    database.prepare_cached(query)?.exists((fingerprint.screens, fingerprint.began, source == Source::Imported))
}

/// None for a file that was cut off before its game began.
fn measure(folders: &Folders, name: &str) -> Result<Option<Filed>, FileError> {
    let path = folders.replays.join(name);
    let bytes = crate::fs::read(&path)?;
    let contents = match replay::decode(&bytes) {
        Err(FormatError::NoWholeFrame | FormatError::NoGame) => return Ok(None),
        Err(_) if replay::MAGIC.starts_with(&bytes) => return Ok(None),
        other => other.map_err(|error| FileError::new(&path, error))?,
    };
    Ok(contents.games.first().and_then(|game| {
        let (fingerprint, game) = (Fingerprint::of(game), Measured::of(game, contents.damage.is_some())?);
        Some(Filed { game, fingerprint, replay: name.to_owned(), bytes: bytes.len() as u64 })
    }))
}

/// The name and length of each replay, oldest first.
fn replays(folders: &Folders) -> Vec<(String, u64)> {
    let mut found = Vec::new();
    for prefix in [String::new(), format!("{IMPORTED}/")] {
        let files = fs::read_dir(folders.replays.join(&prefix)).into_iter().flatten().flatten();
        found.extend(files.filter_map(|file| {
            let name = file.file_name().into_string().ok()?;
            let is_replay = name.rsplit_once('.')?.1 == replay::EXTENSION && !name.starts_with('.');
            let metadata = file.metadata().ok().filter(|metadata| is_replay && metadata.is_file())?;
            Some((format!("{prefix}{name}"), metadata.len()))
        }));
    }
    found.sort_unstable();
    found
}

impl Library {
    /// Files each replay that has no entry or has grown since, unless a running copy is still writing it.
    pub fn recover(&mut self, progress: &Progress) -> Result<Report, LibraryError> {
        let filed = self.filed_lengths()?;
        let mut found = replays(&self.folders);
        let unfinished = being_recorded(&self.folders);
        found.retain(|(name, bytes)| filed.get(name) != Some(bytes) && !unfinished.contains(name));
        self.file(&found.into_iter().map(|(name, _)| name).collect::<Vec<_>>(), progress)
    }

    /// Works out every game's stats afresh. An entry whose replay is gone keeps those that it has.
    pub fn rebuild(&mut self, progress: &Progress) -> Result<Report, LibraryError> {
        let mut names: Vec<String> = self.filed_lengths()?.into_keys().collect();
        names.extend(replays(&self.folders).into_iter().map(|(name, _)| name));
        names.sort_unstable();
        names.dedup();
        let unfinished = being_recorded(&self.folders);
        names.retain(|name| !unfinished.contains(name));
        self.file(&names, progress)
    }

    fn filed_lengths(&self) -> Result<HashMap<String, u64>, LibraryError> {
        self.read(|database| {
            let mut query = database.prepare("SELECT replay, replay_bytes FROM entries WHERE replay IS NOT NULL")?;
            query.query_map([], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as u64)))?.collect()
        })
    }

    /// Adds or updates the entries of these files in the replays folder.
    pub(super) fn file(&mut self, names: &[String], progress: &Progress) -> Result<Report, LibraryError> {
        let mut report = Report::default();
        progress.expect(names.len());
        for batch in names.chunks(BATCH).take_while(|_| !progress.is_cancelled()) {
            let measured = batch.par_iter().map(|name| measure(&self.folders, name)).inspect(|_| progress.step());
            let mut games = Vec::new();
            for (name, measured) in batch.iter().zip(measured.collect::<Vec<_>>()) {
                match measured {
                    Ok(game) => match self.check_for_loss(name, game.as_ref())? {
                        Some(loss) => report.warnings.push(loss.to_string()),
                        None => games.extend(game),
                    },
                    Err(error) => report.warnings.push(error.to_string()),
                }
            }
            if !games.is_empty() {
                self.put_games(&games, &mut report)?;
            }
        }
        Ok(report)
    }

    pub(super) fn put_games(&mut self, games: &[Filed], report: &mut Report) -> Result<(), LibraryError> {
        let mut after = Report { added: report.added.clone(), ..Report::default() };
        self.write(|database, revision| {
            for filed in games {
                let record = &filed.game.record;
                let is_import = filed.replay.strip_prefix(IMPORTED).is_some_and(|rest| rest.starts_with('/'));
                let source = if is_import { Source::Imported } else { Source::Recorded };
                if database.prepare_cached("SELECT 1 FROM entries WHERE replay = ?1")?.exists([&filed.replay])? {
                    after.rebuilt += 1;
                } else if !filed.game.is_game() {
                    continue;
                } else if is_known(database, filed.fingerprint, source)? {
                    after.known += 1;
                    continue;
                } else {
                    after.count_added(&record.category);
                }
                schema::put(database, revision, source, record, Some(filed))?;
            }
            Ok(())
        })?;
        report.added = after.added;
        report.rebuilt += after.rebuilt;
        report.known += after.known;
        Ok(())
    }
}
