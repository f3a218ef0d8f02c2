//! The choices that are remembered between runs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::format::from_ron;
use crate::game::Region;
use crate::source::file::{self, FileError};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    /// The name of the first live seat, and of keyboard games.
    pub name: String,
    /// For sources that carry no region.
    pub region: Region,
    /// The name of a built-in layout.
    pub layout: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: VERSION, name: "Player 1".to_owned(), region: Region::Ntsc, layout: "full".to_owned() }
    }
}

#[derive(Clone, Debug)]
pub struct SettingsFile {
    path: PathBuf,
    settings: Settings,
}

impl SettingsFile {
    /// A file that cannot be read is an error, and so is never written over.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let settings: Settings = match path.exists() {
            true => from_ron(&file::read(path)?).map_err(|error| FileError::new(path, error))?,
            false => Settings::default(),
        };
        if settings.version > VERSION {
            let cause = format!(
                "these settings are version {}, and Stackcast reads up to {VERSION}; update Stackcast",
                settings.version
            );
            return Err(FileError::new(path, cause));
        }
        Ok(Self { path: path.to_owned(), settings })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn update(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), FileError> {
        change(&mut self.settings);
        self.save().map_err(|error| FileError::new(&self.path, format!("the settings could not be saved: {error}")))
    }

    /// Through a second file, so that a crash leaves either the old settings or the new.
    fn save(&self) -> io::Result<()> {
        let text =
            ron::ser::to_string_pretty(&self.settings, ron::ser::PrettyConfig::default()).map_err(io::Error::other)?;
        let draft = self.path.with_extension(format!("{}.tmp", std::process::id()));
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&draft, text + "\n")?;
        fs::rename(&draft, &self.path)
    }
}
