//! The library of games.

use std::io;

use super::Folders;

/// A handle on the library. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Librarian;

impl Librarian {
    /// Returns at once. `warn` and `changed` are called from other threads, and take the engine's lock.
    pub fn start(
        _folders: &Folders,
        _warn: impl Fn(String) + Send + Sync + 'static,
        _changed: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        Ok(Self)
    }

    /// Files what the recorder has handed over, and stops.
    pub fn close(&self) {}
}
