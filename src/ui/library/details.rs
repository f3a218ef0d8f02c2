//! The pane beside a table: the selected game's final board, and watching, correcting and deleting what is selected.

use std::sync::Arc;

use egui::{Frame, Label, Panel, RichText, Ui, vec2};
use jiff::tz::TimeZone;

use super::selection::Selection;
use crate::engine::{Command, Rival, SnapshotBuilder};
use crate::format::record_csv::{self, MAX_NOTE_LETTERS};
use crate::fs::{FileError, Folders};
use crate::game::Region;
use crate::jobs::Job;
use crate::library::Edit;
use crate::overlay::{Layout, LayoutError};
use crate::records::{Catalogue, Correction, Entry, EntryId, Source};
use crate::session::Playback;
use crate::source::file;
use crate::timeline::AnyRecording;
use crate::ui::pictures::Players;
use crate::ui::text::{count, date_text};
use crate::ui::widgets::{
    action, choice, field_of_width, hint, icon_button, prose, split_row, switch, text_field, wide_button,
};
use crate::ui::{Page, UiContext, frame, icons, tokens};
use crate::view::AnyView;

/// The fields of the pane. With several entries selected they start empty, and only filled ones apply.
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

type Loading<T> = Job<Result<T, FileError>>;

pub struct DetailPane {
    layout: Layout,
    /// As they were saved, and as they are being typed.
    fields: (Fields, Fields),
    final_board: Option<(Arc<Entry>, Loading<Option<AnyView>>)>,
    loading: Option<Loading<Vec<Vec<AnyRecording>>>>,
}

/// An entry's games, under its corrected name and region.
fn load(entry: &Entry, folders: &Folders) -> Result<Vec<AnyRecording>, FileError> {
    let mut games = file::load(&entry.replay_path(&folders.replays).unwrap_or_default(), Region::default())?.games;
    games.iter_mut().for_each(|game| entry.correct(game.header_mut()));
    Ok(games)
}

fn final_view(games: Vec<AnyRecording>) -> Option<AnyView> {
    let mut playback = Playback::new(vec![games]);
    playback.seek(playback.duration());
    // A recording may go on through the curtain, which hides the board.
    let since_end = match playback.views(playback.duration()).pop()? {
        AnyView::Tetris(view) => view.since_end(),
        AnyView::Mob4(view) => view.since_end(),
        AnyView::Flipull(_) | AnyView::Records(_) => None,
    };
    let end = playback.duration() - since_end.unwrap_or_default();
    playback.seek(end);
    SnapshotBuilder::for_export(None, false).build(playback.views(end)).players.pop()
}

impl DetailPane {
    pub fn new() -> Result<Self, LayoutError> {
        Ok(Self { layout: Layout::for_review()?, fields: Default::default(), final_board: None, loading: None })
    }

    /// Loads the replays that have been asked for in the background, and then goes to Review.
    pub fn poll(&mut self, ui: &Ui, app: UiContext) {
        let entries = app.to_watch.take();
        if !entries.is_empty() && entries.iter().all(|entry| entry.replay.is_some()) {
            let folders = app.engine.folders().clone();
            self.loading =
                Some(Job::start("loader", move |_| entries.iter().map(|entry| load(entry, &folders)).collect()));
        }
        if self.loading.is_some() {
            ui.ctx().request_repaint();
        }
        if let Some(files) = Job::take_finished(&mut self.loading).and_then(|loaded| app.report(loaded)) {
            app.send(Command::Watch(files));
            app.go_to(Page::Review);
        }
    }

    /// At the right of `ui`. `advice` stands there while nothing is selected.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: UiContext,
        catalogue: &Catalogue,
        selection: &mut Selection,
        advice: &str,
    ) {
        let entries = selection.entries(catalogue);
        let saved = Fields::of(&entries);
        if saved != self.fields.0 {
            self.fields = (saved.clone(), saved);
        }
        let width = (ui.available_width() * 0.25).clamp(270.0, 420.0);
        Panel::right("entry").exact_size(width).resizable(false).frame(Frame::NONE).show(ui, |ui| {
            if let [entry] = &entries[..]
                && entry.replay.is_some()
            {
                self.final_board(ui, app, entry);
            }
            frame::scrolling(ui, "entry", |ui| {
                if entries.is_empty() {
                    ui.add_space(tokens::GAP);
                    return hint(ui, advice);
                }
                self.actions(ui, app, &entries, selection);
                self.corrections(ui, app, &entries);
            });
        });
    }

    fn final_board(&mut self, ui: &mut Ui, app: UiContext, entry: &Arc<Entry>) {
        self.final_board.take_if(|(shown, _)| !Arc::ptr_eq(shown, entry));
        let (_, job) = self.final_board.get_or_insert_with(|| {
            let (own, folders) = (Arc::clone(entry), app.engine.folders().clone());
            (Arc::clone(entry), Job::start("final board", move |_| load(&own, &folders).map(final_view)))
        });
        let height = (ui.available_height() * 0.46).min(ui.available_width() * 1.1);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), height));
        let area = area.shrink2(vec2(tokens::MARGIN, 0.0)).with_min_y(area.top() + tokens::LARGE_GAP);
        match job.result() {
            Some(Ok(view)) => {
                let players = Players::sample(view.iter().cloned().collect::<Vec<_>>());
                let rect = app.picture(ui, area, self.layout.size(), players, &self.layout, app.styles.main().theme());
                let response = ui.interact(rect, egui::Id::unique("final board"), egui::Sense::hover());
                response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "The final board"));
            }
            Some(Err(error)) => {
                prose(&mut ui.new_child(egui::UiBuilder::new().max_rect(area)), &error.to_string(), app.theme.caution)
            }
            None if job.is_running() => ui.ctx().request_repaint(),
            None => {}
        }
    }

    fn actions(&mut self, ui: &mut Ui, app: UiContext, entries: &[Arc<Entry>], selection: &mut Selection) {
        let ids: Vec<EntryId> = entries.iter().map(|entry| entry.id).collect();
        let buttons = |ui: &mut Ui| {
            if entries.iter().all(|entry| entry.is_deleted) {
                if ui.button("Restore").clicked() {
                    app.engine.library().edit(Edit::Restore(std::mem::take(&mut selection.ids)));
                }
            } else if icon_button(ui, icons::REMOVE, "Delete").clicked() {
                let ids = std::mem::take(&mut selection.ids);
                app.engine.library().edit(Edit::Delete(ids.clone()));
                let text = format!("Deleted {}.", count(ids.len(), "entry", "entries"));
                app.toast_with_undo(text, move |app| app.engine.library().edit(Edit::Restore(ids)));
            }
            let can_watch = entries.len() <= 2 && entries.iter().all(|entry| entry.replay.is_some());
            if can_watch && action(ui, icons::RUN, if entries.len() == 2 { "Compare" } else { "Watch" }, true).clicked()
            {
                app.watch_entries(entries.to_vec());
            }
            if let [entry] = entries
                && can_watch
                && entry.record.category.region().is_some()
                && icon_button(ui, icons::MATCH, "Race this game").clicked()
            {
                app.send(Command::Race(Some(Rival::Game(Arc::clone(entry)))));
                app.toast("This game will run beside yours. End the race under Stream.");
            }
        };
        let (title, remark) = match entries {
            [entry] => (entry.record.player.clone(), description(entry)),
            _ => (format!("{} selected", entries.len()), "What you fill in applies to all.".to_owned()),
        };
        split_row(ui, buttons, |ui| _ = ui.add(Label::new(RichText::new(title).size(15.0)).truncate()));
        hint(ui, &remark);
        let mut is_practice = entries.iter().all(|entry| entry.record.figures.practice.is_some());
        if switch(ui, &mut is_practice, "Practice")
            .on_hover_text("It stays out of bests, records and averages")
            .changed()
        {
            let correction = Correction { is_practice: Some(is_practice), ..Correction::default() };
            app.engine.library().edit(Edit::Correct(ids, correction));
        }
    }

    fn corrections(&mut self, ui: &mut Ui, app: UiContext, entries: &[Arc<Entry>]) {
        let (saved, fields) = &mut self.fields;
        ui.spacing_mut().item_spacing.y = 6.0;
        let mut is_entered = false;
        let texts = [
            ("Player", &mut fields.player, 40),
            ("Date", &mut fields.date, 40),
            ("Note", &mut fields.note, MAX_NOTE_LETTERS),
        ];
        for (label, text, letters) in texts {
            let response = field_of_width(ui, label, 56.0, |ui, label| {
                ui.add(text_field(text, "").char_limit(letters)).labelled_by(label)
            });
            is_entered |= response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        }
        if entries.iter().any(|entry| entry.record.category.region().is_some()) {
            let regions = Region::ALL.map(|region| (region, region.name()));
            fields.region =
                field_of_width(ui, "Region", 56.0, |ui, _| choice(ui, fields.region, &regions)).or(fields.region);
        }
        if fields != saved
            && (wide_button(ui, "Save", true).clicked() || is_entered)
            && let Some(correction) = app.report(fields.correction(saved))
        {
            app.engine.library().edit(Edit::Correct(entries.iter().map(|entry| entry.id).collect(), correction));
            self.fields = Default::default();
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
    let event = entry.event.as_ref().map(|link| link.text());
    let parts = event.into_iter().chain([record.category.to_string(), source.to_owned()]).chain(outcome).chain(credits);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  ·  ")
}
