//! Distinguishes a replay that is still being written from one that a crash left behind.
//!
//! The writer locks a marker file of the same name, and the system lifts that lock when the process
//! dies. The replay itself is not locked, since on Windows that would keep its readers out.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::fs::Folders;

#[derive(Debug)]
pub struct Claim {
    name: String,
    /// None where no marker can be made. The game is recorded all the same.
    marker: Option<(PathBuf, File)>,
}

fn marker_path(folders: &Folders, name: &str) -> PathBuf {
    folders.data.join("recording").join(name).with_extension("lock")
}

fn open(path: &Path) -> Option<File> {
    fs::create_dir_all(path.parent()?).ok()?;
    File::options().create(true).truncate(false).write(true).open(path).ok()
}

impl Claim {
    /// None if another writer has the name.
    pub(super) fn take(folders: &Folders, name: String) -> Option<Self> {
        let path = marker_path(folders, &name);
        match open(&path) {
            Some(file) if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) => None,
            file => Some(Self { name, marker: file.map(|file| (path, file)) }),
        }
    }

    /// Whether a running copy is writing this replay. A dead one's marker is cleared away.
    pub(super) fn is_held(folders: &Folders, name: &str) -> bool {
        let path = marker_path(folders, name);
        let Ok(file) = File::open(&path) else { return false };
        // Shared, so that two copies that look at once do not take each other for the writer.
        let is_held = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        if !is_held {
            let _ = fs::remove_file(path);
        }
        is_held
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.marker {
            let _ = fs::remove_file(path);
        }
    }
}
