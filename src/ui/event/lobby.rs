//! With no event open: start one, open one, or watch the demo.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::Ui;

use super::LastError;
use super::parts::{PAGE, buttons};
use crate::engine::EventOrder;
use crate::format::event::rules;
use crate::library::event_file::Events;
use crate::ui::UiContext;
use crate::ui::widgets::{card, hint, section, text_field, wide_button};

const LIST_AGAIN: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Lobby {
    name: String,
    saved: Option<(Vec<PathBuf>, Instant)>,
}

impl Lobby {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, last_error: &LastError) {
        section(ui, "New event");
        card(ui, app.theme, |ui| {
            hint(ui, "Qualifying, matches and a bracket from this computer, with no internet.");
            ui.add(text_field(&mut self.name, "The event's name").char_limit(40));
            if wide_button(ui, "Create the event", true).clicked() {
                let name = Some(self.name.trim()).filter(|name| !name.is_empty());
                let name =
                    name.map_or_else(|| jiff::Zoned::now().strftime("Tournament of %F").to_string(), str::to_owned);
                let rules = rules::preset(rules::PRESETS[0].0).unwrap_or_default();
                last_error.note(app.engine.execute(EventOrder::New { name, rules }));
            }
        });
        section(ui, "New to this?");
        card(ui, app.theme, |ui| {
            hint(
                ui,
                "Eight bots play from qualifying to a champion in a few minutes. The controls work as in a real event.",
            );
            if wide_button(ui, "Watch the demo event", false).clicked() {
                last_error.note(app.engine.execute(EventOrder::Demo { pace: 1 }));
            }
        });
        self.saved.take_if(|(_, at)| at.elapsed() > LIST_AGAIN);
        let (saved, _) = self.saved.get_or_insert_with(|| (Events::new(app.engine.folders()).list(), Instant::now()));
        if !saved.is_empty() {
            section(ui, "Saved events");
        }
        for path in saved.iter().take(PAGE) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            if buttons(ui, [(stem.strip_prefix("event-").unwrap_or(&stem).replace('-', " "), ())]).is_some() {
                last_error.note(app.engine.execute(EventOrder::Open(path.clone())));
            }
        }
    }
}
