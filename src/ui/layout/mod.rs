//! Choosing the layout and the theme, and making one's own.

mod editor;
mod handles;
mod samples;

pub(super) use editor::Editor;

use std::path::Path;

use egui::{ComboBox, Ui};

use super::UiContext;
use super::file_picker::FilePicker;
use super::widgets::{field, hint, section, wide_button};
use crate::config::preferences::Preference;
use crate::engine::Command;
use crate::fs::write_whole;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, Theme};

#[derive(Default)]
pub struct LayoutTab {
    pub editor: Option<Editor>,
    picker: FilePicker,
}

/// Puts a file on air, as a layout or as a theme, whichever it is.
pub fn adopt(path: &Path) -> Command {
    let name = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).display().to_string();
    let has_panels = || crate::fs::read(path).is_ok_and(|bytes| bytes.windows(6).any(|it| it == b"panel:"));
    match (Layout::load(&name, None), Theme::load(&name, None)) {
        (Ok(_), _) => Command::SetLayout(name),
        (_, Ok(_)) => Command::Prefer(Preference::Theme(name)),
        (Err(as_layout), Err(as_theme)) => Command::Notify(if has_panels() { as_layout } else { as_theme }.to_string()),
    }
}

fn title(name: &str) -> String {
    match name {
        "full" => "Full statistics",
        "compact" => "With a camera",
        "bests" => "Personal bests",
        "vertical" => "Vertical, 9:16",
        "night" => "Night",
        "ember" => "Ember",
        "arcade" => "Arcade",
        "colour-safe" => "Colour-blind safe",
        own => return Path::new(own).file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
    .to_owned()
}

/// Returns the name that was picked.
fn pick<T: StyleFile>(ui: &mut Ui, app: UiContext, current: &str, stock: &[&str]) -> Option<String> {
    let menu = ComboBox::from_id_salt(T::KIND).selected_text(title(current)).width(ui.available_width());
    let picked = menu.height(420.0).truncate().show_ui(ui, |ui| {
        let names = stock.iter().map(|&name| name.to_owned()).chain(T::own_names(app.engine.folders()));
        names.fold(None, |picked, name| {
            ui.selectable_label(name == current, title(&name)).clicked().then_some(name).or(picked)
        })
    });
    picked.inner.flatten()
}

impl LayoutTab {
    pub fn poll(&mut self, app: UiContext) {
        self.picker.take(app).iter().for_each(|path| app.send(adopt(path)));
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        if let Some(editor) = &mut self.editor {
            if editor.side(ui, app).is_break() {
                self.editor = None;
            }
            return;
        }
        let (settings, folders) = (&app.status.settings, app.engine.folders());
        section(ui, "On air");
        if let Some(name) = field(ui, "Layout", |ui| pick::<Layout>(ui, app, &settings.layout, &Layout::SOLO)) {
            app.send(Command::SetLayout(name));
        }
        let themes: Vec<&str> = Theme::BUILT_IN_FILES.iter().map(|&(name, _)| name).collect();
        if let Some(name) = field(ui, "Theme", |ui| pick::<Theme>(ui, app, &settings.theme, &themes)) {
            app.prefer(Preference::Theme(name));
        }
        section(ui, "Your own");
        if wide_button(ui, "Edit the layout", true).clicked() {
            app.send(Command::Pause);
            self.editor = Some(Editor::new(app));
        }
        hint(ui, "Move, resize, add and remove panels.");
        if wide_button(ui, "Start a theme file", false).clicked() {
            app.send(
                start_theme(app).unwrap_or_else(|error| Command::Notify(format!("No theme was started: {error}"))),
            );
        }
        let files = [Layout::path(&settings.layout, Some(folders)), Theme::path(&settings.theme, Some(folders))];
        for path in files.into_iter().flatten() {
            hint(ui, &format!("{} is read again whenever it is saved.", path.display()));
            if ui.push_id(&path, |ui| ui.button("Copy its path")).inner.clicked() {
                ui.ctx().copy_text(path.display().to_string());
            }
        }
        section(ui, "Somebody else's");
        if ui
            .add_enabled_ui(!self.picker.is_open(), |ui| wide_button(ui, "Open a layout or theme…", false))
            .inner
            .clicked()
        {
            self.picker
                .open(rfd::AsyncFileDialog::new().set_title("Open a layout or a theme").add_filter("RON", &["ron"]));
        }
        self.picker.path_field(ui, "Or type a path and press Enter");
        hint(ui, "Dropping the file on the window works too.");
    }
}

/// Writes the theme that names every colour under a new name, to be edited.
fn start_theme(app: UiContext) -> std::io::Result<Command> {
    let folder = Theme::folder(app.engine.folders());
    let path = |name: &String| folder.join(format!("{name}.ron"));
    let name =
        (1..u32::MAX).map(|number| format!("my-theme-{number}")).find(|name| !path(name).exists()).unwrap_or_default();
    std::fs::create_dir_all(&folder)?;
    write_whole(&path(&name), Theme::BUILT_IN_FILES[0].1)?;
    Ok(Command::Prefer(Preference::Theme(name)))
}
