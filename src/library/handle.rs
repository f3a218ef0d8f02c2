//! The library for a running engine: one thread does the work, and everybody else reads snapshots.
//!
//! No method waits for the database. While that cannot be used, the last snapshot stands, and the
//! games recorded meanwhile are filed from their replays once it can.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fmt, io};

use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};
use parking_lot::Mutex;

use super::claim::{Claim, Claims};
use super::rater::BackgroundRater;
use super::{ImportOptions, Library, LibraryError, Report, export};
use crate::fs::Folders;
use crate::game::tetris::Lines;
use crate::jobs::{self, Job, Progress};
use crate::records::{
    Catalogue, Category, Correction, CustomTable, Entry, EntryId, Personal, Ranking, Record, RecordTable, Source, Table,
};
use crate::tournament::Journal;

/// How often to look for the changes of another running copy.
const POLL: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_secs(5);
/// Days and sessions end with no change to the library.
const CLOCK_REFRESH: Duration = Duration::from_secs(30);
/// The queries about players whose answers are kept. The least recently asked goes first.
const MAX_QUERIES: usize = 128;

#[derive(Clone, Debug)]
pub enum Edit {
    Add(Box<Record>),
    Correct(Vec<EntryId>, Correction),
    Delete(Vec<EntryId>),
    Restore(Vec<EntryId>),
}

/// A snapshot. Each change makes a new one, so `Arc::ptr_eq` tells whether there was any.
#[derive(Clone, Debug, Default)]
pub struct LibrarySnapshot {
    pub catalogue: Arc<Catalogue>,
    pub rankings: Arc<Vec<Ranking>>,
    /// The user's own tables, each with its ranking.
    pub custom: Arc<Vec<(CustomTable, Ranking)>>,
    /// Those of `custom`, and then those of `rankings`.
    pub boards: Arc<Vec<RecordTable>>,
    /// See [`Catalogue::latest`].
    pub latest: Arc<Vec<Arc<Entry>>>,
    /// False until the library has been read once.
    pub is_loaded: bool,
    /// Why the library cannot be used just now.
    pub fault: Option<String>,
}

enum WorkerRequest {
    File(String),
    Edit(Edit),
    SetResetLines(Lines),
    SetCustomTables(Vec<CustomTable>),
    FollowEvent(Arc<Journal>),
    RateNewGames,
    Wake,
    Close,
}

#[derive(Clone, PartialEq)]
struct PersonalQuery {
    player: String,
    category: Category,
    began: Option<Timestamp>,
}

struct Shared {
    folders: Folders,
    claims: Claims,
    snapshot: Mutex<Arc<LibrarySnapshot>>,
    answers: Mutex<Vec<(PersonalQuery, Option<Arc<Personal>>)>>,
    jobs: Mutex<Vec<Arc<Job<Report>>>>,
    /// Of the search for crashed games.
    recovery: Progress,
    /// Leaves a core for the outputs.
    pool: rayon::ThreadPool,
    warn: Box<dyn Fn(String) + Send + Sync>,
    changed: Box<dyn Fn() + Send + Sync>,
}

/// A handle on the library. Cheap to clone.
#[derive(Clone)]
pub struct LibraryHandle {
    shared: Arc<Shared>,
    requests: Sender<WorkerRequest>,
    thread: Arc<Mutex<Option<JoinHandle<()>>>>,
}

impl fmt::Debug for LibraryHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LibraryHandle").field("folders", &self.shared.folders).finish_non_exhaustive()
    }
}

impl LibraryHandle {
    /// Returns at once. `warn` and `changed` are called from other threads, and take the engine's lock.
    pub fn start(
        folders: &Folders,
        warn: impl Fn(String) + Send + Sync + 'static,
        changed: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).clamp(1, 8);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "library pool".into());
        let shared = Arc::new(Shared {
            folders: folders.clone(),
            claims: Claims::default(),
            snapshot: Mutex::default(),
            answers: Mutex::default(),
            jobs: Mutex::default(),
            recovery: Progress::default(),
            pool: pool.build().map_err(io::Error::other)?,
            warn: Box::new(warn),
            changed: Box::new(changed),
        });
        let (requests, receiver) = mpsc::channel();
        let mut worker = LibraryWorker::new(Arc::clone(&shared));
        let thread = jobs::spawn("library", move || worker.run(&receiver))?;
        Ok(Self { shared, requests, thread: Arc::new(Mutex::new(Some(thread))) })
    }

    /// Files what the recorder has handed over, and stops.
    pub fn close(&self) {
        self.shared.recovery.cancel();
        let jobs = std::mem::take(&mut *self.shared.jobs.lock());
        jobs.iter().for_each(|job| job.progress().cancel());
        jobs.iter().for_each(|job| job.wait());
        self.send(WorkerRequest::Close);
        let thread = self.thread.lock().take();
        drop(thread.map(JoinHandle::join));
    }

    fn send(&self, request: WorkerRequest) {
        let _ = self.requests.send(request);
    }

    pub fn snapshot(&self) -> Arc<LibrarySnapshot> {
        Arc::clone(&self.shared.snapshot.lock())
    }

    /// The user's own record tables, and the usual ones that are not empty.
    pub fn boards(&self) -> Arc<Vec<RecordTable>> {
        Arc::clone(&self.shared.snapshot.lock().boards)
    }

    /// `began` is the date in the header of the game on air. None until the answer to a new
    /// query is ready; `changed` is called then.
    pub fn personal(&self, player: &str, category: &Category, began: Option<Timestamp>) -> Option<Arc<Personal>> {
        let mut answers = self.shared.answers.lock();
        let is_same =
            |asked: &PersonalQuery| asked.began == began && asked.player == player && asked.category == *category;
        if let Some(index) = answers.iter().rposition(|(asked, _)| is_same(asked)) {
            answers[index..].rotate_left(1);
            return answers.last()?.1.clone();
        }
        if answers.len() == MAX_QUERIES {
            answers.remove(0);
        }
        answers.push((PersonalQuery { player: player.to_owned(), category: category.clone(), began }, None));
        self.send(WorkerRequest::Wake);
        None
    }

    /// Whether [`Self::personal`] has been asked something whose answer is on its way.
    pub fn is_answering(&self) -> bool {
        self.snapshot().fault.is_none() && self.shared.answers.lock().iter().any(|(_, answer)| answer.is_none())
    }

    /// See [`Entry::is_averaged`].
    pub fn set_reset_lines(&self, lines: Lines) {
        self.send(WorkerRequest::SetResetLines(lines));
    }

    pub fn set_custom_tables(&self, tables: Vec<CustomTable>) {
        self.send(WorkerRequest::SetCustomTables(tables));
    }

    /// The entries of the event's games are kept as this journal has them, including those that are filed later.
    pub fn follow_event(&self, journal: Arc<Journal>) {
        self.send(WorkerRequest::FollowEvent(journal));
    }

    /// From now on, new games of NES Tetris are rated in the background.
    pub fn rate_new_games(&self) {
        self.send(WorkerRequest::RateNewGames);
    }

    pub fn review(&self, entries: Vec<Arc<Entry>>) -> Arc<Job<Report>> {
        self.spawn(move |folders, progress| Library::open(folders)?.review(&entries, progress))
    }

    /// A failure goes to `warn`.
    pub fn edit(&self, edit: Edit) {
        self.send(WorkerRequest::Edit(edit));
    }

    /// For the recorder: marks a replay as being written.
    pub(super) fn claim(&self, name: String) -> Claim {
        self.shared.claims.take(&self.shared.folders, name)
    }

    /// For the recorder: the replay is whole, or has grown.
    pub(super) fn file(&self, name: &str) {
        self.send(WorkerRequest::File(name.to_owned()));
    }

    pub fn import(&self, paths: Vec<PathBuf>, options: ImportOptions) -> Arc<Job<Report>> {
        self.spawn(move |folders, progress| Ok(Library::open(folders)?.import(&paths, &options, progress)))
    }

    pub fn rebuild(&self) -> Arc<Job<Report>> {
        self.spawn(|folders, progress| Library::open(folders)?.rebuild(progress))
    }

    pub fn export(&self, entries: Vec<Arc<Entry>>, path: PathBuf) -> Arc<Job<Report>> {
        self.spawn(move |_, _| {
            Ok(match export(entries.iter().map(|entry| &entry.record), &path) {
                Ok(()) => Report { exported: Some(entries.len()), ..Report::default() },
                Err(error) => failure(&error),
            })
        })
    }

    fn spawn(
        &self,
        work: impl FnOnce(&Folders, &Progress) -> Result<Report, LibraryError> + Send + 'static,
    ) -> Arc<Job<Report>> {
        let library = self.clone();
        let job = Arc::new(Job::start("library job", move |progress| {
            let Shared { folders, pool, changed, .. } = &*library.shared;
            let report = pool.install(|| work(folders, progress));
            library.send(WorkerRequest::Wake);
            changed();
            report.unwrap_or_else(|error| failure(&error))
        }));
        let mut jobs = self.shared.jobs.lock();
        jobs.retain(|job| job.is_running());
        jobs.push(Arc::clone(&job));
        job
    }
}

fn failure(error: &impl ToString) -> Report {
    Report { errors: vec![error.to_string()], ..Report::default() }
}

/// The library worker's thread.
struct LibraryWorker {
    shared: Arc<Shared>,
    library: Option<Library>,
    retry_at: Instant,
    /// None if the answers are out of date.
    answered_at: Option<Instant>,
    reset_lines: Lines,
    /// Replays that were handed over and are not yet filed.
    unfiled: Vec<String>,
    custom_tables: Vec<CustomTable>,
    /// The events that have changed since they were followed, and the latest in any case.
    events: Vec<Arc<Journal>>,
    has_new_tables: bool,
    has_changed_events: bool,
    /// So that a fault that lasts is reported once.
    last_warning: Option<String>,
    /// None unless new games are to be rated.
    rater: Option<BackgroundRater>,
}

impl LibraryWorker {
    fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            library: None,
            retry_at: Instant::now(),
            answered_at: None,
            reset_lines: Lines(0),
            unfiled: Vec::new(),
            custom_tables: Vec::new(),
            events: Vec::new(),
            has_new_tables: false,
            has_changed_events: false,
            last_warning: None,
            rater: None,
        }
    }

    fn run(&mut self, requests: &Receiver<WorkerRequest>) {
        let mut wait = Duration::ZERO;
        loop {
            let first = requests.recv_timeout(std::mem::replace(&mut wait, POLL));
            let mut is_closing = matches!(first, Err(RecvTimeoutError::Disconnected));
            let mut edits = Vec::new();
            for request in first.into_iter().chain(requests.try_iter()) {
                match request {
                    WorkerRequest::File(name) if !self.unfiled.contains(&name) => self.unfiled.push(name),
                    WorkerRequest::Edit(edit) => edits.push(edit),
                    WorkerRequest::SetResetLines(lines) => {
                        self.reset_lines = lines;
                        self.answered_at = None;
                    }
                    WorkerRequest::SetCustomTables(tables) => {
                        self.has_new_tables |= tables != self.custom_tables;
                        self.custom_tables = tables;
                    }
                    WorkerRequest::FollowEvent(journal) => {
                        self.events.retain(|earlier| earlier.event().created != journal.event().created);
                        self.events.push(journal);
                        self.has_changed_events = true;
                    }
                    WorkerRequest::RateNewGames => _ = self.rater.get_or_insert_default(),
                    WorkerRequest::Close => is_closing = true,
                    WorkerRequest::File(_) | WorkerRequest::Wake => {}
                }
            }
            let has_edits = !edits.is_empty();
            if self.library.is_some() || has_edits || is_closing || Instant::now() >= self.retry_at {
                match jobs::catch_panic(|| self.work(edits)) {
                    Some(Ok(())) => {}
                    Some(Err(error)) => self.fail(error.to_string(), has_edits),
                    None => self.fail("The library met an internal error".to_owned(), has_edits),
                }
            }
            if is_closing {
                break;
            }
            if let Some(rater) = self.rater.as_mut().filter(|_| self.library.is_some()) {
                let catalogue = Arc::clone(&self.shared.snapshot.lock().catalogue);
                rater.poll(&catalogue, &self.shared.folders);
            }
        }
        if let Some(rater) = self.rater.take() {
            rater.stop();
        }
    }

    fn work(&mut self, edits: Vec<Edit>) -> Result<(), LibraryError> {
        let shared = Arc::clone(&self.shared);
        let is_fresh = self.library.is_none();
        let mut library = self.library.take().map_or_else(|| Library::open(&shared.folders), Ok)?;
        if !shared.snapshot.lock().is_loaded {
            self.publish(&mut library)?;
        }
        // One at a time they stay on this thread, and so never queue behind an import.
        while let Some(name) = self.unfiled.first() {
            library.file(std::slice::from_ref(name), &Progress::default())?.warnings.into_iter().for_each(&shared.warn);
            self.unfiled.remove(0);
        }
        for edit in edits {
            match self.apply(&mut library, edit) {
                Err(error) if error.is_about_an_entry() => (shared.warn)(error.to_string()),
                other => other?,
            }
        }
        if is_fresh {
            let report = shared.pool.install(|| library.recover(&shared.recovery))?;
            if let Some(first) = report.warnings.first() {
                let others = Some(report.warnings.len() - 1).filter(|&others| others > 0);
                let others = others.map(|count| format!(" (and {count} more replays)")).unwrap_or_default();
                (shared.warn)(format!("Not filed: {first}{others}"));
            }
        }
        let mut changed = library.refresh()?;
        if changed > 0 || self.has_changed_events {
            for journal in &self.events {
                library.follow_event(journal.event())?;
                changed += library.refresh()?;
            }
            self.events.drain(..self.events.len().saturating_sub(1));
            self.has_changed_events = false;
        }
        if changed > 0 || self.has_new_tables || shared.snapshot.lock().fault.is_some() {
            self.publish(&mut library)?;
        } else if self.answer(&library, self.answered_at.is_none_or(|at| at.elapsed() > CLOCK_REFRESH))? > 0 {
            (shared.changed)();
        }
        self.library = Some(library);
        self.last_warning = None;
        Ok(())
    }

    fn apply(&self, library: &mut Library, edit: Edit) -> Result<(), LibraryError> {
        match edit {
            Edit::Add(record) => {
                if library.add(std::slice::from_ref(&record), Source::Typed)? == [false] {
                    (self.shared.warn)(format!("The library already has this result of {}", record.player));
                }
                Ok(())
            }
            Edit::Correct(ids, correction) => library.correct(&ids, &correction),
            Edit::Delete(ids) => library.set_deleted(&ids, true),
            Edit::Restore(ids) => library.set_deleted(&ids, false),
        }
    }

    fn fail(&mut self, text: String, has_edits: bool) {
        self.retry_at = Instant::now() + RETRY;
        let snapshot = Arc::clone(&self.shared.snapshot.lock());
        *self.shared.snapshot.lock() =
            Arc::new(LibrarySnapshot { fault: Some(text.clone()), ..LibrarySnapshot::clone(&snapshot) });
        if self.last_warning.replace(text.clone()).as_ref() != Some(&text) || has_edits {
            let effect = if has_edits { "The change was not saved" } else { "Recorded games are filed later" };
            (self.shared.warn)(format!("{text}. {effect}"));
        }
    }

    fn publish(&mut self, library: &mut Library) -> Result<(), LibraryError> {
        let (catalogue, zone) = (Arc::new(library.catalogue()?), TimeZone::system());
        let rankings = Arc::new(catalogue.rankings());
        let ranked = |table: &CustomTable| (table.clone(), catalogue.ranking_in(&table.scope, &zone));
        let custom = Arc::new(self.custom_tables.iter().map(ranked).collect::<Vec<_>>());
        let own_boards = custom.iter().map(|(table, ranking)| table.board(ranking, &catalogue, &zone));
        let boards = Arc::new(own_boards.chain(rankings.iter().map(|it| RecordTable::new(it, &zone))).collect());
        self.has_new_tables = false;
        let snapshot = Arc::new(LibrarySnapshot {
            latest: Arc::new(catalogue.latest()),
            catalogue,
            rankings,
            custom,
            boards,
            is_loaded: true,
            fault: None,
        });
        // The old one is freed after the lock is released.
        let _old = std::mem::replace(&mut *self.shared.snapshot.lock(), snapshot);
        self.answer(library, true)?;
        (self.shared.changed)();
        Ok(())
    }

    /// Answers the new queries, or all of them. Returns how many answers have changed.
    fn answer(&mut self, library: &Library, all: bool) -> Result<usize, LibraryError> {
        if all {
            self.answered_at = Some(Instant::now());
        }
        let catalogue = Arc::clone(&self.shared.snapshot.lock().catalogue);
        let asked = self.shared.answers.lock().clone();
        let mut changed = 0;
        for (query, old) in asked.into_iter().rev().filter(|(_, answer)| all || answer.is_none()) {
            let PersonalQuery { player, category, began } = &query;
            let mut personal = Personal::of(&catalogue, player, category, *began, &Zoned::now(), self.reset_lines);
            let best = personal.before.get(Table::Score).map(|entry| library.pace(entry.id)).transpose()?;
            personal.pace = best.flatten().filter(|pace| !pace.clears().is_empty());
            personal.form = library.form(&personal.recent)?;
            if old.as_deref() != Some(&personal)
                && let Some((_, answer)) = self.shared.answers.lock().iter_mut().find(|(it, _)| *it == query)
            {
                *answer = Some(Arc::new(personal));
                changed += 1;
            }
        }
        Ok(changed)
    }
}
