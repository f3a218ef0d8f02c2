//! The Library workspace: the games, each player's progress, and the record tables.
//!
//! It draws from the library's snapshots, and so never waits for the database.

mod details;
mod entry_form;
mod games;
mod import;
mod progress;
mod records;
mod selection;
mod table_form;
mod tasks;
mod trend;

use std::ops::ControlFlow;

use egui::{Popup, Ui};

use super::file_picker::FilePicker;
use super::widgets::{action, hint, icon_button, tabs, wide_button};
use super::{Page, UiContext, frame, icons};
use crate::library::{Edit, LibrarySnapshot};
use crate::overlay::LayoutError;
use crate::records::{Filter, Order, SortKey};
use details::DetailPane;
use entry_form::Form;
use games::Games;
use import::Importer;
use progress::ProgressPage;
use records::RecordsPage;
use tasks::Tasks;

pub struct LibraryWorkspace {
    games: Games,
    progress: ProgressPage,
    records: RecordsPage,
    details: DetailPane,
    form: Option<Form>,
    pub importer: Importer,
    /// Some while its dialog is open.
    exporter: Option<FilePicker>,
    pub tasks: Tasks,
}

impl LibraryWorkspace {
    pub fn new() -> Result<Self, LayoutError> {
        Ok(Self {
            games: Games::default(),
            progress: ProgressPage::default(),
            records: RecordsPage::default(),
            details: DetailPane::new()?,
            form: None,
            importer: Importer::default(),
            exporter: None,
            tasks: Tasks::default(),
        })
    }

    /// The player whose mistakes the user has asked to drill.
    pub fn take_drill(&mut self) -> Option<String> {
        self.progress.drill.take()
    }

    /// What must go on while another workspace is showing.
    pub fn poll(&mut self, ui: &Ui, app: UiContext) {
        self.details.poll(ui, app);
        self.tasks.poll(app);
        if let Some(path) = self.exporter.as_mut().and_then(|picker| picker.take(app).pop()) {
            let library = app.engine.library();
            let all = library
                .snapshot()
                .catalogue
                .find(&Filter::default(), Order { key: SortKey::Added, is_reversed: false });
            self.tasks.start("Exporting", library.export(all, path));
            self.exporter = None;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, current: Page) {
        let snapshot = app.engine.library().snapshot();
        let pages = [(Page::Games, "Games"), (Page::Progress, "Progress"), (Page::Records, "Records")];
        let page_tabs = |ui: &mut Ui| {
            if let Some(page) = tabs(ui, current, &pages) {
                app.go_to(page);
            }
        };
        frame::header(ui, "Library", page_tabs, |ui| self.actions(ui, app, snapshot.catalogue.is_empty()));
        self.dialogs(ui, app);
        if !snapshot.is_loaded {
            return frame::body(ui, |ui| not_loaded(ui, &snapshot));
        }
        if snapshot.catalogue.is_empty() {
            let advice = "Every game that you play or follow live lands here, with your progress and the records. \
                You can also import .ngf files, replays, videos and record sheets.";
            return frame::body(ui, |ui| frame::empty_state(ui, icons::LIBRARY, "No games yet", advice, |_| {}));
        }
        match current {
            Page::Progress => self.progress.show(ui, app, &snapshot.catalogue, &mut self.tasks),
            Page::Records => self.records.show(ui, app, &snapshot, &mut self.details),
            _ => self.games.show(ui, app, &snapshot.catalogue, &mut self.details),
        }
    }

    fn actions(&mut self, ui: &mut Ui, app: UiContext, is_empty: bool) {
        Popup::menu(&icon_button(ui, icons::MORE, "More for the library")).show(|ui| {
            if action(ui, icons::EXPORT, "Export all entries as CSV", false).clicked() {
                self.exporter = Some(FilePicker::default());
            }
            let rebuild = action(ui, icons::REVIEW, "Rebuild the statistics", false);
            if rebuild.on_hover_text("Reads every replay again. Corrections are kept.").clicked() {
                self.tasks.start("Rebuilding", app.engine.library().rebuild());
            }
        });
        if action(ui, icons::IMPORT, "Import", is_empty).clicked() {
            self.importer.open();
        }
        if action(ui, icons::ADD, "Type an entry", false).clicked() {
            self.form = Some(Form::new(app.status.settings.region));
        }
    }

    fn dialogs(&mut self, ui: &Ui, app: UiContext) {
        if let Some(category) = self.importer.show(ui, app, &mut self.tasks) {
            self.records.go_to_category(category);
            app.go_to(Page::Records);
        }
        if let Some(ControlFlow::Break(record)) = self.form.as_mut().map(|form| form.dialog(ui, app.theme)) {
            self.form = None;
            if let Some(record) = record {
                self.records.go_to_table_of(&record);
                app.go_to(Page::Records);
                app.engine.library().edit(Edit::Add(record));
            }
        }
        self.exporter.take_if(|picker| export_dialog(ui, picker).is_break());
    }
}

fn export_dialog(ui: &Ui, picker: &mut FilePicker) -> ControlFlow<()> {
    frame::dialog(ui, "Export all entries", 440.0, |ui| {
        hint(ui, "One CSV file, which a spreadsheet opens and Stackcast imports again.");
        if wide_button(ui, "Choose where to save…", true).clicked() && !picker.is_open() {
            picker.save(rfd::AsyncFileDialog::new().add_filter("CSV", &["csv"]).set_file_name("stackcast-records.csv"));
        }
        picker.path_field(ui, "Or type a path to export to");
        ControlFlow::Continue(())
    })
}

fn not_loaded(ui: &mut Ui, snapshot: &LibrarySnapshot) {
    match &snapshot.fault {
        Some(fault) => {
            let advice = format!("{fault}. Games are still recorded.");
            frame::empty_state(ui, icons::WARNING, "The library cannot be opened", &advice, |_| {});
        }
        None => frame::empty_state(ui, icons::LIBRARY, "Opening the library…", "A large one takes a moment.", |_| {}),
    }
}
