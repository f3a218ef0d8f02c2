//! The log, the latest first. Any entry can be undone from here.

use egui::{Panel, Ui};

use super::EventContext;
use crate::engine::EventOrder;
use crate::tournament::{Action, Author, EntryId, Force, LogLine};
use crate::ui::table::{Cell, Click, Column, Row, Table};
use crate::ui::widgets::{card, hint, section, switch, wide_button};
use crate::ui::{frame, tokens};

#[derive(Default)]
pub struct Log {
    has_stations: bool,
    open: Option<EntryId>,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let lines = event_ui.status.journal.lines();
        frame::side(ui, Panel::right("event log"), |ui| {
            section(ui, "Log");
            switch(ui, &mut self.has_stations, "With the stations' entries");
            hint(ui, "Click an entry to undo it. That also sets aside those that rested on it, until it is redone.");
            if let Some(line) = lines.iter().find(|line| Some(line.id) == self.open) {
                card(ui, event_ui.app.theme, |ui| details(ui, event_ui, line));
            }
        });
        let lines: Vec<&LogLine> =
            lines.iter().rev().filter(|line| self.has_stations || line.entry.by != Author::Station).collect();
        frame::body(ui, |ui| self.table(ui, event_ui, &lines));
    }

    fn table(&mut self, ui: &mut Ui, event_ui: EventContext, lines: &[&LogLine]) {
        let (theme, zone) = (event_ui.app.theme, jiff::tz::TimeZone::system());
        let columns = [
            Column::number("#", 0.6),
            Column::text("Time", 1.0),
            Column::text("Entry", 5.5),
            Column::text("By", 1.5),
            Column::text("", 1.0),
        ];
        let row = |index: usize| {
            let line = lines[index];
            let (note, colour) = match line.force {
                Force::Applied => ("", theme.text),
                Force::Undone => ("undone", theme.faint),
                Force::Lapsed => ("set aside", theme.caution),
            };
            let by = match (&line.entry.submission, line.entry.by) {
                (Some(submission), _) => Cell::text(&submission.scorekeeper, tokens::ACCENT_LIGHT),
                (None, Author::Rules) => Cell::text("automatic", tokens::MUTED),
                (None, Author::Station) => Cell::text("station", tokens::MUTED),
                (None, _) => Cell::text("", tokens::MUTED),
            };
            let cells = vec![
                Cell::number(line.id.to_string(), tokens::MUTED),
                Cell::text(line.entry.at.to_zoned(zone.clone()).strftime("%H:%M:%S").to_string(), tokens::MUTED),
                Cell::text(&line.text, colour),
                by,
                Cell::text(note, tokens::MUTED),
            ];
            Row { cells, is_selected: self.open == Some(line.id), mark: None }
        };
        if let Some(index) = Table::new(&columns, lines.len()).show(ui, "log", row).and_then(Click::row) {
            self.open = Some(lines[index].id);
        }
    }
}

fn details(ui: &mut Ui, event_ui: EventContext, line: &LogLine) {
    ui.label(&line.text);
    if line.force == Force::Undone && wide_button(ui, "Redo this entry", false).clicked() {
        event_ui.app.engine.queue_order(EventOrder::Act(Action::Redo { entry: line.id }));
    }
    if line.can_be_undone() && wide_button(ui, "Undo this entry", false).clicked() {
        event_ui.app.engine.queue_order(EventOrder::Act(Action::Undo { entry: line.id }));
    }
}
