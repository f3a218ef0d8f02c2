//! The choices that are remembered between runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::CaptureChoice;
use super::keymap::Keymap;
use super::outputs::{MAIN, MAX_OUTPUTS, OutputChange, OutputSettings, is_output_name};
use super::preferences::{Output, Preference, Sound};
use super::show::Show;
use super::window::WindowSettings;
use crate::format::from_ron;
use crate::fs::FileError;
use crate::game::Region;
use crate::game::tetris::Lines;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    /// The name of the first live player, and of keyboard games.
    pub name: String,
    /// The region that is assumed for sources that carry none.
    pub region: Region,
    /// Of the output `main`: the name of a built-in layout or of one in the layouts folder, or a file's path.
    pub layout: String,
    /// The name of a theme or a file's path, as for `layout`.
    pub theme: String,
    pub output: Output,
    /// As stored. [`Self::outputs`] gives them as they apply.
    outputs: Vec<OutputSettings>,
    pub window: WindowSettings,
    pub sound: Sound,
    /// The settings are copied for every picture, and an event may have hundreds of players.
    #[serde(serialize_with = "write_show", deserialize_with = "read_show")]
    pub show: Arc<Show>,
    pub keys: Keymap,
    /// A game of NES Tetris that is reset before this many lines is left out of averages.
    pub reset_lines: Lines,
    /// Whether Flipull's optimum on air is the best line that leaves the RNG steerable.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rng_safe_optimum: bool,
    /// This source is followed whenever the window opens on live play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<CaptureChoice>,
}

fn write_show<S: serde::Serializer>(show: &Arc<Show>, serializer: S) -> Result<S::Ok, S::Error> {
    Show::serialize(show, serializer)
}

fn read_show<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Arc<Show>, D::Error> {
    Show::deserialize(deserializer).map(Arc::new)
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: "Player 1".to_owned(),
            region: Region::Ntsc,
            layout: "full".to_owned(),
            theme: "night".to_owned(),
            output: Output::default(),
            outputs: Vec::new(),
            window: WindowSettings::default(),
            sound: Sound::default(),
            show: Arc::default(),
            keys: Keymap::default(),
            reset_lines: Lines(10),
            rng_safe_optimum: false,
            capture: None,
        }
    }
}

impl Settings {
    /// `main` is the first. Entries that an edit by hand has left with a wrong or repeated name, or past the limit, are passed over.
    pub fn outputs(&self) -> Vec<OutputSettings> {
        let mut outputs = vec![self.main_output()];
        for stored in &self.outputs {
            let is_new = outputs.iter().all(|output| output.name != stored.name);
            if is_new && is_output_name(&stored.name) && outputs.len() < MAX_OUTPUTS {
                let or = |own: &String, usual: &String| if own.is_empty() { usual.clone() } else { own.clone() };
                let (layout, theme) = (or(&stored.layout, &self.layout), or(&stored.theme, &self.theme));
                outputs.push(OutputSettings { layout, theme, ..stored.clone() });
            }
        }
        outputs
    }

    pub fn main_output(&self) -> OutputSettings {
        let stored = self.outputs.iter().find(|output| output.name == MAIN).cloned().unwrap_or_default();
        OutputSettings { name: MAIN.to_owned(), layout: self.layout.clone(), theme: self.theme.clone(), ..stored }
    }

    pub fn find_output(&self, name: &str) -> Option<OutputSettings> {
        self.outputs().into_iter().find(|output| output.name == name)
    }

    pub fn add_output(&mut self, output: OutputSettings) {
        self.outputs.push(output);
    }

    pub fn remove_output(&mut self, name: &str) {
        self.outputs.retain(|output| output.name != name);
    }

    fn change_output(&mut self, name: String, change: OutputChange) {
        match (self.outputs.iter_mut().find(|output| output.name == name), change) {
            (_, OutputChange::Layout(layout)) if name == MAIN => self.layout = layout,
            (_, OutputChange::Theme(theme)) if name == MAIN => self.theme = theme,
            (Some(output), change) => output.apply(change),
            (None, change) if name == MAIN => {
                self.outputs.insert(0, OutputSettings { name, ..OutputSettings::default() });
                self.outputs[0].apply(change);
            }
            (None, _) => {}
        }
    }

    pub fn prefer(&mut self, preference: Preference) {
        match preference {
            Preference::Output(name, change) => self.change_output(name, change),
            Preference::Workspace(workspace) => self.window.workspace = workspace,
            Preference::WindowSize(size) => self.window.size = Some(size),
            Preference::FirstSteps(steps) => self.window.first_steps = steps,
            Preference::Backdrop(backdrop) => self.output.backdrop = backdrop,
            Preference::KeyColour(colour) => self.output.key_colour = colour,
            Preference::TextFiles(stats) => self.output.text_files = stats,
            Preference::Sound(sound) => self.sound = sound,
            Preference::Show(show) => self.show = Arc::new(*show),
            Preference::Bindings(game, bindings) => self.keys.set(game, bindings),
            Preference::ResetLines(lines) => self.reset_lines = lines,
            Preference::RngSafeOptimum(is_on) => self.rng_safe_optimum = is_on,
        }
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
        Ok(Self { path: path.to_owned(), settings: read_versioned(path, VERSION)? })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn update(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), FileError> {
        change(&mut self.settings);
        write_ron(&self.path, &self.settings).map_err(|error| FileError::new(&self.path, error))
    }
}

/// A RON file with a `version`, or the defaults if there is none.
pub fn read_versioned<T: DeserializeOwned + Default>(path: &Path, newest: u32) -> Result<T, FileError> {
    // The version is read alone first, since a newer file may hold what is unknown here.
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(default)]
        version: u32,
    }
    if !path.exists() {
        return Ok(T::default());
    }
    let bytes = crate::fs::read(path)?;
    match from_ron(&bytes).map_err(|error| FileError::new(path, error))? {
        Versioned { version } if version > newest => Err(FileError::new(
            path,
            format!("this file is version {version}, and Stackcast reads up to {newest}; update Stackcast"),
        )),
        _ => from_ron(&bytes).map_err(|error| FileError::new(path, error)),
    }
}

/// Writes the file, and creates its folder if needed.
pub fn write_ron(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let text = ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::default()).map_err(io::Error::other)?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    crate::fs::write_whole(path, (text + "\n").as_bytes())
}
