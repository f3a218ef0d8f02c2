//! The layout editor, and layout and theme files from elsewhere.

mod editor;
mod handles;
mod panel_settings;
pub(super) mod samples;
mod style;

pub(super) use editor::Editor;

use std::path::Path;

use crate::config::outputs::OutputChange;
use crate::engine::Command;
use crate::fs::{Destination, FileError, Folders, write_whole};
use crate::output::styles::{StyleFile, Styles};
use crate::overlay::{Layout, Theme};

/// Puts a file on an output, as a layout or as a theme, whichever it is.
pub fn adopt(path: &Path, output: &str) -> Command {
    let name = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).display().to_string();
    let has_panels = || crate::fs::read(path).is_ok_and(|bytes| bytes.windows(6).any(|it| it == b"panel:"));
    match (Layout::load(&name, None), Theme::load(&name, None)) {
        (Ok(_), _) => Command::change_output(output, OutputChange::Layout(name)),
        (_, Ok(_)) => Command::change_output(output, OutputChange::Theme(name)),
        (Err(as_layout), Err(as_theme)) => Command::Notify(if has_panels() { as_layout } else { as_theme }.to_string()),
    }
}

/// Writes an output's layout with its theme inside, so that the one file is the whole look.
pub fn share(styles: &Styles, path: &Path) -> Result<(), FileError> {
    let (mut layout, destination) = (styles.layout().clone(), Destination::new(path, &[])?);
    layout.look.colours.get_or_insert_with(|| styles.theme().clone());
    destination.write(layout.encode().map_err(|error| destination.error(error))?.as_bytes())
}

pub fn title(name: &str) -> String {
    match name {
        "full" => "Full statistics",
        "streamer" => "Streamer",
        "final" => "Tournament final",
        "analysis" => "Analysis",
        "compact" => "With a camera",
        "bests" => "Personal bests",
        "vertical" => "Vertical, 9:16",
        "night" => "Night",
        "ember" => "Ember",
        "arcade" => "Arcade",
        "colour-safe" => "Colour-blind safe",
        own => return Path::new(own).file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
    .to_owned()
}

/// Writes the theme that names every colour under a new name, to be edited. Returns that name.
pub fn start_theme(folders: &Folders) -> std::io::Result<String> {
    let folder = Theme::folder(folders);
    let path = |name: &String| folder.join(format!("{name}.ron"));
    let name =
        (1..u32::MAX).map(|number| format!("my-theme-{number}")).find(|name| !path(name).exists()).unwrap_or_default();
    std::fs::create_dir_all(&folder)?;
    write_whole(&path(&name), Theme::BUILT_IN_FILES[0].1)?;
    Ok(name)
}
