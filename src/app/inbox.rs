//! How a second launch hands its files to the window that is open.
//!
//! The first window locks `window.lock` in the data folder. A later launch writes its paths to a file in `to-open/`,
//! and the window takes that file. No port is involved, so only the folder's owner can have files opened.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::fs::{Folders, write_whole};
use crate::jobs::Worker;

const POLL: Duration = Duration::from_millis(250);
/// The other copy may itself be starting. After this long it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    Taken,
    /// No other window is open, or it does not answer.
    Kept,
}

pub struct Inbox {
    folder: PathBuf,
    /// None where it cannot be made. Each launch then opens its own window.
    lock: Option<File>,
    is_owner: bool,
    /// Those of this launch.
    files: Vec<PathBuf>,
}

impl Inbox {
    pub fn new(folders: &Folders, files: Vec<PathBuf>) -> Self {
        let open = || File::options().create(true).truncate(false).write(true).open(folders.data.join("window.lock"));
        let lock = fs::create_dir_all(&folders.data).and_then(|()| open()).ok();
        Self { folder: folders.data.join("to-open"), lock, is_owner: false, files }
    }

    /// Takes the lock if it is free.
    fn is_owned_elsewhere(&mut self) -> bool {
        let Some(lock) = self.lock.as_ref().filter(|_| !self.is_owner) else { return false };
        self.is_owner = !matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        !self.is_owner
    }

    pub fn hand_over(&mut self) -> Handover {
        let request = self.folder.join(format!("{:016x}.json", fastrand::u64(..)));
        if !self.is_owned_elsewhere() || self.write_request(&request).is_err() {
            return Handover::Kept;
        }
        let deadline = Instant::now() + PATIENCE;
        while request.exists() && self.is_owned_elsewhere() && Instant::now() < deadline {
            thread::sleep(POLL / 5);
        }
        // Whoever removes the request opens its files.
        if fs::remove_file(request).is_ok() { Handover::Kept } else { Handover::Taken }
    }

    fn write_request(&self, request: &Path) -> io::Result<()> {
        let paths: Vec<_> = self.files.iter().map(|path| path.as_os_str()).collect();
        fs::create_dir_all(&self.folder)?;
        write_whole(request, &serde_json::to_vec(&paths)?)
    }

    /// Gives `open` this launch's files, and then those of each later launch, which may have none.
    pub(super) fn watch(mut self, open: impl Fn(Vec<PathBuf>) + Send + 'static) -> io::Result<Worker> {
        if !self.files.is_empty() {
            open(std::mem::take(&mut self.files));
        }
        Worker::start("second launches", move |stop| {
            loop {
                if !self.is_owned_elsewhere() {
                    let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
                    entries.filter_map(|entry| take_request(&entry.path())).for_each(&open);
                }
                if stop.sleep(POLL).is_break() {
                    return;
                }
            }
        })
    }
}

fn take_request(request: &Path) -> Option<Vec<PathBuf>> {
    request.extension().filter(|&extension| extension == "json")?;
    let bytes = crate::fs::read(request).ok()?;
    fs::remove_file(request).ok()?;
    let paths: Vec<OsString> = serde_json::from_slice(&bytes).ok()?;
    Some(paths.into_iter().map(PathBuf::from).collect())
}
