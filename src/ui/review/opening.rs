//! Opening replays, by dialog, by path or from the games recorded here, and opening a drill or a position.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Button, Event, Key, Panel, Ui, vec2};

use crate::engine::Command;
use crate::format::replay::EXTENSION;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{hint, section, text_field, wide_button};
use crate::ui::{Page, UiContext, frame, icons, players};

const RECENT: usize = 12;
const RESCAN: Duration = Duration::from_secs(3);

/// What the user has asked for, other than a game.
pub enum Wanted {
    /// As text.
    Position(String),
    Drill,
}

#[derive(Default)]
pub struct Opener {
    position: String,
    picker: FilePicker,
    recent: Option<(Instant, Vec<PathBuf>)>,
    /// Over the game that is under review.
    pub is_dialog_open: bool,
}

impl Opener {
    pub fn poll(&mut self, app: UiContext) {
        let paths = self.picker.take(app);
        if !paths.is_empty() {
            self.open(app, paths);
        }
    }

    fn open(&mut self, app: UiContext, paths: Vec<PathBuf>) {
        app.send(Command::Open(paths));
        self.is_dialog_open = false;
    }

    /// The workspace while no game is open.
    pub fn page(&mut self, ui: &mut Ui, app: UiContext) -> Option<Wanted> {
        let mut wanted = None;
        frame::header(ui, "Review", |ui| _ = ui.weak("Private until you put it on air."), |_| {});
        frame::side(ui, Panel::right("recent"), |ui| {
            wanted = self.practice(ui, app);
            self.recent(ui, app);
        });
        let advice = "Drop files here: Stackcast's replays, .ngf from NestrisChamps, .fm2 and .bk2 movies, or Flipull problems. Several play side by side.";
        frame::body(ui, |ui| frame::empty_state(ui, icons::REVIEW, "Open a game", advice, |ui| self.files(ui, app)));
        wanted
    }

    pub fn dialog(&mut self, ui: &Ui, app: UiContext) -> Option<Wanted> {
        if !self.is_dialog_open {
            return None;
        }
        let mut wanted = None;
        let content = |ui: &mut Ui| {
            self.files(ui, app);
            wanted = self.practice(ui, app);
            self.recent(ui, app);
            ControlFlow::Continue(())
        };
        if frame::dialog(ui, "Open a game", 420.0, content).is_break() {
            self.is_dialog_open = false;
        }
        wanted
    }

    fn practice(&mut self, ui: &mut Ui, app: UiContext) -> Option<Wanted> {
        section(ui, "Practise NES Tetris");
        let whose = format!("Puzzles from the latest games of {}", app.status.settings.name);
        let drills = wide_button(ui, "Drill my mistakes", false).on_hover_text(whose).clicked();
        let field = ui.add(text_field(&mut self.position, "Paste a position here"));
        let is_pasted =
            field.changed() && ui.input(|input| input.events.iter().any(|it| matches!(it, Event::Paste(_))));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if (is_pasted || is_entered) && !self.position.is_empty() {
            field.surrender_focus();
            return Some(Wanted::Position(std::mem::take(&mut self.position)));
        }
        drills.then_some(Wanted::Drill)
    }

    fn files(&mut self, ui: &mut Ui, app: UiContext) {
        if ui.add_enabled_ui(!self.picker.is_open(), |ui| wide_button(ui, "Open files…", true)).inner.clicked() {
            self.picker.open(dialog(&app.engine.folders().replays));
        }
        self.picker.path_field(ui, "Or enter a path or a replay link");
        players::own_region(ui, app);
    }

    fn recent(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Recorded here");
        self.recent.take_if(|(scanned_at, _)| scanned_at.elapsed() > RESCAN);
        let (_, recent) =
            self.recent.get_or_insert_with(|| (Instant::now(), newest_replays(&app.engine.folders().replays)));
        if recent.is_empty() {
            return hint(ui, "No games yet. Every game that you play or follow live appears here.");
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let mut clicked = None;
        for path in recent.iter() {
            let button = Button::new(title(path)).right_text("").truncate().min_size(vec2(ui.available_width(), 30.0));
            if ui.add(button).clicked() {
                clicked = Some(path.clone());
            }
        }
        if let Some(path) = clicked {
            self.open(app, vec![path]);
        }
        ui.add_space(4.0);
        if wide_button(ui, "Find others in the library", false).clicked() {
            self.is_dialog_open = false;
            app.go_to(Page::Games);
        }
    }
}

fn dialog(folder: &Path) -> rfd::AsyncFileDialog {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title("Open replays")
        .add_filter("Replays", &["ngf", "NGF", "gz", EXTENSION, "fm2", "bk2", "tasproj", "nes", "json", "in", "txt"])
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
