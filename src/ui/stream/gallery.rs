//! The layouts as thumbnails, and the theme, of the selected output.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{
    Align2, Color32, ColorImage, Popup, PopupCloseBehavior, Pos2, Rect, RichText, Role, ScrollArea, Sense, StrokeKind,
    TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2,
};

use super::first_steps;
use crate::config::outputs::OutputChange;
use crate::engine::{Command, OutputStatus};
use crate::jobs::Job;
use crate::output::styles::{FileVersion, StyleFile};
use crate::overlay::{Face, Layout, LayoutScreen, Theme, fit};
use crate::render::Size;
use crate::ui::file_picker::FilePicker;
use crate::ui::layout::{self, samples};
use crate::ui::pictures::{PictureRequest, Players};
use crate::ui::widgets::{action, copyable, drop_down, hint, icon_button, split_row, wide_button};
use crate::ui::{UiContext, icons, tokens};
use crate::view::Snapshot;

/// How often the user's folder is read again for layouts.
const RESCAN: Duration = Duration::from_secs(3);
/// Thumbnails are drawn at this share of their canvas, where text still takes shape, and then halved.
const DRAWN_SCALE: f32 = 1.0 / 3.0;
const NAME_HEIGHT: f32 = 22.0;
/// Thumbnails shrink to this before the row scrolls.
const MIN_TILE_WIDTH: f32 = 104.0;
const SCROLL_BAR: f32 = 4.0;

struct Entry {
    name: String,
    version: FileVersion,
    layout: Layout,
    /// With the theme that it was drawn in.
    thumbnail: Option<(TextureHandle, Theme)>,
}

#[derive(Default)]
pub struct Gallery {
    entries: Vec<Entry>,
    listed_at: Option<Instant>,
    /// Of one player, and of a match.
    samples: Option<Job<[Arc<Snapshot>; 2]>>,
    /// The entry whose thumbnail is missing or out of date, and the theme to draw it in.
    wanted: Option<(usize, Theme)>,
    is_requested: bool,
    picker: FilePicker,
    /// For a copy of the look to share.
    sharer: FilePicker,
}

/// For a workspace of this height.
pub fn height(room: f32) -> f32 {
    tokens::CONTROL_HEIGHT + tokens::GAP + NAME_HEIGHT + (room * 0.14).clamp(54.0, 130.0)
}

impl Gallery {
    pub fn poll(&mut self, app: UiContext, output: &OutputStatus) {
        for path in self.picker.take(app) {
            app.send(layout::adopt(&path, &output.settings.name));
        }
        if let Some(path) = self.sharer.take(app).pop()
            && app.report(layout::share(app.styles.of(&output.settings.name), &path)).is_some()
        {
            app.toast(format!("Saved {}, with its pictures and colours inside.", path.display()));
        }
    }

    pub fn wanted_thumbnail(&mut self) -> Option<PictureRequest> {
        let (index, theme) = self.wanted.as_ref().filter(|_| std::mem::take(&mut self.is_requested))?;
        let (layout, samples) = (self.entries.get(*index)?.layout.clone(), self.samples.as_ref()?.result()?);
        let sample = Arc::clone(&samples[usize::from(layout.is_for_contests())]);
        let size = layout.canvas() * DRAWN_SCALE;
        let (players, size) = (Players::Sample(sample), Size { width: size.x as u32, height: size.y as u32 });
        Some(PictureRequest { players, layout, theme: theme.clone(), at: Pos2::ZERO, size, labels_cameras: true })
    }

    pub fn set_thumbnail(&mut self, context: &egui::Context, image: &image::RgbaImage) {
        let Some((index, theme)) = self.wanted.take() else { return };
        let small = image::imageops::thumbnail(image, image.width() / 2, image.height() / 2);
        let pixels = ColorImage::from_rgba_unmultiplied([small.width() as usize, small.height() as usize], &small);
        if let Some(entry) = self.entries.get_mut(index) {
            entry.thumbnail = Some((context.load_texture(&entry.name, pixels, TextureOptions::LINEAR), theme));
        }
        context.request_repaint();
    }

    /// The layout on air if that is a file from elsewhere, the user's own, and the built-in ones.
    fn list(&mut self, app: UiContext, current: &str) {
        let is_listed = self.entries.iter().any(|entry| entry.name == current);
        let is_fresh = self.listed_at.is_some_and(|at| at.elapsed() < if is_listed { RESCAN } else { RESCAN / 6 });
        if is_fresh {
            return;
        }
        self.listed_at = Some(Instant::now());
        let folders = app.engine.folders();
        let mut names: Vec<String> =
            Layout::own_names(folders).into_iter().chain(Layout::OFFERED.map(str::to_owned)).collect();
        if !names.iter().any(|name| name == current) {
            names.insert(0, current.to_owned());
        }
        let mut earlier = std::mem::take(&mut self.entries);
        for name in names {
            let known = earlier.extract_if(.., |entry| entry.name == name).next();
            let version = Layout::version(&name, folders);
            let read =
                || Some(Entry { layout: Layout::load(&name, Some(folders)).ok()?, name, version, thumbnail: None });
            self.entries.extend(known.filter(|entry| entry.version == version).or_else(read));
        }
    }

    /// True if the user asks to edit the layout.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, output: &OutputStatus) -> bool {
        let (settings, theme) = (&output.settings, app.styles.of(&output.settings.name).theme());
        self.list(app, &settings.layout);
        let screens =
            [LayoutScreen::Tetris { is_over: false, has_das: true }, LayoutScreen::Contest { is_over: false }];
        let start =
            || Job::start("layout sample", move |_| screens.map(|screen| Arc::new(samples::snapshot(screen, 2, true))));
        if self.samples.get_or_insert_with(start).is_running() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let is_stale = |entry: &Entry| entry.thumbnail.as_ref().is_none_or(|(_, drawn_in)| drawn_in != theme);
        self.wanted = self.entries.iter().position(is_stale).map(|index| (index, theme.clone()));
        self.is_requested = true;

        let title = if app.status.outputs.len() > 1 {
            format!("LOOK OF {}", settings.name.to_uppercase())
        } else {
            "LOOK".to_owned()
        };
        let title = egui::Label::new(RichText::new(title).size(11.0).extra_letter_spacing(1.0).weak()).truncate();
        let wants_editor = split_row(ui, |ui| self.tools(ui, app, output), |ui| _ = ui.add(title));
        let share = (ui.available_width() + tokens::GAP) / self.entries.len().max(1) as f32 - tokens::GAP;
        let height =
            (ui.available_height() - SCROLL_BAR).min(share.max(MIN_TILE_WIDTH).floor() * 9.0 / 16.0 + NAME_HEIGHT);
        ScrollArea::horizontal().id_salt("gallery").show(ui, |ui| {
            ui.horizontal(|ui| {
                for entry in &self.entries {
                    if tile(ui, entry, height, entry.name == settings.layout).clicked() {
                        app.send(Command::change_output(&settings.name, OutputChange::Layout(entry.name.clone())));
                        first_steps::tick_off_look(app);
                    }
                }
            });
        });
        wants_editor
    }

    fn tools(&mut self, ui: &mut Ui, app: UiContext, output: &OutputStatus) -> bool {
        let (settings, folders) = (&output.settings, app.engine.folders());
        let more = icon_button(ui, icons::MORE, "Layout and theme files");
        Popup::menu(&more)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| self.files(ui, app, output));
        let wants_editor = action(ui, icons::EDIT, "Edit the layout", false).clicked();
        if app.styles.of(&settings.name).layout().look.colours.is_some() {
            ui.weak("This look has colours of its own");
            return wants_editor;
        }
        let built_in = Theme::BUILT_IN_FILES.iter().map(|&(name, _)| name.to_owned());
        // The folder is read only while the list is open.
        let names = built_in.chain(std::iter::once_with(|| Theme::own_names(folders)).flatten());
        let current = (settings.theme.clone(), &*layout::title(&settings.theme));
        if let Some(name) =
            drop_down(ui, "Theme", 140.0, current, names.map(|name| (name.clone(), layout::title(&name))))
        {
            app.send(Command::change_output(&settings.name, OutputChange::Theme(name)));
            first_steps::tick_off_look(app);
        }
        ui.weak("Theme");
        wants_editor
    }

    fn files(&mut self, ui: &mut Ui, app: UiContext, output: &OutputStatus) {
        let (settings, folders) = (&output.settings, app.engine.folders());
        ui.set_width(300.0);
        *ui.style_mut() = (*ui.ctx().global_style()).clone();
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
        if wide_button(ui, "Save a copy to share…", false).clicked() {
            let dialog = rfd::AsyncFileDialog::new().set_title("Save the look").add_filter("RON", &["ron"]);
            self.sharer.save(
                dialog.set_file_name(format!("{}.ron", layout::title(&settings.layout).trim_end_matches(".ron"))),
            );
        }
        self.sharer.path_field(ui, "Or type a path for the copy");
        if wide_button(ui, "Start a theme file", false).clicked()
            && let Some(name) =
                app.report(layout::start_theme(folders).map_err(|error| format!("No theme was started: {error}")))
        {
            app.send(Command::change_output(&settings.name, OutputChange::Theme(name)));
        }
        let files = [Layout::path(&settings.layout, Some(folders)), Theme::path(&settings.theme, Some(folders))];
        for path in files.into_iter().flatten() {
            hint(ui, "This file is read again whenever it is saved:");
            copyable(ui, &path.display().to_string(), "Copy its path");
        }
    }
}

fn tile(ui: &mut Ui, entry: &Entry, height: f32, is_current: bool) -> egui::Response {
    let size = vec2((height - NAME_HEIGHT) * 16.0 / 9.0, height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let title = layout::title(&entry.name);
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_current, &title));
    let (frame, caption) = rect.split_top_bottom_at_y(rect.bottom() - NAME_HEIGHT);
    let painter = ui.painter_at(rect);
    painter.rect_filled(frame, tokens::RADIUS, tokens::WELL);
    if let Some((texture, _)) = &entry.thumbnail {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(texture.id(), fit(frame.shrink(3.0), texture.resolution_vec2()), whole, Color32::WHITE);
    }
    let (stroke, colour) = match (is_current, response.hovered()) {
        (true, _) => ((2.0, tokens::ACCENT_LIGHT), tokens::TEXT),
        (false, true) => ((1.0, tokens::MUTED), tokens::TEXT),
        (false, false) => ((1.0, tokens::CONTROL_HOVERED), tokens::MUTED),
    };
    painter.rect_stroke(frame, tokens::RADIUS, stroke, StrokeKind::Inside);
    painter.text(caption.left_bottom() + vec2(2.0, -1.0), Align2::LEFT_BOTTOM, title, Face::Text.sized(12.0), colour);
    response
}
