//! Reads a file within a limit, with errors that name it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::format::{FormatError, MAX_FILE_BYTES};

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// A whole file, up to [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |error: std::io::Error| FileError::new(path, error);
    let metadata = std::fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        return Err(FileError::new(path, "this is a folder; choose a file in it"));
    }
    let mut bytes = Vec::new();
    if metadata.len() <= MAX_FILE_BYTES as u64 {
        // A pipe or a device has no length, so the read is limited as well.
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(failed)?;
    }
    if metadata.len().max(bytes.len() as u64) > MAX_FILE_BYTES as u64 {
        return Err(FileError::new(path, FormatError::TooLarge));
    }
    Ok(bytes)
}
