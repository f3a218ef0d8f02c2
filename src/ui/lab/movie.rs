//! A movie on the user's cartridge: opening it, scrubbing through it, and checking it against an emulator's trace.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Label, ProgressBar, Ui};

use super::trace::TraceCheck;
use crate::format::flipull_rom;
use crate::game::flipull::rng::{Machine, Scrubber};
use crate::jobs::{Job, Progress};
use crate::nes::Alignment;
use crate::source::movie::{MovieOptions, OpenError, OpenMovie};
use crate::source::rom::is_rom;
use crate::ui::file_picker::FilePicker;
use crate::ui::movie_card::rom_advice;
use crate::ui::text::count;
use crate::ui::widgets::{card, hint, prose, split_row};
use crate::ui::{UiContext, stage_picker};

pub const REDRAW: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct LabMovie {
    pub open: OpenMovie,
    pub scrubber: Scrubber,
}

impl LabMovie {
    fn play(path: &Path, options: &MovieOptions, progress: &Progress) -> Result<Option<Arc<Self>>, OpenError> {
        let mut open = OpenMovie::open(path, options)?;
        open.expect_flipull();
        let rows = open.file.movie.rows.clone();
        progress.expect(rows.len());
        let scrubber = Scrubber::new(Machine::of_cartridge(open.power_on(), None), rows, |rows| {
            (0..rows).for_each(|_| progress.step());
            !progress.is_cancelled()
        });
        Ok(scrubber.map(|scrubber| Arc::new(Self { open, scrubber })))
    }

    pub fn rows(&self) -> usize {
        self.scrubber.rows().len()
    }
}

#[derive(Default)]
enum State {
    #[default]
    Closed,
    Playing(Job<Result<Option<Arc<LabMovie>>, OpenError>>),
    /// With the ROM's name in the movie.
    NeedsRom(String),
    Open(Arc<LabMovie>),
}

/// What the lab is to show.
pub enum Wanted {
    /// The movie, after this many rows.
    Rows(Arc<LabMovie>, usize),
    NoMovie,
}

#[derive(Default)]
pub struct MoviePanel {
    picker: FilePicker,
    rom_picker: FilePicker,
    path: PathBuf,
    rom: Option<PathBuf>,
    state: State,
    error: Option<String>,
    trace: TraceCheck,
}

impl MoviePanel {
    pub fn movie(&self) -> Option<&Arc<LabMovie>> {
        if let State::Open(movie) = &self.state { Some(movie) } else { None }
    }

    /// Takes a movie, its ROM, or both.
    pub fn open(&mut self, app: UiContext, paths: Vec<PathBuf>) {
        let (mut roms, mut movies): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_rom(path));
        match (movies.pop(), &self.state) {
            (Some(movie), _) => self.path = movie,
            (None, State::NeedsRom(_)) => {}
            (None, _) => return self.error = Some("Open a movie first. Stackcast then asks for its ROM.".to_owned()),
        }
        self.rom = roms.pop();
        self.trace = TraceCheck::default();
        self.play(app, None);
    }

    fn play(&mut self, app: UiContext, alignment: Option<Alignment>) {
        let (path, options) = (
            self.path.clone(),
            MovieOptions { alignment, ..MovieOptions::new(app.engine.folders(), self.rom.clone()) },
        );
        self.state = State::Playing(Job::start("movie", move |progress| LabMovie::play(&path, &options, progress)));
        self.error = None;
    }

    /// Returns a movie once it has been played through.
    fn poll(&mut self) -> Option<Arc<LabMovie>> {
        let State::Playing(job) = &mut self.state else { return None };
        if job.is_running() {
            return None;
        }
        self.state = match job.take() {
            Some(Ok(Some(movie))) => State::Open(movie),
            Some(Err(OpenError::NeedsRom { wanted, error })) => {
                self.error = self.rom.is_some().then(|| error.to_string());
                State::NeedsRom(wanted.name)
            }
            Some(Err(error)) => {
                self.error = Some(error.to_string());
                State::Closed
            }
            Some(Ok(None)) | None => State::Closed,
        };
        self.movie().cloned()
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<Wanted> {
        let paths = self.picker.take(app);
        if !paths.is_empty() {
            self.open(app, paths);
        }
        if let Some(rom) = self.rom_picker.take(app).pop() {
            self.rom = Some(rom);
            self.play(app, None);
        }
        let mut wanted = None;
        if let Some(movie) = self.poll() {
            // The seeds that the solver finds are of use only if they are for this cartridge's stages.
            if app.status.stages.is_built_in() && flipull_rom::is_known(&movie.open.cartridge) {
                stage_picker::use_kept_rom(app);
            }
            wanted = Some(Wanted::Rows(Arc::clone(&movie), movie.rows()));
        }
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let title = |ui: &mut Ui, button| {
            split_row(ui, |ui| ui.button(button).clicked(), |ui| _ = ui.add(Label::new(&name).truncate()))
        };
        let mut is_closed = false;
        match &self.state {
            State::Closed => {
                hint(ui, "Play an .fm2 or .bk2 movie on your own ROM, for the real game's seeds.");
                self.picker.row(ui, "Movie…", "Open a movie, and its ROM", "Or a movie's path");
            }
            State::Playing(job) => card(ui, app.theme, |ui| {
                is_closed = title(ui, "Stop");
                ui.add(ProgressBar::new(job.progress().share()).desired_height(6.0));
                ui.ctx().request_repaint_after(REDRAW);
            }),
            State::NeedsRom(rom_name) => card(ui, app.theme, |ui| {
                is_closed = title(ui, "Cancel");
                hint(ui, &format!("This movie needs its ROM. {}", rom_advice(rom_name)));
                self.rom_picker.row(ui, "ROM…", "Open the movie's ROM", "Or the ROM's path");
            }),
            State::Open(movie) => {
                let movie = Arc::clone(movie);
                card(ui, app.theme, |ui| {
                    is_closed = title(ui, "Close");
                    describe(ui, app, &movie);
                    if let Some(row) = self.trace.show(ui, app, &movie) {
                        wanted = Some(Wanted::Rows(Arc::clone(&movie), row + 1));
                    }
                });
                if let Some(alignment) = self.trace.take_alignment() {
                    self.play(app, Some(alignment));
                }
            }
        }
        if let Some(error) = &self.error {
            prose(ui, error, app.theme.caution);
        }
        if is_closed {
            *self = Self::default();
            return Some(Wanted::NoMovie);
        }
        wanted
    }
}

fn describe(ui: &mut Ui, app: UiContext, movie: &LabMovie) {
    let timing = movie.open.file.movie.setup.timing;
    hint(ui, &format!("{}, on the timing of {}", count(movie.rows(), "row", "rows"), timing.name));
    for warning in &movie.open.warnings {
        prose(ui, warning, app.theme.caution);
    }
}
