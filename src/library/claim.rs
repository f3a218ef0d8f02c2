//! Distinguishes a replay that is still being written from one that a crash left behind.
//!
//! A copy of Stackcast that is recording has a folder under `recording/`, with an empty marker for each of its replays,
//! and holds the lock of a file beside that folder. The system lifts the lock when the process dies. So any number of
//! games take one descriptor. The replays themselves are not locked, since on Windows that would keep their readers out.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::format::replay::EXTENSION;
use crate::fs::Folders;

const LOCK_EXTENSION: &str = "lock";

fn recording_folder(folders: &Folders) -> PathBuf {
    folders.data.join("recording")
}

#[derive(Debug)]
struct MarkerFolder {
    path: PathBuf,
    _lock: File,
}

impl MarkerFolder {
    fn create(folders: &Folders) -> io::Result<Self> {
        let path = recording_folder(folders).join(format!("{:016x}", fastrand::u64(..)));
        let lock_path = path.with_extension(LOCK_EXTENSION);
        fs::create_dir_all(recording_folder(folders))?;
        let lock = File::create_new(&lock_path)?;
        lock.lock()?;
        // Until it was locked, another copy could take the file for a dead one's and remove it.
        fs::metadata(lock_path)?;
        fs::create_dir(&path)?;
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for MarkerFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
        let _ = fs::remove_file(self.path.with_extension(LOCK_EXTENSION));
    }
}

/// Hands out one recorder's claims.
#[derive(Debug, Default)]
pub(super) struct Claims(Mutex<Weak<MarkerFolder>>);

impl Claims {
    pub fn take(&self, folders: &Folders, name: String) -> Claim {
        let mut current = self.0.lock();
        let create = || MarkerFolder::create(folders).ok().map(Arc::new);
        let folder = current.upgrade().or_else(create).or_else(create);
        if let Some(folder) = &folder {
            *current = Arc::downgrade(folder);
            let _ = File::create(folder.path.join(&name));
        }
        Claim { name, folder }
    }
}

/// Marks a replay as being written, until it is dropped.
#[derive(Debug)]
pub(super) struct Claim {
    name: String,
    /// None where no marker can be made. The game is recorded all the same.
    folder: Option<Arc<MarkerFolder>>,
}

impl Claim {
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some(folder) = &self.folder {
            let _ = fs::remove_file(folder.path.join(&self.name));
        }
    }
}

/// The names of the replays that running copies are writing. Dead copies' markers are cleared away.
pub(super) fn being_recorded(folders: &Folders) -> HashSet<String> {
    let paths_in = |folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut markers = Vec::new();
    for path in
        paths_in(recording_folder(folders)).filter(|path| path.extension().is_some_and(|it| it == LOCK_EXTENSION))
    {
        let Ok(lock) = File::open(&path) else { continue };
        // Shared, so that two copies that look at once do not take each other for the writer.
        if matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)) {
            markers.extend(paths_in(path.with_extension("")));
            // A copy of an earlier release locks a file that is named after the replay.
            markers.push(path.with_extension(EXTENSION));
        } else {
            let _ = fs::remove_dir_all(path.with_extension(""));
            let _ = fs::remove_file(path);
        }
    }
    markers.iter().filter_map(|marker| Some(marker.file_name()?.to_str()?.to_owned())).collect()
}
