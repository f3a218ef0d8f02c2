//! Saves a movie with the rows that steering has found.

use std::path::{Path, PathBuf};

use super::OpenMovie;
use crate::fs::{Destination, FileError};
use crate::game::flipull::Seed;
use crate::game::flipull::rng::Route;
use crate::nes::Input;

impl OpenMovie {
    /// A path in `folder` that no file has.
    pub fn steered_path(&self, folder: &Path, seed: Seed) -> PathBuf {
        let (stem, extension) = (self.path.file_stem().unwrap_or_default().display(), self.file.extension());
        let first = folder.join(format!("{stem}-{seed}.{extension}"));
        let numbered = (2..=u32::MAX).map(|number| folder.join(format!("{stem}-{seed}-{number}.{extension}")));
        std::iter::once(first.clone()).chain(numbered).find(|path| !path.exists()).unwrap_or(first)
    }

    /// Refuses another kind of file, and any movie that is there already.
    pub fn steered_destination(&self, path: &Path) -> Result<Destination, FileError> {
        let extension = self.file.extension();
        if !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) {
            let cause =
                format!("the name must end in .{extension}, since the inputs hold only on the movie's emulator");
            return Err(FileError::new(path, cause));
        }
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err(FileError::new(path, "its folder does not exist"));
        }
        Destination::new(path, std::slice::from_ref(&self.path))
    }

    /// Writes the first `kept` rows and then `route`.
    pub fn save_steered(&self, kept: usize, route: &Route, destination: &Destination) -> Result<(), FileError> {
        let own = self.file.movie.rows.iter().copied().take(kept);
        let rows: Vec<Input> = own.chain(route.iter().map(|&(pads, _)| pads.into())).collect();
        destination.write(&self.file.encode(&rows).map_err(|error| destination.error(error))?)
    }
}
