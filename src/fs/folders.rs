//! Where Stackcast keeps its files.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Folders {
    /// Holds the library, the events and the MoB4 player files.
    pub data: PathBuf,
    pub replays: PathBuf,
    pub settings: PathBuf,
}

impl Folders {
    /// This lies beside the settings file.
    pub fn config(&self, name: &str) -> PathBuf {
        self.settings.with_file_name(name)
    }

    pub fn clips(&self) -> PathBuf {
        self.data.join("clips")
    }

    /// Copies of the ROMs that movies were played with.
    pub fn roms(&self) -> PathBuf {
        self.data.join("roms")
    }

    pub fn log(&self) -> PathBuf {
        self.data.join("stackcast.log")
    }

    /// Where stats are written for OBS.
    pub fn text(&self) -> PathBuf {
        self.data.join("text")
    }

    /// Everything under `data_dir` if there is one, else in the platform's folders.
    pub fn new(data_dir: Option<&Path>) -> Option<Self> {
        let platform = directories::ProjectDirs::from("", "", "Stackcast");
        let (data, config) = match data_dir {
            Some(folder) => (folder, folder),
            None => platform.as_ref().map(|folders| (folders.data_dir(), folders.config_dir()))?,
        };
        Some(Self { data: data.to_owned(), replays: data.join("replays"), settings: config.join("settings.ron") })
    }
}
