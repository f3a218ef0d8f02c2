//! Keeps the file of an open event equal to its journal, through a full disk and through sync clients.
//!
//! The whole text is in memory. The file is opened by its name for each write, since a handle would go on
//! writing to a file that has been deleted or replaced.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;

use super::event_file;
use crate::format::event::journal;
use crate::fs::{FileError, SaveStatus, Unsaved, make_private, write_private};
use crate::jobs::{Stop, Worker};
use crate::tournament::{Journal, JournalEntry};

/// How often the file is looked at, and a refused write is tried again.
const CHECK_INTERVAL: Duration = Duration::from_millis(500);

/// Owns the thread that saves an open event. Dropping it waits for the disk, so that is never done under a lock.
#[derive(Debug)]
pub struct EventWriter {
    file: Arc<EventFile>,
    worker: Worker,
}

impl EventWriter {
    /// A torn or damaged end is cut off with a warning. The file as it was is then kept beside it.
    pub fn open(path: &Path, unsaved: &Unsaved) -> Result<(Self, Journal), FileError> {
        let failed = |error| FileError::new(path, error);
        // No lock file is left beside what is no event.
        event_file::read(path)?;
        let real_path = path.canonicalize().map_err(failed)?;
        let lock = lock(path)?;
        make_private(path);
        let mut text = crate::fs::read(path)?;
        let decoded = journal::decode(&text).map_err(|error| FileError::new(path, error))?;
        if let Some(damage) = decoded.damage {
            let copy = keep_beside(path, &text, "damaged")?;
            text.truncate(decoded.whole);
            File::options().write(true).open(path).and_then(|file| file.set_len(text.len() as u64)).map_err(failed)?;
            unsaved.warn(format!("{}: {damage}. The file as it was is {}", path.display(), copy.display()));
        }
        let file = Arc::new(EventFile {
            path: path.to_owned(),
            queued: Mutex::default(),
            disk: Mutex::new(Disk { path: real_path, written: text.len(), text, stamp: None, lock }),
            status: unsaved.track("the event"),
        });
        let saved = Arc::clone(&file);
        let work = move |stop: &Stop| {
            let mut is_open = true;
            while is_open {
                thread::park_timeout(CHECK_INTERVAL);
                is_open = !stop.is_set();
                // The status has been told of a failure.
                let _ = saved.save();
            }
        };
        let worker = Worker::start("event writer", work).map_err(failed)?;
        Ok((Self { file, worker }, Journal::replay(decoded.entries)))
    }

    pub fn file(&self) -> &Arc<EventFile> {
        &self.file
    }

    /// Has the entry written at once, but does not wait for that.
    pub fn append(&self, entry: &JournalEntry) {
        self.file.queued.lock().extend(journal::encode(entry).bytes());
        self.worker.wake();
    }
}

/// The file of an open event.
#[derive(Debug)]
pub struct EventFile {
    path: PathBuf,
    /// New lines have a lock of their own, which is never held while the disk is waited for.
    queued: Mutex<Vec<u8>>,
    disk: Mutex<Disk>,
    status: SaveStatus,
}

impl EventFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// False while the disk refuses it.
    pub fn is_saved(&self) -> bool {
        self.status.is_saved()
    }

    /// Returns once every entry so far is on disk. It may warn, so it is not for a thread that holds the engine's lock.
    pub fn save(&self) -> Result<(), FileError> {
        let mut disk = self.disk.lock();
        disk.text.append(&mut self.queued.lock());
        let saved = disk.restore(&self.status).and_then(|()| disk.append());
        self.status.note(&saved);
        saved
    }
}

/// A file's length, and when it was changed and made. Another program's write changes one of them.
type Stamp = (u64, Option<SystemTime>, Option<SystemTime>);

fn stamp(metadata: fs::Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok(), metadata.created().ok())
}

#[derive(Debug)]
struct Disk {
    /// With links resolved, so that writing the file again does not replace a link.
    path: PathBuf,
    text: Vec<u8>,
    /// How much of the text the file had at the last check.
    written: usize,
    /// None if the file has to be read to know what it holds.
    stamp: Option<Stamp>,
    lock: File,
}

impl Disk {
    /// Makes sure that the file holds the first `written` bytes of the text and nothing else.
    fn restore(&mut self, status: &SaveStatus) -> Result<(), FileError> {
        let (path, failed) = (&self.path, |error| FileError::new(&self.path, error));
        let seen = fs::metadata(path).ok().map(stamp);
        if seen.is_some() && seen == self.stamp {
            return Ok(());
        }
        let found = if path.try_exists().map_err(failed)? { crate::fs::read(path)? } else { Vec::new() };
        let is_ours = self.text.starts_with(&found);
        if is_ours && found.len() >= self.written {
            make_private(path);
            self.written = found.len();
            self.stamp = seen;
            return Ok(());
        }
        let warning = if is_ours {
            "the event's file was deleted or set back, and has been written again".to_owned()
        } else {
            let copy = keep_beside(path, &found, "replaced")?;
            format!("the event's file was replaced, and has been written again. The other one is {}", copy.display())
        };
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
        if !lock_path(path).exists() {
            self.lock = lock(path)?;
        }
        write_private(path, &self.text).map_err(failed)?;
        self.written = self.text.len();
        self.stamp = None;
        status.warn(FileError::new(path, warning).to_string());
        Ok(())
    }

    fn append(&mut self) -> Result<(), FileError> {
        if self.written == self.text.len() {
            return Ok(());
        }
        // A write that fails may leave a part of its bytes.
        self.stamp = None;
        let write = || {
            let mut file = File::options().append(true).open(&self.path)?;
            file.write_all(&self.text[self.written..])?;
            file.sync_data()?;
            file.metadata().map(stamp)
        };
        let written = write().map_err(|error| FileError::new(&self.path, error))?;
        if written.0 != self.text.len() as u64 {
            return Err(FileError::new(&self.path, "another program is writing to the file"));
        }
        self.written = self.text.len();
        self.stamp = Some(written);
        Ok(())
    }
}

/// A lock on the event itself would keep Windows from reading it for an export.
fn lock_path(event: &Path) -> PathBuf {
    event.canonicalize().as_deref().unwrap_or(event).with_extension("lock")
}

fn lock(event: &Path) -> Result<File, FileError> {
    let lock = File::create(lock_path(event)).map_err(|error| FileError::new(event, error))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Err(FileError::new(event, "another Stackcast has this event open")),
        _ => Ok(lock),
    }
}

/// The copy is named after its bytes, so the same ones are kept only once.
fn keep_beside(event: &Path, bytes: &[u8], extension: &str) -> Result<PathBuf, FileError> {
    let copy = event.with_extension(format!("{:08x}.{extension}", crc32fast::hash(bytes)));
    write_private(&copy, bytes).map_err(|error| FileError::new(&copy, error))?;
    Ok(copy)
}
