//! Saves a movie with the rows that steering has found.

use std::path::Path;

use super::OpenMovie;
use crate::fs::{Destination, FileError};
use crate::game::flipull::Seed;
use crate::game::flipull::rng::Route;
use crate::nes::Input;

impl OpenMovie {
    pub fn steered_name(&self, seed: Seed) -> String {
        format!("{}-{seed}.{}", self.path.file_stem().unwrap_or_default().display(), self.file.extension())
    }

    /// Refuses what is known to be wrong before a search.
    pub fn check_steered_path(&self, path: &Path) -> Result<(), FileError> {
        let extension = self.file.extension();
        if !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) {
            let cause =
                format!("the name must end in .{extension}, since the inputs hold only on the movie's emulator");
            return Err(FileError::new(path, cause));
        }
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err(FileError::new(path, "its folder does not exist"));
        }
        Ok(())
    }

    /// Writes the first `kept` rows and then `route`. Another movie at `path` is never replaced.
    pub fn save_steered(&self, kept: usize, route: &Route, path: &Path) -> Result<(), FileError> {
        self.check_steered_path(path)?;
        let own = self.file.movie.rows.iter().copied().take(kept);
        let rows: Vec<Input> = own.chain(route.iter().map(|&(pads, _)| pads.into())).collect();
        let bytes = self.file.encode(&rows).map_err(|error| FileError::new(path, error))?;
        if crate::fs::read(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        Destination::new(path, std::slice::from_ref(&self.path))?.write(&bytes)
    }
}
