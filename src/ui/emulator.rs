//! Writing the emulator bridge out, and saying how to load it.

use std::net::SocketAddr;
use std::path::PathBuf;

use egui::{Id, Ui};

use super::UiContext;
use super::widgets::{card, choice, hint, prose, wide_button};
use crate::format::bridge_script::Script;
use crate::format::emulator::Emulator;
use crate::source::bridge_file;

#[derive(Clone, Default)]
struct State {
    /// The address that the script was written for, and how that went.
    written: Option<(SocketAddr, Result<PathBuf, String>)>,
    emulator: Emulator,
}

pub fn show(ui: &mut Ui, app: UiContext, address: SocketAddr) {
    let id = Id::unique("emulator bridge");
    let mut state = ui.data_mut(|data| data.remove_temp::<State>(id)).unwrap_or_default();
    state.written.take_if(|(written_for, _)| *written_for != address);
    card(ui, app.theme, |ui| {
        ui.label("FCEUX, Mesen 2 or BizHawk");
        if let Some((_, Ok(path))) = &state.written {
            prose(ui, &format!("Saved as {}", path.display()), app.theme.good);
            if wide_button(ui, "Copy its path", false).clicked() {
                ui.ctx().copy_text(path.display().to_string());
            }
            let emulators = Emulator::ALL.map(|emulator| (emulator, emulator.name()));
            state.emulator = choice(ui, Some(state.emulator), &emulators).unwrap_or(state.emulator);
            return hint(ui, &state.emulator.instructions(address));
        }
        if wide_button(ui, "Save the bridge script", false).clicked() {
            let path = app.engine.folders().data.join(Script::Emulator.file_name());
            let path = std::path::absolute(&path).unwrap_or(path);
            let written = bridge_file::write(Script::Emulator, &path, address, "");
            state.written = Some((address, written.map(|()| path).map_err(|error| error.to_string())));
        }
        match &state.written {
            Some((_, Err(error))) => prose(ui, error, app.theme.caution),
            _ => hint(ui, "For NES Tetris, TetrisGYM and Flipull."),
        }
    });
    ui.data_mut(|data| data.insert_temp(id, state));
}
