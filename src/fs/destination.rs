//! The one way to write a file at a path that the user chose.
//!
//! An earlier export is replaced. What cannot be made again is not: a library, a replay, an event, or an input.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{FileError, draft_for, make_private, private, write_private, write_whole};
use crate::format::event::journal;
use crate::format::{self, MAX_FILE_BYTES, flipull_text, ines, movie, ngf, replay, without_bom};
use crate::game::tetris::Score;
use crate::stats::Analysis;
use crate::timeline::AnyRecording;

/// The first bytes of a library, a replay and an event file.
const MAGICS: [&[u8]; 3] = [b"SQLite format 3", replay::MAGIC, b"Stackcast event"];
/// Those files are also recognized by extension, since a damaged one may have lost its first bytes.
const EXTENSIONS: [&str; 3] = ["sqlite", replay::EXTENSION, journal::EXTENSION];

#[derive(Debug, thiserror::Error)]
enum OverwriteError {
    #[error("this is a folder")]
    Folder,
    #[error("this is one of the games or files that are being read; choose another name")]
    Input,
    #[error("this is a library, a replay or an event, which is never written over; choose another name")]
    Stored,
    #[error("this is a game, a movie, a Flipull problem or a ROM, which is never written over; choose another name")]
    Playable,
    #[error("this file holds {old}, and would hold only {new}; choose another name, or delete it first")]
    Smaller { old: Extent, new: Extent },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A path that an export may be written to. It is checked when it is made, and again when it is written.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    is_secret: bool,
}

impl Destination {
    /// `inputs` are the files that the export is made from.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, FileError> {
        let destination = Self { path: path.to_owned(), is_secret: false };
        if let Ok(real) = path.canonicalize()
            && inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real))
        {
            return Err(destination.error(OverwriteError::Input));
        }
        destination.games_to_replace().map_err(|error| destination.error(error))?;
        Ok(destination)
    }

    /// With `is_secret`, only the user can read the file.
    pub fn secret(self, is_secret: bool) -> Self {
        Self { is_secret, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn error(&self, cause: impl ToString) -> FileError {
        FileError::new(&self.path, cause)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.replace(bytes).map_err(|error| self.error(error))
    }

    /// For what is too large for memory: `write` makes a draft, which takes the file's place if all goes well.
    pub fn write_draft(&self, write: impl FnOnce(&Path) -> anyhow::Result<()>) -> Result<(), FileError> {
        let draft = draft_for(&self.path);
        let written = write(&draft).and_then(|()| match self.games_to_replace()? {
            Some(_) => Err(OverwriteError::Playable.into()),
            None => Ok(fs::rename(&draft, &self.path)?),
        });
        written.inspect_err(|_| drop(fs::remove_file(&draft))).map_err(|error| self.error(format!("{error:#}")))
    }

    fn replace(&self, bytes: &[u8]) -> Result<(), OverwriteError> {
        if let Some(old) = self.games_to_replace()? {
            let new = ngf::decode(bytes).map_err(|_| OverwriteError::Playable)?.games;
            // The file may be where these games came from, and then it can hold more than is written back.
            if new == old {
                return Ok(());
            }
            let (old, new) = (Extent::of(&old), Extent::of(&new));
            if new.games < old.games || new.frames < old.frames || new.best < old.best {
                return Err(OverwriteError::Smaller { old, new });
            }
        }
        // A device, a pipe or a link is written to, and not replaced.
        if fs::symlink_metadata(&self.path).is_ok_and(|metadata| !metadata.is_file()) {
            let mut options = File::options();
            if self.is_secret {
                make_private(&self.path);
                options = private();
            }
            options.write(true).create(true).truncate(true).open(&self.path)?.write_all(bytes)?;
        } else if self.is_secret {
            write_private(&self.path, bytes)?;
        } else {
            write_whole(&self.path, bytes)?;
        }
        Ok(())
    }

    /// Refuses a file that is never replaced. An `.ngf` file may be replaced, so its games are returned.
    fn games_to_replace(&self) -> Result<Option<Vec<AnyRecording>>, OverwriteError> {
        if self.path.is_dir() {
            return Err(OverwriteError::Folder);
        }
        if !self.path.is_file() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        File::open(&self.path)?.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
        let extension = self.path.extension().unwrap_or_default();
        if MAGICS.iter().any(|mark| without_bom(&bytes).starts_with(mark))
            || EXTENSIONS.iter().any(|stored| extension.eq_ignore_ascii_case(stored))
        {
            return Err(OverwriteError::Stored);
        }
        if let Ok(contents) = ngf::decode(&bytes) {
            return Ok(Some(contents.games));
        }
        let is_movie = !bytes.is_empty() && movie::EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        if bytes.starts_with(ines::MAGIC)
            || is_movie
            || format::decode(&bytes).is_ok()
            || flipull_text::decode(&bytes).is_ok()
        {
            return Err(OverwriteError::Playable);
        }
        Ok(None)
    }
}

/// How much an `.ngf` file holds.
#[derive(Clone, Copy, Debug)]
struct Extent {
    games: usize,
    frames: usize,
    best: Score,
}

impl Extent {
    fn of(games: &[AnyRecording]) -> Self {
        let tetris = || games.iter().filter_map(AnyRecording::tetris);
        Self {
            games: games.len(),
            frames: tetris().map(|game| game.frames.len()).sum(),
            best: tetris().map(|game| Analysis::of(game).stats().totals.score).max().unwrap_or_default(),
        }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, frames, best } = self;
        write!(f, "{games} {} ({frames} frames, best score {best})", if *games == 1 { "game" } else { "games" })
    }
}
