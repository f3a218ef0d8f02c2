//! The list of all entries: its filters, its search and its order.

use std::sync::Arc;

use egui::{ComboBox, Key, Modifiers, Ui, vec2};

use super::grid::{Cell, Click, Column, Grid, Row};
use super::page::{count, date_text, title, vacancy};
use super::{Selection, TaskCard};
use crate::game::Region;
use crate::overlay::Theme;
use crate::records::{Catalogue, Entry, Filter, Order, Outcome, SortKey};
use crate::stats::percent;
use crate::ui::UiContext;
use crate::ui::widgets::{choice, section, text_field};

#[rustfmt::skip]
const COLUMNS: [(SortKey, &str, f32, bool); 9] = [
    (SortKey::Date, "Date", 136.0, false),
    (SortKey::Player, "Player", 140.0, false),
    (SortKey::Category, "Category", 164.0, false),
    (SortKey::Score, "Score", 98.0, true),
    (SortKey::Lines, "Lines", 58.0, true),
    (SortKey::Level, "Level", 70.0, true),
    (SortKey::TetrisRate, "TRT", 56.0, true),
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
    pub selection: Selection,
}

/// Kept until the library or the question changes.
struct Found {
    catalogue: Arc<Catalogue>,
    asked: (Filter, Order),
    entries: Arc<[Arc<Entry>]>,
}

impl Games {
    pub fn side(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let filter = &mut self.filter;
        section(ui, "Show");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let games =
                [(None, "All"), (Some("tetris"), "Tetris"), (Some("flipull"), "Flipull"), (Some("mob4"), "MoB4")];
            if let Some(game) = choice(ui, Some(filter.game.as_deref()), &games).map(|it| it.map(str::to_owned)) {
                (filter.game, filter.region, filter.category) = (game, None, None);
            }
            let regions = [(None, "Any region"), (Some(Region::Ntsc), "NTSC"), (Some(Region::Pal), "PAL")];
            if let Some(region) = choice(ui, Some(filter.region), &regions) {
                (filter.region, filter.category) = (region, None);
            }
            let players = [(None, "Everyone"), (Some(false), "People"), (Some(true), "Bots")];
            if let Some(is_bot) = choice(ui, Some(filter.is_bot), &players) {
                (filter.is_bot, filter.category) = (is_bot, None);
            }
            filter.deleted =
                choice(ui, Some(filter.deleted), &[(false, "Kept"), (true, "Deleted")]).unwrap_or(filter.deleted);
            let wider = Filter { category: None, ..filter.clone() };
            let shown = filter.category.as_ref().map_or("Any category".to_owned(), ToString::to_string);
            let menu = ComboBox::from_id_salt("category").selected_text(shown).truncate().height(360.0);
            menu.width(ui.available_width()).show_ui(ui, |ui| {
                ui.selectable_value(&mut filter.category, None, "Any category");
                for category in catalogue.categories().iter().filter(|category| wider.admits(category)) {
                    ui.selectable_value(&mut filter.category, Some(category.clone()), category.to_string());
                }
            });
        });
    }

    fn entries(&mut self, catalogue: &Arc<Catalogue>) -> Arc<[Arc<Entry>]> {
        let asked = (self.filter.clone(), self.order);
        if let Some(old) = self.found.take_if(|found| found.asked != asked) {
            self.searches += 1;
            if old.asked.0 != asked.0 {
                self.selection.set(Vec::new());
            }
        }
        self.found.take_if(|found| !Arc::ptr_eq(&found.catalogue, catalogue));
        let find = || Found { entries: catalogue.find(&asked.0, asked.1).into(), catalogue: catalogue.clone(), asked };
        Arc::clone(&self.found.get_or_insert_with(find).entries)
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, catalogue: &Arc<Catalogue>, task_card: &mut TaskCard) {
        let entries = self.entries(catalogue);
        let heading = if self.filter.deleted { "Deleted" } else { "Library" };
        title(ui, heading, &count(entries.len(), "entry", "entries"), |ui| {
            let search = text_field(&mut self.filter.search, "Search players, notes and categories").char_limit(100);
            if ui.add_sized(vec2(300.0, 32.0), search).changed() {
                ui.ctx().request_repaint();
            }
        });
        task_card.show(ui, app.theme);
        if catalogue.is_empty() {
            let advice = "Every game that you play or follow live lands here. Or import .ngf files, replays or a \
                whole folder with the buttons on the left.";
            return vacancy(ui, app.theme, "No games yet", advice);
        }
        self.selection.show(ui, app, catalogue, ADVICE);
        if entries.is_empty() {
            let advice = "Change the search above, or the filters on the left.";
            return vacancy(ui, app.theme, "Nothing matches", advice);
        }
        let columns = COLUMNS.map(|(key, name, weight, is_figure)| Column {
            name,
            weight,
            is_figure,
            is_rising: (self.order.key == key).then(|| self.order.is_rising()),
        });
        let reveal = self.step(ui, &entries);
        let grid =
            Grid { theme: app.theme, columns: &columns, rows: entries.len(), row_height: 32.0, is_list: true, reveal };
        let click = grid.show(ui, self.searches, |index| row(&entries[index], &self.selection, app.theme));
        match click {
            Some(Click::Heading(column)) => {
                let key = COLUMNS[column].0;
                self.order = Order { key, is_reversed: self.order == Order { key, is_reversed: false } };
            }
            Some(click @ (Click::Row(index) | Click::Tick(index) | Click::Double(index))) => {
                match self.anchor(&entries).filter(|_| ui.input(|input| input.modifiers.shift)) {
                    Some(from) => self.select_range(&entries[from.min(index)..=from.max(index)]),
                    None => self.selection.click(app, click, &entries[index]),
                }
            }
            None => return,
        }
        ui.ctx().request_repaint();
    }

    fn select_range(&mut self, entries: &[Arc<Entry>]) {
        self.selection.set(entries.iter().map(|entry| entry.id).collect());
    }

    fn anchor(&self, entries: &[Arc<Entry>]) -> Option<usize> {
        let last = self.selection.last()?;
        entries.iter().position(|entry| entry.id == last)
    }

    /// Moves the selection by the arrow keys, and gives its new row.
    fn step(&mut self, ui: &Ui, entries: &[Arc<Entry>]) -> Option<usize> {
        let is_typing = ui.ctx().text_edit_focused();
        let pressed = |key| !is_typing && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = [(Key::ArrowUp, -1), (Key::ArrowDown, 1)].into_iter().find(|&(key, _)| pressed(key))?.1;
        let index = self.anchor(entries).map_or(0, |index| index.saturating_add_signed(step));
        self.selection.set(vec![entries.get(index)?.id]);
        Some(index)
    }
}

fn row(entry: &Entry, selection: &Selection, theme: &Theme) -> Row {
    let (record, figures) = (&entry.record, &entry.record.figures);
    let figure = |text: Option<String>, colour| Cell::figure(text.unwrap_or_default(), colour);
    let stage = figures.stages.last().map(|time| format!("St. {}", time.stage));
    let honour = figures.maxout.as_ref().map(|maxout| &maxout.text).or(figures.grade.as_ref().map(|it| &it.name));
    let is_cut = matches!(figures.outcome, Some(Outcome::Unfinished | Outcome::Recovered));
    let player = [record.player.as_str(), &record.note].join(if record.note.is_empty() { "" } else { "  –  " });
    let cells = vec![
        Cell::figure(record.date.map(date_text).unwrap_or_default(), theme.label).larger(-1.5),
        Cell::text(player, theme.text),
        match &figures.practice {
            Some(reason) => Cell::text(format!("Practice: {reason}"), theme.caution).larger(-1.0),
            None => Cell::text(record.category.to_string(), theme.label).larger(-1.0),
        },
        figure(
            figures.score.map(|score| score.to_string()),
            if figures.practice.is_some() { theme.label } else { theme.text },
        ),
        figure(figures.lines.map(|lines| lines.to_string()), theme.label),
        figure(figures.level.map(|level| level.to_string()).or(stage), theme.label),
        figure(figures.tetris_rate.map(percent), theme.label),
        figure(honour.cloned(), theme.gold),
        figure(figures.time.map(|time| time.to_string()), if is_cut { theme.faint } else { theme.label }),
    ];
    let mark = (figures.outcome == Some(Outcome::Recovered)).then_some(theme.caution);
    Row { cells, is_selected: selection.has(entry.id), mark }
}
