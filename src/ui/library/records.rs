//! The record tables: those of each category, and the user's own.

use std::ops::ControlFlow;
use std::sync::Arc;

use egui::{Popup, Ui, vec2};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::details::DetailPane;
use super::selection::Selection;
use super::table_form::TableForm;
use crate::config::outputs::SceneKind;
use crate::engine::Command;
use crate::library::LibrarySnapshot;
use crate::overlay::Theme;
use crate::records::{Category, CustomTable, Heading, Ranking, Record, RecordTable, Source, Table, TableChoice};
use crate::ui::table::{self, Cell, Click, Column, Row};
use crate::ui::text::count;
use crate::ui::widgets::{action, choice, drop_down, icon_button};
use crate::ui::{UiContext, frame, icons};

const ADVICE: &str = "Each player's best, ranked. Click a row to watch, correct or delete it.";

#[derive(Default)]
pub struct RecordsPage {
    /// What was asked for. Failing that, the category with the most players is shown.
    category: Option<Category>,
    table: Option<Table>,
    /// A single stage's table, which the snapshot does not hold.
    stage: Option<(Arc<LibrarySnapshot>, Arc<Ranking>)>,
    /// The id of the user's own table that is shown in their place.
    custom: Option<u32>,
    form: Option<TableForm>,
    selection: Selection,
}

/// What the list of tables offers.
#[derive(Clone, Copy, PartialEq)]
enum Listed<'a> {
    Custom(u32),
    Category(&'a Category),
}

impl RecordsPage {
    pub fn go_to_category(&mut self, category: Category) {
        self.category = Some(category);
        self.custom = None;
        self.selection.ids.clear();
    }

    /// Goes to a table that `record` belongs in.
    pub fn go_to_table_of(&mut self, record: &Record) {
        let fits = |table: &Table| table.beats(&record.figures, &Default::default(), &record.category);
        self.table = self.table.filter(fits).or(Table::of(&record.category).iter().copied().find(fits));
        self.go_to_category(record.category.clone());
    }

    /// The ranking that is shown, or for a single stage that of all stages.
    fn shown<'a>(&self, snapshot: &'a LibrarySnapshot) -> Option<&'a Ranking> {
        let table = self.table.map(|table| if let Table::Frames(_) = table { Table::StageBests } else { table });
        let prominence = |it: &&Ranking| {
            let best = it.places.first().and_then(|place| place.entry.result());
            (Some(&it.category) == self.category.as_ref(), !it.category.is_bot, it.places.len(), best)
        };
        let category = &snapshot.rankings.iter().rev().max_by_key(prominence)?.category;
        snapshot.rankings.iter().filter(|it| it.category == *category).min_by_key(|it| Some(it.table) != table)
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, snapshot: &Arc<LibrarySnapshot>, details: &mut DetailPane) {
        if let Some(ControlFlow::Break(saved)) = self.form.as_mut().map(|it| it.dialog(ui, app, &snapshot.catalogue)) {
            self.form = None;
            self.custom = saved.or(self.custom);
        }
        let custom = snapshot.custom.iter().find(|(table, _)| Some(table.id) == self.custom);
        let Some(shown) = custom.map(|(_, ranking)| ranking).or_else(|| self.shown(snapshot)) else {
            let advice =
                "Every game in the library takes part, but for practice. Play one, type an entry, or import a sheet.";
            return frame::body(ui, |ui| frame::empty_state(ui, icons::RECORDS, "No records yet", advice, |_| {}));
        };
        let stage = self.stage_ranking(snapshot, shown).filter(|_| custom.is_none());
        let ranking = stage.as_deref().unwrap_or(shown);
        frame::bar(ui, |ui| {
            self.choose_category(ui, snapshot, shown, custom.map(|(table, _)| table));
            if let Some((table, _)) = custom {
                air_button(ui, app, TableChoice::Custom(table.id));
                self.custom_buttons(ui, app, table);
                ui.weak(table.scope.text(&snapshot.catalogue));
            } else {
                self.choose_table(ui, snapshot, shown);
                self.stage_menu(ui, shown, ranking.table);
                air_button(ui, app, TableChoice::Usual(shown.table, shown.category.clone()));
                let tip = "With a title and a logo, over several start levels, or for a period or an event";
                if action(ui, icons::ADD, "Your own table", false).on_hover_text(tip).clicked() {
                    self.form = Some(TableForm::new(app, shown.table, &shown.category));
                }
            }
            let (one, many) =
                if ranking.table == Table::StageBests { ("stage", "stages") } else { ("player", "players") };
            ui.weak(count(ranking.places.len(), one, many));
        });
        details.show(ui, app, &snapshot.catalogue, &mut self.selection, ADVICE);
        let click = frame::body(ui, |ui| show_ranking(ui, app.theme, ranking, &self.selection));
        if let Some((click, index)) = click.and_then(|click| Some((click, click.row()?))) {
            let entry = &ranking.places[index].entry;
            self.selection.click(click, entry.id);
            if click == Click::Double(index) {
                app.watch_entries(vec![Arc::clone(entry)]);
            }
        }
    }

    fn custom_buttons(&mut self, ui: &mut Ui, app: UiContext, table: &CustomTable) {
        if action(ui, icons::EDIT, "Edit the table", false).clicked() {
            self.form = Some(TableForm::edit(table.clone()));
        }
        if icon_button(ui, icons::REMOVE, "Remove the table").clicked() {
            let removed = table.clone();
            app.change_show(|show| show.tables.retain(|other| other.id != removed.id));
            let text = format!("{} is removed. Its results stay in the library.", removed.name());
            app.toast_with_undo(text, move |app| app.change_show(|show| show.set_table(removed)));
        }
    }

    fn choose_category(
        &mut self,
        ui: &mut Ui,
        snapshot: &LibrarySnapshot,
        shown: &Ranking,
        custom: Option<&CustomTable>,
    ) {
        let own = snapshot.custom.iter().map(|(table, _)| (Listed::Custom(table.id), table.name()));
        let categories = snapshot.rankings.chunk_by(|a, b| a.category == b.category).map(|tables| &tables[0].category);
        let options = own.chain(categories.map(|category| (Listed::Category(category), category.to_string())));
        let (current, name) = match custom {
            Some(table) => (Listed::Custom(table.id), table.name()),
            None => (Listed::Category(&shown.category), shown.category.to_string()),
        };
        match drop_down(ui, "Category", 240.0, (current, &name), options) {
            Some(Listed::Custom(id)) => self.custom = Some(id),
            Some(Listed::Category(category)) => self.go_to_category(category.clone()),
            None => {}
        }
    }

    fn choose_table(&mut self, ui: &mut Ui, snapshot: &LibrarySnapshot, shown: &Ranking) {
        let tables = snapshot.rankings.iter().filter(|it| it.category == shown.category);
        let titles: Vec<(Table, String)> = tables.map(|it| (it.table, it.table.title())).collect();
        let options: Vec<(Table, &str)> = titles.iter().map(|(table, title)| (*table, title.as_str())).collect();
        let size = vec2((124.0 * options.len() as f32).min(ui.max_rect().width()), 30.0);
        self.table = ui.allocate_ui(size, |ui| choice(ui, Some(shown.table), &options)).inner.or(self.table);
    }

    fn stage_ranking(&mut self, snapshot: &Arc<LibrarySnapshot>, shown: &Ranking) -> Option<Arc<Ranking>> {
        let table = self.table.filter(|it| matches!(it, Table::Frames(_)) && shown.table == Table::StageBests)?;
        self.stage.take_if(|(known, it)| {
            !Arc::ptr_eq(known, snapshot) || (it.table, &it.category) != (table, &shown.category)
        });
        let rank = || (Arc::clone(snapshot), Arc::new(snapshot.catalogue.ranking(table, &shown.category)));
        Some(Arc::clone(&self.stage.get_or_insert_with(rank).1)).filter(|ranking| !ranking.places.is_empty())
    }

    fn stage_menu(&mut self, ui: &mut Ui, shown: &Ranking, current: Table) {
        if shown.table == Table::StageBests {
            let name = |table: Table| if table == Table::StageBests { "All stages".to_owned() } else { table.title() };
            let stages = shown.places.iter().filter_map(|place| place.stage).map(|time| Table::Frames(time.stage));
            let options = std::iter::once(Table::StageBests).chain(stages).map(|table| (table, name(table)));
            self.table = drop_down(ui, "Stage", 140.0, (current, &name(current)), options).or(self.table);
        }
    }
}

fn air_button(ui: &mut Ui, app: UiContext, table: TableChoice) {
    Popup::menu(&action(ui, icons::CAST, "Put on air", false)).show(|ui| {
        for output in app.status.outputs.iter().map(|output| &output.settings.name) {
            if ui.button(format!("This table on {output}")).clicked() {
                app.send(Command::ShowRecordTable { output: output.clone(), table: table.clone() });
            }
            if ui.button(format!("All tables in turn on {output}")).clicked() {
                app.set_scene(output, SceneKind::Records);
            }
        }
    });
}

fn show_ranking(ui: &mut Ui, theme: &Theme, ranking: &Ranking, selection: &Selection) -> Option<Click> {
    let (headings, zone, now) = (ranking.headings(), TimeZone::system(), Timestamp::now());
    let column = |(index, heading): (usize, &Heading)| {
        let weight = match heading {
            Heading::Player => 2.4,
            _ if index == 1 => 1.5,
            Heading::Lines | Heading::Level | Heading::Start | Heading::Stage => 0.8,
            _ => 1.15,
        };
        Column { name: heading.name(), weight, is_number: *heading != Heading::Player, is_rising: None }
    };
    let rank = Column { name: ranking.number_heading(), weight: 0.65, is_number: false, is_rising: None };
    let columns: Vec<Column> = std::iter::once(rank).chain(headings.iter().enumerate().map(column)).collect();
    let table =
        table::Table { columns: &columns, rows: ranking.places.len(), row_height: 40.0, is_list: false, reveal: None };
    table.show(ui, (ranking.table, &ranking.category), |index| {
        let place = &ranking.places[index];
        let lead = if index == 0 && ranking.table != Table::StageBests { theme.gold } else { theme.text };
        let rank = Cell::number(ranking.number(index).to_string(), if lead == theme.gold { lead } else { theme.label });
        let cells = headings.iter().enumerate().map(|(column, heading)| match (column, heading.cell(place, &zone)) {
            (0, text) => Cell::text(text, theme.text).larger(2.0),
            (1, text) => Cell::number(text, lead).larger(5.0),
            (_, text) => Cell::number(text, theme.label),
        });
        let is_new = place.entry.source != Source::Csv && now.duration_since(place.entry.added) < RecordTable::NEW_FOR;
        Row {
            cells: std::iter::once(rank.larger(2.0)).chain(cells).collect(),
            is_selected: selection.has(place.entry.id),
            mark: is_new.then_some(theme.good),
        }
    })
}
