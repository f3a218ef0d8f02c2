//! The records' tab: the tables of each category, typed entries, and sheets in and out.

mod form;

use std::sync::Arc;

use egui::{Button, ComboBox, Ui, vec2};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::file_picker::FilePicker;
use super::library::grid::{Cell, Click, Column, Grid, Row};
use super::library::page::{self, count, title, vacancy};
use super::library::{Selection, TaskCard};
use super::widgets::{choice, field, hint, section, text_field, wide_button};
use super::{Tab, UiContext};
use crate::engine::Command;
use crate::game::Region;
use crate::game::tetris::Level;
use crate::library::{Edit, ImportOptions, LibrarySnapshot};
use crate::overlay::Theme;
use crate::records::{Category, Filter, Heading, Order, Ranking, Record, RecordTable, SortKey, Source, Table};
use form::{Form, FormResult};

const ADVICE: &str = "Each player's best, ranked. Click a row to watch, correct or delete it.";

#[derive(Default)]
pub struct RecordsTab {
    /// What was asked for. Failing that, the category with the most players is shown.
    category: Option<Category>,
    table: Option<Table>,
    /// A single stage's table, which the shelf does not hold.
    stage: Option<(Arc<LibrarySnapshot>, Arc<Ranking>)>,
    selection: Selection,
    form: Option<Form>,
    importer: FilePicker,
    exporter: FilePicker,
    /// For a sheet's rows that do not say.
    region: Option<Region>,
    start: String,
    task_card: TaskCard,
    /// The import under way is to lead to its table.
    follows_import: bool,
    /// The tables have been put on air, and the output is to be shown.
    has_aired: bool,
}

impl RecordsTab {
    /// What must go on while the tab is hidden.
    pub fn poll(&mut self, app: UiContext) {
        let library = app.engine.library();
        let paths = self.importer.take(app);
        if !paths.is_empty() {
            match Some(self.start.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose() {
                Ok(start) => {
                    let options = ImportOptions { region: self.region, start: start.map(Level), ..Default::default() };
                    self.task_card.start("Importing", library.import(paths, options));
                    (self.follows_import, self.form) = (true, None);
                }
                Err(_) => app.send(Command::Notify("Nothing imported: a start level is from 0 to 255".to_owned())),
            }
        }
        if let Some(path) = self.exporter.take(app).pop() {
            let all = library
                .snapshot()
                .catalogue
                .find(&Filter::default(), Order { key: SortKey::Added, is_reversed: false });
            self.task_card.start("Exporting", library.export(all, path));
            self.form = None;
        }
        if let Some(report) = self.task_card.report().filter(|_| self.follows_import) {
            let largest = report.added.iter().max_by_key(|&(_, count)| count).map(|(category, _)| category.clone());
            (self.category, self.follows_import) = (largest.or(self.category.take()), false);
        }
    }

    /// The ranking that is shown, or for a single stage that of all stages.
    fn shown<'a>(&self, snapshot: &'a LibrarySnapshot) -> Option<&'a Ranking> {
        let table = self.table.map(|table| if let Table::Frames(_) = table { Table::StageBests } else { table });
        let prominence =
            |it: &&Ranking| (Some(&it.category) == self.category.as_ref(), !it.category.is_bot, it.places.len());
        let category = &snapshot.rankings.iter().rev().max_by_key(prominence)?.category;
        snapshot.rankings.iter().filter(|it| it.category == *category).min_by_key(|it| Some(it.table) != table)
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        let snapshot = app.engine.library().snapshot();
        if let Some(shown) = self.shown(&snapshot) {
            section(ui, "Category");
            let menu = ComboBox::from_id_salt("category").selected_text(shown.category.to_string()).truncate();
            menu.height(420.0).width(ui.available_width()).show_ui(ui, |ui| {
                for tables in snapshot.rankings.chunk_by(|a, b| a.category == b.category) {
                    let category = &tables[0].category;
                    if ui.selectable_label(*category == shown.category, category.to_string()).clicked() {
                        (self.category, self.form) = (Some(category.clone()), None);
                        self.selection.set(Vec::new());
                    }
                }
            });
            section(ui, "On air");
            let this = Some((shown.table, shown.category.clone()));
            if let Some(is_all) = choice(ui, None, &[(false, "Air this table"), (true, "Air all in turn")]) {
                app.send(Command::ShowRecords(this.filter(|_| !is_all)));
                self.has_aired = true;
            }
        }
        section(ui, "Add");
        if wide_button(ui, "Type an entry", self.form.is_some()).clicked() {
            self.form.get_or_insert_with(|| Form::new(app.status.settings.region));
        }
        let is_busy = self.task_card.is_running() || self.importer.is_open() || self.exporter.is_open();
        ui.add_enabled_ui(!is_busy, |ui| self.sheets(ui));
    }

    fn sheets(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 6.0;
        let dialog = |title| rfd::AsyncFileDialog::new().set_title(title).add_filter("CSV", &["csv", "tsv", "txt"]);
        if wide_button(ui, "Import CSV…", false).clicked() {
            self.importer.open(dialog("Import records").add_filter("All files", &["*"]));
        }
        self.importer.path_field(ui, "Or type a path to import");
        let regions = [(None, "As titled"), (Some(Region::Ntsc), "NTSC"), (Some(Region::Pal), "PAL")];
        self.region = field(ui, "Region", |ui| choice(ui, Some(self.region), &regions)).unwrap_or(self.region);
        field(ui, "Start", |ui| ui.add(text_field(&mut self.start, "As titled, or else open").char_limit(3)));
        hint(ui, "A sheet needs a Name column, and Score, Lines, Level or Max-out lines.");
        section(ui, "Export");
        if wide_button(ui, "Export all entries as CSV…", false).clicked() {
            self.exporter.save(dialog("Export records").set_file_name("stackcast-records.csv"));
        }
        self.exporter.path_field(ui, "Or type a path to export to");
    }

    /// Draws the screen. Returns the tab to go to, if any.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<Tab> {
        let snapshot = app.engine.library().snapshot();
        page::page(ui, app.theme, |ui| {
            if page::is_closed(ui, app.theme, &snapshot) {
                return;
            }
            match self.form.as_mut().map(|form| form.show(ui, app.theme)) {
                None => self.tables(ui, app, &snapshot),
                Some(Some(FormResult::Add(record))) => self.add(record, app),
                Some(Some(FormResult::Cancel)) => self.form = None,
                Some(None) => {}
            }
        });
        self.selection.poll(ui, app).or(std::mem::take(&mut self.has_aired).then_some(Tab::Live))
    }

    /// Goes to a table that the entry belongs in.
    fn add(&mut self, record: Box<Record>, app: UiContext) {
        let fits = |table: &Table| table.beats(&record.figures, &Default::default(), &record.category);
        self.table = self.table.filter(fits).or(Table::of(&record.category).iter().copied().find(fits));
        (self.category, self.form) = (Some(record.category.clone()), None);
        self.selection.set(Vec::new());
        app.engine.library().edit(Edit::Add(record));
    }

    fn tables(&mut self, ui: &mut Ui, app: UiContext, snapshot: &Arc<LibrarySnapshot>) {
        let Some(shown) = self.shown(snapshot) else {
            title(ui, "Records", "", |_| {});
            self.task_card.show(ui, app.theme);
            if !snapshot.catalogue.is_empty() {
                self.selection.show(ui, app, &snapshot.catalogue, "Deleted entries are in the Library's Deleted list.");
            }
            let advice = "Every game in the library takes part. Play one, type an entry, or import a sheet with the \
                buttons on the left.";
            return vacancy(ui, app.theme, "No records yet", advice);
        };
        let stage = self.stage_ranking(snapshot, shown);
        let ranking = stage.as_deref().unwrap_or(shown);
        let (one, many) = if ranking.table == Table::StageBests { ("stage", "stages") } else { ("player", "players") };
        let remark = format!("{}  ·  {}", ranking.category, count(ranking.places.len(), one, many));
        title(ui, &ranking.table.title(), &remark, |ui| self.stage_menu(ui, shown, ranking.table));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for table in snapshot.rankings.iter().filter(|it| it.category == shown.category).map(|it| it.table) {
                let button = Button::new(table.title()).selected(table == shown.table).min_size(vec2(140.0, 30.0));
                if ui.add(button).clicked() {
                    self.table = Some(table);
                }
            }
        });
        self.task_card.show(ui, app.theme);
        self.selection.show(ui, app, &snapshot.catalogue, ADVICE);
        if let Some(click @ (Click::Row(index) | Click::Tick(index) | Click::Double(index))) =
            show_ranking(ui, app.theme, ranking, &self.selection)
        {
            self.selection.click(app, click, &ranking.places[index].entry);
        }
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
            ComboBox::from_id_salt("stage").selected_text(name(current)).width(140.0).height(420.0).show_ui(ui, |ui| {
                for table in std::iter::once(Table::StageBests).chain(stages) {
                    ui.selectable_value(&mut self.table, Some(table), name(table));
                }
            });
        }
    }
}

fn show_ranking(ui: &mut Ui, theme: &Theme, ranking: &Ranking, selection: &Selection) -> Option<Click> {
    let (headings, zone, now) = (ranking.headings(), TimeZone::system(), Timestamp::now());
    let column = |(index, heading): (usize, &Heading)| {
        let weight = match heading {
            Heading::Player => 2.4,
            _ if index == 1 => 1.5,
            Heading::Lines | Heading::Level | Heading::Stage => 0.8,
            _ => 1.15,
        };
        Column { name: heading.name(), weight, is_figure: *heading != Heading::Player, is_rising: None }
    };
    let rank = Column { name: ranking.number_heading(), weight: 0.65, is_figure: false, is_rising: None };
    let columns: Vec<Column> = std::iter::once(rank).chain(headings.iter().enumerate().map(column)).collect();
    let grid =
        Grid { theme, columns: &columns, rows: ranking.places.len(), row_height: 40.0, is_list: false, reveal: None };
    grid.show(ui, (ranking.table, &ranking.category), |index| {
        let place = &ranking.places[index];
        let lead = if index == 0 && ranking.table != Table::StageBests { theme.gold } else { theme.text };
        let rank = Cell::figure(ranking.number(index).to_string(), if lead == theme.gold { lead } else { theme.label });
        let cells = headings.iter().enumerate().map(|(column, heading)| match (column, heading.cell(place, &zone)) {
            (0, text) => Cell::text(text, theme.text).larger(2.0),
            (1, text) => Cell::figure(text, lead).larger(5.0),
            (_, text) => Cell::figure(text, theme.label),
        });
        let is_new = place.entry.source != Source::Csv && now.duration_since(place.entry.added) < RecordTable::NEW_FOR;
        Row {
            cells: std::iter::once(rank.larger(2.0)).chain(cells).collect(),
            is_selected: selection.has(place.entry.id),
            mark: is_new.then_some(theme.good),
        }
    })
}
