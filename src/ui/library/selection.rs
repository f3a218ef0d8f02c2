//! The selected entries, and the card that watches, corrects and deletes them.

use std::sync::Arc;

use egui::{Align, Button, Label, Layout, RichText, Ui, vec2};
use jiff::tz::TimeZone;

use super::grid::Click;
use super::page::{count, date_text, footer};
use crate::engine::Command;
use crate::format::record_csv::{self, MAX_NOTE_LETTERS};
use crate::fs::{FileError, Folders};
use crate::game::Region;
use crate::jobs::Job;
use crate::library::Edit;
use crate::records::{Catalogue, Correction, Entry, EntryId, Source};
use crate::source::file;
use crate::timeline::AnyRecording;
use crate::ui::widgets::{card, choice, text_field};
use crate::ui::{Tab, UiContext};

const CARD_HEIGHT: f32 = 96.0;

/// The fields of the card. With several entries selected they start empty, and only filled ones apply.
#[derive(Clone, Default, PartialEq)]
struct Fields {
    player: String,
    date: String,
    note: String,
    region: Option<Region>,
}

impl Fields {
    fn of(entries: &[Arc<Entry>]) -> Self {
        let [entry] = entries else { return Self::default() };
        let record = &entry.record;
        let date = record.date.map(date_text).unwrap_or_default();
        Self { player: record.player.clone(), date, note: record.note.clone(), region: record.category.region() }
    }

    /// What differs from `saved`.
    fn correction(&self, saved: &Self) -> Result<Correction, String> {
        let changed = |text: &String, old: &String| Some(text.trim().to_owned()).filter(|text| text != old);
        let read = |text: String| {
            record_csv::date(&text, None, &TimeZone::system()).map_err(|fault| format!("“{text}” {fault}"))
        };
        Ok(Correction {
            player: changed(&self.player, &saved.player).filter(|name| !name.is_empty()),
            region: self.region.filter(|_| self.region != saved.region),
            date: changed(&self.date, &saved.date).filter(|text| !text.is_empty()).map(read).transpose()?,
            note: changed(&self.note, &saved.note),
            is_practice: None,
        })
    }
}

type Loading = Job<Result<Vec<Vec<AnyRecording>>, FileError>>;

#[derive(Default)]
pub struct Selection {
    ids: Vec<EntryId>,
    /// As they were saved, and as they are being typed.
    fields: (Fields, Fields),
    fault: Option<String>,
    /// The latest deletion, until it is undone.
    deleted: Vec<EntryId>,
    loading: Option<Loading>,
}

impl Selection {
    pub fn has(&self, id: EntryId) -> bool {
        self.ids.contains(&id)
    }

    pub fn last(&self) -> Option<EntryId> {
        self.ids.last().copied()
    }

    pub fn set(&mut self, ids: Vec<EntryId>) {
        (self.ids, self.fields, self.fault) = (ids, Default::default(), None);
    }

    /// Acts on a click on the row of `entry`.
    pub fn click(&mut self, app: UiContext, click: Click, entry: &Arc<Entry>) {
        let mut ids = std::mem::take(&mut self.ids);
        match click {
            Click::Tick(_) if ids.contains(&entry.id) => ids.retain(|&id| id != entry.id),
            Click::Tick(_) => ids.push(entry.id),
            _ => ids = vec![entry.id],
        }
        self.set(ids);
        if matches!(click, Click::Double(_)) && entry.replay.is_some() {
            self.watch(app.engine.folders(), vec![Arc::clone(entry)]);
        }
    }

    /// Loads the replays in the background, under their corrected names and regions.
    fn watch(&mut self, folders: &Folders, entries: Vec<Arc<Entry>>) {
        let folders = folders.clone();
        let load = move |entry: Arc<Entry>| {
            let mut games =
                file::load(&entry.replay_path(&folders.replays).unwrap_or_default(), Region::default())?.games;
            games.iter_mut().for_each(|game| entry.correct(game.header_mut()));
            Ok(games)
        };
        self.loading = Some(Job::start("loader", move |_| entries.into_iter().map(load).collect()));
    }

    /// Puts the replays on air once they are loaded, and then gives the tab that shows them.
    pub fn poll(&mut self, ui: &Ui, app: UiContext) -> Option<Tab> {
        if self.loading.is_some() {
            ui.ctx().request_repaint();
        }
        let loaded = Job::take_finished(&mut self.loading)?;
        let files = loaded.map_err(|error| app.send(Command::Notify(error.to_string()))).ok()?;
        app.send(Command::Watch(files));
        Some(Tab::Replays)
    }

    /// Along the bottom of `ui`. `advice` stands there while nothing is selected.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, catalogue: &Catalogue, advice: &str) {
        let entries: Vec<Arc<Entry>> = self.ids.iter().filter_map(|&id| catalogue.get(id).cloned()).collect();
        let saved = Fields::of(&entries);
        if saved != self.fields.0 {
            self.fields = (saved.clone(), saved);
        }
        footer(ui, CARD_HEIGHT, |ui| {
            card(ui, app.theme, |ui| {
                ui.set_height(CARD_HEIGHT - 26.0);
                if entries.is_empty() {
                    ui.horizontal_centered(|ui| self.idle(ui, app, advice));
                } else {
                    ui.horizontal(|ui| self.actions(ui, app, &entries));
                    ui.horizontal(|ui| self.corrections(ui, app, &entries));
                }
            });
        });
    }

    fn idle(&mut self, ui: &mut Ui, app: UiContext, advice: &str) {
        if self.deleted.is_empty() {
            ui.add(Label::new(RichText::new(advice).weak()).wrap());
            return;
        }
        ui.label(format!("Deleted {}.", count(self.deleted.len(), "entry", "entries")));
        if ui.button("Undo").clicked() {
            let ids = std::mem::take(&mut self.deleted);
            app.engine.library().edit(Edit::Restore(ids.clone()));
            self.set(ids);
        }
        ui.label(RichText::new("The Library's Deleted list keeps them too.").weak());
    }

    fn actions(&mut self, ui: &mut Ui, app: UiContext, entries: &[Arc<Entry>]) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_deleted = entries.iter().all(|entry| entry.is_deleted);
            if ui.button(if is_deleted { "Restore" } else { "Delete" }).clicked() {
                let ids = self.ids.clone();
                self.deleted = if is_deleted { Vec::new() } else { ids.clone() };
                app.engine.library().edit(if is_deleted { Edit::Restore(ids) } else { Edit::Delete(ids) });
                self.set(Vec::new());
            }
            let is_practice = entries.iter().all(|entry| entry.record.figures.practice.is_some());
            if ui.button(if is_practice { "Not practice" } else { "Mark as practice" }).clicked() {
                let correction = Correction { is_practice: Some(!is_practice), ..Correction::default() };
                app.engine.library().edit(Edit::Correct(self.ids.clone(), correction));
            }
            if entries.len() <= 2 && entries.iter().all(|entry| entry.replay.is_some()) {
                let button = Button::new(if entries.len() == 2 { "Compare" } else { "Watch" }).selected(true);
                if ui.add_enabled(self.loading.is_none(), button.min_size(vec2(92.0, 30.0))).clicked() {
                    self.watch(app.engine.folders(), entries.to_vec());
                }
            }
            let text = match (&self.fault, entries) {
                (Some(fault), _) => RichText::new(fault).color(app.theme.caution),
                (None, [entry]) => RichText::new(description(entry)),
                (None, _) => RichText::new(format!("{} selected. What you fill in applies to all.", entries.len())),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    }

    fn corrections(&mut self, ui: &mut Ui, app: UiContext, entries: &[Arc<Entry>]) {
        let (saved, fields) = &mut self.fields;
        let has_region = entries.iter().any(|entry| entry.record.category.region().is_some());
        let note_width = ui.available_width() - if has_region { 550.0 } else { 422.0 };
        let mut is_entered = false;
        let mut field = |ui: &mut Ui, text: &mut String, hint, width: f32, letters| {
            let response = ui.add_sized(vec2(width, 32.0), text_field(text, hint).char_limit(letters));
            is_entered |= response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        };
        field(ui, &mut fields.player, "Player", 180.0, 40);
        field(ui, &mut fields.date, "Date", 150.0, 40);
        if has_region {
            let regions = Region::ALL.map(|region| (region, region.name()));
            let clicked = ui.allocate_ui(vec2(120.0, 32.0), |ui| choice(ui, fields.region, &regions)).inner;
            fields.region = clicked.or(fields.region);
        }
        field(ui, &mut fields.note, "Note", note_width.max(60.0), MAX_NOTE_LETTERS);
        let save = Button::new("Save").selected(fields != saved).min_size(vec2(ui.available_width(), 30.0));
        if (ui.add_enabled(fields != saved, save).clicked() || is_entered) && fields != saved {
            match fields.correction(saved) {
                Ok(correction) => {
                    app.engine.library().edit(Edit::Correct(self.ids.clone(), correction));
                    self.set(self.ids.clone());
                }
                Err(fault) => self.fault = Some(fault),
            }
        }
    }
}

fn description(entry: &Entry) -> String {
    let record = &entry.record;
    let source = match entry.source {
        Source::Recorded => "recorded here",
        Source::Imported => "imported",
        Source::Typed => "typed in",
        Source::Csv => "from a sheet",
    };
    let credits = record.credits.iter().flat_map(|it| [&it.platform, &it.style, &it.proof].map(String::clone));
    let outcome = record.figures.outcome.map(|outcome| outcome.name().to_lowercase());
    let parts = [record.category.to_string(), source.to_owned()].into_iter().chain(outcome).chain(credits);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  ·  ")
}
