//! Writing the emulator bridge out, and saying how to load it.

use std::net::SocketAddr;
use std::path::PathBuf;

use egui::Ui;

use crate::format::bridge_script::Script;
use crate::format::emulator::Emulator;
use crate::source::bridge_file;
use crate::ui::UiContext;
use crate::ui::widgets::{choice, copyable, hint, prose, wide_button};

#[derive(Default)]
pub struct EmulatorBridge {
    /// The address that the script was written for, and where it is.
    written: Option<(SocketAddr, PathBuf)>,
    emulator: Emulator,
}

impl EmulatorBridge {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, address: SocketAddr) {
        if let Some((_, path)) = self.written.as_ref().filter(|(written_for, _)| *written_for == address) {
            prose(ui, "Saved as", app.theme.good);
            copyable(ui, &path.display().to_string(), "Copy its path");
            let emulators = Emulator::ALL.map(|emulator| (emulator, emulator.name()));
            self.emulator = choice(ui, Some(self.emulator), &emulators).unwrap_or(self.emulator);
            return hint(ui, &self.emulator.instructions(address));
        }
        hint(ui, "One script serves NES Tetris, TetrisGYM and Flipull.");
        if wide_button(ui, "Save the bridge script", false).clicked() {
            let path = app.engine.folders().data.join(Script::Emulator.file_name());
            let path = std::path::absolute(&path).unwrap_or(path);
            self.written =
                app.report(bridge_file::write(Script::Emulator, &path, address, "")).map(|()| (address, path));
        }
    }
}
