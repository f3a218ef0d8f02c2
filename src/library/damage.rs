//! Keeps an entry's stats when its replay has lost frames since it was filed.

use rusqlite::OptionalExtension;

use super::schema::Filed;
use super::{Library, LibraryError};
use crate::format::{FormatError, replay};
use crate::fs::FileError;

impl Library {
    /// A warning if filing the replay `name` as `filed` would lower its entry because the file is damaged.
    ///
    /// A whole replay may lower its entry: that is a stat which a later release works out better.
    pub(super) fn check_for_loss(&self, name: &str, filed: Option<&Filed>) -> Result<Option<FileError>, LibraryError> {
        let stats = filed.map(|filed| filed.game.record.figures.clone()).unwrap_or_default();
        let lowered_length: Option<i64> = self.read(|database| {
            let query = "SELECT replay_bytes FROM entries WHERE replay = ?1 AND (score > coalesce(?2, -1)
                OR lines > coalesce(?3, -1) OR level > coalesce(?4, -1) OR time > coalesce(?5, -1))";
            let (score, lines) = (stats.score.map(|score| score.0), stats.lines.map(|lines| lines.0));
            let values = (name, score, lines, stats.level, stats.time.map(|time| time.0));
            database.prepare_cached(query)?.query_row(values, |row| row.get(0)).optional()
        })?;
        let Some(filed_length) = lowered_length else { return Ok(None) };
        let path = self.folders.replays.join(name);
        let is_whole = crate::fs::read(&path).is_ok_and(|bytes| {
            let is_undamaged = match replay::decode(&bytes) {
                Ok(contents) => contents.damage.is_none(),
                Err(error) => matches!(error, FormatError::NoGame),
            };
            is_undamaged && bytes.len() as i64 >= filed_length
        });
        let warning = "the replay is damaged or cut short, so its entry keeps the stats that it has";
        Ok((!is_whole).then(|| FileError::new(&path, warning)))
    }
}
