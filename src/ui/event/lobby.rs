//! With no event open: start one, open one, or watch the demo.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Panel, Ui};

use crate::engine::EventOrder;
use crate::format::event::rules;
use crate::library::event_file::Events;
use crate::tournament::EventRules;
use crate::ui::table::{Cell, Click, Column, Row, Table};
use crate::ui::widgets::{card, hint, section, text_field, wide_button};
use crate::ui::{UiContext, frame, icons, tokens};

const LIST_AGAIN: Duration = Duration::from_secs(2);
const USUAL_START_LEVEL: u8 = 18;

#[derive(Default)]
pub struct Lobby {
    name: String,
    saved: Option<(Vec<PathBuf>, Instant)>,
}

impl Lobby {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        frame::side(ui, Panel::left("lobby"), |ui| self.begin(ui, app));
        frame::body(ui, |ui| self.saved_events(ui, app));
    }

    fn begin(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "New event");
        card(ui, app.theme, |ui| {
            hint(ui, "Qualifying, matches and a bracket from this computer, with no internet.");
            ui.add(text_field(&mut self.name, "The event's name").char_limit(40));
            if wide_button(ui, "Create the event", true).clicked() {
                let name = match self.name.trim() {
                    "" => jiff::Zoned::now().strftime("Tournament of %F").to_string(),
                    name => name.to_owned(),
                };
                let preset = rules::preset(rules::PRESETS[0].0).unwrap_or_default();
                let rules = EventRules { arming: true, start_level: Some(USUAL_START_LEVEL), ..preset };
                app.report(app.engine.execute(EventOrder::New { name, rules }));
            }
        });
        section(ui, "New to this?");
        card(ui, app.theme, |ui| {
            hint(
                ui,
                "Eight bots play from qualifying to a champion in a few minutes. The controls work as in a real event.",
            );
            if wide_button(ui, "Watch the demo event", false).clicked() {
                app.report(app.engine.execute(EventOrder::Demo { pace: 1 }));
            }
        });
    }

    fn saved_events(&mut self, ui: &mut Ui, app: UiContext) {
        self.saved.take_if(|(_, at)| at.elapsed() > LIST_AGAIN);
        let (saved, _) = self.saved.get_or_insert_with(|| (Events::new(app.engine.folders()).list(), Instant::now()));
        if saved.is_empty() {
            let advice = "Create one, enter its players and seat them at stations. Every action is saved at once, and can be undone.";
            return frame::empty_state(ui, icons::EVENTS, "No events yet", advice, |_| {});
        }
        let row = |index: usize| {
            let stem = saved[index].file_stem().unwrap_or_default().to_string_lossy();
            let name = Cell::text(stem.strip_prefix("event-").unwrap_or(&stem).replace('-', " "), tokens::TEXT);
            Row { cells: vec![name, Cell::text("Open", tokens::ACCENT_LIGHT)], is_selected: false, mark: None }
        };
        let columns = [Column::text("Saved events", 5.0), Column::number("", 1.0)];
        if let Some(Click::Row(index)) = Table::new(&columns, saved.len()).show(ui, "events", row) {
            app.report(app.engine.execute(EventOrder::Open(saved[index].clone())));
        }
    }
}
