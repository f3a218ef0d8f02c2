//! Saving the game under review. The work is done on a thread of its own, so the programme runs on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Ui;

use crate::engine::{Command, Cursor, Study, Track};
use crate::export::{self, Kind};
use crate::records::file_stem;
use crate::source::file::FileError;
use crate::ui::Desk;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{hint, prose, section, wide_button};

#[derive(Default)]
pub struct Exporter {
    picker: FilePicker,
    /// What was on show when the file was asked for: all the games, and the one that is chosen.
    games: Vec<Arc<Study>>,
    chosen: Option<Arc<Study>>,
    /// That of the dialog, for a name that is given with no ending.
    kind: Option<Kind>,
    running: Option<Receiver<Result<PathBuf, FileError>>>,
    saved: Option<PathBuf>,
}

impl Exporter {
    pub fn show(&mut self, ui: &mut Ui, desk: Desk, cursor: &Cursor, track: &Track) {
        if !self.picker.is_open() {
            self.games = cursor.tracks.iter().map(|track| Arc::clone(&track.study)).collect();
            self.chosen = Some(Arc::clone(&track.study));
        }
        section(ui, "Export");
        let recording = &track.study.recording;
        let kinds = [
            (Kind::Png, "Post-game screen as PNG…", true),
            (Kind::Csv, "Figures and splits as CSV…", true),
            (Kind::Json, "Figures as JSON…", true),
            (Kind::Ngf, "Game as .ngf, for NestrisChamps…", recording.tetris().is_some()),
        ];
        ui.add_enabled_ui(!self.picker.is_open() && self.running.is_none(), |ui| {
            for (kind, text, _) in kinds.into_iter().filter(|&(.., is_possible)| is_possible) {
                if wide_button(ui, text, false).clicked() {
                    let name = format!("{}.{}", file_stem(recording.header()), kind.extension());
                    let dialog = rfd::AsyncFileDialog::new().set_title("Export").set_file_name(name);
                    self.picker.save(dialog.add_filter(kind.extension(), &[kind.extension()]));
                    self.kind = Some(kind);
                }
            }
            self.picker.path_field(ui, "Or type a path to export to");
        });
        match (&self.running, &self.saved) {
            (Some(_), _) => prose(ui, "Saving…", desk.theme.label),
            (None, Some(path)) => prose(ui, &format!("Saved {}", path.display()), desk.theme.good),
            (None, None) => hint(ui, "A typed path's ending says which kind of file is written."),
        }
        if self.running.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
    }

    pub fn poll(&mut self, desk: Desk) {
        if let Some(mut path) = self.picker.take(desk).pop() {
            if let Some(kind) = self.kind.take().filter(|_| path.extension().is_none()) {
                path.set_extension(kind.extension());
            }
            let games = match Kind::of(&path) {
                Some(Kind::Ngf) => self.chosen.iter().cloned().collect(),
                _ => self.games.clone(),
            };
            let (sender, receiver) = mpsc::channel();
            let work = move || drop(sender.send(export::write(&games, &path).map(|()| path)));
            self.running = std::thread::Builder::new().name("export".into()).spawn(work).ok().map(|_| receiver);
            self.saved = None;
        }
        match self.running.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(Ok(path))) => self.saved = Some(path),
            Some(Ok(Err(error))) => desk.send(Command::Notify(error.to_string())),
            Some(Err(TryRecvError::Disconnected)) => {}
        }
        self.running = None;
    }
}
