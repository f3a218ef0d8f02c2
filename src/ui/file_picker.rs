//! Choosing files: by the desktop's dialog, or by typing a path where there is none.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Button, Key, Response, Ui};

use super::UiContext;
use super::widgets::text_field;
use crate::engine::Command;
use crate::jobs::Job;

/// Nobody cancels a dialog this fast. It never opened.
const TOO_QUICK: Duration = Duration::from_millis(400);
const NO_DIALOG: &str = "This desktop has no file dialog. Type the file's path, or install zenity";

#[derive(Default)]
pub struct FilePicker {
    /// Answers `None` if no dialog could be shown.
    dialog: Option<Job<Option<Vec<PathBuf>>>>,
    typed: String,
    entered: Option<PathBuf>,
}

impl FilePicker {
    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn open(&mut self, dialog: rfd::AsyncFileDialog) {
        self.wait_for(dialog.pick_files());
    }

    pub fn open_folder(&mut self, dialog: rfd::AsyncFileDialog) {
        self.wait_for(dialog.pick_folders());
    }

    /// Asks for the name of a file to write.
    pub fn save(&mut self, dialog: rfd::AsyncFileDialog) {
        let picking = dialog.save_file();
        self.wait_for(async move { picking.await.map(|file| vec![file]) });
    }

    /// The dialog is awaited on a thread of its own, so the output runs on behind it.
    fn wait_for(&mut self, picking: impl Future<Output = Option<Vec<rfd::FileHandle>>> + Send + 'static) {
        let opened_at = Instant::now();
        self.dialog = Some(Job::start("file dialog", move |_| match pollster::block_on(picking) {
            Some(files) => Some(files.iter().map(|file| file.path().to_owned()).collect()),
            None if opened_at.elapsed() > TOO_QUICK => Some(Vec::new()),
            None => None,
        }));
    }

    /// A button that opens a dialog with this `title`, and a path field beside it. Returns the button.
    pub fn row(&mut self, ui: &mut Ui, label: &str, title: &str, hint: &str) -> Response {
        let row = ui.horizontal(|ui| {
            let button = ui.add_enabled(!self.is_open(), Button::new(label));
            if button.clicked() {
                self.open(rfd::AsyncFileDialog::new().set_title(title));
            }
            self.path_field(ui, hint);
            button
        });
        row.inner
    }

    pub fn path_field(&mut self, ui: &mut Ui, hint: &str) {
        let field = ui.add(text_field(&mut self.typed, hint));
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.typed.trim().is_empty() {
            // Windows puts quotes round a copied path.
            let path = PathBuf::from(self.typed.trim().trim_matches('"'));
            let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
            self.entered = at_home.or(Some(path));
        }
    }

    /// The files chosen since the last call; mostly none.
    pub fn take(&mut self, app: UiContext) -> Vec<PathBuf> {
        match Job::take_finished(&mut self.dialog) {
            Some(Some(paths)) => return paths,
            Some(None) => app.send(Command::Notify(NO_DIALOG.to_owned())),
            None => {}
        }
        self.entered.take().into_iter().collect()
    }
}
