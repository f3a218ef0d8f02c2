//! An input movie with its ROM, as a source of games.

mod games;
mod steered;

use std::path::{Path, PathBuf};

pub use games::GameCollector;

use super::file::Loaded;
use super::rom::Rom;
use crate::format::movie::{self, MovieFile, WantedRom, rom_checksum};
use crate::fs::{FileError, Folders};
use crate::game::flipull::rng::program::find_counter;
use crate::nes::{Alignment, Cartridge, Console};

/// Progress is reported once in this many rows.
const ROWS_PER_REPORT: usize = 256;

pub fn is_movie(path: &Path) -> bool {
    path.extension().is_some_and(|found| movie::EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Where a movie's ROM is looked for, and how the movie is played.
#[derive(Clone, Debug, Default)]
pub struct MovieOptions {
    /// The one that the user has chosen. It must be the movie's.
    pub rom: Option<PathBuf>,
    /// The folder of the ROMs that were chosen before.
    pub kept_roms: Option<PathBuf>,
    /// In place of that of the movie's emulator.
    pub alignment: Option<Alignment>,
}

impl MovieOptions {
    pub fn new(folders: &Folders, rom: Option<PathBuf>) -> Self {
        Self { rom, kept_roms: Some(folders.roms()), alignment: None }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The user can put this right by choosing a ROM.
    #[error("{error}")]
    NeedsRom { wanted: WantedRom, error: FileError },
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Debug)]
pub struct OpenMovie {
    pub path: PathBuf,
    pub file: MovieFile,
    pub cartridge: Cartridge,
    /// Each names its file.
    pub warnings: Vec<String>,
}

impl OpenMovie {
    /// A ROM that the user has chosen is kept for next time.
    pub fn open(path: &Path, options: &MovieOptions) -> Result<Self, OpenError> {
        let mut file = movie::decode(&crate::fs::read(path)?).map_err(|error| FileError::new(path, error))?;
        let timing = &mut file.movie.setup.timing;
        timing.alignment = options.alignment.unwrap_or(timing.alignment);
        let mut warnings: Vec<String> =
            file.doubt.iter().map(|doubt| FileError::new(path, doubt).to_string()).collect();
        let rom = find_rom(path, &file.rom, options)
            .map_err(|error| OpenError::NeedsRom { wanted: file.rom.clone(), error })?;
        if let (Some(_), Some(folder)) = (&options.rom, &options.kept_roms) {
            warnings.extend(rom.keep(folder).err().map(|error| error.to_string()));
        }
        Ok(Self { path: path.to_owned(), file, cartridge: rom.cartridge, warnings })
    }

    /// Adds a warning if the ROM is of some other game.
    pub fn expect_flipull(&mut self) {
        if find_counter(&self.cartridge.prg).is_none() {
            self.warnings.push(FileError::new(&self.path, "its ROM does not have Flipull's RNG loop").to_string());
        }
    }

    pub fn power_on(&self) -> Console {
        Console::power_on(self.cartridge.clone(), &self.file.movie.setup)
    }

    /// The author, or else the file's name.
    pub fn player(&self) -> String {
        let stem = || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if self.file.author.is_empty() { stem() } else { self.file.author.clone() }
    }

    /// Plays it through. `go_on` is told the share that has been played, and may stop it.
    pub fn games(&self, go_on: impl Fn(f32) -> bool) -> Result<Loaded, FileError> {
        let (mut console, rows) = (self.power_on(), &self.file.movie.rows);
        let mut collector = GameCollector::new(&console, &self.player());
        for (index, &row) in rows.iter().enumerate() {
            if index % ROWS_PER_REPORT == 0 && !go_on(index as f32 / rows.len() as f32) {
                return Err(FileError::new(&self.path, format!("the movie was stopped at row {index}")));
            }
            console.run_row(row);
            collector.push(&console);
        }
        let jam = console.jam().map(|jam| FileError::new(&self.path, jam));
        let games = match collector.finish(&self.path) {
            Ok(games) => games,
            Err(no_game) => return Err(jam.unwrap_or(no_game)),
        };
        let warnings: Vec<String> = self.warnings.iter().cloned().chain(jam.map(|jam| jam.to_string())).collect();
        Ok(Loaded { games, warning: (!warnings.is_empty()).then(|| warnings.join(". ")) })
    }
}

fn find_rom(path: &Path, wanted: &WantedRom, options: &MovieOptions) -> Result<Rom, FileError> {
    let Some(chosen) = &options.rom else {
        let advice = "give it once with --rom, or open it in the window, and Stackcast keeps it";
        let kept = options.kept_roms.as_deref().and_then(|folder| Rom::find(wanted, folder));
        return kept.ok_or_else(|| FileError::new(path, format!("this movie needs its ROM, {wanted}; {advice}")));
    };
    let rom = Rom::read(chosen)?;
    if wanted.checksums.is_empty() || rom.is(wanted) {
        return Ok(rom);
    }
    let (name, found) = (path.file_name().unwrap_or_default().display(), rom_checksum(&rom.cartridge));
    let cause = format!("this is the wrong ROM: its checksum is MD5 {found}, and {name} was recorded with {wanted}");
    Err(FileError::new(chosen, cause))
}

impl OpenError {
    pub fn into_file_error(self) -> FileError {
        let (Self::NeedsRom { error, .. } | Self::File(error)) = self;
        error
    }
}
