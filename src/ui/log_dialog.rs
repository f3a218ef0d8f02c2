//! The log file's latest lines, in a dialog.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use egui::{Label, RichText, ScrollArea, Ui};

use super::widgets::{card, copyable, hint};
use super::{UiContext, frame};

const LINES: usize = 200;

pub struct LogDialog {
    path: PathBuf,
    /// As they were when the dialog was opened.
    lines: String,
}

impl LogDialog {
    pub fn open(path: &Path) -> Self {
        let lines = match crate::fs::read(path) {
            Ok(bytes) => {
                let text = String::from_utf8_lossy(&bytes);
                let lines: Vec<&str> = text.lines().collect();
                lines[lines.len().saturating_sub(LINES)..].join("\n")
            }
            Err(error) => error.to_string(),
        };
        Self { path: path.to_owned(), lines }
    }

    /// Breaks when it is closed.
    pub fn show(&self, ui: &Ui, app: UiContext) -> ControlFlow<()> {
        frame::dialog(ui, "The log", 900.0, |ui| {
            hint(ui, "Send this with a report of a fault. Its times are in UTC, and it holds no token or secret.");
            card(ui, app.theme, |ui| {
                let area = ScrollArea::vertical().max_height(340.0).auto_shrink([false, true]).stick_to_bottom(true);
                area.show(ui, |ui| ui.add(Label::new(RichText::new(&self.lines).small()).wrap()));
            });
            copyable(ui, &self.path.display().to_string(), "Copy the file's path");
            if ui.button("Copy these lines").clicked() {
                ui.ctx().copy_text(self.lines.clone());
                app.toast("Copied the log.");
            }
            ControlFlow::Continue(())
        })
    }
}
