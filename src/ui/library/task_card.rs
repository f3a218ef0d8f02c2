//! An import, export or rebuild on the screen: its progress, and then its report.

use std::sync::Arc;
use std::time::Duration;

use egui::{Align, Label, Layout, ProgressBar, RichText, ScrollArea, Ui};

use super::page::count;
use crate::jobs::Job;
use crate::library::Report;
use crate::overlay::Theme;
use crate::ui::widgets::{card, hint, lamp};

const REDRAW: Duration = Duration::from_millis(100);
const LINE_HEIGHT: f32 = 17.0;
/// More faults and notes than this scroll.
const FAULT_LINES: f32 = 5.0;

#[derive(Default)]
pub struct TaskCard(Option<(&'static str, Arc<Job<Report>>)>);

impl TaskCard {
    /// `doing` is shown while it runs, such as `Importing`.
    pub fn start(&mut self, doing: &'static str, task: Arc<Job<Report>>) {
        self.0 = Some((doing, task));
    }

    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, task)| task.is_running())
    }

    pub fn report(&self) -> Option<&Report> {
        self.0.as_ref()?.1.result()
    }

    pub fn show(&mut self, ui: &mut Ui, theme: &Theme) {
        let Some((doing, task)) = &self.0 else { return };
        let is_dismissed = card(ui, theme, |ui| match task.result() {
            Some(report) => show_report(ui, theme, report, task.progress().is_cancelled()),
            None if task.has_failed() => true,
            None => {
                let (done, total) = task.progress().items();
                let text = if total > 1 { format!("{doing}: {done} of {total} files") } else { format!("{doing}…") };
                if headline(ui, "Stop", |ui| lamp(ui, theme.control, &text)) {
                    task.progress().cancel();
                }
                ui.add(ProgressBar::new(task.progress().share()).desired_height(8.0).fill(theme.control));
                ui.ctx().request_repaint_after(REDRAW);
                false
            }
        });
        if is_dismissed {
            self.0 = None;
        }
    }
}

/// Says whether the button at its right was clicked.
pub fn headline(ui: &mut Ui, button: &str, text: impl FnOnce(&mut Ui)) -> bool {
    let row = |ui: &mut Ui| {
        let is_clicked = ui.button(button).clicked();
        ui.with_layout(Layout::left_to_right(Align::Center), text);
        is_clicked
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

fn show_report(ui: &mut Ui, theme: &Theme, report: &Report, was_stopped: bool) -> bool {
    let faults = report.errors.len() + report.warnings.len();
    let (colour, remark) = match (report.errors.len(), faults) {
        (0, 0) => (theme.good, String::new()),
        (errors, _) => (if errors > 0 { theme.alarm } else { theme.caution }, count(faults, "problem", "problems")),
    };
    let parts = [if was_stopped { "Stopped".to_owned() } else { String::new() }, report.summary(), remark];
    let text = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". ");
    let is_dismissed = headline(ui, "OK", |ui| lamp(ui, colour, &text));
    if !report.added.is_empty() {
        let counts = report.added.iter().take(6).map(|(category, count)| format!("{count} in {category}"));
        let more = if report.added.len() > 6 { "; and more" } else { "" };
        hint(ui, &format!("{}{more}", counts.collect::<Vec<_>>().join("; ")));
    }
    let lines = faults + report.notes.len();
    if lines > 0 {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().max_height(FAULT_LINES * LINE_HEIGHT).auto_shrink([false, true]);
        area.min_scrolled_height(0.0).show_rows(ui, LINE_HEIGHT, lines, |ui, range| {
            let faults = report.errors.iter().chain(&report.warnings).map(|fault| (fault, theme.caution));
            let notes = report.notes.iter().map(|note| (note, theme.label));
            for (line, colour) in faults.chain(notes).take(range.end).skip(range.start) {
                let text = RichText::new(without_folder(line)).small().line_height(Some(LINE_HEIGHT));
                ui.add(Label::new(text.color(colour)).truncate());
            }
        });
    }
    is_dismissed
}

/// A message that begins with a path, from the file's name on.
fn without_folder(message: &str) -> &str {
    let path = message.split(": ").next().unwrap_or_default();
    path.rfind(std::path::is_separator).and_then(|at| message.get(at + 1..)).unwrap_or(message)
}
