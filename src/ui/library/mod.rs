//! The library's tab: the list of games, importing, and each player's progress.
//!
//! It draws from the librarian's snapshots, and so never waits for the database.

mod errand;
mod games;
pub(super) mod grid;
pub(super) mod page;
mod progress;
mod selection;
mod trend;

pub(super) use errand::Errand;
pub(super) use selection::Selection;

use egui::Ui;

use super::file_picker::FilePicker;
use super::widgets::{choice, field, hint, section, text_field, wide_button};
use super::{Desk, Tab};
use crate::format::replay::EXTENSION;
use crate::game::Region;
use crate::library::ImportOptions;
use games::Games;
use progress::Progress;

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
    progress: Progress,
    picker: FilePicker,
    /// Of imported games. Empty leaves them the names of their files.
    player: String,
    /// Of imported `.ngf` files. Until one is chosen it is that of the settings.
    region: Option<Region>,
    errand: Errand,
}

impl LibraryTab {
    /// What must go on while the tab is hidden.
    pub fn poll(&mut self, desk: Desk) {
        let paths = self.picker.take(desk);
        if !paths.is_empty() {
            let region = self.region.or(Some(desk.status.settings.region).filter(|&it| it != Region::default()));
            let options = ImportOptions { region, player: Some(self.player.clone()), ..ImportOptions::default() };
            self.errand.start("Importing", desk.engine.library().import(paths, options));
        }
    }

    pub fn side(&mut self, ui: &mut Ui, desk: Desk) {
        let catalogue = &desk.engine.library().shelf().catalogue;
        ui.add_space(4.0);
        let pages = [(Page::Games, "Games"), (Page::Progress, "Progress")];
        self.page = choice(ui, Some(self.page), &pages).unwrap_or(self.page);
        match self.page {
            Page::Games => {
                self.games.side(ui, catalogue);
                ui.add_enabled_ui(!self.errand.is_running() && !self.picker.is_open(), |ui| self.import(ui, desk));
            }
            Page::Progress => self.progress.side(ui, desk, catalogue),
        }
    }

    fn import(&mut self, ui: &mut Ui, desk: Desk) {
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
        let region = self.region.unwrap_or(desk.status.settings.region);
        self.region = field(ui, "Region", |ui| choice(ui, Some(region), &regions)).or(self.region);
        hint(ui, "An .ngf file names no player and no region.");
        let rebuild = wide_button(ui, "Rebuild the statistics", false);
        if rebuild.on_hover_text("Reads every replay again. Corrections are kept.").clicked() {
            self.errand.start("Rebuilding", desk.engine.library().rebuild());
        }
    }

    /// Draws the screen. Returns the tab to go to, if any.
    pub fn show(&mut self, ui: &mut Ui, desk: Desk) -> Option<Tab> {
        let shelf = desk.engine.library().shelf();
        page::page(ui, desk.theme, |ui| match self.page {
            _ if page::is_closed(ui, desk.theme, &shelf) => {}
            Page::Games => self.games.show(ui, desk, &shelf.catalogue, &mut self.errand),
            Page::Progress => self.progress.show(ui, desk, &shelf.catalogue),
        });
        self.games.selection.poll(ui, desk)
    }
}
