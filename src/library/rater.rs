//! Rates people's new games in the background, on one thread, so that a show keeps its other cores.

use std::collections::HashMap;
use std::sync::Arc;

use super::Library;
use crate::fs::Folders;
use crate::jobs::{self, Job, Progress};
use crate::records::{Catalogue, Entry, EntryId};

/// Older entries than these are rated only when the user asks.
const NEWEST: usize = 100;

#[derive(Default)]
pub(super) struct BackgroundRater {
    job: Option<Job<()>>,
    /// A game that could not be rated is tried again only once its entry has changed.
    tried: HashMap<EntryId, Arc<Entry>>,
}

impl BackgroundRater {
    pub fn poll(&mut self, catalogue: &Catalogue, folders: &Folders) {
        if self.job.as_ref().is_some_and(Job::is_running) {
            return;
        }
        let is_due = |entry: &&Arc<Entry>| {
            let was_tried = self.tried.get(&entry.id).is_some_and(|tried| Arc::ptr_eq(tried, entry));
            entry.awaits_review() && !entry.record.category.is_bot && !was_tried
        };
        let due: Vec<Arc<Entry>> = catalogue.newest().take(NEWEST).filter(is_due).cloned().collect();
        if due.is_empty() {
            return;
        }
        self.tried.extend(due.iter().map(|entry| (entry.id, Arc::clone(entry))));
        let folders = folders.clone();
        // The library's worker reports a fault of the database, and a lost replay is reported when it is opened.
        let rate = move |progress: &Progress| {
            jobs::on_one_thread("rating", || _ = Library::open(&folders).and_then(|mut it| it.review(&due, progress)));
        };
        self.job = Some(Job::start("rating", rate));
    }

    pub fn stop(self) {
        if let Some(job) = self.job {
            job.progress().cancel();
            job.wait();
        }
    }
}
