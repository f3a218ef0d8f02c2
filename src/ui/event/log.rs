//! The log, the latest first. Any entry can be undone from here.

use egui::Ui;

use super::EventContext;
use super::parts::{PAGE, more, row};
use crate::engine::EventOrder;
use crate::tournament::{Action, Author, Force};
use crate::ui::widgets::{hint, prose, section};

#[derive(Default)]
pub struct Log {
    has_stations: bool,
    extra: usize,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let theme = event_ui.app.theme;
        section(ui, "Log");
        hint(ui, "Undoing an entry also sets aside those that rested on it, until it is redone.");
        ui.checkbox(&mut self.has_stations, "With the stations' entries");
        let lines = event_ui.status.journal.lines().iter().rev();
        let lines = lines.filter(|line| self.has_stations || line.entry.by != Author::Station);
        let (total, zone) = (lines.clone().count(), jiff::tz::TimeZone::system());
        ui.spacing_mut().item_spacing.y = 4.0;
        for line in lines.take(PAGE + self.extra) {
            row(ui, |ui| {
                let (note, colour) = match line.force {
                    Force::Applied if line.entry.by == Author::Rules => (" · automatic", theme.text),
                    Force::Applied => ("", theme.text),
                    Force::Undone => (" · undone", theme.faint),
                    Force::Lapsed => (" · set aside", theme.caution),
                };
                if line.force == Force::Undone && ui.button("Redo").clicked() {
                    event_ui.app.engine.queue_order(EventOrder::Act(Action::Redo { entry: line.id }));
                }
                if line.can_be_undone() && ui.button("Undo").clicked() {
                    event_ui.app.engine.queue_order(EventOrder::Act(Action::Undo { entry: line.id }));
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    prose(ui, &line.text, colour);
                    hint(
                        ui,
                        &format!("{} · {}{note}", line.id, line.entry.at.to_zoned(zone.clone()).strftime("%H:%M:%S")),
                    );
                });
            });
        }
        more(ui, &mut self.extra, total);
    }
}
