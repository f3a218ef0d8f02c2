//! The user's Flipull ROM, read from disk.

use std::path::Path;
use std::sync::Arc;

use crate::format::flipull_rom;
use crate::fs::FileError;
use crate::game::flipull::stages::Stages;

/// The ROM's stages, and a warning that names the file if it is not version 1.0.
pub fn load(path: &Path) -> Result<(Arc<Stages>, Option<String>), FileError> {
    let (stages, warning) =
        flipull_rom::decode(&crate::fs::read(path)?).map_err(|error| FileError::new(path, error))?;
    Ok((Arc::new(stages), warning.map(|warning| FileError::new(path, warning).to_string())))
}
