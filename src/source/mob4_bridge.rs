//! Where the real MoB4 finds the bridge script: in the folder `state` of its LÖVE save directory.

use std::fs;
use std::path::{Path, PathBuf};

use crate::format::bridge_script::Script;
use crate::fs::FileError;

/// Where the script belongs for `game`: a folder, a `.love` file or a fused executable.
pub fn place_for(game: &Path) -> Result<PathBuf, FileError> {
    let game = std::path::absolute(game).map_err(|error| FileError::new(game, error))?;
    fs::metadata(&game).map_err(|error| FileError::new(&game, error))?;
    let has_extension = |wanted: &str| game.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    // A file dialog cannot choose a folder, so its `main.lua` stands for it.
    let game = if has_extension("lua") { game.parent().unwrap_or(&game) } else { &game };
    let is_fused = has_extension("app") || !(game.is_dir() || has_extension("love"));
    if game.is_dir() && !is_fused && !game.join("main.lua").is_file() {
        return Err(FileError::new(game, "this folder has no main.lua; choose the game's executable or .love file"));
    }
    let folders = directories::BaseDirs::new().ok_or_else(|| FileError::new(game, "there is no home folder"))?;
    let love = match is_fused {
        true => "",
        false if cfg!(any(windows, target_os = "macos")) => "LOVE",
        false => "love",
    };
    // The game sets no identity, so LÖVE names the directory after it.
    let name = game.file_stem().unwrap_or_default().to_string_lossy().replace('.', "_");
    Ok(folders.data_dir().join(love).join(name).join("state").join(Script::Mob4.file_name()))
}
