//! The dialogs of an import: which files, whose games they are, and what a sheet's columns mean.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use egui::{DragValue, Ui};
use jiff::tz::TimeZone;

use super::tasks::Tasks;
use crate::format::record_csv::{self, Column, Context, Hints};
use crate::format::replay::EXTENSION;
use crate::game::Region;
use crate::game::tetris::Level;
use crate::library::{ImportOptions, is_sheet};
use crate::records::Category;
use crate::source::movie::is_movie;
use crate::source::replay_link::ReplayLink;
use crate::source::rom::is_rom;
use crate::ui::file_picker::FilePicker;
use crate::ui::sheet_preview::{Reading, SheetPreview};
use crate::ui::text::count;
use crate::ui::widgets::{actions, choice, field, hint, select, switch, text_field, wide_button};
use crate::ui::{UiContext, frame};

#[derive(Default)]
enum Step {
    #[default]
    Closed,
    Files,
    Owner(OwnerForm),
    Sheet(Box<SheetForm>),
}

#[derive(Default)]
pub struct Importer {
    step: Step,
    picker: FilePicker,
    offered: Vec<PathBuf>,
}

impl Importer {
    pub fn open(&mut self) {
        self.step = Step::Files;
        self.picker = FilePicker::default();
    }

    /// For files that were dropped on the window.
    pub fn offer(&mut self, paths: Vec<PathBuf>) {
        self.offered = paths;
    }

    /// When the import of a sheet begins, returns the category of most of its rows.
    pub fn show(&mut self, ui: &Ui, app: UiContext, tasks: &mut Tasks) -> Option<Category> {
        let mut paths = self.picker.take(app);
        paths.append(&mut self.offered);
        let mut start = |paths, options| tasks.start("Importing", app.engine.library().import(paths, options));
        let is_replay = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION));
        match &paths[..] {
            [] => {}
            [path] if is_sheet(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")) => {
                self.step = Step::Sheet(Box::new(SheetForm::new(path.clone())));
            }
            _ if paths
                .iter()
                .all(|path| is_replay(path) || is_movie(path) || is_rom(path) || ReplayLink::of(path).is_some()) =>
            {
                start(paths, ImportOptions::default());
                self.step = Step::Closed;
            }
            _ => self.step = Step::Owner(OwnerForm::new(paths, app)),
        }
        let mut category = None;
        let flow = match &mut self.step {
            Step::Closed => return None,
            Step::Files => files_dialog(ui, &mut self.picker),
            Step::Owner(form) => frame::dialog(ui, "Whose games are these?", 460.0, |ui| {
                let Some(options) = form.show(ui, app) else { return ControlFlow::Continue(()) };
                start(std::mem::take(&mut form.paths), options);
                ControlFlow::Break(())
            }),
            Step::Sheet(form) => frame::dialog(ui, "Import a sheet", 940.0, |ui| {
                let Some(options) = form.show(ui, app) else { return ControlFlow::Continue(()) };
                start(vec![form.preview.path.clone()], options);
                category = form
                    .preview
                    .value()
                    .and_then(|counts| counts.iter().max_by_key(|(_, count)| **count))
                    .map(|(it, _)| it.clone());
                ControlFlow::Break(())
            }),
        };
        if flow.is_break() {
            self.step = Step::Closed;
        }
        category
    }
}

fn files_dialog(ui: &Ui, picker: &mut FilePicker) -> ControlFlow<()> {
    frame::dialog(ui, "Import into the library", 460.0, |ui| {
        hint(
            ui,
            "Replays, .ngf files, movies with their ROMs, videos and record sheets. Games are copied, so the files may be moved afterwards.",
        );
        let dialog = || rfd::AsyncFileDialog::new().set_title("Import");
        match actions(ui, &[(false, "Choose files…"), (true, "Choose a folder…")]).filter(|_| !picker.is_open()) {
            Some(true) => picker.open_folder(dialog()),
            Some(false) => picker.open(dialog()),
            None => {}
        }
        picker.path_field(ui, "Or enter a path or a NestrisChamps replay link");
        ControlFlow::Continue(())
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    User,
    Other,
    AsInFiles,
}

struct OwnerForm {
    paths: Vec<PathBuf>,
    owner: Owner,
    name: String,
    region: Region,
}

impl OwnerForm {
    fn new(paths: Vec<PathBuf>, app: UiContext) -> Self {
        Self { paths, owner: Owner::User, name: String::new(), region: app.status.settings.region }
    }

    /// Returns the options once the user confirms them.
    fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<ImportOptions> {
        match &self.paths[..] {
            [path] => hint(ui, &path.display().to_string()),
            paths => hint(ui, &count(paths.len(), "file", "files")),
        }
        let owners = [(Owner::User, "Mine"), (Owner::Other, "Someone else's"), (Owner::AsInFiles, "As in each file")];
        self.owner = choice(ui, Some(self.owner), &owners).unwrap_or(self.owner);
        let player = match self.owner {
            Owner::User => {
                hint(ui, &format!("They are filed under {}, and count towards your bests.", app.status.settings.name));
                Some(app.status.settings.name.clone())
            }
            Owner::Other => {
                ui.add(text_field(&mut self.name, "The player's name").char_limit(40));
                Some(self.name.trim().to_owned())
            }
            Owner::AsInFiles => {
                hint(ui, "An .ngf file names no player, so its game is filed under the file's name.");
                None
            }
        };
        let regions = Region::ALL.map(|region| (region, region.name()));
        self.region = field(ui, "Region", |ui| choice(ui, Some(self.region), &regions)).unwrap_or(self.region);
        let is_complete = player.as_ref().is_none_or(|name| !name.is_empty());
        let is_confirmed =
            ui.add_enabled_ui(is_complete, |ui| wide_button(ui, "Import the games", true)).inner.clicked();
        // With no region given, a sheet's title may name one.
        let region = Some(self.region).filter(|&region| region != Region::default());
        is_confirmed.then(|| ImportOptions { region, player, ..ImportOptions::default() })
    }
}

struct SheetForm {
    /// The number of rows in each category.
    preview: SheetPreview<Column, BTreeMap<Category, usize>>,
    region: Option<Region>,
    start: Option<u8>,
    player: String,
}

impl SheetForm {
    fn new(path: PathBuf) -> Self {
        let mut form = Self { preview: SheetPreview::new(path), region: None, start: None, player: String::new() };
        form.read();
        form
    }

    fn options(&self) -> ImportOptions {
        let (player, columns) = (Some(self.player.clone()), self.preview.choices.clone());
        ImportOptions { region: self.region, start: self.start.map(Level), player, columns, ..ImportOptions::default() }
    }

    fn read(&mut self) {
        let ImportOptions { region, start, player, .. } = self.options();
        self.preview.read(move |path, bytes, columns| {
            let context = Context { region, start, date_order: None, zone: TimeZone::system() };
            let (name, hints) =
                (path.file_stem().unwrap_or_default().to_string_lossy(), Hints { player: player.as_deref(), columns });
            let rows = record_csv::read(bytes, &name, context, hints).map_err(|error| error.to_string())?;
            let mut counts = BTreeMap::new();
            for record in rows.records {
                *counts.entry(record.category).or_default() += 1;
            }
            Ok(Reading { value: counts, columns: rows.columns, notes: rows.bad })
        });
    }

    /// Returns the options once the user confirms them.
    fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<ImportOptions> {
        let mut is_changed = self.preview.show(ui, app).is_break();
        ui.separator();
        hint(ui, "For rows that do not say:");
        ui.horizontal_wrapped(|ui| {
            is_changed |= ui.add(text_field(&mut self.player, "Player").char_limit(40).desired_width(180.0)).changed();
            let regions = [(None, "Region as titled"), (Some(Region::Ntsc), "NTSC"), (Some(Region::Pal), "PAL")];
            is_changed |= select(ui, "Region of the sheet", 150.0, &mut self.region, &regions);
            let mut has_start = self.start.is_some();
            let label = switch(ui, &mut has_start, "Start level");
            if label.changed() {
                self.start = has_start.then_some(18);
                is_changed = true;
            }
            if let Some(start) = &mut self.start {
                is_changed |= ui.add(DragValue::new(start).speed(0.1)).labelled_by(label.id).changed();
            }
        });
        if is_changed {
            self.read();
        }
        let counts = self.preview.value();
        let parts = counts.into_iter().flatten().take(4).map(|(category, count)| format!("{count} in {category}"));
        hint(ui, &parts.collect::<Vec<_>>().join("; "));
        let total = counts.map_or(0, |counts| counts.values().sum());
        let text = format!("Import {}", count(total, "entry", "entries"));
        ui.add_enabled_ui(total > 0, |ui| wide_button(ui, &text, true)).inner.clicked().then(|| self.options())
    }
}
