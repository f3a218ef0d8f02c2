//! What came of an import, an export, a rebuild or the rating of games.

use std::collections::BTreeMap;
use std::path::Path;

use crate::format::record_csv;
use crate::fs::{Destination, FileError};
use crate::records::{Category, Record};
use crate::stats::counted;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The new entries of each category.
    pub added: BTreeMap<Category, usize>,
    /// Entries whose stats were worked out again.
    pub rebuilt: usize,
    /// Games and rows that the library had already, if only among its deleted entries.
    pub known: usize,
    pub exported: Option<usize>,
    pub rated: Option<usize>,
    /// How each sheet was read, and which files of a folder hold nothing to import. Each names its file.
    pub notes: Vec<String>,
    /// Rows that were skipped, and files that were read in part. Each names its file.
    pub warnings: Vec<String>,
    /// Files that gave nothing.
    pub errors: Vec<String>,
}

fn entries(count: usize) -> String {
    format!("{count} {}", if count == 1 { "entry" } else { "entries" })
}

impl Report {
    pub fn total_added(&self) -> usize {
        self.added.values().sum()
    }

    pub(super) fn count_added(&mut self, category: &Category) {
        *self.added.entry(category.clone()).or_default() += 1;
    }

    /// `Added 3 entries; 2 already in the library`.
    pub fn summary(&self) -> String {
        if let Some(count) = self.exported {
            return format!("Exported {}", entries(count));
        }
        if let Some(count) = self.rated {
            return format!("Rated {}", counted(count, "game"));
        }
        let added = match (self.total_added(), self.rebuilt) {
            (0, 0) => "Nothing added".to_owned(),
            (added, 0) => format!("Added {}", entries(added)),
            (0, rebuilt) => format!("Rebuilt {}", entries(rebuilt)),
            (added, rebuilt) => format!("Rebuilt {} and added {added}", entries(rebuilt)),
        };
        if self.known > 0 { format!("{added}; {} already in the library", self.known) } else { added }
    }
}

/// Writes records as CSV.
pub fn export<'a>(records: impl IntoIterator<Item = &'a Record>, path: &Path) -> Result<(), FileError> {
    let is_sheet = |ending: &std::ffi::OsStr| ["csv", "tsv", "txt"].iter().any(|it| ending.eq_ignore_ascii_case(it));
    let destination = Destination::new(path, &[])?;
    if !path.extension().is_none_or(is_sheet) {
        return Err(FileError::new(path, "the records are written as CSV, so the name must end in .csv"));
    }
    destination.write(&record_csv::write(records))
}
