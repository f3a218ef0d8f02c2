//! Reading a user's picture, and keeping a copy of it beside the settings.

use std::path::{Path, PathBuf};

use super::{FileError, Folders, read, write_whole};
use crate::format::image::{Image, MAX_BYTES, PictureError};

/// It is decoded too, which takes a moment.
pub fn read_picture(path: &Path) -> Result<Image, FileError> {
    if std::fs::metadata(path).is_ok_and(|metadata| metadata.len() > MAX_BYTES as u64) {
        return Err(FileError::new(path, PictureError::TooLarge));
    }
    let image = Image::new(read(path)?);
    image.check().map_err(|error| FileError::new(path, error))?;
    Ok(image)
}

impl Folders {
    /// Where the copy with this name is. A name cannot lead out of the folder.
    pub fn picture(&self, name: &str) -> PathBuf {
        self.config("pictures").join(Path::new(name).file_name().unwrap_or_default())
    }

    /// Returns the copy's name.
    pub fn keep_picture(&self, image: &Image) -> Result<String, FileError> {
        let format = image::guess_format(image.bytes()).ok();
        let name = format!("{:016x}.{}", image.id(), format.map_or("picture", |format| format.extensions_str()[0]));
        let path = self.picture(&name);
        let written = std::fs::create_dir_all(self.config("pictures")).and_then(|()| write_whole(&path, image.bytes()));
        written.map(|()| name).map_err(|error| FileError::new(&path, error))
    }
}
