//! Writes games to disk while they are played.
//!
//! Frames are encoded into memory where they arrive, and one thread appends them to the files four
//! times a second. A slow or full disk therefore never holds up a player or the picture.
//! What the disk refuses stays in memory, also after the game, and a file is handed to the library only when it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use parking_lot::Mutex;

use super::LibraryHandle;
use super::claim::Claim;
use crate::format::replay::{EXTENSION, Encoder, MAX_FRAMES};
use crate::fs::{FileError, SaveStatus, Unsaved};
use crate::jobs::{self, Stop, Worker};
use crate::session::AnyFrame;
use crate::timeline::Header;

const FLUSH_INTERVAL: Duration = Duration::from_millis(250);
/// With more games than this, a file is open only while it is written to. macOS allows a process 256 descriptors.
const MAX_OPEN_FILES: usize = 16;

/// One game being recorded. Dropping it ends the recording.
pub struct ReplayWriter {
    shared: Arc<SharedEncoder>,
    frames: usize,
}

/// What a writer shares with the thread that writes it.
#[derive(Debug)]
struct SharedEncoder {
    encoder: Mutex<Encoder>,
    /// The file has been marked as whole since it was last written to.
    has_ended: AtomicBool,
}

impl ReplayWriter {
    pub fn push(&mut self, frame: &AnyFrame) {
        // Past the limit, the file would no longer open.
        if self.frames == MAX_FRAMES {
            return;
        }
        self.frames += 1;
        let mut encoder = self.shared.encoder.lock();
        match frame {
            AnyFrame::Tetris(frame) => encoder.push(frame),
            AnyFrame::Flipull(frame) => encoder.push_flipull(frame),
            AnyFrame::Mob4(frame) => encoder.push_mob4(frame),
        }
    }

    /// Marks the file as whole, and has the game filed in the library. More frames may still follow.
    pub fn end(&self) {
        self.shared.encoder.lock().end();
        self.shared.has_ended.store(true, Ordering::SeqCst);
    }

    pub fn set_header(&self, header: &Header) {
        self.shared.encoder.lock().set_header(header);
    }
}

/// Dropping it writes what is left and waits for the disk.
pub struct Recorder {
    new_files: Sender<ReplayFile>,
    unsaved: Unsaved,
    _worker: Worker,
}

impl Recorder {
    pub fn start(folder: PathBuf, library: LibraryHandle, unsaved: Unsaved) -> io::Result<Self> {
        let (new_files, receiver) = mpsc::channel();
        let write = move |stop: &Stop| {
            let mut replays: Vec<ReplayFile> = Vec::new();
            let mut is_open = true;
            while is_open {
                is_open = stop.sleep(FLUSH_INTERVAL).is_continue();
                replays.extend(receiver.try_iter());
                // A file that causes a panic is given up, and the other games are still written.
                let mut count = 0;
                replays.retain_mut(|replay| {
                    let flow = jobs::catch_panic(|| replay.flush(&folder, &library));
                    count += 1;
                    replay.file.take_if(|_| count > MAX_OPEN_FILES);
                    flow.is_some_and(|flow| flow.is_continue())
                });
            }
            for replay in replays {
                replay.abandon(&folder);
            }
        };
        Ok(Self { new_files, unsaved, _worker: Worker::start("recorder", write)? })
    }

    pub fn begin(&self, header: &Header) -> ReplayWriter {
        let shared =
            Arc::new(SharedEncoder { encoder: Mutex::new(Encoder::new(header)), has_ended: AtomicBool::new(false) });
        let _ = self.new_files.send(ReplayFile {
            shared: Arc::clone(&shared),
            header: header.clone(),
            claim: None,
            file: None,
            unwritten: Vec::new(),
            is_over: false,
            is_unfiled: false,
            status: self.unsaved.track(format!("the game of {}", header.player)),
        });
        ReplayWriter { shared, frames: 0 }
    }
}

#[derive(Debug)]
struct ReplayFile {
    shared: Arc<SharedEncoder>,
    /// As the game began. It names the file.
    header: Header,
    /// None until the file has been made.
    claim: Option<Claim>,
    file: Option<File>,
    /// Kept while the disk refuses it, so that freeing space saves all of it.
    unwritten: Vec<u8>,
    /// The writer is gone, and its last bytes have been taken.
    is_over: bool,
    /// The game has ended since the library last heard of it.
    is_unfiled: bool,
    status: SaveStatus,
}

impl ReplayFile {
    /// Breaks once the game is over and all of it is on disk.
    fn flush(&mut self, folder: &Path, library: &LibraryHandle) -> ControlFlow<()> {
        if !self.is_over {
            self.is_over = Arc::strong_count(&self.shared) == 1;
            self.is_unfiled |= self.shared.has_ended.swap(false, Ordering::SeqCst) || self.is_over;
            let mut encoder = self.shared.encoder.lock();
            if self.is_over {
                encoder.end();
            }
            self.unwritten.append(&mut encoder.take());
        }
        let written = self.write(folder, library).map_err(|error| FileError::new(&self.path(folder), error));
        self.status.note(&written);
        if written.is_err() {
            return ControlFlow::Continue(());
        }
        if let Some(claim) = &self.claim
            && std::mem::take(&mut self.is_unfiled)
        {
            library.file(claim.name());
        }
        if self.is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The file, or the folder while no file can be made.
    fn path(&self, folder: &Path) -> PathBuf {
        self.claim.as_ref().map_or_else(|| folder.to_owned(), |claim| folder.join(claim.name()))
    }

    /// Removes a file that got none of its game. One that got a part is filed later, as after a crash.
    fn abandon(self, folder: &Path) {
        let path = self.path(folder);
        drop(self.file);
        if self.claim.is_some() && path.metadata().is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(path);
        }
    }

    fn write(&mut self, folder: &Path, library: &LibraryHandle) -> io::Result<()> {
        if self.claim.is_none() {
            let (file, claim) = create(folder, &file_stem(&self.header), library)?;
            self.file = Some(file);
            self.claim = Some(claim);
        }
        let path = self.path(folder);
        while !self.unwritten.is_empty() {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(File::options().append(true).open(&path)?),
            };
            match file.write(&self.unwritten)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => self.unwritten.drain(..written),
            };
        }
        Ok(())
    }
}

/// The local date and time if known, and the letters and digits of the player's name.
pub fn file_stem(header: &Header) -> String {
    let date = header.date.map(|date| date.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d_%H-%M-%S"));
    let words = header.player.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem =
        format!("{}_{}", date.map(|date| date.to_string()).unwrap_or_default(), words.collect::<Vec<_>>().join("-"));
    Some(stem.trim_matches('_')).filter(|stem| !stem.is_empty()).unwrap_or("game").to_owned()
}

/// A new file, claimed before it appears. One that exists is never touched.
fn create(folder: &Path, stem: &str, library: &LibraryHandle) -> io::Result<(File, Claim)> {
    fs::create_dir_all(folder)?;
    let copies = (2..10_000).map(|copy| format!("{stem}_{copy}.{EXTENSION}"));
    for name in std::iter::once(format!("{stem}.{EXTENSION}")).chain(copies) {
        let path = folder.join(&name);
        if path.exists() {
            continue;
        }
        let claim = library.claim(name);
        match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            other => return Ok((other?, claim)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let stem = file_stem(&Header { player: "../..\\con: 日本 $(x)".to_owned(), ..Header::default() });
        assert!(stem == "con-日本-x", "{stem}");
    }
}
