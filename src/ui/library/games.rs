//! The list of all entries: its filters, its search and its order.

use std::sync::Arc;

use egui::{Key, Modifiers, Ui, vec2};

use super::details::DetailPane;
use super::selection::Selection;
use crate::game::Region;
use crate::overlay::Theme;
use crate::records::{Catalogue, Entry, Filter, Order, Outcome, SortKey};
use crate::stats::percent;
use crate::ui::table::{Cell, Click, Column, Row, Table};
use crate::ui::text::{count, date_text};
use crate::ui::widgets::{drop_down, select, text_field};
use crate::ui::{UiContext, frame, icons};

#[rustfmt::skip]
const COLUMNS: [(SortKey, &str, f32, bool); 10] = [
    (SortKey::Date, "Date", 136.0, false),
    (SortKey::Player, "Player", 140.0, false),
    (SortKey::Category, "Category", 164.0, false),
    (SortKey::Score, "Score", 98.0, true),
    (SortKey::Lines, "Lines", 58.0, true),
    (SortKey::Level, "Level", 62.0, true),
    (SortKey::TetrisRate, "TRT", 64.0, true),
    (SortKey::Accuracy, "Accuracy", 84.0, true),
    (SortKey::Maxout, "Max, grade", 96.0, true),
    (SortKey::Time, "Time", 70.0, true),
];
const ADVICE: &str =
    "Click an entry to watch, correct or delete it. Tick two games to compare them; Shift takes a range.";

#[derive(Default)]
pub struct Games {
    filter: Filter,
    order: Order,
    found: Option<Found>,
    /// Counts the changes of filter and order.
    searches: u32,
    selection: Selection,
}

/// Kept until the library or the question changes.
struct Found {
    catalogue: Arc<Catalogue>,
    asked: (Filter, Order),
    entries: Arc<[Arc<Entry>]>,
}

impl Games {
    fn filters(&mut self, ui: &mut Ui, catalogue: &Catalogue, found: usize) {
        let filter = &mut self.filter;
        let search = text_field(&mut filter.search, "Search players, notes and scores").char_limit(100);
        ui.add_sized(vec2((ui.available_width() - 880.0).clamp(190.0, 420.0), 30.0), search);
        let game = |key: &str| Some(key.to_owned());
        let games =
            [(None, "All games"), (game("tetris"), "NES Tetris"), (game("flipull"), "Flipull"), (game("mob4"), "MoB4")];
        if select(ui, "Game", 112.0, &mut filter.game, &games) {
            (filter.region, filter.category) = (None, None);
        }
        let regions = [(None, "Any region"), (Some(Region::Ntsc), "NTSC"), (Some(Region::Pal), "PAL")];
        let players = [(None, "Everyone"), (Some(false), "People"), (Some(true), "Bots")];
        if select(ui, "Region", 116.0, &mut filter.region, &regions)
            | select(ui, "Played by", 108.0, &mut filter.is_bot, &players)
        {
            filter.category = None;
        }
        let wider = Filter { category: None, ..filter.clone() };
        let categories = catalogue.categories().iter().filter(|category| wider.admits(category));
        let options =
            std::iter::once((None, "Any category".to_owned())).chain(categories.map(|it| (Some(it), it.to_string())));
        let shown = filter.category.as_ref().map_or("Any category".to_owned(), ToString::to_string);
        if let Some(picked) = drop_down(ui, "Category", 140.0, (filter.category.as_ref(), &shown), options) {
            filter.category = picked.cloned();
        }
        let kinds = [(None, "With practice"), (Some(false), "No practice"), (Some(true), "Only practice")];
        select(ui, "Practice games", 132.0, &mut filter.is_practice, &kinds);
        select(ui, "Kept or deleted", 96.0, &mut filter.deleted, &[(false, "Kept"), (true, "Deleted")]);
        ui.weak(count(found, "entry", "entries"));
    }

    fn entries(&mut self, catalogue: &Arc<Catalogue>) -> Arc<[Arc<Entry>]> {
        let asked = (self.filter.clone(), self.order);
        if let Some(old) = self.found.take_if(|found| found.asked != asked) {
            self.searches += 1;
            if old.asked.0 != asked.0 {
                self.selection.ids.clear();
            }
        }
        self.found.take_if(|found| !Arc::ptr_eq(&found.catalogue, catalogue));
        let find = || Found { entries: catalogue.find(&asked.0, asked.1).into(), catalogue: catalogue.clone(), asked };
        Arc::clone(&self.found.get_or_insert_with(find).entries)
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, catalogue: &Arc<Catalogue>, details: &mut DetailPane) {
        let entries = self.entries(catalogue);
        let before = self.filter.clone();
        frame::bar(ui, |ui| self.filters(ui, catalogue, entries.len()));
        if self.filter != before {
            ui.ctx().request_repaint();
        }
        details.show(ui, app, catalogue, &mut self.selection, ADVICE);
        frame::body(ui, |ui| self.table(ui, app, &entries));
    }

    fn table(&mut self, ui: &mut Ui, app: UiContext, entries: &[Arc<Entry>]) {
        if entries.is_empty() {
            return frame::empty_state(
                ui,
                icons::SEARCH,
                "Nothing matches",
                "Change the search or the filters above.",
                |_| {},
            );
        }
        let columns = COLUMNS.map(|(key, name, weight, is_number)| Column {
            name,
            weight,
            is_number,
            is_rising: (self.order.key == key).then(|| self.order.is_rising()),
        });
        let reveal = self.step(ui, entries);
        let table = Table { columns: &columns, rows: entries.len(), row_height: 32.0, is_list: true, reveal };
        let click = table.show(ui, self.searches, |index| row(&entries[index], &self.selection, app.theme));
        match click {
            Some(Click::Heading(column)) => {
                let key = COLUMNS[column].0;
                self.order = Order { key, is_reversed: self.order == Order { key, is_reversed: false } };
            }
            Some(click @ (Click::Row(index) | Click::Tick(index) | Click::Double(index))) => {
                match self.anchor(entries).filter(|_| ui.input(|input| input.modifiers.shift)) {
                    Some(from) => self.select_range(&entries[from.min(index)..=from.max(index)]),
                    None => self.selection.click(click, entries[index].id),
                }
                if click == Click::Double(index) {
                    app.watch_entries(vec![Arc::clone(&entries[index])]);
                }
            }
            None => return,
        }
        ui.ctx().request_repaint();
    }

    fn select_range(&mut self, entries: &[Arc<Entry>]) {
        self.selection.ids = entries.iter().map(|entry| entry.id).collect();
    }

    fn anchor(&self, entries: &[Arc<Entry>]) -> Option<usize> {
        let last = *self.selection.ids.last()?;
        entries.iter().position(|entry| entry.id == last)
    }

    /// Moves the selection by the arrow keys, and gives its new row.
    fn step(&mut self, ui: &Ui, entries: &[Arc<Entry>]) -> Option<usize> {
        let is_typing = ui.ctx().text_edit_focused();
        let pressed = |key| !is_typing && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = [(Key::ArrowUp, -1), (Key::ArrowDown, 1)].into_iter().find(|&(key, _)| pressed(key))?.1;
        let index = self.anchor(entries).map_or(0, |index| index.saturating_add_signed(step));
        self.selection.ids = vec![entries.get(index)?.id];
        Some(index)
    }
}

fn row(entry: &Entry, selection: &Selection, theme: &Theme) -> Row {
    let (record, stats) = (&entry.record, &entry.record.figures);
    let number = |text: Option<String>, colour| Cell::number(text.unwrap_or_default(), colour);
    let stage = stats.stages.last().map(|time| format!("St. {}", time.stage));
    let honour = stats.maxout.as_ref().map(|maxout| &maxout.text).or(stats.grade.as_ref().map(|it| &it.name));
    let is_cut = matches!(stats.outcome, Some(Outcome::Unfinished | Outcome::Recovered));
    let note = entry.event.as_ref().filter(|_| record.note.is_empty()).map_or(&record.note, |link| &link.event.name);
    let player = [record.player.as_str(), note].join(if note.is_empty() { "" } else { "  –  " });
    let cells = vec![
        Cell::number(record.date.map(date_text).unwrap_or_default(), theme.label).larger(-1.5),
        Cell::text(player, theme.text),
        match &stats.practice {
            Some(reason) => Cell::text(format!("Practice: {reason}"), theme.caution).larger(-1.0),
            None => Cell::text(record.category.to_string(), theme.label).larger(-1.0),
        },
        number(
            stats.score.map(|score| score.to_string()),
            if stats.practice.is_some() { theme.label } else { theme.text },
        ),
        number(stats.lines.map(|lines| lines.to_string()), theme.label),
        number(stats.level.map(|level| level.to_string()).or(stage), theme.label),
        number(stats.tetris_rate.map(percent), theme.label),
        number(entry.accuracy().map(percent), theme.label),
        number(honour.cloned(), theme.gold),
        number(stats.time.map(|time| time.to_string()), if is_cut { theme.faint } else { theme.label }),
    ];
    let mark = (stats.outcome == Some(Outcome::Recovered)).then_some(theme.caution);
    Row { cells, is_selected: selection.has(entry.id), mark }
}
