//! The programme alone in a second window, for a projector or for OBS, while the first keeps the desk.

use egui::{CentralPanel, Id, Key, PointerButton, TextureId, Ui};

use super::widgets::{hint, wide_button};
use super::{Controls, Outcome, show_picture};

fn switch() -> Id {
    Id::unique("programme window")
}

/// The button that opens and closes it.
pub(super) fn button(ui: &mut Ui) {
    let is_open = ui.data(|data| data.get_temp(switch())).unwrap_or(false);
    if wide_button(ui, if is_open { "Close the programme's window" } else { "Open a window for the audience" }, false)
        .clicked()
    {
        ui.data_mut(|data| data.insert_temp(switch(), !is_open));
    }
    if is_open {
        hint(ui, "Capture it in OBS, or drag it to the projector. A double click there fills the screen.");
    }
}

impl Controls {
    pub fn wants_bare_window(&self) -> bool {
        self.context.data(|data| data.get_temp(switch())).unwrap_or(false)
    }

    pub fn bare_window_closed(&self) {
        self.context.data_mut(|data| data.insert_temp(switch(), false));
    }

    /// A pass of that window. Nothing is ever drawn over the picture.
    pub fn run_bare(&self, input: egui::RawInput, picture: TextureId) -> (egui::FullOutput, Outcome) {
        let mut outcome = Outcome { picture_size: None, toggle_fullscreen: false };
        let output = self.context.run_ui(input, |ui| {
            outcome.toggle_fullscreen = ui.input(|input| {
                input.key_pressed(Key::F11) || input.pointer.button_double_clicked(PointerButton::Primary)
            });
            CentralPanel::no_frame().show(ui, |ui| outcome.picture_size = Some(show_picture(ui, picture)));
        });
        (output, outcome)
    }
}
