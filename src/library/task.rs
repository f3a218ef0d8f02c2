//! Long work on the library: how far it is, and what came of it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::format::record_csv;
use crate::fs::{Destination, FileError};
use crate::records::{Category, Record};

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    /// Thousandths of the files that are under way. Only videos take long enough to tell.
    parts: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The files that are done, and all of them.
    pub fn files(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        let (done, total) = self.files();
        ((done as f32 + self.parts.load(Ordering::Relaxed) as f32 / 1000.0) / total.max(1) as f32).min(1.0)
    }

    /// One file that was `from` thousandths done is now `to`.
    pub(super) fn advance(&self, from: usize, to: usize) {
        self.parts.fetch_add(to.wrapping_sub(from), Ordering::Relaxed);
    }

    /// What is done by then stays done.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn expect(&self, files: usize) {
        self.total.fetch_add(files, Ordering::Relaxed);
    }

    pub(super) fn step(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The new entries of each category.
    pub added: BTreeMap<Category, usize>,
    /// Entries whose stats were worked out again.
    pub rebuilt: usize,
    /// Games and rows that the library had already, if only among its deleted entries.
    pub known: usize,
    pub exported: Option<usize>,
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
        let added = match (self.total_added(), self.rebuilt) {
            (0, 0) => "Nothing added".to_owned(),
            (added, 0) => format!("Added {}", entries(added)),
            (0, rebuilt) => format!("Rebuilt {}", entries(rebuilt)),
            (added, rebuilt) => format!("Rebuilt {} and added {added}", entries(rebuilt)),
        };
        if self.known > 0 { format!("{added}; {} already in the library", self.known) } else { added }
    }
}

/// Work that runs on a thread of its own.
#[derive(Debug, Default)]
pub struct Task {
    pub progress: Progress,
    pub(super) report: OnceLock<Report>,
}

impl Task {
    /// None until it is over.
    pub fn report(&self) -> Option<&Report> {
        self.report.get()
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
