//! Writing a file so that a failure leaves what was there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::source::file::FileError;

/// Through a second file, so that a full disk or a crash leaves what was there.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_file_name(format!(".stackcast-{:016x}.tmp", fastrand::u64(..)));
    let written = File::create_new(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()))
        .and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Writes an export to a path that the user chose. A library or a replay is never written over.
pub fn save_as(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    // A device, a pipe or a link is written to, and not replaced.
    let is_special = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let mut start = [0; 9];
    let is_read = path.is_file() && File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    if is_read && matches!(&start, b"SQLite fo" | b"STACKCAST") {
        return Err(FileError::new(path, "this is a library or a replay; choose another name"));
    }
    let written = if is_special { fs::write(path, bytes) } else { write_whole(path, bytes) };
    written.map_err(|error| FileError::new(path, error))
}
