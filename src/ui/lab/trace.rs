//! Checking the lab's movie against a trace from the emulator that recorded it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;

use super::movie::{LabMovie, REDRAW};
use crate::format::bridge_script::Script;
use crate::format::rng_trace;
use crate::fs::FileError;
use crate::game::flipull::rng::{Comparison, Verdict};
use crate::jobs::Job;
use crate::nes::Alignment;
use crate::source::{DEFAULT_ADDRESS, bridge_file};
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{actions, copyable, hint, prose};

#[derive(Default)]
pub struct TraceCheck {
    is_open: bool,
    picker: FilePicker,
    script: Option<PathBuf>,
    trace: Option<PathBuf>,
    job: Option<Job<Result<Verdict, FileError>>>,
    chosen_alignment: Option<Alignment>,
}

impl TraceCheck {
    /// The alignment that the user wants the movie played with. The trace is then compared again.
    pub fn take_alignment(&mut self) -> Option<Alignment> {
        self.chosen_alignment.take().inspect(|_| self.job = None)
    }

    /// Returns a row that the user wants to see.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, movie: &Arc<LabMovie>) -> Option<usize> {
        if !self.is_open {
            self.is_open = actions(ui, &[((), "Check it against the emulator")]).is_some();
            return None;
        }
        if let Some(path) = self.picker.take(app).pop() {
            self.trace = Some(path);
            self.job = None;
        }
        if let (None, Some(path)) = (&self.job, self.trace.clone()) {
            self.job = Some(compare(Arc::clone(movie), path));
        }
        if self.job.is_none() {
            self.show_script(ui, app);
        }
        self.picker.row(ui, "Trace…", "Open a trace", "Or the trace's path");
        let verdict = match self.job.as_ref()?.result() {
            Some(Ok(verdict)) => *verdict,
            Some(Err(error)) => {
                prose(ui, &error.to_string(), app.theme.caution);
                return None;
            }
            None => {
                hint(ui, "Comparing…");
                ui.ctx().request_repaint_after(REDRAW);
                return None;
            }
        };
        let is_same = matches!(verdict, Verdict::Same { .. });
        prose(ui, &verdict.to_string(), if is_same { app.theme.good } else { app.theme.caution });
        let Verdict::Differs { first, better, .. } = verdict else { return None };
        let mut choices = vec![(None, "Go to that row")];
        choices.extend(better.map(|(alignment, _)| (Some(alignment), "Use the alignment")));
        self.chosen_alignment = actions(ui, &choices)?;
        self.chosen_alignment.is_none().then_some(first.row)
    }

    fn show_script(&mut self, ui: &mut Ui, app: UiContext) {
        hint(
            ui,
            "Play the movie in FCEUX or BizHawk with the trace script loaded. It writes a .trace.csv beside the movie.",
        );
        if let Some(path) = &self.script {
            copyable(ui, &path.display().to_string(), "Copy the script's path");
        } else if actions(ui, &[((), "Save the trace script")]).is_some() {
            let path = app.engine.folders().data.join(Script::Trace.file_name());
            self.script = app.report(bridge_file::write(Script::Trace, &path, DEFAULT_ADDRESS, "")).map(|()| path);
        }
    }
}

fn compare(movie: Arc<LabMovie>, path: PathBuf) -> Job<Result<Verdict, FileError>> {
    Job::start("trace", move |progress| {
        let trace = rng_trace::decode(&crate::fs::read(&path)?).map_err(|error| FileError::new(&path, error))?;
        let (cartridge, movie) = (&movie.open.cartridge, &movie.open.file.movie);
        Ok(Comparison { cartridge, movie, counter: None, trace: &trace }.verdict(progress.cancel_flag()))
    })
}
