//! The outputs' layouts and themes. Their files are read again when they change, and a bad one changes nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::config::Settings;
use crate::config::outputs::{OutputSettings, SIDES};
use crate::fs::{FileError, Folders};
use crate::jobs::Job;
use crate::overlay::{Layout, LayoutError, Theme};
use crate::render::Size;

/// A larger file has pictures in it. It is read in the background, and the earlier look stays on air meanwhile.
const SMALL_FILE: u64 = 64 << 10;

/// What is chosen by a name: a built-in one, that of a file in the user's folder, or a path.
pub trait StyleFile: Sized + Send + 'static {
    const KIND: &str;
    const MAX_MEBIBYTES: u64;
    const BUILT_IN_FILES: &[(&str, &[u8])];

    fn decode(bytes: &[u8]) -> Result<Self, LayoutError>;

    /// What cannot be shown although the file was read.
    fn faults(&self) -> Vec<String> {
        Vec::new()
    }

    /// None for a built-in one, or a file that is not there.
    fn version(name: &str, folders: &Folders) -> FileVersion {
        let metadata = std::fs::metadata(Self::path(name, Some(folders))?).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn folder(folders: &Folders) -> PathBuf {
        folders.config(&format!("{}s", Self::KIND))
    }

    /// The names of the user's own, in order.
    fn own_names(folders: &Folders) -> Vec<String> {
        let paths = std::fs::read_dir(Self::folder(folders)).into_iter().flatten().flatten().map(|entry| entry.path());
        let own = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
        let names = own.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        let mut names: Vec<String> = names.filter(|name| Self::stock(name).is_none()).collect();
        names.sort_unstable();
        names
    }

    fn stock(name: &str) -> Option<&'static [u8]> {
        Self::BUILT_IN_FILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, bytes)| bytes)
    }

    /// None for a built-in one.
    fn path(name: &str, folders: Option<&Folders>) -> Option<PathBuf> {
        let own =
            folders.map(|folders| Self::folder(folders).join(format!("{name}.ron"))).filter(|path| path.is_file());
        Self::stock(name).is_none().then(|| own.filter(|_| !Path::new(name).is_file()).unwrap_or_else(|| name.into()))
    }

    fn load(name: &str, folders: Option<&Folders>) -> Result<Self, FileError> {
        let Some(path) = Self::path(name, folders) else {
            return Self::decode(Self::stock(name).unwrap_or_default())
                .map_err(|error| FileError::new(name.as_ref(), error));
        };
        match std::fs::metadata(&path).map(|metadata| metadata.len()) {
            Ok(bytes) if bytes <= Self::MAX_MEBIBYTES << 20 => {
                Self::decode(&crate::fs::read(&path)?).map_err(|error| FileError::new(&path, error))
            }
            Ok(_) => Err(FileError::new(
                &path,
                format!("the file is too large: a {} is at most {} MiB", Self::KIND, Self::MAX_MEBIBYTES),
            )),
            Err(_) => {
                let names = Self::BUILT_IN_FILES.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
                Err(FileError::new(
                    &path,
                    format!("there is no such file or {}; the built-in ones are {names}", Self::KIND),
                ))
            }
        }
    }
}

impl StyleFile for Layout {
    const KIND: &str = "layout";
    const MAX_MEBIBYTES: u64 = 40;
    const BUILT_IN_FILES: &[(&str, &[u8])] = Self::BUILT_IN;

    fn decode(bytes: &[u8]) -> Result<Self, LayoutError> {
        Self::decode(bytes)
    }

    fn faults(&self) -> Vec<String> {
        Self::faults(self)
    }
}

impl StyleFile for Theme {
    const KIND: &str = "theme";
    const MAX_MEBIBYTES: u64 = 1;
    const BUILT_IN_FILES: &[(&str, &[u8])] = Self::BUILT_IN;

    fn decode(bytes: &[u8]) -> Result<Self, LayoutError> {
        Self::decode(bytes)
    }
}

/// A file's modification time and length, by which a change is noticed.
pub type FileVersion = Option<(SystemTime, u64)>;

/// What a file gave, if it could be read, and what is wrong with it.
type Reading<T> = (Option<T>, Vec<String>);

fn read<T: StyleFile>(name: &str, folders: &Folders) -> Reading<T> {
    match T::load(name, Some(folders)) {
        Ok(value) => {
            let faults = value.faults().into_iter().map(|fault| format!("{name}: {fault}")).collect();
            (Some(value), faults)
        }
        Err(error) => (None, vec![error.to_string()]),
    }
}

struct Watched<T> {
    value: T,
    /// What was last tried, whether or not it could be read. None until the first look at the settings.
    tried: Option<(String, FileVersion)>,
    reading: Option<Job<Reading<T>>>,
    faults: Vec<String>,
}

impl<T: StyleFile> Watched<T> {
    fn new(value: T) -> Self {
        Self { value, tried: None, reading: None, faults: Vec::new() }
    }

    /// Returns true if the name or the file has changed, and has been read again.
    fn follow(&mut self, name: &str, folders: &Folders) -> bool {
        let version = T::version(name, folders);
        let mut reading = Job::take_finished(&mut self.reading);
        if self.tried.as_ref().is_none_or(|tried| (tried.0.as_str(), tried.1) != (name, version)) {
            let is_on_air = self.tried.replace((name.to_owned(), version)).is_some();
            let (name, folders) = (name.to_owned(), folders.clone());
            if is_on_air && version.is_some_and(|(_, bytes)| bytes > SMALL_FILE) {
                self.reading = Some(Job::start("look", move |_| read(&name, &folders)));
            } else {
                self.reading = None;
                reading = Some(read(&name, &folders));
            }
        }
        let Some((value, faults)) = reading else { return false };
        faults.iter().for_each(|fault| tracing::warn!("{fault}"));
        self.faults = faults;
        if let Some(value) = value {
            self.value = value;
        }
        true
    }
}

/// Those of one output.
pub struct Styles {
    layout: Watched<Layout>,
    theme: Watched<Theme>,
}

impl Styles {
    /// Until a chosen file has been read, the built-in default stands in.
    pub fn new() -> Result<Self, LayoutError> {
        Ok(Self::starting_with(Layout::built_in("full")?, Theme::built_in()?))
    }

    fn starting_with(layout: Layout, theme: Theme) -> Self {
        Self { layout: Watched::new(layout), theme: Watched::new(theme) }
    }

    /// Catches up with the output's settings and the files. Returns true if either had changed.
    pub fn follow(&mut self, output: &OutputSettings, folders: &Folders) -> bool {
        self.layout.follow(&output.layout, folders) | self.theme.follow(&output.theme, folders)
    }

    pub fn size(&self, output: &OutputSettings) -> Size {
        let canvas = self.layout().canvas();
        let (width, height) = output.size.unwrap_or((canvas.x as u32, canvas.y as u32));
        let side = |side: u32| side.clamp(*SIDES.start(), *SIDES.end());
        Size { width: side(width), height: side(height) }
    }

    /// The last that could be read.
    pub fn layout(&self) -> &Layout {
        &self.layout.value
    }

    pub fn theme(&self) -> &Theme {
        &self.theme.value
    }
}

/// The layout and the theme of every output.
pub struct OutputStyles {
    main: Styles,
    others: HashMap<String, Styles>,
}

impl OutputStyles {
    pub fn new(settings: &Settings, folders: &Folders) -> Result<Self, LayoutError> {
        let mut styles = Self { main: Styles::new()?, others: HashMap::new() };
        styles.follow(settings, folders);
        Ok(styles)
    }

    /// See [`Styles::follow`].
    pub fn follow(&mut self, settings: &Settings, folders: &Folders) -> bool {
        let outputs = settings.outputs();
        self.others.retain(|name, _| outputs.iter().any(|output| output.name == *name));
        let mut has_changed = self.main.follow(&settings.main_output(), folders);
        for output in outputs.iter().skip(1) {
            let styles = self
                .others
                .entry(output.name.clone())
                .or_insert_with(|| Styles::starting_with(self.main.layout().clone(), self.main.theme().clone()));
            has_changed |= styles.follow(output, folders);
        }
        has_changed
    }

    pub fn main(&self) -> &Styles {
        &self.main
    }

    pub fn of(&self, output: &str) -> &Styles {
        self.others.get(output).unwrap_or(&self.main)
    }

    /// What is wrong with the chosen files just now.
    pub fn faults(&self) -> Vec<&str> {
        let all =
            self.others.values().chain([&self.main]).flat_map(|styles| [&styles.layout.faults, &styles.theme.faults]);
        let mut faults: Vec<&str> = all.flatten().map(String::as_str).collect();
        faults.sort_unstable();
        faults.dedup();
        faults
    }
}
