//! A card among the toasts for a movie that is being opened: it asks for the ROM, and then shows the progress.

use std::time::Duration;

use egui::{Frame, Label, ProgressBar, Ui};

use super::file_picker::FilePicker;
use super::widgets::{hint, split_row};
use super::{UiContext, tokens};
use crate::engine::{Command, Opening};
use crate::source::rom::is_rom;

const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct MovieCard {
    picker: FilePicker,
}

impl MovieCard {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        match self.picker.take(app).into_iter().next() {
            Some(path) if is_rom(&path) => app.send(Command::Open(vec![path])),
            Some(_) => app.refuse("Choose the ROM's .nes file. If it is in an archive, unpack it first."),
            None => {}
        }
        let Some(opening) = &app.status.opening else { return };
        Frame::popup(ui.style()).inner_margin(tokens::LARGE_GAP).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let (title, button) = match opening {
                Opening::Playing { name, .. } => (format!("Opening {name}"), "Stop"),
                Opening::NeedsRom { movie, .. } => {
                    (format!("{} needs its ROM", movie.file_name().unwrap_or_default().display()), "Cancel")
                }
            };
            if split_row(ui, |ui| ui.button(button).clicked(), |ui| _ = ui.add(Label::new(title).truncate())) {
                app.send(Command::StopOpening);
            }
            match opening {
                Opening::Playing { progress, .. } => {
                    ui.add(ProgressBar::new(progress.share()).desired_height(8.0).fill(tokens::ACCENT));
                    ui.ctx().request_repaint_after(REDRAW);
                }
                Opening::NeedsRom { rom_name, .. } => {
                    hint(ui, &rom_advice(rom_name));
                    self.picker.row(ui, "Choose the ROM…", "Open the movie's ROM", "Or its path, then Enter");
                }
            }
        });
    }
}

pub fn rom_advice(rom_name: &str) -> String {
    let recorded = if rom_name.is_empty() { String::new() } else { format!("It was recorded with \"{rom_name}\". ") };
    format!("{recorded}Stackcast keeps a copy, so it asks only once.")
}
