//! Writing a file so that a failure leaves what was there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::source::file::FileError;

/// A name beside `path` for what will take its place.
pub fn draft_for(path: &Path) -> PathBuf {
    path.with_file_name(format!(".stackcast-{:016x}.tmp", fastrand::u64(..)))
}

/// Through a second file, so that a full disk or a crash leaves what was there.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_for(path);
    let written = File::create_new(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()))
        .and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Refuses a path that holds a library, a Stackcast replay or an event.
pub fn check_target(path: &Path) -> Result<(), FileError> {
    let mut start = [0; 15];
    let is_read = path.is_file() && File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    match is_read
        && [&b"SQLite format 3"[..], b"STACKCAST", b"Stackcast event"].iter().any(|mark| start.starts_with(mark))
    {
        true => Err(FileError::new(path, "this is a library, a replay or an event; choose another name")),
        false => Ok(()),
    }
}

/// Writes an export to a path that the user chose.
pub fn save_as(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    check_target(path)?;
    // A device, a pipe or a link is written to, and not replaced.
    let is_special = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let written = if is_special { fs::write(path, bytes) } else { write_whole(path, bytes) };
    written.map_err(|error| FileError::new(path, error))
}
