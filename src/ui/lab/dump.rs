//! Loading an emulator's RAM dump: by dialog or by path, and off the window's thread either way.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::{Button, Key, Ui};

use super::prose::prose;
use crate::format::ram_dump;
use crate::game::flipull::rng::Start;
use crate::overlay::Theme;
use crate::source::file::{self, FileError};
use crate::ui::widgets::text_field;

/// Nobody cancels a dialog this fast. It never opened.
const TOO_QUICK: Duration = Duration::from_millis(400);
const NO_DIALOG: &str = "This desktop has no file dialog. Type the dump's path, or install zenity.";

/// A dump and what to say about it, or why there is none.
type Answer = Result<(Start, String), String>;

#[derive(Default)]
pub struct DumpLoader {
    typed: String,
    pending: Option<Receiver<Answer>>,
    message: Option<Result<String, String>>,
}

impl DumpLoader {
    /// Returns a dump once it is read, with a note for [`Self::confirm`].
    pub fn show(&mut self, ui: &mut Ui, theme: &Theme) -> Option<(Start, String)> {
        ui.horizontal(|ui| {
            let open = ui.add_enabled(self.pending.is_none(), Button::new("RAM dump…"));
            if open.on_hover_text("From an emulator: the zero page, the 2 KiB of RAM, or all 64 KiB").clicked() {
                self.ask(ui);
            }
            let typed = ui.add(text_field(&mut self.typed, "Or a path, then Enter"));
            if typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.typed.trim().is_empty() {
                // Windows puts quotes round a copied path.
                let path = PathBuf::from(self.typed.trim().trim_matches('"'));
                self.fetch(ui, move || Some(read(&path)));
            }
        });
        let loaded = self.poll();
        if let Some(message) = &self.message {
            let (text, colour) =
                message.as_ref().map_or_else(|error| (error, theme.caution), |note| (note, theme.label));
            prose(ui, text, colour);
        }
        loaded
    }

    pub fn confirm(&mut self, note: String) {
        self.message = Some(Ok(note));
    }

    pub fn forget(&mut self) {
        self.message = None;
    }

    fn poll(&mut self) -> Option<(Start, String)> {
        match self.pending.as_ref()?.try_recv() {
            Ok(Ok(loaded)) => return Some(loaded),
            Ok(Err(error)) => self.message = Some(Err(error)),
            Err(TryRecvError::Disconnected) => self.pending = None,
            Err(TryRecvError::Empty) => {}
        }
        None
    }

    fn ask(&mut self, ui: &Ui) {
        let picking = rfd::AsyncFileDialog::new().set_title("Open a RAM dump").pick_file();
        let opened_at = Instant::now();
        self.fetch(ui, move || match pollster::block_on(picking) {
            Some(file) => Some(read(file.path())),
            None => (opened_at.elapsed() < TOO_QUICK).then(|| Err(NO_DIALOG.to_owned())),
        });
    }

    fn fetch(&mut self, ui: &Ui, job: impl FnOnce() -> Option<Answer> + Send + 'static) {
        let ((sender, receiver), context) = (mpsc::channel(), ui.ctx().clone());
        let spawned = std::thread::Builder::new().name("RAM dump".into()).spawn(move || {
            if let Some(answer) = job() {
                let _ = sender.send(answer);
            }
            context.request_repaint();
        });
        self.message = spawned.err().map(|error| Err(format!("The dump could not be read: {error}")));
        self.pending = Some(receiver);
    }
}

fn read(path: &Path) -> Answer {
    let bytes = file::read(path).map_err(|error| error.to_string())?;
    let start = ram_dump::decode(&bytes).map_err(|error| FileError::new(path, error).to_string())?;
    let name = path.file_name().unwrap_or_default().display();
    let note = if bytes.len() == start.zero_page.len() {
        format!("Loaded the zero page from {name}. It has no seed, so that starts at {}.", start.seed)
    } else {
        format!("Loaded the zero page and the seed {} from {name}.", start.seed)
    };
    Ok((start, note))
}
