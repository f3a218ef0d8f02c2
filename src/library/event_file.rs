//! The folder of the events: making, finding and reading them. [`super::EventWriter`] keeps the one that is open.
//!
//! An event's file holds the stations' secrets, so only its owner may read it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::format::event::journal::{self, EXTENSION};
use crate::fs::{FileError, Folders, create_private, write_whole};
use crate::tournament::{Action, Author, EventRules, Journal, JournalEntry, Secret};

/// Names the event that is open, so that the next run opens it again.
const OPEN_MARK: &str = "open.txt";

pub fn new_secrets(count: usize) -> io::Result<Vec<Secret>> {
    let secret = |_| {
        let mut bytes = [0; Secret::LETTERS];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Secret::from_random(bytes))
    };
    (0..count).map(secret).collect()
}

/// The letters and digits of a name. The prefix keeps clear of the names that Windows reserves.
pub fn file_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    std::iter::once("event").chain(words).collect::<Vec<_>>().join("-")
}

/// The folder of the events.
#[derive(Clone, Debug)]
pub struct Events(PathBuf);

impl Events {
    pub fn new(folders: &Folders) -> Self {
        Self(folders.data.join("events"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// A file that exists, or else that of the event with this name.
    pub fn find(&self, name: &Path) -> Result<PathBuf, FileError> {
        if name.is_file() || name.extension().is_some_and(|extension| extension == EXTENSION) {
            return Ok(name.to_owned());
        }
        let wanted = self.path_of(&name.to_string_lossy());
        let folded = |path: &Path| crate::timeline::fold_name(&path.to_string_lossy());
        let composed = folded(&self.path_of(&folded(name)));
        let in_any_case =
            || self.list().into_iter().find(|path| [&composed, &folded(&wanted)].contains(&&folded(path)));
        let found = if wanted.exists() { Some(wanted.clone()) } else { in_any_case() };
        found.ok_or_else(|| FileError::new(name, "there is no such event; `stackcast event list` names them"))
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(format!("{}.{EXTENSION}", file_stem(&crate::timeline::clean_name(name))))
    }

    /// The latest first.
    pub fn list(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|found| found == EXTENSION)).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()));
        paths
    }

    /// Writes a new event with its `first_actions`, whole or not at all. Never touches an event that exists.
    pub fn create(&self, name: &str, rules: EventRules, first_actions: Vec<Action>) -> Result<PathBuf, FileError> {
        let path = self.path_of(name);
        let (mut checked, mut text) = (Journal::default(), journal::header());
        for action in std::iter::once(Action::Create { name: name.to_owned(), rules }).chain(first_actions) {
            let entry = JournalEntry::new(jiff::Timestamp::now(), Author::Desk, action);
            text += &journal::encode(&entry);
            checked.record(entry).map_err(|refusal| FileError::new(&path, refusal))?;
        }
        fs::create_dir_all(&self.0).map_err(|error| FileError::new(&self.0, error))?;
        match create_private(&path, text.as_bytes()) {
            Ok(()) => Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Err(FileError::new(&path, "this event exists; open it, or choose another name"))
            }
            Err(error) => Err(FileError::new(&path, error)),
        }
    }

    /// The event that was open when Stackcast last stopped.
    pub fn left_open(&self) -> Option<PathBuf> {
        let text = fs::read_to_string(self.0.join(OPEN_MARK)).ok()?;
        Some(text.trim_end_matches(['\r', '\n'])).filter(|path| !path.is_empty()).map(|path| self.0.join(path))
    }

    pub fn mark_open(&self, path: Option<&Path>) -> Result<(), FileError> {
        let mark = self.0.join(OPEN_MARK);
        let named = |path: &Path| path.strip_prefix(&self.0).map(Path::to_owned).or_else(|_| std::path::absolute(path));
        let text = path.map(named).transpose().map(|path| path.unwrap_or_default().to_string_lossy().into_owned());
        let written =
            text.and_then(|text| fs::create_dir_all(&self.0).and_then(|()| write_whole(&mark, text.as_bytes())));
        written.map_err(|error| FileError::new(&mark, error))
    }
}

/// An event as it stands, without opening it for changes.
#[derive(Debug)]
pub struct LoadedEvent {
    pub journal: Journal,
    /// Says where the file is damaged, if it is.
    pub warning: Option<FileError>,
}

pub fn read(path: &Path) -> Result<LoadedEvent, FileError> {
    let decoded = journal::decode(&crate::fs::read(path)?).map_err(|error| FileError::new(path, error))?;
    let warning = decoded.damage.map(|damage| FileError::new(path, damage));
    Ok(LoadedEvent { journal: Journal::replay(decoded.entries), warning })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder() {
        assert_eq!(file_stem("../..\\nul: 大会 $(x)"), "event-nul-大会-x");
    }
}
