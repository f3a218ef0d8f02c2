//! Opening replays: by dialog, by path, or from the games recorded here.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::{Button, Key, Ui, vec2};

use super::Desk;
use super::widgets::{hint, section, text_field, wide_button};
use crate::engine::Command;
use crate::format::replay::EXTENSION;

const RECENT: usize = 12;
const RESCAN: Duration = Duration::from_secs(3);
/// Nobody cancels a dialog this fast. It never opened.
const TOO_QUICK: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct ReplaysTab {
    dialog: Option<Receiver<Command>>,
    typed: String,
    recent: Option<(Instant, Vec<PathBuf>)>,
}

impl ReplaysTab {
    pub fn show(&mut self, ui: &mut Ui, desk: Desk) {
        section(ui, "Watch a game");
        let open = ui.add_enabled_ui(self.dialog.is_none(), |ui| wide_button(ui, "Open files…", true));
        if open.inner.clicked() {
            self.dialog = Some(open_dialog(&desk.engine.folders().replays));
        }
        hint(
            ui,
            "Or drop files on the window: .ngf from NestrisChamps, or Stackcast's own. Several play side by side.",
        );
        let typed = ui.add(text_field(&mut self.typed, "Or type a path and press Enter"));
        if typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.typed.trim().is_empty() {
            // Windows puts quotes round a copied path.
            desk.send(Command::Open(vec![self.typed.trim().trim_matches('"').into()]));
        }

        section(ui, "Recorded here");
        let folder = &desk.engine.folders().replays;
        self.recent.take_if(|(scanned_at, _)| scanned_at.elapsed() > RESCAN);
        let (_, recent) = self.recent.get_or_insert_with(|| (Instant::now(), newest_replays(folder)));
        if recent.is_empty() {
            hint(ui, "No games yet. Every game that you play or follow live appears here.");
        }
        for path in recent.iter() {
            let button = Button::new(title(path)).right_text("").truncate().min_size(vec2(ui.available_width(), 30.0));
            if ui.add(button).clicked() {
                desk.send(Command::Open(vec![path.clone()]));
            }
        }
        if ui.button("Copy the folder's path").clicked() {
            ui.ctx().copy_text(folder.display().to_string());
        }
    }

    /// Acts on the dialog's answer, whichever tab is showing by then.
    pub fn poll(&mut self, desk: Desk) {
        match self.dialog.as_ref().map(Receiver::try_recv) {
            Some(Ok(command)) => desk.send(command),
            Some(Err(TryRecvError::Disconnected)) => self.dialog = None,
            _ => {}
        }
    }
}

/// The dialog is awaited on a thread of its own, so the programme runs on behind it.
fn open_dialog(folder: &Path) -> Receiver<Command> {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title("Open replays")
        .add_filter("Replays", &["ngf", "NGF", "gz", EXTENSION, "json"])
        .add_filter("All files", &["*"]);
    let picking = if folder.is_dir() { dialog.set_directory(folder) } else { dialog }.pick_files();
    let (sender, receiver) = mpsc::channel();
    let opened_at = Instant::now();
    let wait = move || {
        let command = match pollster::block_on(picking) {
            Some(files) => Command::Open(files.iter().map(|file| file.path().to_owned()).collect()),
            None if opened_at.elapsed() > TOO_QUICK => return,
            None => Command::Notify(
                "This desktop has no file dialog. Drop a file on the window or type its path, or install zenity"
                    .to_owned(),
            ),
        };
        let _ = sender.send(command);
    };
    let _ = std::thread::Builder::new().name("dialog".into()).spawn(wait);
    receiver
}

/// Their names begin with the date, so the newest sort last.
fn newest_replays(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> =
        entries.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)).collect();
    paths.sort_unstable();
    paths.into_iter().rev().take(RECENT).collect()
}

/// `2026-03-01_20-15-09_Player-1` as `2026-03-01  20:15  Player 1`.
fn title(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match stem.splitn(3, '_').collect::<Vec<_>>()[..] {
        [date, time, name] => {
            format!("{date}  {}  {}", time.get(..5).unwrap_or(time).replace('-', ":"), name.replace(['-', '_'], " "))
        }
        _ => stem.into_owned(),
    }
}
