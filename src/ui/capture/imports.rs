//! Videos on their way into the library: how far each is, and what came of it.

use std::sync::{Arc, Weak};

use egui::{Label, ProgressBar, Ui};

use super::REDRAW;
use crate::jobs::Job;
use crate::library::Report;
use crate::ui::library::task_card::headline;
use crate::ui::widgets::{card, hint, lamp, prose};
use crate::ui::{Tab, UiContext};

const MAX_FAULTS_SHOWN: usize = 3;

#[derive(Default)]
pub struct Imports {
    tasks: Vec<Arc<Job<Report>>>,
    latest: Weak<Job<Report>>,
}

impl Imports {
    pub fn poll(&mut self, app: UiContext) {
        if let Some(task) = app.engine.capture_status().import.filter(|it| Arc::as_ptr(it) != self.latest.as_ptr()) {
            self.latest = Arc::downgrade(&task);
            self.tasks.push(task);
        }
    }

    /// Returns the tab to go to, if any.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<Tab> {
        let mut tab = None;
        self.tasks.retain(|task| {
            card(ui, app.theme, |ui| match task.result() {
                Some(report) => !outcome(ui, app, report, &mut tab),
                None if task.has_failed() => false,
                None => {
                    progress(ui, app, task);
                    true
                }
            })
        });
        tab
    }
}

fn progress(ui: &mut Ui, app: UiContext, task: &Job<Report>) {
    let share = task.progress().share();
    let text = Label::new(format!("Scanning for games: {:.0}%", share * 100.0)).truncate();
    if headline(ui, "Stop", |ui| _ = ui.add(text)) {
        task.progress().cancel();
    }
    ui.add(ProgressBar::new(share).desired_height(8.0).fill(app.theme.control));
    ui.ctx().request_repaint_after(4 * REDRAW);
}

/// Says whether the card is dismissed.
fn outcome(ui: &mut Ui, app: UiContext, report: &Report, tab: &mut Option<Tab>) -> bool {
    let faults: Vec<&String> = report.errors.iter().chain(&report.warnings).collect();
    let (colour, text) = match report.total_added() {
        0 if report.known > 0 => (app.theme.control, "Already in the library".to_owned()),
        0 => (app.theme.caution, "No game was imported".to_owned()),
        1 => (app.theme.good, "Imported 1 game".to_owned()),
        games => (app.theme.good, format!("Imported {games} games")),
    };
    lamp(ui, colour, &text);
    faults.iter().take(MAX_FAULTS_SHOWN).for_each(|fault| prose(ui, fault, app.theme.caution));
    if let Some(more @ 1..) = faults.len().checked_sub(MAX_FAULTS_SHOWN) {
        hint(ui, &format!("And {more} more."));
    }
    let buttons = ui.horizontal(|ui| {
        if report.total_added() + report.known > 0 && ui.button("Open the library").clicked() {
            *tab = Some(Tab::Library);
            return true;
        }
        ui.button("OK").clicked()
    });
    buttons.inner
}
