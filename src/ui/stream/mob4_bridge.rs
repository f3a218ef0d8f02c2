//! Putting the bridge into the real MoB4.

use std::path::PathBuf;

use egui::Ui;

use crate::format::bridge_script::Script;
use crate::source::{bridge_file, mob4_bridge};
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{hint, prose};

#[derive(Default)]
pub struct Mob4Bridge {
    picker: FilePicker,
    written: Option<PathBuf>,
}

impl Mob4Bridge {
    pub fn poll(&mut self, app: UiContext) {
        if let Some((game, (address, _))) = self.picker.take(app).first().zip(app.status.listening) {
            let write = |path: PathBuf| bridge_file::write(Script::Mob4, &path, address, "").map(|()| path);
            self.written = app.report(mob4_bridge::place_for(game).and_then(write));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        self.picker.row(ui, "Game…", "Choose MoB4's executable or .love file", "Or its path, then Enter");
        let Some(path) = &self.written else {
            return hint(ui, "Choose its executable or .love file. Stackcast puts one script in its save folder.");
        };
        prose(ui, &format!("Written to {}", path.display()), app.theme.good);
        hint(ui, "Start the game as usual. Delete that file to remove the bridge.");
    }
}
