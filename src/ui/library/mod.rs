//! The library's tab: the list of games, importing, and each player's progress.
//!
//! It draws from the library's snapshots, and so never waits for the database.

mod games;
pub(super) mod grid;
pub(super) mod page;
mod progress;
mod selection;
pub(super) mod task_card;
mod trend;

pub(super) use selection::Selection;
pub(super) use task_card::TaskCard;

use egui::Ui;

use super::file_picker::FilePicker;
use super::widgets::{choice, field, hint, section, text_field, wide_button};
use super::{Tab, UiContext};
use crate::format::replay::EXTENSION;
use crate::game::Region;
use crate::library::ImportOptions;
use games::Games;
use progress::ProgressPage;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Games,
    Progress,
}

#[derive(Default)]
pub struct LibraryTab {
    page: Page,
    games: Games,
    progress: ProgressPage,
    picker: FilePicker,
    /// Of imported games. Empty leaves them the names of their files.
    player: String,
    /// Of imported `.ngf` files. Until one is chosen it is that of the settings.
    region: Option<Region>,
    task_card: TaskCard,
}

impl LibraryTab {
    /// What must go on while the tab is hidden.
    pub fn poll(&mut self, app: UiContext) {
        let paths = self.picker.take(app);
        if !paths.is_empty() {
            let region = self.region.or(Some(app.status.settings.region).filter(|&it| it != Region::default()));
            let options = ImportOptions { region, player: Some(self.player.clone()), ..ImportOptions::default() };
            self.task_card.start("Importing", app.engine.library().import(paths, options));
        }
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        let catalogue = &app.engine.library().snapshot().catalogue;
        ui.add_space(4.0);
        let pages = [(Page::Games, "Games"), (Page::Progress, "Progress")];
        self.page = choice(ui, Some(self.page), &pages).unwrap_or(self.page);
        match self.page {
            Page::Games => {
                self.games.side(ui, catalogue);
                ui.add_enabled_ui(!self.task_card.is_running() && !self.picker.is_open(), |ui| self.import(ui, app));
            }
            Page::Progress => self.progress.side(ui, app, catalogue),
        }
    }

    fn import(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Import");
        ui.spacing_mut().item_spacing.y = 6.0;
        let dialog = || rfd::AsyncFileDialog::new().set_title("Import games");
        match choice(ui, None, &[(false, "Import files…"), (true, "Import a folder…")]) {
            Some(true) => self.picker.open_folder(dialog()),
            Some(false) => self.picker.open(
                dialog()
                    .add_filter("Games and records", &["ngf", "NGF", "gz", EXTENSION, "json", "csv", "tsv"])
                    .add_filter("All files", &["*"]),
            ),
            None => {}
        }
        self.picker.path_field(ui, "Or type a path and press Enter");
        field(ui, "Player", |ui| ui.add(text_field(&mut self.player, "As in each file").char_limit(40)));
        let regions = Region::ALL.map(|region| (region, region.name()));
        let region = self.region.unwrap_or(app.status.settings.region);
        self.region = field(ui, "Region", |ui| choice(ui, Some(region), &regions)).or(self.region);
        hint(ui, "An .ngf file names no player and no region.");
        let rebuild = wide_button(ui, "Rebuild the statistics", false);
        if rebuild.on_hover_text("Reads every replay again. Corrections are kept.").clicked() {
            self.task_card.start("Rebuilding", app.engine.library().rebuild());
        }
    }

    /// Draws the screen. Returns the tab to go to, if any.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<Tab> {
        let snapshot = app.engine.library().snapshot();
        page::page(ui, app.theme, |ui| match self.page {
            _ if page::is_closed(ui, app.theme, &snapshot) => {}
            Page::Games => self.games.show(ui, app, &snapshot.catalogue, &mut self.task_card),
            Page::Progress => self.progress.show(ui, app, &snapshot.catalogue),
        });
        self.games.selection.poll(ui, app)
    }
}
