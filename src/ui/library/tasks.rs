//! Imports, exports, rebuilds and ratings: a card among the toasts for each, with its progress and then its report.

use std::sync::{Arc, Weak};
use std::time::Duration;

use egui::{Frame, Label, ProgressBar, ScrollArea, Ui};

use crate::config::window::Workspace;
use crate::jobs::Job;
use crate::library::Report;
use crate::ui::text::count;
use crate::ui::widgets::{hint, prose, split_row};
use crate::ui::{Page, UiContext, tokens};

const REDRAW: Duration = Duration::from_millis(200);
const MAX_REPORT_LINES: usize = 100;

#[derive(Default)]
pub struct Tasks {
    /// Each with what it is doing, such as `Importing`.
    shown: Vec<(&'static str, Arc<Job<Report>>)>,
    latest_video: Weak<Job<Report>>,
}

impl Tasks {
    /// Takes the place of the reports that are still showing.
    pub fn start(&mut self, doing: &'static str, task: Arc<Job<Report>>) {
        self.shown.retain(|(_, task)| task.is_running());
        self.shown.push((doing, task));
    }

    pub fn is_busy(&self) -> bool {
        self.shown.iter().any(|(_, task)| task.is_running())
    }

    /// The engine starts the import of a video that is opened.
    pub fn poll(&mut self, app: UiContext) {
        if let Some(task) =
            app.engine.capture_status().import.filter(|it| Arc::as_ptr(it) != self.latest_video.as_ptr())
        {
            self.latest_video = Arc::downgrade(&task);
            self.start("Scanning for games", task);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, page: Page) {
        self.shown.retain(|(doing, task)| {
            let frame = Frame::popup(ui.style()).inner_margin(tokens::LARGE_GAP);
            let content = |ui: &mut Ui| {
                ui.set_width(ui.available_width());
                match task.result() {
                    Some(report) => !show_report(ui, app, page, report, task.progress().is_cancelled()),
                    None if task.has_failed() => false,
                    None => {
                        show_progress(ui, doing, task);
                        true
                    }
                }
            };
            frame.show(ui, content).inner
        });
    }
}

fn show_progress(ui: &mut Ui, doing: &str, task: &Job<Report>) {
    let ((done, total), share) = (task.progress().items(), task.progress().share());
    let text =
        if total > 1 { format!("{doing}: {done} of {total} files") } else { format!("{doing}: {:.0}%", share * 100.0) };
    if split_row(ui, |ui| ui.button("Stop").clicked(), |ui| _ = ui.add(Label::new(text).truncate())) {
        task.progress().cancel();
    }
    ui.add(ProgressBar::new(share).desired_height(8.0).fill(tokens::ACCENT));
    ui.ctx().request_repaint_after(REDRAW);
}

/// True if it is dismissed.
fn show_report(ui: &mut Ui, app: UiContext, page: Page, report: &Report, was_stopped: bool) -> bool {
    let faults = report.errors.len() + report.warnings.len();
    let mut parts = Vec::new();
    parts.extend(was_stopped.then(|| "Stopped".to_owned()));
    parts.extend(Some(report.summary()).filter(|text| !text.is_empty()));
    parts.extend((faults > 0).then(|| count(faults, "problem", "problems")));
    let is_dismissed =
        split_row(ui, |ui| ui.button("OK").clicked(), |ui| _ = ui.add(Label::new(parts.join(". ")).wrap()));
    if !report.added.is_empty() {
        let counts = report.added.iter().take(6).map(|(category, count)| format!("{count} in {category}"));
        let more = if report.added.len() > 6 { "; and more" } else { "" };
        hint(ui, &format!("{}{more}", counts.collect::<Vec<_>>().join("; ")));
    }
    let faults = report.errors.iter().chain(&report.warnings).map(|fault| (fault, app.theme.caution));
    let mut lines =
        faults.chain(report.notes.iter().map(|note| (note, tokens::MUTED))).take(MAX_REPORT_LINES).peekable();
    if lines.peek().is_some() {
        ScrollArea::vertical().max_height(120.0).min_scrolled_height(120.0).show(ui, |ui| {
            for (line, colour) in lines {
                prose(ui, without_folder(line), colour);
            }
        });
    }
    let is_elsewhere = page.workspace() != Workspace::Library && report.total_added() + report.known > 0;
    if is_elsewhere && ui.button("Open the library").clicked() {
        app.go_to(Page::Games);
        return true;
    }
    is_dismissed
}

/// A message that begins with a path, from the file's name on.
fn without_folder(message: &str) -> &str {
    let path = message.split(": ").next().unwrap_or_default();
    path.rfind(std::path::is_separator).and_then(|at| message.get(at + 1..)).unwrap_or(message)
}
