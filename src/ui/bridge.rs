//! Putting the bridge into the real MoB4.

use std::path::PathBuf;

use egui::Ui;

use super::UiContext;
use super::file_picker::FilePicker;
use super::widgets::{card, hint, prose};
use crate::format::bridge_script::Script;
use crate::fs::FileError;
use crate::source::{bridge_file, mob4_bridge};

#[derive(Default)]
pub struct BridgeCard {
    picker: FilePicker,
    written: Option<Result<PathBuf, FileError>>,
}

impl BridgeCard {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let Some((address, _)) = app.status.listening else { return };
        if let Some(game) = self.picker.take(app).first() {
            let write = |path: PathBuf| bridge_file::write(Script::Mob4, &path, address, "").map(|()| path);
            self.written = Some(mob4_bridge::place_for(game).and_then(write));
        }
        card(ui, app.theme, |ui| {
            ui.label("Master of Blocks 4");
            self.picker.row(ui, "Game…", "Choose MoB4's executable or .love file", "Or its path, then Enter");
            match &self.written {
                None => hint(ui, "Choose its executable or .love file. Stackcast puts one script in its save folder."),
                Some(Err(error)) => prose(ui, &error.to_string(), app.theme.caution),
                Some(Ok(path)) => {
                    prose(ui, &format!("Written to {}", path.display()), app.theme.good);
                    hint(ui, "Start the game as usual. Delete that file to remove the bridge.");
                }
            }
        });
    }
}
