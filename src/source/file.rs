//! Reads files from disk, with errors that name them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::flipull_line;
use crate::format::{self, FormatError, MAX_FILE_BYTES, flipull_text};
use crate::game::Region;
use crate::game::flipull::Options;
use crate::game::flipull::solver::solve;
use crate::timeline::{AnyRecording, Origin, clean_name};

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

/// A file's games. There is at least one.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub games: Vec<AnyRecording>,
    /// Names the file, and says why it does not play to its end.
    pub warning: Option<String>,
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

/// `region` is for `.ngf` files, which carry none. A game with no player is named after the file.
pub fn load(path: &Path, region: Region) -> Result<Loaded, FileError> {
    if super::capture::is_video(path) {
        return Err(FileError::new(path, "this is a video; `stackcast scan VIDEO --out GAME.ngf` makes replays of it"));
    }
    let bytes = read(path)?;
    if flipull_text::looks_like(&bytes) {
        return load_problem(path, &bytes);
    }
    let format::Contents { mut games, damage } = format::decode(&bytes).map_err(|error| FileError::new(path, error))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    for header in games.iter_mut().map(AnyRecording::header_mut) {
        if header.source == Origin::Unknown {
            header.region = region;
        }
        header.player =
            clean_name(if header.player.is_empty() { stem.trim_end_matches(".ngf") } else { &header.player });
    }
    Ok(Loaded { games, warning: damage.map(|damage| FileError::new(path, damage).to_string()) })
}

/// A Flipull problem plays as its best line.
fn load_problem(path: &Path, bytes: &[u8]) -> Result<Loaded, FileError> {
    let problem = flipull_text::decode(bytes).map_err(|error| FileError::new(path, error))?;
    let best = solve(&problem, Options::default(), &AtomicBool::new(false)).ok().flatten();
    let warning = best.is_none().then(|| FileError::new(path, "this problem has no solution").to_string());
    Ok(Loaded {
        games: vec![AnyRecording::Flipull(flipull_line::recording(problem, &best.unwrap_or_default().rows))],
        warning,
    })
}
