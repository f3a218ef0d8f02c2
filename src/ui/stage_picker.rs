//! The choice between Stackcast's own Flipull stages and those of the user's ROM.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;

use super::UiContext;
use super::file_picker::FilePicker;
use super::widgets::{hint, section};
use crate::engine::Command;
use crate::game::flipull::stages::Stages;
use crate::source::rom::{self, Rom};

#[derive(Default)]
pub struct StagePicker {
    rom: FilePicker,
    /// None until the folder has been looked at.
    has_kept_rom: Option<bool>,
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
        let folder = app.engine.folders().roms();
        if *self.has_kept_rom.get_or_insert_with(|| rom::kept_flipull(&folder).is_some())
            && ui.button("Use the Flipull ROM from before").clicked()
        {
            return use_kept_rom(app);
        }
        let Some(path) = self.rom.take(app).pop().filter(|path| use_rom(app, path)) else { return false };
        app.report(Rom::read(&path).and_then(|rom| rom.keep(&folder)));
        self.has_kept_rom = None;
        true
    }
}

/// Says whether there is one.
pub fn use_kept_rom(app: UiContext) -> bool {
    rom::kept_flipull(&app.engine.folders().roms()).is_some_and(|path| use_rom(app, &path))
}

/// Says whether it has Flipull's stages.
fn use_rom(app: UiContext, path: &Path) -> bool {
    let Ok((stages, warning)) = rom::load(path).map_err(|error| app.send(Command::Notify(error.to_string()))) else {
        return false;
    };
    app.send(Command::SetStages(stages));
    if let Some(warning) = warning {
        app.send(Command::Notify(warning));
    }
    true
}
