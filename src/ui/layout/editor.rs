//! A layout that is being edited, and the editor's sidebar. Nothing goes on air until it is saved.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use egui::{Key, Modifiers, Rect, Ui};

use super::samples;
use super::style::StyleControls;
use crate::config::outputs::OutputChange;
use crate::engine::{Command, OutputStatus};
use crate::format::image::Image;
use crate::fs::write_whole;
use crate::game::mob4::Mode;
use crate::jobs::Job;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, LayoutError, LayoutScreen, PanelBounds};
use crate::ui::picture_picker::PicturePicker;
use crate::ui::pictures::Players;
use crate::ui::widgets::{action, actions, drop_down, hint, prose, section, tabs, text_field, wide_button};
use crate::ui::{UiContext, frame, icons, tokens};
use crate::view::Snapshot;

const MAX_UNDO: usize = 200;
const SCREENS: [(LayoutScreen, &str); 14] = [
    (LayoutScreen::Tetris { is_over: false, has_das: true }, "NES Tetris, with DAS, pad and a best"),
    (LayoutScreen::Tetris { is_over: false, has_das: false }, "NES Tetris, with none of those"),
    (LayoutScreen::Tetris { is_over: true, has_das: true }, "NES Tetris, post-game"),
    (LayoutScreen::Contest { is_over: false }, "NES Tetris, several players"),
    (LayoutScreen::Contest { is_over: true }, "NES Tetris, several, post-game"),
    (LayoutScreen::Flipull, "Flipull"),
    (LayoutScreen::FlipullStage, "Flipull, after a stage"),
    (LayoutScreen::FlipullEnd, "Flipull, post-game"),
    (LayoutScreen::Mob4 { is_over: false, mode: Mode::Heaven }, "MoB4 Heaven"),
    (LayoutScreen::Mob4 { is_over: true, mode: Mode::Heaven }, "MoB4 Heaven, post-game"),
    (LayoutScreen::Mob4 { is_over: false, mode: Mode::Hell }, "MoB4 Hell"),
    (LayoutScreen::Mob4 { is_over: true, mode: Mode::Hell }, "MoB4 Hell, post-game"),
    (LayoutScreen::Mob4 { is_over: false, mode: Mode::Activation }, "MoB4 Activation"),
    (LayoutScreen::Mob4 { is_over: true, mode: Mode::Activation }, "MoB4 Activation, post-game"),
];

pub struct Editor {
    pub(super) draft: Layout,
    pub(super) screen: LayoutScreen,
    /// The index of the panel that is chosen.
    pub(super) chosen: Option<usize>,
    /// While a panel is dragged: its place when the drag began, and which of its sides move.
    pub(super) drag: Option<(Rect, [bool; 4])>,
    /// The earlier drafts, the latest last.
    history: Vec<Layout>,
    sample: Option<Job<Arc<Snapshot>>>,
    shows_style: bool,
    pub(super) style: StyleControls,
    pub(super) panel_picker: PicturePicker,
    /// The output that gets the saved layout.
    pub(super) output: String,
    name: String,
    /// The name under which the layout was opened, which may be saved over with no warning.
    opened_as: String,
    is_leaving: bool,
}

impl Editor {
    pub fn new(app: UiContext, output: &OutputStatus) -> Self {
        let (mut draft, name) = (app.styles.of(&output.settings.name).layout().clone(), &output.settings.layout);
        if let Ok(full) = Layout::built_in("full") {
            draft.complete_from(&full);
        }
        let screen = if draft.is_for_contests() { LayoutScreen::Contest { is_over: false } } else { SCREENS[0].0 };
        // A file that is broken is not what the draft came from, and must not be saved over unasked.
        let (folders, own) = (app.engine.folders(), Layout::own_names(app.engine.folders()));
        let is_source = Layout::load(name, Some(folders)).is_ok();
        let opened_as = if is_source && own.contains(name) { name.clone() } else { String::new() };
        let fresh = std::iter::once("My layout".to_owned()).chain((2..).map(|number| format!("My layout {number}")));
        let mut names = [opened_as.clone()].into_iter().chain(fresh.filter(|name| !own.contains(name)));
        let name = names.find(|name| !name.is_empty()).unwrap_or_default();
        let (chosen, drag, history, sample, is_leaving) = Default::default();
        let mut editor = Self {
            draft,
            screen,
            chosen,
            drag,
            history,
            sample,
            shows_style: false,
            style: StyleControls::default(),
            panel_picker: PicturePicker::default(),
            output: output.settings.name.clone(),
            name,
            opened_as,
            is_leaving,
        };
        editor.select_screen(screen);
        editor
    }

    fn select_screen(&mut self, screen: LayoutScreen) {
        self.screen = screen;
        self.chosen = None;
        let (players, are_paired) = (self.draft.contest_players(), self.draft.is_for_matches());
        self.sample =
            Some(Job::start("layout sample", move |_| Arc::new(samples::snapshot(screen, players, are_paired))));
    }

    /// Takes the whole workspace. Breaks once the editor is to close.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> ControlFlow<()> {
        let remark = format!("Private until it is saved. It then goes on {}.", self.output);
        frame::header(ui, "Layout editor", |ui| _ = ui.weak(remark), |ui| self.undo_button(ui));
        let mut flow = ControlFlow::Continue(());
        let (width, fill) =
            (tokens::SIDE_WIDTH.min(ui.available_width() * 0.36), egui::Frame::new().fill(tokens::PANEL));
        egui::Panel::left("editor").exact_size(width).resizable(false).frame(fill).show(ui, |ui| {
            let margin =
                egui::Frame::new().inner_margin(egui::Margin { top: 0, ..egui::Margin::same(tokens::MARGIN as i8) });
            egui::Panel::bottom("save").resizable(false).frame(margin).show(ui, |ui| flow = self.finish(ui, app));
            frame::scrolling(ui, "editor", |ui| self.side(ui, app));
        });
        frame::body(ui, |ui| {
            let sample = Players::Sample(self.sample.as_ref().and_then(Job::result).cloned().unwrap_or_default());
            let theme = app.styles.of(&self.output).theme();
            let rect = app.picture(ui, ui.max_rect(), self.draft.canvas(), sample, &self.draft, theme);
            self.handles(ui, app, rect);
        });
        flow
    }

    /// To be called before each change.
    pub(super) fn remember(&mut self) {
        self.history.drain(..self.history.len().saturating_sub(MAX_UNDO));
        self.history.push(self.draft.clone());
        self.is_leaving = false;
    }

    pub(super) fn placements(&mut self) -> Vec<PanelBounds> {
        self.draft.placements(self.screen).unwrap_or_default()
    }

    /// Returns its number, or says that the look is full.
    pub(super) fn add_picture(&mut self, app: UiContext, image: Image) -> Option<u16> {
        self.remember();
        self.draft.prune();
        app.report(self.draft.look.add_picture(image).ok_or(LayoutError::LookTooLarge))
    }

    fn side(&mut self, ui: &mut Ui, app: UiContext) {
        if self.sample.as_ref().is_some_and(Job::is_running) {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        section(ui, "Screen");
        let title = SCREENS.iter().find(|(screen, _)| *screen == self.screen).map_or("", |&(_, title)| title);
        let screens = SCREENS.into_iter().filter(|&(screen, _)| self.draft.placements(screen).is_some());
        let options = screens.map(|(screen, title)| (screen, title.to_owned()));
        if let Some(screen) = drop_down(ui, "Screen", ui.available_width(), (self.screen, title), options) {
            self.select_screen(screen);
        }
        let pages = [(false, "Panels"), (true, "Style")];
        self.shows_style = ui.horizontal(|ui| tabs(ui, self.shows_style, &pages)).inner.unwrap_or(self.shows_style);
        if self.shows_style { self.style_settings(ui, app) } else { self.panel_settings(ui, app) }
    }

    fn undo_button(&mut self, ui: &mut Ui) {
        let has_keys = !ui.ctx().text_edit_focused();
        let undo = ui.add_enabled_ui(!self.history.is_empty(), |ui| {
            action(ui, icons::UNDO, "Undo", false).on_hover_text("Ctrl+Z")
        });
        if (undo.inner.clicked() || has_keys && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z)))
            && let Some(earlier) = self.history.pop()
        {
            self.draft = earlier;
            self.chosen = None;
        }
    }

    /// Breaks when the editor is to close.
    fn finish(&mut self, ui: &mut Ui, app: UiContext) -> ControlFlow<()> {
        section(ui, "Save");
        ui.add(text_field(&mut self.name, "The layout's name").char_limit(40));
        let name = self.name.trim();
        let path = Layout::folder(app.engine.folders()).join(format!("{name}.ron"));
        let is_plain =
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter));
        let is_valid = is_plain && Layout::stock(name).is_none();
        if !is_valid {
            prose(ui, "Use letters, digits, spaces and dashes, and no built-in name.", app.theme.caution);
        } else if name != self.opened_as && path.exists() {
            prose(ui, "This replaces your layout of that name.", app.theme.caution);
        } else {
            hint(ui, "It becomes one file, with its pictures inside.");
        }
        if ui.add_enabled_ui(is_valid, |ui| wide_button(ui, "Save and put on air", true)).inner.clicked() {
            self.draft.prune();
            let text = self.draft.encode().map_err(std::io::Error::other);
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            let written = folder.and(text).and_then(|text| write_whole(&path, text.as_bytes()));
            app.send(match &written {
                Ok(()) => Command::change_output(&self.output, OutputChange::Layout(name.to_owned())),
                Err(error) => Command::Notify(format!("{}: the layout could not be saved: {error}", path.display())),
            });
            return if written.is_ok() { Break(()) } else { Continue(()) };
        }
        let is_cancelled = if self.is_leaving {
            let answer = actions(ui, &[(true, "Lose the changes"), (false, "Go on editing")]);
            self.is_leaving = answer.is_none();
            answer == Some(true)
        } else {
            self.is_leaving = wide_button(ui, "Cancel", false).clicked();
            self.is_leaving && self.history.is_empty()
        };
        if is_cancelled { Break(()) } else { Continue(()) }
    }
}
