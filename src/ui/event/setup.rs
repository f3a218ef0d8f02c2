//! The event's name and rules, its exports, and closing it.

use std::sync::Arc;

use egui::{CentralPanel, Id, Ui};

use super::parts::buttons;
use super::{EventContext, rules as fields};
use crate::engine::EventOrder;
use crate::format::event::rules;
use crate::fs::FileError;
use crate::jobs::Job;
use crate::output::export::event as export;
use crate::tournament::{Action, EventRules};
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{action, card, field, hint, name_field, section, split_row, wide_button};
use crate::ui::{frame, icons};

#[derive(Default)]
pub struct Setup {
    /// Changes that are not applied yet.
    draft: Option<EventRules>,
    picker: FilePicker,
    exporting: Option<Job<Result<String, FileError>>>,
    exported: Option<String>,
}

impl Setup {
    pub fn poll(&mut self, event_ui: EventContext) {
        for path in self.picker.take(event_ui.app) {
            match crate::fs::read(&path)
                .and_then(|bytes| rules::decode(&bytes).map_err(|error| FileError::new(&path, error)))
            {
                Ok(rules) => _ = event_ui.act(Action::SetRules { rules }),
                Err(error) => event_ui.app.refuse(error),
            }
            self.draft = None;
        }
        if let Some(outcome) = Job::take_finished(&mut self.exporting) {
            self.exported = event_ui.app.report(outcome);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (theme, players) = (event_ui.app.theme, event_ui.status.results.standings.len());
        if self.draft.is_some() {
            frame::footer(ui, 54.0, |ui| self.apply_bar(ui, event_ui));
        }
        let mut rules = self.draft.take().unwrap_or_else(|| event_ui.event.rules.clone());
        let titled = |ui: &mut Ui, title: &str, content: &mut dyn FnMut(&mut Ui)| {
            section(ui, title);
            card(ui, theme, content);
        };
        CentralPanel::no_frame().show(ui, |ui| {
            frame::scrolling(ui, "set-up", |ui| {
                frame::flow(ui, 340.0, 3, |ui, column| match column {
                    0 => {
                        titled(ui, "Qualifying", &mut |ui| fields::qualifying(ui, &mut rules));
                        titled(ui, "A match's games", &mut |ui| fields::games(ui, &mut rules));
                    }
                    1 => titled(ui, "Bracket", &mut |ui| {
                        fields::bracket(ui, &mut rules, players);
                        if !event_ui.event.seeds.is_empty() {
                            hint(ui, "The bracket is drawn. Another format or other divisions need a new draw.");
                        }
                    }),
                    _ => {
                        titled(ui, "Event", &mut |ui| name_and_file(ui, event_ui));
                        titled(ui, "Export", &mut |ui| self.export(ui, event_ui));
                        titled(ui, "Rules file", &mut |ui| self.rules_file(ui));
                    }
                });
            });
        });
        self.draft = Some(rules).filter(|rules| *rules != event_ui.event.rules);
    }

    fn apply_bar(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let Some(mut rules) = self.draft.clone() else { return };
        let buttons = |ui: &mut Ui| {
            if action(ui, icons::CHECK, "Apply these rules", true).clicked() {
                rules.divisions.iter_mut().for_each(|division| division.name = division.name.trim().to_owned());
                if event_ui.act(Action::SetRules { rules }) {
                    self.draft = None;
                }
            }
            if ui.button("Keep the old ones").clicked() {
                self.draft = None;
            }
        };
        ui.add_space(12.0);
        split_row(ui, buttons, |ui| _ = ui.label("These changes are not applied yet."));
    }

    fn rules_file(&mut self, ui: &mut Ui) {
        if buttons(ui, [("Load a rules file…", ())]).is_some() && !self.picker.is_open() {
            self.picker.open(rfd::AsyncFileDialog::new().add_filter("Rules", &["ron"]));
        }
        self.picker.path_field(ui, "Or type its path");
    }

    pub fn has_unapplied_rules(&self) -> bool {
        self.draft.is_some()
    }

    /// Forgets what belongs to an event that has been closed.
    pub fn close(&mut self) {
        self.draft = None;
        self.exported = None;
    }

    fn export(&mut self, ui: &mut Ui, event_ui: EventContext) {
        hint(
            ui,
            "A web page of the results to publish. Final places, standings, bracket and records as CSV and PNG. The games, the players, the log and the rules.",
        );
        let text = if self.exporting.is_some() { "Exporting…" } else { "Export everything" };
        if wide_button(ui, text, false).clicked() && self.exporting.is_none() {
            let (journal, folder) =
                (Arc::clone(&event_ui.status.journal), export::folder(event_ui.app.engine.folders(), event_ui.event));
            let theme = event_ui.app.styles.main().theme().clone();
            self.exporting = Some(Job::start("export", move |_| {
                export::write_all(&journal, &theme, &folder)?;
                Ok(format!("Saved in {}", folder.display()))
            }));
        }
        self.exported.iter().for_each(|text| hint(ui, text));
    }
}

fn name_and_file(ui: &mut Ui, event_ui: EventContext) {
    if let Some(name) = field(ui, "Name", |ui| name_field(ui, Id::unique("event name"), &event_ui.event.name)) {
        event_ui.act(Action::Rename { name });
    }
    if let Some(path) = &event_ui.status.path {
        hint(ui, &format!("Every action is saved at once, in {}", path.display()));
    }
    if wide_button(ui, "Close the event", false).clicked() {
        event_ui.order(EventOrder::Close {});
    }
}
