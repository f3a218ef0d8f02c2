//! The Stream workspace: each output with its scenes, its look, the players, and the way into OBS.

mod connect;
mod emulator;
mod first_steps;
mod gallery;
mod mob4_bridge;
mod obs;
mod output_settings;
mod title_cards;

pub(super) use connect::listen;
pub(super) use output_settings::window_button;

use std::ops::ControlFlow;

use egui::{Align, Frame, Label, Layout, Panel, Popup, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use super::layout::Editor;
use super::picture_copier::PictureCopier;
use super::pictures::PictureRequest;
use super::portraits::PortraitsDialog;
use super::tokens::{self, GAP, LARGE_GAP, MARGIN};
use super::widgets::{action, icon_button, named, split_row, tabs};
use super::{Page, UiContext, frame, highlights, icons, on_air, review};
use crate::config::outputs::{MAX_OUTPUTS, SceneKind};
use crate::engine::{Command, OutputStatus, Rival};
use connect::PlayersPanel;
use gallery::Gallery;
use output_settings::NewOutput;
use title_cards::TitleCardsDialog;

/// The row above a preview and the scenes and tools below it, with their gaps.
fn card_rows(app: UiContext) -> f32 {
    2.0 * 26.0 + on_air::scene_buttons_height(app) + 3.0 * GAP
}

enum Dialog {
    AddToObs,
    NewOutput(NewOutput),
    OutputSettings,
    Portraits(Box<PortraitsDialog>),
    TitleCards(Box<TitleCardsDialog>),
}

#[derive(Default)]
pub struct StreamWorkspace {
    /// The name of the output that the gallery and the dialogs act on. Failing that, it is `main`.
    selected: String,
    players: PlayersPanel,
    gallery: Gallery,
    editor: Option<Editor>,
    dialog: Option<Dialog>,
    copier: PictureCopier,
}

pub fn page_tabs(ui: &mut Ui, app: UiContext, current: Page) {
    if let Some(page) = tabs(ui, current, &[(Page::Stream, "Outputs"), (Page::Capture, "Capture card")]) {
        app.go_to(page);
    }
}

impl StreamWorkspace {
    fn selected<'a>(&self, app: UiContext<'a>) -> Option<&'a OutputStatus> {
        let outputs = &app.status.outputs;
        outputs.iter().find(|output| output.settings.name == self.selected).or(outputs.first())
    }

    pub fn poll(&mut self, ui: &Ui, app: UiContext) {
        self.copier.poll(ui, app);
        first_steps::tick_off(app);
        self.players.poll(app);
        if let Some(output) = self.selected(app) {
            self.gallery.poll(app, output);
        }
    }

    pub fn wanted_thumbnail(&mut self) -> Option<PictureRequest> {
        self.gallery.wanted_thumbnail()
    }

    pub fn set_thumbnail(&mut self, context: &egui::Context, image: &image::RgbaImage) {
        self.gallery.set_thumbnail(context, image);
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let Some(selected) = self.selected(app) else { return };
        if let Some(editor) = &mut self.editor {
            if editor.show(ui, app).is_break() {
                self.editor = None;
            }
            return;
        }
        frame::header(ui, "Stream", |ui| page_tabs(ui, app, Page::Stream), |ui| self.actions(ui, app));
        frame::side(ui, Panel::right("players"), |ui| self.players.show(ui, app));
        let margin = egui::Margin { top: 0, ..egui::Margin::same(MARGIN as i8) };
        let height = gallery::height(ui.available_height()) + MARGIN;
        let panel = Panel::bottom("gallery").exact_size(height).resizable(false).show_separator_line(false);
        if panel.frame(Frame::new().inner_margin(margin)).show(ui, |ui| self.gallery.show(ui, app, selected)).inner {
            self.editor = Some(Editor::new(app, selected));
        }
        frame::body(ui, |ui| {
            if first_steps::show(ui, app) {
                self.dialog = Some(Dialog::AddToObs);
            }
            self.outputs(ui, app, selected);
        });
        self.show_dialog(ui, app, selected);
    }

    fn actions(&mut self, ui: &mut Ui, app: UiContext) {
        if action(ui, icons::LINK, "Add to OBS", true).clicked() {
            self.dialog = Some(Dialog::AddToObs);
        }
        let add =
            ui.add_enabled_ui(app.status.outputs.len() < MAX_OUTPUTS, |ui| action(ui, icons::ADD, "New output", false));
        if add.inner.on_disabled_hover_text(format!("There can be {MAX_OUTPUTS} outputs")).clicked() {
            self.dialog = Some(Dialog::NewOutput(NewOutput::new(app)));
        }
        if action(ui, icons::GLOBE, "Avatars and flags", false).clicked() {
            self.dialog = Some(Dialog::Portraits(Box::default()));
        }
    }

    fn show_dialog(&mut self, ui: &Ui, app: UiContext, selected: &OutputStatus) {
        let flow = match &mut self.dialog {
            Some(Dialog::AddToObs) => obs::dialog(ui, app, selected),
            Some(Dialog::OutputSettings) => output_settings::dialog(ui, app, selected),
            Some(Dialog::NewOutput(form)) => form.dialog(ui, app, &mut self.selected),
            Some(Dialog::Portraits(dialog)) => dialog.show(ui, app),
            Some(Dialog::TitleCards(dialog)) => dialog.show(ui, app, selected),
            None => ControlFlow::Continue(()),
        };
        if flow.is_break() {
            self.dialog = None;
        }
    }

    /// In the grid that draws their previews largest.
    fn outputs(&mut self, ui: &mut Ui, app: UiContext, selected: &OutputStatus) {
        let (area, count) = (ui.available_rect_before_wrap(), app.status.outputs.len());
        let cell = |columns: usize| {
            let grid = vec2(columns as f32, count.div_ceil(columns) as f32);
            (area.size() + Vec2::splat(LARGE_GAP)) / grid - Vec2::splat(LARGE_GAP)
        };
        let preview_width = |&columns: &usize| cell(columns).x.min((cell(columns).y - card_rows(app)) * 16.0 / 9.0);
        let columns = (1..=count).max_by(|a, b| preview_width(a).total_cmp(&preview_width(b))).unwrap_or(1);
        let step = cell(columns) + Vec2::splat(LARGE_GAP);
        for (index, output) in app.status.outputs.iter().enumerate() {
            let corner = area.min + step * vec2((index % columns) as f32, (index / columns) as f32);
            let builder = UiBuilder::new().id_salt(index).max_rect(Rect::from_min_size(corner, cell(columns)));
            let mut ui = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
            self.output(&mut ui, app, output, count > 1 && output == selected);
        }
    }

    fn output(&mut self, ui: &mut Ui, app: UiContext, output: &OutputStatus, is_marked: bool) {
        let (name, shape) = (&output.settings.name, app.shape_of(output));
        let room = ui.available_size() - vec2(0.0, card_rows(app));
        ui.spacing_mut().interact_size.y = 26.0;
        let mut is_selected = false;
        let right = |ui: &mut Ui| {
            let opens_settings = icon_button(ui, icons::OPTIONS, &format!("Settings of {name}")).clicked();
            window_button(ui, app, output);
            opens_settings
        };
        let opens_settings = split_row(ui, right, |ui| {
            on_air::mark(ui, app, output);
            ui.spacing_mut().button_padding = vec2(GAP, 2.0);
            let title = egui::Button::selectable(is_marked, RichText::new(name).size(15.0)).truncate();
            is_selected = named(ui.add(title), &format!("Select {name}")).clicked();
            match app.status.review.as_ref().filter(|_| output.follows_review && ui.available_width() > 300.0) {
                Some(replay) => review::compact_transport(ui, app, replay),
                None => {
                    let size = format!("{} × {}", shape.x, shape.y);
                    ui.add(Label::new(RichText::new(size).small().color(tokens::FAINT)).truncate());
                }
            }
        });
        let (_, area) =
            ui.allocate_space(vec2(room.x, room.y.min(room.x * (shape.y / shape.x).max(9.0 / 16.0)).max(0.0)));
        is_selected |= app.preview(ui, area, output).clicked();
        on_air::scene_buttons(ui, app, output);
        ui.horizontal(|ui| self.tools(ui, app, output));
        if is_selected || opens_settings {
            self.selected.clone_from(name);
        }
        if opens_settings {
            self.dialog = Some(Dialog::OutputSettings);
        }
    }

    /// Where the card is narrow, all but the title cards go into a menu.
    fn tools(&mut self, ui: &mut Ui, app: UiContext, output: &OutputStatus) {
        let name = &output.settings.name;
        ui.spacing_mut().button_padding = vec2(10.0, 2.0);
        ui.spacing_mut().item_spacing.x = tokens::SMALL_GAP;
        let has_room = ui.available_width() >= 560.0;
        Popup::menu(&named(ui.button("Title card…"), &format!("Title card on {name}"))).show(|ui| {
            for scene in SceneKind::TITLE_CARDS {
                if ui.button(scene.name()).clicked() {
                    app.set_scene(name, scene);
                }
            }
            ui.separator();
            if ui.button("Edit the cards…").clicked() {
                self.selected.clone_from(name);
                self.dialog =
                    Some(Dialog::TitleCards(Box::new(TitleCardsDialog::new(&app.status.settings.show, output))));
            }
        });
        let mut others = |ui: &mut Ui| {
            highlights::buttons(ui, app, output);
            if app.status.event.is_none() {
                race_button(ui, app);
            }
            if ui.button("Copy post-game").on_hover_text("The last game's picture, to paste into a chat").clicked() {
                self.copier.start(app, app.engine.finished_games(name));
            }
        };
        if has_room {
            others(ui);
        } else {
            Popup::menu(&named(ui.button("Replay and clip…"), &format!("Replay and clip of {name}"))).show(others);
        }
    }
}

fn race_button(ui: &mut Ui, app: UiContext) {
    let is_racing = app.status.rival.is_some();
    let button = ui.add(egui::Button::new(if is_racing { "End the race" } else { "Race my best" }).selected(is_racing));
    if button.on_hover_text("To race another game, select it in the library").clicked() {
        app.send(Command::Race((!is_racing).then_some(Rival::Best)));
        if !is_racing {
            app.toast("Your best game runs beside your own, once the library has one from the same start level.");
        }
    }
}
