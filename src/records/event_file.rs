//! An event on disk. Each entry is written before its action is answered, so a crash loses none.
//!
//! The file holds the stations' secrets, so only its owner may read it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use super::Folders;
use crate::format::event::journal::{self, EXTENSION};
use crate::source::file::{self, FileError};
use crate::tournament::{Action, Author, Entry, EventRules, Journal, Secret};

/// Names the event that is open, so that the next run opens it again.
const OPEN_MARK: &str = "open.txt";

pub fn new_secrets(count: usize) -> io::Result<Vec<Secret>> {
    let secret = |_| {
        let mut bytes = [0; Secret::LETTERS];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Secret::from_random(bytes))
    };
    (0..count).map(secret).collect()
}

/// Options for a file that holds secrets.
pub fn private() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// The letters and digits of a name. The prefix keeps clear of the names that Windows reserves.
pub fn file_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    std::iter::once("event").chain(words).collect::<Vec<_>>().join("-")
}

/// The folder of the events.
#[derive(Clone, Debug)]
pub struct Events(PathBuf);

impl Events {
    pub fn new(folders: &Folders) -> Self {
        Self(folders.data.join("events"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// A file that exists, or else that of the event with this name.
    pub fn find(&self, name: &Path) -> Result<PathBuf, FileError> {
        if name.is_file() || name.extension().is_some_and(|extension| extension == EXTENSION) {
            return Ok(name.to_owned());
        }
        let wanted = self.path_of(&name.to_string_lossy());
        let in_any_case = || self.list().into_iter().find(|path| path.as_os_str().eq_ignore_ascii_case(&wanted));
        let found = if wanted.exists() { Some(wanted.clone()) } else { in_any_case() };
        found.ok_or_else(|| FileError::new(name, "there is no such event; `stackcast event list` names them"))
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(format!("{}.{EXTENSION}", file_stem(&crate::timeline::clean_name(name))))
    }

    /// The latest first.
    pub fn list(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|found| found == EXTENSION)).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()));
        paths
    }

    /// Never touches an event that exists.
    pub fn create(&self, name: &str, rules: EventRules) -> Result<PathBuf, FileError> {
        let path = self.path_of(name);
        let action = Action::Create { name: name.to_owned(), rules };
        let entry = Entry { at: jiff::Timestamp::now(), by: Author::Desk, action };
        Journal::default().record(entry.clone()).map_err(|refusal| FileError::new(&path, refusal))?;
        let written = fs::create_dir_all(&self.0)
            .and_then(|()| private().write(true).create_new(true).open(&path))
            .and_then(|mut file| file.write_all((journal::header() + &journal::encode(&entry)).as_bytes()));
        match written {
            Ok(()) => Ok(path),
            Err(_) if path.exists() => Err(FileError::new(&path, "this event exists; open it, or choose another name")),
            Err(error) => Err(FileError::new(&path, error)),
        }
    }

    /// The event that was open when Stackcast last stopped.
    pub fn left_open(&self) -> Option<PathBuf> {
        let text = fs::read_to_string(self.0.join(OPEN_MARK)).ok()?;
        Some(text.trim_end_matches(['\r', '\n'])).filter(|path| !path.is_empty()).map(|path| self.0.join(path))
    }

    pub fn mark_open(&self, path: Option<&Path>) -> Result<(), FileError> {
        let mark = self.0.join(OPEN_MARK);
        let named = |path: &Path| path.strip_prefix(&self.0).map(Path::to_owned).or_else(|_| std::path::absolute(path));
        let text = path.map(named).transpose().map(|path| path.unwrap_or_default().to_string_lossy().into_owned());
        let written = text.and_then(|text| fs::create_dir_all(&self.0).and_then(|()| fs::write(&mark, text)));
        written.map_err(|error| FileError::new(&mark, error))
    }
}

/// An event as it stands, without opening it for changes.
pub fn read(path: &Path) -> Result<Journal, FileError> {
    let decoded = journal::decode(&file::read(path)?).map_err(|error| FileError::new(path, error))?;
    Ok(Journal::replay(decoded.entries))
}

#[derive(Debug)]
pub struct EventFile {
    path: PathBuf,
    file: Arc<File>,
    /// Kept while the disk refuses it.
    unwritten: Vec<u8>,
    /// A thread that waits for the disk itself, against a power cut, so that no frame has to.
    syncer: Option<(SyncSender<()>, JoinHandle<()>)>,
    _lock: File,
}

impl EventFile {
    /// Also gives a warning if the end was torn or damaged. The file as it was is then kept beside it.
    pub fn open(path: &Path) -> Result<(Self, Journal, Option<String>), FileError> {
        let failed = |error: io::Error| FileError::new(path, error);
        read(path)?;
        // A lock on the event itself would keep Windows from reading it for an export.
        let lock = File::create(path.with_extension("lock")).map_err(failed)?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(FileError::new(path, "another Stackcast has this event open"));
        }
        let bytes = file::read(path)?;
        let decoded = journal::decode(&bytes).map_err(|error| FileError::new(path, error))?;
        let mut warning = None;
        if decoded.whole < bytes.len() {
            let copy = path.with_extension(format!("{:08x}.damaged", crc32fast::hash(&bytes)));
            private()
                .write(true)
                .create(true)
                .open(&copy)
                .and_then(|mut copy| copy.write_all(&bytes))
                .map_err(failed)?;
            File::options()
                .write(true)
                .open(path)
                .and_then(|file| file.set_len(decoded.whole as u64))
                .map_err(failed)?;
            let cause = format!(
                "the event breaks off after entry {}, and goes on from there. The file as it was is {}",
                decoded.entries.len(),
                copy.display()
            );
            warning = Some(FileError::new(path, cause).to_string());
        }
        let file = Arc::new(File::options().append(true).open(path).map_err(failed)?);
        let ((wake, woken), synced) = (mpsc::sync_channel(1), Arc::clone(&file));
        let sync = move || woken.iter().for_each(|()| drop(synced.sync_data()));
        let syncer = Some((wake, thread::Builder::new().name("event sync".into()).spawn(sync).map_err(failed)?));
        let opened = Self { path: path.to_owned(), file, unwritten: Vec::new(), syncer, _lock: lock };
        Ok((opened, Journal::replay(decoded.entries), warning))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_saved(&self) -> bool {
        self.unwritten.is_empty()
    }

    pub fn append(&mut self, entry: &Entry) -> Result<(), FileError> {
        self.unwritten.extend(journal::encode(entry).bytes());
        self.flush()
    }

    /// Writes what the disk has refused so far.
    pub fn flush(&mut self) -> Result<(), FileError> {
        while !self.unwritten.is_empty() {
            let written = (&*self.file).write(&self.unwritten);
            match written.and_then(|count| if count == 0 { Err(io::ErrorKind::WriteZero.into()) } else { Ok(count) }) {
                Ok(count) => drop(self.unwritten.drain(..count)),
                Err(error) => {
                    let cause =
                        format!("the event cannot be saved: {error}. It goes on, and is saved once the disk allows");
                    return Err(FileError::new(&self.path, cause));
                }
            }
            self.syncer.iter().for_each(|(wake, _)| wake.try_send(()).unwrap_or_default());
        }
        Ok(())
    }
}

impl Drop for EventFile {
    fn drop(&mut self) {
        let _ = self.flush();
        if let Some((wake, thread)) = self.syncer.take() {
            drop(wake);
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder() {
        assert_eq!(file_stem("../..\\nul: 大会 $(x)"), "event-nul-大会-x");
    }
}
