//! The event's name and rules, its exports, and closing it.

use std::sync::Arc;

use egui::{CentralPanel, DragValue, Id, Ui};

use super::EventContext;
use super::parts::{buttons, pick};
use crate::engine::EventOrder;
use crate::format::event::rules;
use crate::fs::FileError;
use crate::jobs::Job;
use crate::output::export::event as export;
use crate::tournament::{Action, Awarding, EventRules, Format, Level39};
use crate::ui::file_picker::FilePicker;
use crate::ui::frame;
use crate::ui::widgets::{card, choice, field, hint, name_field, named, section, wide_button};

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
        CentralPanel::no_frame().show(ui, |ui| {
            frame::scrolling(ui, "set-up", |ui| {
                frame::flow(ui, 340.0, 3, |ui, index| {
                    section(ui, ["Rules", "Event", "Export"][index]);
                    card(ui, event_ui.app.theme, |ui| match index {
                        0 => self.rules(ui, event_ui),
                        1 => name_and_file(ui, event_ui),
                        _ => self.export(ui, event_ui),
                    });
                });
            });
        });
    }

    fn rules(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let mut rules = self.draft.take().unwrap_or_else(|| event_ui.event.rules.clone());
        let presets = rules::PRESETS.iter().filter_map(|(name, _)| rules::preset(name).ok());
        let presets = presets.map(|preset| (preset.clone(), preset.qualifying.description()));
        if let Some(preset) = pick(ui, "Qualifying format", (rules.clone(), &rules.qualifying.description()), presets) {
            (rules.qualifying, rules.minutes) = (preset.qualifying, preset.minutes);
        }
        edit(ui, &mut rules);
        if rules != event_ui.event.rules {
            let is_applied = wide_button(ui, "Apply these rules", true).clicked()
                && event_ui.act(Action::SetRules { rules: rules.clone() });
            self.draft = Some(rules).filter(|_| !is_applied && buttons(ui, [("Keep the old ones", ())]).is_none());
        }
        if buttons(ui, [("Load a rules file…", ())]).is_some() && !self.picker.is_open() {
            self.picker.open(rfd::AsyncFileDialog::new().add_filter("Rules", &["ron"]));
        }
        self.picker.path_field(ui, "Or type its path");
    }

    fn export(&mut self, ui: &mut Ui, event_ui: EventContext) {
        hint(ui, "Standings, bracket and records as CSV and PNG; the games, the log and the rules.");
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

fn number<T: egui::emath::Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    note: &str,
) {
    field(ui, label, |ui| {
        named(ui.add(DragValue::new(value).range(range).speed(0.1)), label);
        hint(ui, note);
    });
}

fn edit(ui: &mut Ui, rules: &mut EventRules) {
    match &mut rules.qualifying {
        Format::MaxOuts { mark } => number(ui, "Mark", mark, 1..=99_999_999, ""),
        Format::MeanOfBest { games } => number(ui, "Mean of", games, 1..=16, "games"),
        Format::Points { from, points, step } => {
            number(ui, "From", from, 1..=99_999_999, "");
            number(ui, "Points", points, 0..=100, "");
            number(ui, "+1 per", step, 1..=99_999_999, "");
        }
    }
    let mut minutes = rules.minutes.unwrap_or(0);
    number(ui, "Minutes", &mut minutes, 0..=1440, "0 for no limit");
    rules.minutes = Some(minutes).filter(|&minutes| minutes > 0);
    number(ui, "Bracket", &mut rules.bracket, 2..=64, "players at most");
    for (label, games) in [("Best of", &mut rules.best_of), ("Final", &mut rules.final_best_of)] {
        let lengths = [(1, "1"), (3, "3"), (5, "5"), (7, "7"), (9, "9")];
        *games = field(ui, label, |ui| choice(ui, Some(*games), &lengths)).unwrap_or(*games);
    }
    let (current, all) = (rules.level_39, Level39::ALL.map(|rule| (rule, rule.name().to_owned())));
    rules.level_39 =
        field(ui, "Level 39", |ui| pick(ui, "Level 39 rule", (current, current.name()), all)).unwrap_or(current);
    let ways = [(Awarding::Confirmed, "I confirm"), (Awarding::Automatic, "Automatic")];
    rules.awarding = field(ui, "Hearts", |ui| choice(ui, Some(rules.awarding), &ways)).unwrap_or(rules.awarding);
}
