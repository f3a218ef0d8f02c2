//! Loads the games in the files that a command is given.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::{Common, RomArgs};
use super::warn_of;
use crate::fs::FileError;
use crate::game::Region;
use crate::source::file::{self, Loaded};
use crate::source::movie::{MovieOptions, OpenError};
use crate::timeline::AnyRecording;

pub struct Loader {
    pub region: Region,
    movies: MovieOptions,
}

impl Loader {
    pub fn new(common: &Common, rom: &RomArgs) -> Self {
        Self { region: common.region.unwrap_or_default(), movies: rom.options(common) }
    }

    /// A movie has to be played through, so a terminal is shown how far that is.
    pub fn load(&self, path: &Path) -> Result<Loaded, FileError> {
        const STEPS: f32 = 1000.0;
        let style = ProgressStyle::with_template("Playing the movie {wide_bar} {eta} left");
        let bar = ProgressBar::new(STEPS as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let loaded = file::load_with(path, self.region, &self.movies, |share| {
            bar.set_position((share * STEPS) as u64);
            true
        });
        bar.finish_and_clear();
        loaded.map_err(OpenError::into_file_error)
    }

    /// Damage that leaves some of the file playable is a warning.
    pub fn games(&self, path: &Path) -> Result<Vec<AnyRecording>, FileError> {
        let loaded = self.load(path)?;
        warn_of(&loaded.warning);
        Ok(loaded.games)
    }
}
