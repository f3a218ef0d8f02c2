//! The choice between Stackcast's own Flipull stages and those of the user's ROM.

use std::sync::Arc;

use egui::Ui;

use super::UiContext;
use super::file_picker::FilePicker;
use super::widgets::{hint, section};
use crate::engine::Command;
use crate::game::flipull::stages::Stages;
use crate::source::rom;

#[derive(Default)]
pub struct StagePicker {
    rom: FilePicker,
}

impl StagePicker {
    /// Says whether other stages were chosen.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> bool {
        section(ui, "Stages");
        if !app.status.stages.is_built_in() {
            hint(ui, "Those of your ROM.");
            let goes_back = ui.button("Use Stackcast's own").clicked();
            if goes_back {
                app.send(Command::SetStages(Arc::clone(Stages::built_in())));
            }
            return goes_back;
        }
        hint(ui, "Stackcast's own. Your v1.0 ROM gives the real stages and deals.");
        self.rom.row(ui, "ROM…", "Open a Flipull ROM", "Or a path, then Enter");
        let Some(loaded) = self.rom.take(app).first().map(|path| rom::load(path)) else { return false };
        let Ok((stages, warning)) = loaded.map_err(|error| app.send(Command::Notify(error.to_string()))) else {
            return false;
        };
        app.send(Command::SetStages(stages));
        warning.into_iter().for_each(|warning| app.send(Command::Notify(warning)));
        true
    }
}
