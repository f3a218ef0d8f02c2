//! What stays off air: the controls around the output, in an egui context of their own.

mod bar;
mod bridge;
mod capture;
mod emulator;
mod event;
mod file_picker;
mod lab;
mod layout;
mod library;
mod live;
mod output;
mod play;
mod records;
mod replays;
mod sidebar;
mod solver;
mod studio;
mod style;
mod widgets;

use std::cell::RefCell;
use std::path::PathBuf;

use egui::{Align2, CentralPanel, Frame, Key, Panel, Pos2, Rect, Ui, Vec2, vec2};

use crate::config::keymap::Input;
use crate::engine::{Command, Engine, SceneStatus, Status};
use crate::output::styles::Styles;
use crate::overlay::{Layout, Theme, fit};
use crate::render::Size;
use crate::view::AnyView;
use bar::Above;
use sidebar::Sidebar;

const SIDEBAR_WIDTH: f32 = 344.0;
const BAR_HEIGHT: f32 = 68.0;
/// A window whose room beside the sidebar is less than this has only the plain bar.
const STUDIO_ROOM: Vec2 = vec2(860.0, 560.0);
/// With the controls hidden, the way back shows for this many seconds after the mouse moves.
const HINT_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Live,
    Capture,
    Replays,
    Play,
    /// The Play tab, on MoB4.
    Mob4,
    Event,
    Library,
    Records,
    Layout,
    Output,
    Lab,
    Solver,
}

/// What each part of the controls works with.
#[derive(Clone, Copy)]
struct UiContext<'a> {
    engine: &'a Engine,
    status: &'a Status,
    theme: &'a Theme,
    styles: &'a Styles,
    surroundings: &'a Surroundings,
}

/// What a pass of the controls asks of the window.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The output's top left corner and size, in pixels. It goes under the controls. None while another screen has its place.
    pub picture: Option<(Pos2, Size)>,
    pub toggle_fullscreen: bool,
}

/// What only the windows can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    OpenOutputWindow,
    CloseOutputWindow,
    RestartGraphics,
    TrySound,
}

/// What the windows tell the controls, and what the controls ask back.
#[derive(Debug, Default)]
pub struct Surroundings {
    /// The names of the gamepads that are plugged in.
    pub pads: Vec<String>,
    /// Whether the output's own window is see-through. None while it is closed.
    pub output_alpha: Option<bool>,
    pub requests: RefCell<Vec<Request>>,
}

pub struct Controls {
    context: egui::Context,
    /// The theme that `context` was last styled by.
    theme: Theme,
    surroundings: Surroundings,
    sidebar: Sidebar,
    is_hidden: bool,
}

fn new_context(theme: &Theme) -> egui::Context {
    let context = egui::Context::default();
    crate::overlay::install_fonts(&context);
    style::apply(&context, theme);
    context
}

impl Controls {
    pub fn new(engine: &Engine, theme: &Theme, tab: Tab, is_hidden: bool) -> Self {
        Self {
            context: new_context(theme),
            theme: theme.clone(),
            surroundings: Surroundings::default(),
            sidebar: Sidebar::new(&engine.status(), tab),
            is_hidden,
        }
    }

    /// A context sends its textures to one window only, so controls that have been shown begin again.
    pub fn move_to_new_window(&mut self, engine: &Engine) {
        if self.context.cumulative_pass_nr() > 0 {
            (self.context, self.sidebar) =
                (new_context(&self.theme), Sidebar::new(&engine.status(), self.sidebar.tab()));
        }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn surroundings(&mut self) -> &mut Surroundings {
        &mut self.surroundings
    }

    /// The layout that is being edited, with a sample game. The main window shows them in the output's place.
    pub fn preview(&self) -> Option<(&Layout, Vec<AnyView>)> {
        self.sidebar.editor().filter(|_| !self.is_hidden).map(layout::Editor::preview)
    }

    pub fn covers_output(&self) -> bool {
        !self.is_hidden && self.sidebar.has_screen()
    }

    /// Keys belong to a game only while it can be seen, and no text is being typed.
    pub fn has_keyboard(&self) -> bool {
        self.covers_output() || self.context.text_edit_focused()
    }

    /// Offers a key or a pad's button to a control that is being rebound. Says whether it was taken.
    pub fn take_input(&mut self, input: Input) -> bool {
        !self.is_hidden && self.sidebar.take_input(input)
    }

    /// For a key that was pressed in the output's own window.
    pub fn press_shortcut(key: egui::Key, held: egui::Modifiers, engine: &Engine) {
        let mut shortcuts = bar::shortcuts(&engine.status().show).into_iter();
        let found = shortcuts.find(|&(modifiers, known, _)| known == key && held.matches_logically(modifiers));
        found.into_iter().for_each(|(.., command)| engine.send(command));
    }

    /// Layouts and themes go on air, and all else to the engine.
    pub fn open_files(mut paths: Vec<PathBuf>, engine: &Engine) {
        let styles = paths.extract_if(.., |path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")));
        styles.for_each(|path| engine.send(layout::adopt(&path)));
        if !paths.is_empty() {
            engine.send(Command::Open(paths));
        }
    }

    pub fn run(&mut self, input: egui::RawInput, engine: &Engine, styles: &Styles) -> (egui::FullOutput, Outcome) {
        let status = engine.status();
        if self.theme != *styles.theme() {
            self.theme.clone_from(styles.theme());
            style::apply(&self.context, &self.theme);
        }
        let mut outcome = Outcome { picture: None, toggle_fullscreen: false };
        let output = self.context.run_ui(input, |ui| {
            let surroundings = &self.surroundings;
            let app = UiContext { engine, status: &status, theme: styles.theme(), styles, surroundings };
            if !ui.ctx().text_edit_focused() {
                let pressed = |key| ui.input(|input| input.key_pressed(key));
                self.is_hidden = (self.is_hidden ^ pressed(Key::H)) && !pressed(Key::Escape);
                outcome.toggle_fullscreen = pressed(Key::F11);
                if ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, Key::F5)) {
                    app.ask(Request::RestartGraphics);
                }
                for (modifiers, key, command) in bar::shortcuts(&status.show) {
                    let presses = ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
                    (0..presses).for_each(|_| app.send(command.clone()));
                }
            }
            self.sidebar.poll(app);
            if !self.is_hidden {
                let frame = Frame::new().fill(app.theme.panel_bottom).inner_margin(18);
                Panel::left("sidebar")
                    .exact_size(SIDEBAR_WIDTH)
                    .resizable(false)
                    .frame(frame)
                    .show(ui, |ui| self.sidebar.show(ui, app));
                let has_room = (ui.available_size() - STUDIO_ROOM).min_elem() >= 0.0;
                let studied = if let SceneStatus::Playback(cursor) = &status.show { Some(cursor) } else { None };
                let studied = studied.filter(|_| has_room && self.sidebar.tab() == Tab::Replays);
                let above = match studied {
                    Some(_) => Above::Studio,
                    None if self.sidebar.has_screen() => Above::Screen,
                    None => Above::Output,
                };
                Panel::bottom("bar").exact_size(BAR_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
                    self.is_hidden = bar::show(ui, app, above);
                });
                if let Some(cursor) = studied {
                    let timeline = Panel::bottom("timeline").exact_size(studio::HEIGHT).resizable(false);
                    let frame = frame.inner_margin(egui::Margin::symmetric(18, 10));
                    timeline.frame(frame).show(ui, |ui| studio::graphs(ui, app, cursor));
                }
            }
            CentralPanel::no_frame().show(ui, |ui| {
                if let Some(editor) = self.sidebar.editor_mut().filter(|_| !self.is_hidden) {
                    let (rect, pixels) = place_picture(ui, ui.max_rect().shrink(14.0), editor.canvas());
                    editor.handles(ui, app, rect);
                    outcome.picture = Some(pixels);
                } else if self.is_hidden || !self.sidebar.show_screen(ui, app) {
                    outcome.picture = Some(place_picture(ui, ui.max_rect(), styles.layout().canvas()).1);
                    show_drop_hint(ui, app);
                }
            });
            self.is_hidden = self.is_hidden && !asks_for_controls(ui);
        });
        (output, outcome)
    }
}

/// Where the output lies on whole pixels: in points, and in pixels.
fn place_picture(ui: &Ui, area: Rect, canvas: Vec2) -> (Rect, (Pos2, Size)) {
    let scale = ui.ctx().pixels_per_point();
    let pixels = fit(area * scale, canvas);
    let pixels = Rect::from_min_size(pixels.min.round(), pixels.size().round().max(vec2(16.0, 9.0)));
    (pixels / scale, (pixels.min, Size { width: pixels.width() as u32, height: pixels.height() as u32 }))
}

fn show_drop_hint(ui: &Ui, app: UiContext) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let (painter, area) = (ui.painter(), ui.max_rect());
        painter.rect_filled(area, 0.0, app.theme.ground.gamma_multiply(0.8));
        let is_video = |file: &egui::HoveredFile| file.path.as_deref().is_some_and(crate::source::capture::is_video);
        let are_videos = ui.input(|input| input.raw.hovered_files.iter().all(is_video));
        let text = if are_videos { "Drop to import its games" } else { "Drop to watch" };
        painter.text(area.center(), Align2::CENTER_CENTER, text, style::title_font(), app.theme.text);
    }
}

/// With the controls hidden, a moving mouse brings up a button for them.
fn asks_for_controls(ui: &Ui) -> bool {
    let (still_for, is_over_window) =
        ui.input(|input| (input.pointer.time_since_last_movement(), input.pointer.has_pointer()));
    if still_for > HINT_SECONDS || !is_over_window {
        return false;
    }
    let corner = egui::Area::new(egui::Id::unique("way back")).anchor(Align2::RIGHT_BOTTOM, vec2(-18.0, -18.0));
    corner.show(ui.ctx(), |ui| ui.button("Show controls (H)").clicked()).inner
}

impl UiContext<'_> {
    fn send(&self, command: Command) {
        self.engine.send(command);
    }

    fn prefer(&self, preference: crate::config::preferences::Preference) {
        self.send(Command::Prefer(preference));
    }

    fn ask(&self, request: Request) {
        self.surroundings.requests.borrow_mut().push(request);
    }
}
