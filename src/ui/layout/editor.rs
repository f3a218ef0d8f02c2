//! A layout that is being edited, and the editor's sidebar. Nothing goes on air until it is saved.

use std::ops::ControlFlow::{self, Break, Continue};

use egui::{DragValue, Key, Modifiers, Rect, Ui, pos2, vec2};

use super::samples;
use crate::config::outputs::OutputChange;
use crate::engine::{Command, OutputStatus};
use crate::fs::write_whole;
use crate::game::mob4::Mode;
use crate::jobs::Job;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, LayoutScreen, PanelBounds};
use crate::ui::UiContext;
use crate::ui::frame;
use crate::ui::pictures::Players;
use crate::ui::widgets::{actions, drop_down, field, hint, named, prose, section, text_field, wide_button};
use crate::view::AnyView;

const MAX_UNDO: usize = 200;
const SCREENS: [(LayoutScreen, &str); 12] = [
    (LayoutScreen::Tetris { is_over: false, has_das: true }, "NES Tetris, with DAS and pad"),
    (LayoutScreen::Tetris { is_over: false, has_das: false }, "NES Tetris, with neither"),
    (LayoutScreen::Tetris { is_over: true, has_das: true }, "NES Tetris, post-game"),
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
    sample: Option<Job<Option<AnyView>>>,
    /// The output that gets the saved layout.
    output: String,
    name: String,
    /// The name under which the layout was opened, which may be saved over with no warning.
    opened_as: String,
    is_leaving: bool,
}

impl Editor {
    pub fn new(app: UiContext, output: &OutputStatus) -> Self {
        let (mut draft, name) = (app.styles.of(&output.settings.name).layout().clone(), &output.settings.layout);
        if let Ok(full) = Layout::built_in("full") {
            // A match's layout is edited in its file.
            draft = if draft.placements(SCREENS[0].0).is_some() { draft } else { full.clone() };
            draft.complete_from(&full);
        }
        // A file that is broken, or a match's, is not what the draft came from, and must not be saved over unasked.
        let (folders, own) = (app.engine.folders(), Layout::own_names(app.engine.folders()));
        let is_source = Layout::load(name, Some(folders)).is_ok_and(|mut it| it.placements(SCREENS[0].0).is_some());
        let opened_as = if is_source && own.contains(name) { name.clone() } else { String::new() };
        let fresh = std::iter::once("My layout".to_owned()).chain((2..).map(|number| format!("My layout {number}")));
        let mut names = [opened_as.clone()].into_iter().chain(fresh.filter(|name| !own.contains(name)));
        let name = names.find(|name| !name.is_empty()).unwrap_or_default();
        let (chosen, drag, history, sample, is_leaving) = Default::default();
        let mut editor = Self {
            draft,
            screen: SCREENS[0].0,
            chosen,
            drag,
            history,
            sample,
            output: output.settings.name.clone(),
            name,
            opened_as,
            is_leaving,
        };
        editor.select_screen(SCREENS[0].0);
        editor
    }

    fn select_screen(&mut self, screen: LayoutScreen) {
        self.screen = screen;
        self.chosen = None;
        self.sample = Some(Job::start("layout sample", move |_| samples::view(screen)));
    }

    /// Takes the whole workspace. Breaks once the editor is to close.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> ControlFlow<()> {
        let remark = format!("Private until it is saved. It then goes on {}.", self.output);
        frame::header(ui, "Layout editor", |ui| _ = ui.weak(remark), |_| {});
        let mut flow = ControlFlow::Continue(());
        frame::side(ui, egui::Panel::left("editor"), |ui| flow = self.side(ui, app));
        frame::body(ui, |ui| {
            let sample = Players::Sample(self.sample.iter().filter_map(Job::result).flatten().cloned().collect());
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

    /// Breaks when the editor is to close.
    fn side(&mut self, ui: &mut Ui, app: UiContext) -> ControlFlow<()> {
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
        self.panel(ui);
        let has_keys = !ui.ctx().text_edit_focused();
        let undo =
            ui.add_enabled_ui(!self.history.is_empty(), |ui| wide_button(ui, "Undo", false).on_hover_text("Ctrl+Z"));
        if (undo.inner.clicked() || has_keys && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z)))
            && let Some(earlier) = self.history.pop()
        {
            self.draft = earlier;
            self.chosen = None;
        }
        self.finish(ui, app)
    }

    fn panel(&mut self, ui: &mut Ui) {
        section(ui, "Panels");
        let mut kinds: Vec<_> = (0..).map(Some).zip(self.draft.panel_kinds(self.screen)).collect();
        kinds.sort_by(|a, b| a.1.cmp(&b.1));
        if let Some(Some(kind)) = drop_down(ui, "Add a panel", ui.available_width(), (None, "Add a panel"), kinds) {
            self.remember();
            self.chosen = self.draft.add(self.screen, kind);
        }
        let Some(PanelBounds { index, name, rect }) =
            self.placements().into_iter().find(|it| Some(it.index) == self.chosen)
        else {
            return hint(
                ui,
                "Drag a panel to move it, and an edge or a corner to resize it. Hold Shift to leave the grid.",
            );
        };
        let mut numbers = [rect.left(), rect.top(), rect.width(), rect.height()];
        let mut is_new_edit = false;
        for ((label, names), pair) in
            [("Place", ["Left", "Top"]), ("Size", ["Width", "Height"])].into_iter().zip(numbers.chunks_mut(2))
        {
            field(ui, label, |ui| {
                let size = vec2(ui.available_width() / 2.0 - 4.0, 30.0);
                for (number, name) in pair.iter_mut().zip(names) {
                    let response =
                        ui.add_sized(size, DragValue::new(number).max_decimals(0).update_while_editing(false));
                    let response = named(response, name);
                    is_new_edit |= response.drag_started() || (response.changed() && !response.dragged());
                }
            });
        }
        if is_new_edit {
            self.remember();
        }
        let [left, top, width, height] = numbers;
        let edited = Rect::from_min_size(pos2(left, top), vec2(width, height));
        if edited != rect {
            self.draft.place(self.screen, index, edited);
        }
        let is_pressed = !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::Delete));
        if wide_button(ui, &format!("Remove “{name}”"), false).on_hover_text("Delete").clicked() || is_pressed {
            self.remember();
            self.draft.remove(self.screen, index);
            self.chosen = None;
        }
    }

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
            hint(ui, "It becomes one RON file, which you can share.");
        }
        if ui.add_enabled_ui(is_valid, |ui| wide_button(ui, "Save and put on air", true)).inner.clicked() {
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
