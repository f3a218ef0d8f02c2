//! MoB4's player files, record tables and options on disk: `mob4.ron`.
//!
//! A change shows in memory at once. A thread then makes the same change to what the file holds by then,
//! so the game never waits for the disk, and two running copies keep each other's results.

mod save;

pub use save::{Change, Closed, Options, Save};

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fs, io};

use crate::config::{read_versioned, write_ron};
use crate::fs::{FileError, Folders, Unsaved};
use crate::game::mob4::Awards;
use crate::jobs;

/// How often what the disk has refused is tried again.
const RETRY: Duration = Duration::from_secs(1);

/// Dropping it waits for the disk.
#[derive(Debug, Default)]
pub struct Players {
    save: Arc<Save>,
    writer: Option<(Sender<Change>, JoinHandle<()>)>,
}

impl Players {
    pub fn path(folders: &Folders) -> PathBuf {
        folders.data.join("mob4.ron")
    }

    pub fn read(path: &Path) -> Result<Save, FileError> {
        read_versioned(path, Save::VERSION)
    }

    /// A file that cannot be read is reported and never written over. Progress then lasts only for this run.
    pub fn start(path: PathBuf, unsaved: &Unsaved) -> io::Result<Self> {
        let save = match Self::read(&path) {
            Ok(save) => Arc::new(save),
            Err(error) => {
                unsaved.warn(format!("{error}. The file is left as it is, and MoB4 progress is not saved"));
                return Ok(Self::default());
            }
        };
        let (sender, changes) = mpsc::channel();
        let status = unsaved.track("the MoB4 progress");
        let write = move || {
            let (mut unwritten, mut is_open) = (Vec::new(), true);
            while is_open {
                match changes.recv_timeout(RETRY) {
                    Ok(change) => unwritten.push(change),
                    Err(error) => is_open = error == RecvTimeoutError::Timeout,
                }
                if !unwritten.is_empty() {
                    status.note(&update(&path, &unwritten).inspect(|()| unwritten.clear()));
                }
            }
        };
        Ok(Self { save, writer: Some((sender, jobs::spawn("players", write)?)) })
    }

    pub fn save(&self) -> &Arc<Save> {
        &self.save
    }

    pub fn change(&mut self, change: Change) -> Awards {
        let awards = Arc::make_mut(&mut self.save).apply(&change);
        if let Some((changes, _)) = &self.writer {
            let _ = changes.send(change);
        }
        awards
    }
}

fn update(path: &Path, changes: &[Change]) -> Result<(), FileError> {
    let failed = |error| FileError::new(path, error);
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    let lock_file = fs::File::create(path.with_extension("lock")).map_err(failed)?;
    // Where the file system has no locks, a single copy must still be able to save.
    let _ = lock_file.lock();
    let mut save = Players::read(path)?;
    for change in changes {
        save.apply(change);
    }
    write_ron(path, &save).map_err(failed)
}

impl Drop for Players {
    fn drop(&mut self) {
        if let Some((changes, thread)) = self.writer.take() {
            drop(changes);
            let _ = thread.join();
        }
    }
}
