//! Saving the game under review. The work is done on a thread of its own, so the output runs on.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ProgressBar, Ui};

use crate::engine::{Command, ReplayStatus};
use crate::fs::{Destination, FileError};
use crate::game::Millis;
use crate::jobs::Job;
use crate::library::file_stem;
use crate::output::export;
use crate::output::export::{Clip, Kind};
use crate::render::Size;
use crate::session::{IndexedReplay, Playback, RecentFrames, Track};
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::picture_copier::PictureCopier;
use crate::ui::widgets::{actions, choice, drop_down, hint, prose, section, wide_button};

const VIDEO: &str = "mp4";

#[derive(Default)]
pub struct Exporter {
    picker: FilePicker,
    copier: PictureCopier,
    /// What was on show when the file was asked for, and the game that was chosen among those.
    shown: Option<(ReplayStatus, Arc<IndexedReplay>)>,
    /// That of the dialog, for a name that is given with no ending.
    extension: Option<&'static str>,
    from: Millis,
    to: Option<Millis>,
    is_small: bool,
    job: Option<Job<Result<PathBuf, FileError>>>,
    saved: Option<PathBuf>,
}

impl Drop for Exporter {
    /// Waits for the export to stop, so that nothing half-written is left.
    fn drop(&mut self) {
        if let Some(job) = &self.job {
            job.progress().cancel();
            job.wait();
        }
    }
}

impl Exporter {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, cursor: &ReplayStatus, track: &Track) {
        if !self.picker.is_open() {
            if self.shown.as_ref().is_none_or(|(shown, _)| shown.tracks.first() != cursor.tracks.first()) {
                (self.from, self.to) = Default::default();
            }
            self.shown = Some((cursor.clone(), Arc::clone(&track.replay)));
        }
        let recording = &track.replay.recording;
        let kinds = [
            (Kind::Png, "Post-game screen as PNG…"),
            (Kind::Csv, "Stats and splits as CSV…"),
            (Kind::Json, "Stats as JSON…"),
            (Kind::Ngf, "Game as .ngf, for NestrisChamps…"),
        ];
        self.status(ui, app);
        ui.add_enabled_ui(!self.picker.is_open() && self.job.is_none(), |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            if wide_button(ui, "Copy the post-game picture", false).clicked() {
                self.copier.start(app, cursor.tracks.iter().filter_map(|track| track.replay.post_game()).collect());
            }
            let kinds = kinds.into_iter().filter(|&(kind, _)| kind != Kind::Ngf || recording.tetris().is_some());
            let clicked = kinds
                .fold(None, |clicked, (kind, text)| wide_button(ui, text, false).clicked().then_some(kind).or(clicked));
            if let Some(extension) = self.clip(ui, cursor).then_some(VIDEO).or(clicked.map(Kind::extension)) {
                let name = format!("{}.{extension}", file_stem(recording.header()));
                let dialog = rfd::AsyncFileDialog::new().set_title("Export").set_file_name(name);
                self.picker.save(dialog.add_filter(extension, &[extension]));
                self.extension = Some(extension);
            }
            ui.add_space(6.0);
            self.picker.path_field(ui, "Or type a path to export to");
            hint(ui, "Its ending says which kind of file is written.");
        });
    }

    /// Says whether the video is asked for.
    fn clip(&mut self, ui: &mut Ui, cursor: &ReplayStatus) -> bool {
        section(ui, &format!("Clip: {} to {}", self.from, self.to.map_or("the end".to_owned(), |to| to.to_string())));
        match actions(ui, &[(Some(true), "From here"), (Some(false), "To here"), (None, "All")]) {
            Some(Some(true)) => (self.from, self.to) = (cursor.position, self.to.filter(|&to| to > cursor.position)),
            Some(Some(false)) if cursor.position > self.from => self.to = Some(cursor.position),
            Some(Some(false)) => (self.from, self.to) = (Millis(0), Some(cursor.position).filter(|to| to.0 > 0)),
            Some(None) => (self.from, self.to) = Default::default(),
            None => {}
        }
        // A mark is made just after what it is for.
        let marks = cursor.tracks.first().map_or(&[][..], |track| &track.replay.recording.header().marks);
        let options = marks.iter().map(|&at| (Some(at), format!("Up to {at}")));
        if !marks.is_empty()
            && let Some(Some(at)) = drop_down(ui, "Marks", ui.available_width(), (None, "A marked moment"), options)
        {
            self.from = at - RecentFrames::LENGTH;
            self.to = Some(at);
        }
        self.is_small = choice(ui, Some(self.is_small), &[(false, "1080p"), (true, "720p")]).unwrap_or(self.is_small);
        wide_button(ui, "Clip as MP4…", false).clicked()
    }

    fn status(&self, ui: &mut Ui, app: UiContext) {
        let Some(job) = &self.job else {
            return self.saved.iter().for_each(|path| prose(ui, &format!("Saved {}", path.display()), app.theme.good));
        };
        ui.ctx().request_repaint_after_secs(0.2);
        let (_, video_frames) = job.progress().items();
        if video_frames == 0 {
            return prose(ui, "Saving…", app.theme.label);
        }
        ui.horizontal(|ui| {
            ui.add(
                ProgressBar::new(job.progress().share()).show_percentage().desired_width(ui.available_width() - 68.0),
            );
            if ui.button("Stop").clicked() {
                job.progress().cancel();
            }
        });
    }

    pub fn poll(&mut self, ui: &Ui, app: UiContext) {
        self.copier.poll(ui, app);
        if let Some(mut path) = self.picker.take(app).pop() {
            if let Some(extension) = self.extension.take().filter(|_| path.extension().is_none()) {
                path.set_extension(extension);
            }
            (self.job, self.saved) = (self.start(app, path), None);
        }
        let was_stopped = self.job.as_ref().is_some_and(|job| job.progress().is_cancelled());
        match Job::take_finished(&mut self.job) {
            Some(Ok(path)) => self.saved = Some(path),
            Some(Err(error)) if !was_stopped => app.send(Command::Notify(error.to_string())),
            _ => {}
        }
    }

    fn start(&self, app: UiContext, path: PathBuf) -> Option<Job<Result<PathBuf, FileError>>> {
        let ((cursor, chosen), theme) = (self.shown.as_ref()?, app.styles.main().theme().clone());
        let games: Vec<_> = match Kind::of(&path) {
            Some(Kind::Ngf) => vec![Arc::clone(chosen)],
            _ => cursor.tracks.iter().map(|track| Arc::clone(&track.replay)).collect(),
        };
        let snapshots = app.engine.export_snapshots();
        let clip = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(VIDEO)).then(|| {
            let (mut playback, layout) =
                (Playback::of(games.iter().map(|game| vec![Arc::clone(game)])), app.styles.main().layout().clone());
            playback.set_align(cursor.align);
            let size = (layout.canvas() * if self.is_small { 2.0 / 3.0 } else { 1.0 }).round();
            let size = Size { width: size.x as u32, height: size.y as u32 };
            Clip {
                playback,
                match_context: Default::default(),
                from: self.from,
                to: self.to,
                snapshots: snapshots.clone().for_layout(&layout),
                layout,
                theme: theme.clone(),
                size,
                rate: 60,
                is_muted: app.status.settings.sound.is_muted,
            }
        });
        Some(Job::start("export", move |progress| {
            let destination = Destination::new(&path, &[])?;
            match clip {
                Some(clip) => {
                    progress.expect(clip.pictures() as usize);
                    clip.write(&destination, |_| {
                        progress.step();
                        !progress.is_cancelled()
                    })?;
                }
                None => export::write(&games, &snapshots, &theme, &destination)?,
            }
            Ok(path)
        }))
    }
}
