//! Opening replays: by dialog, by path, or from the games recorded here.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Button, Ui, vec2};

use super::UiContext;
use super::file_picker::FilePicker;
use super::studio::Studio;
use super::widgets::{hint, section, wide_button};
use crate::engine::{Command, ReplayStatus, SceneStatus};
use crate::format::replay::EXTENSION;

const RECENT: usize = 12;
const RESCAN: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct ReplaysTab {
    picker: FilePicker,
    recent: Option<(Instant, Vec<PathBuf>)>,
    studio: Studio,
    is_watching: bool,
}

impl ReplaysTab {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        if let SceneStatus::Playback(cursor @ ReplayStatus { is_demo: false, .. }) = &app.status.show
            && !self.studio.side(ui, app, cursor)
        {
            return;
        }
        section(ui, "Watch a game");
        if ui.add_enabled_ui(!self.picker.is_open(), |ui| wide_button(ui, "Open files…", true)).inner.clicked() {
            self.picker.open(dialog(&app.engine.folders().replays));
        }
        hint(
            ui,
            "Or drop files on the window: .ngf from NestrisChamps, Stackcast's own, or Flipull problems. Several play side by side.",
        );
        self.picker.path_field(ui, "Or type a path and press Enter");
        super::sidebar::region(ui, app);

        section(ui, "Recorded here");
        let folder = &app.engine.folders().replays;
        self.recent.take_if(|(scanned_at, _)| scanned_at.elapsed() > RESCAN);
        let (_, recent) = self.recent.get_or_insert_with(|| (Instant::now(), newest_replays(folder)));
        if recent.is_empty() {
            hint(ui, "No games yet. Every game that you play or follow live appears here.");
        }
        for path in recent.iter() {
            let button = Button::new(title(path)).right_text("").truncate().min_size(vec2(ui.available_width(), 30.0));
            if ui.add(button).clicked() {
                app.send(Command::Open(vec![path.clone()]));
                self.studio.show_lists();
            }
        }
        if ui.button("Copy the folder's path").clicked() {
            ui.ctx().copy_text(folder.display().to_string());
        }
    }

    /// Acts on the dialogs' answers, whichever tab is showing by then. Says whether a replay has just been opened.
    pub fn poll(&mut self, app: UiContext) -> bool {
        self.studio.poll(app);
        let paths = self.picker.take(app);
        if !paths.is_empty() {
            app.send(Command::Open(paths));
            self.studio.show_lists();
        }
        let is_watching = matches!(app.status.show, SceneStatus::Playback(ReplayStatus { is_demo: false, .. }));
        !std::mem::replace(&mut self.is_watching, is_watching) && is_watching
    }
}

fn dialog(folder: &Path) -> rfd::AsyncFileDialog {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title("Open replays")
        .add_filter("Replays", &["ngf", "NGF", "gz", EXTENSION, "json", "in", "txt"])
        .add_filter("All files", &["*"]);
    if folder.is_dir() { dialog.set_directory(folder) } else { dialog }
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
