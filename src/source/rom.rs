//! The user's ROMs: read from disk, and kept so that a movie finds its own by checksum.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::movie::{WantedRom, rom_checksum};
use crate::format::{flipull_rom, ines};
use crate::fs::{FileError, write_whole};
use crate::game::flipull::stages::Stages;
use crate::nes::Cartridge;

pub const EXTENSION: &str = "nes";

pub fn is_rom(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// A Flipull ROM's stages, and a warning that names the file if it is not version 1.0.
pub fn load(path: &Path) -> Result<(Arc<Stages>, Option<String>), FileError> {
    let (stages, warning) =
        flipull_rom::decode(&crate::fs::read(path)?).map_err(|error| FileError::new(path, error))?;
    Ok((Arc::new(stages), warning.map(|warning| FileError::new(path, warning).to_string())))
}

/// A ROM that the console can run.
#[derive(Debug)]
pub struct Rom {
    pub cartridge: Cartridge,
    file: Vec<u8>,
}

impl Rom {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let file = crate::fs::read(path)?;
        Ok(Self { cartridge: ines::decode(&file).map_err(|error| FileError::new(path, error))?, file })
    }

    pub fn is(&self, wanted: &WantedRom) -> bool {
        wanted.matches(&self.file, &self.cartridge)
    }

    /// Copies it into `folder`, so that the original may be moved. A dump with another header is kept beside it.
    pub fn keep(&self, folder: &Path) -> Result<(), FileError> {
        let path =
            folder.join(format!("{}-{:08X}.{EXTENSION}", rom_checksum(&self.cartridge), crc32fast::hash(&self.file)));
        if crate::fs::read(&path).is_ok_and(|kept| kept == self.file) {
            return Ok(());
        }
        let written = fs::create_dir_all(folder).and_then(|()| write_whole(&path, &self.file));
        written.map_err(|error| FileError::new(&path, format!("the ROM could not be kept for next time: {error}")))
    }

    pub fn find(wanted: &WantedRom, folder: &Path) -> Option<Self> {
        kept(folder).map(|(_, rom)| rom).find(|rom| rom.is(wanted))
    }
}

/// Every ROM in `folder`, whatever its name. The newest comes first, since it may have a corrected header.
fn kept(folder: &Path) -> impl Iterator<Item = (PathBuf, Rom)> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok()));
    paths.into_iter().filter(|path| is_rom(path)).filter_map(|path| Rom::read(&path).ok().map(|rom| (path, rom)))
}

/// A kept ROM that has the checksum of Flipull.
pub fn kept_flipull(folder: &Path) -> Option<PathBuf> {
    kept(folder).find(|(_, rom)| flipull_rom::is_known(&rom.cartridge)).map(|(path, _)| path)
}
