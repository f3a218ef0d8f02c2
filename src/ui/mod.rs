//! What stays off air: the control window, in an egui context of its own.

mod capture;
mod event;
mod file_picker;
mod frame;
mod highlights;
mod icons;
mod lab;
mod layout;
mod library;
mod log_dialog;
mod movie_card;
mod navigation;
mod on_air;
mod picture_copier;
mod picture_picker;
mod pictures;
mod play;
mod players;
mod portraits;
mod review;
mod settings;
mod sheet_preview;
mod solver;
mod stage_picker;
mod status_bar;
mod stream;
mod style;
mod table;
mod text;
mod toasts;
mod tokens;
mod widgets;
mod workspaces;

pub use navigation::Page;
pub use pictures::{PictureRequest, Players};
pub use tokens::GROUND;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align2, CentralPanel, Key, Modifiers, Ui, vec2};

use crate::config::keymap::Input;
use crate::config::outputs::{MAIN, SceneKind};
use crate::config::preferences::Preference;
use crate::engine::{Command, Engine, Status, Subject};
use crate::output::styles::OutputStyles;
use crate::overlay::{LayoutError, Theme};
use crate::records::Entry;
use crate::source::capture::is_video;
use crate::source::movie::is_movie;
use crate::source::rom::is_rom;
use toasts::Toasts;
use workspaces::Workspaces;

/// With the controls hidden, the way back shows for this many seconds after the mouse moves.
const HINT_SECONDS: f32 = 2.0;

/// What each part of the controls works with.
#[derive(Clone, Copy)]
struct UiContext<'a> {
    engine: &'a Engine,
    status: &'a Status,
    /// The controls' own colours. Those on air are in `styles`.
    theme: &'a Theme,
    styles: &'a OutputStyles,
    surroundings: &'a Surroundings,
    toasts: &'a Toasts,
    pictures: &'a RefCell<Vec<PictureRequest>>,
    next_page: &'a Cell<Option<Page>>,
    to_watch: &'a RefCell<Vec<Arc<Entry>>>,
}

/// What a pass of the controls asks of the window.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// They go under the controls.
    pub pictures: Vec<PictureRequest>,
    /// To be drawn off screen, and handed to [`Controls::set_thumbnail`].
    pub thumbnail: Option<PictureRequest>,
    pub toggle_fullscreen: bool,
    /// The controls are hidden, so the window is all picture.
    pub is_bare: bool,
}

/// What only the windows can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// For the output with this name.
    OpenOutputWindow(String),
    CloseOutputWindow(String),
    RestartGraphics,
    TrySound,
}

/// What the windows tell the controls, and what the controls ask back.
#[derive(Debug, Default)]
pub struct Surroundings {
    /// The names of the gamepads that are plugged in.
    pub pads: Vec<String>,
    /// The outputs that have a window open, each with whether that is see-through.
    pub output_windows: HashMap<String, bool>,
    pub requests: RefCell<Vec<Request>>,
}

pub struct Controls {
    context: egui::Context,
    theme: Theme,
    surroundings: Surroundings,
    toasts: Toasts,
    workspaces: Workspaces,
    next_page: Cell<Option<Page>>,
    to_watch: RefCell<Vec<Arc<Entry>>>,
    is_hidden: bool,
    /// Tab has been pressed since the last click, so the focus is shown.
    uses_keyboard: bool,
}

impl Controls {
    pub fn new(engine: &Engine, page: Page, is_hidden: bool) -> Result<Self, LayoutError> {
        Ok(Self {
            context: style::new_context(),
            theme: style::theme()?,
            surroundings: Surroundings::default(),
            toasts: Toasts::default(),
            workspaces: Workspaces::new(&engine.status(), page)?,
            next_page: Cell::new(None),
            to_watch: RefCell::default(),
            is_hidden,
            uses_keyboard: false,
        })
    }

    /// A context sends its textures to one window only, so controls that have been shown begin again.
    pub fn move_to_new_window(&mut self, engine: &Engine) -> Result<(), LayoutError> {
        if self.context.cumulative_pass_nr() > 0 {
            self.context = style::new_context();
            self.workspaces = Workspaces::new(&engine.status(), self.workspaces.page())?;
        }
        Ok(())
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn surroundings(&mut self) -> &mut Surroundings {
        &mut self.surroundings
    }

    pub fn set_thumbnail(&mut self, image: &image::RgbaImage) {
        self.workspaces.stream.set_thumbnail(&self.context, image);
    }

    /// Whether the window shows the game being played.
    pub fn shows_played(&self) -> bool {
        self.workspaces.subject() == Subject::Played && (self.is_hidden || !self.workspaces.play.has_menu())
    }

    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    /// Offers a key or a pad's button to a control that is being rebound. True if it was taken.
    pub fn take_input(&mut self, input: Input) -> bool {
        !self.is_hidden && self.workspaces.take_input(input)
    }

    /// For a key that was pressed in an output's own window.
    pub fn press_shortcut(key: Key, held: Modifiers, output: &str, engine: &Engine) {
        if let Some(Err(error)) = highlights::of_key(key).map(|highlight| highlight.take(engine, output)) {
            engine.send(Command::Notify(error.to_string()));
        }
        let mut shortcuts = shortcuts(&engine.status(), &Subject::Output(output.to_owned())).into_iter();
        if let Some((.., command)) =
            shortcuts.find(|&(modifiers, it, _)| it == key && held.matches_logically(modifiers))
        {
            engine.send(command);
        }
    }

    /// Layouts and themes go on `main`, games to Review, and videos, sheets and folders into the library.
    /// The RNG lab takes a movie while it is showing.
    pub fn open_files(&mut self, mut paths: Vec<PathBuf>, engine: &Engine) {
        for path in paths.extract_if(.., |path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))) {
            engine.send(layout::adopt(&path, MAIN));
        }
        let imports: Vec<_> = paths.extract_if(.., |path| path.is_dir() || crate::library::is_sheet(path)).collect();
        if !imports.is_empty() {
            self.workspaces.library.importer.offer(imports);
            self.next_page.set(Some(Page::Games));
        }
        if self.workspaces.page() == Page::Rng {
            self.workspaces.lab.offer(paths.extract_if(.., |path| is_movie(path) || is_rom(path)).collect());
        }
        if paths.iter().any(|path| !is_video(path)) {
            self.next_page.set(Some(Page::Review));
        }
        if !paths.is_empty() {
            engine.send(Command::Open(paths));
        }
    }

    pub fn run(
        &mut self,
        input: egui::RawInput,
        engine: &Engine,
        styles: &OutputStyles,
    ) -> (egui::FullOutput, Outcome) {
        let (status, pictures, mut outcome) = (engine.status(), RefCell::default(), Outcome::default());
        let Self { context, theme, surroundings, toasts, workspaces, next_page, to_watch, is_hidden, uses_keyboard } =
            self;
        let app = UiContext {
            engine,
            status: &status,
            theme,
            styles,
            surroundings,
            toasts,
            pictures: &pictures,
            next_page,
            to_watch,
        };
        let output = context.run_ui(input, |ui| {
            pictures.borrow_mut().clear();
            if !ui.ctx().text_edit_focused() {
                let pressed = |key| ui.input(|input| input.key_pressed(key));
                *is_hidden = (*is_hidden ^ pressed(Key::H)) && !pressed(Key::Escape);
                outcome.toggle_fullscreen = pressed(Key::F11);
                if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F5)) {
                    app.ask(Request::RestartGraphics);
                }
                highlights::follow_keys(ui, app);
                if *is_hidden || !workspaces.takes_keys() {
                    follow_shortcuts(ui, app, &workspaces.subject(), *uses_keyboard);
                }
            }
            workspaces.poll(ui, app);
            outcome.is_bare = *is_hidden;
            if *is_hidden {
                CentralPanel::no_frame().show(ui, |ui| app.private_picture(ui, ui.max_rect(), workspaces.subject()));
                *is_hidden = !asks_for_controls(ui);
            } else {
                *is_hidden = status_bar::show(ui, app);
                workspaces.show(ui, app);
                show_focus(ui, uses_keyboard);
            }
            show_drop_hint(ui);
        });
        outcome.pictures = pictures.take();
        outcome.pictures.iter_mut().for_each(|picture| picture.labels_cameras = !outcome.is_bare);
        outcome.thumbnail = workspaces.stream.wanted_thumbnail();
        (output, outcome)
    }
}

/// The keys of the replay or the paused game in a picture.
fn shortcuts(status: &Status, subject: &Subject) -> Vec<(Modifiers, Key, Command)> {
    let (shows_review, shows_played) = match subject {
        Subject::Review => (true, false),
        Subject::Played => (false, true),
        Subject::Output(name) => {
            let output = status.outputs.iter().find(|output| output.settings.name == *name);
            (output.is_some_and(|it| it.follows_review), output.is_some_and(|it| it.scene == SceneKind::Played))
        }
    };
    let mut keys = Vec::new();
    keys.extend(status.review.iter().filter(|_| shows_review).flat_map(review::shortcuts));
    keys.extend(status.played.iter().filter(|_| shows_played).flat_map(play::shortcuts));
    keys
}

/// While the keyboard moves the focus, Space and the arrows belong to the control that has it.
fn follow_shortcuts(ui: &Ui, app: UiContext, subject: &Subject, uses_keyboard: bool) {
    if uses_keyboard && ui.memory(|memory| memory.focused().is_some()) {
        return;
    }
    for (modifiers, key, command) in shortcuts(app.status, subject) {
        for _ in 0..ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) {
            app.send(command.clone());
        }
    }
}

fn show_focus(ui: &Ui, uses_keyboard: &mut bool) {
    *uses_keyboard = ui.input(|input| (*uses_keyboard || input.key_pressed(Key::Tab)) && !input.pointer.any_pressed());
    let focused =
        ui.memory(|memory| memory.focused()).filter(|_| *uses_keyboard).and_then(|id| ui.ctx().read_response(id));
    if let Some(response) = focused {
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("focus")));
        painter.rect_stroke(
            response.interact_rect,
            tokens::RADIUS,
            (2.0, tokens::ACCENT_LIGHT),
            egui::StrokeKind::Middle,
        );
    }
}

fn show_drop_hint(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("drop hint")));
        let area = ui.ctx().content_rect();
        painter.rect_filled(area, 0.0, tokens::GROUND.gamma_multiply(0.85));
        let are_videos =
            ui.input(|input| input.raw.hovered_files.iter().all(|it| it.path.as_deref().is_some_and(is_video)));
        let text = if are_videos { "Drop to import its games" } else { "Drop to open" };
        painter.text(area.center(), Align2::CENTER_CENTER, text, style::title_font(), tokens::TEXT);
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

    fn prefer(&self, preference: Preference) {
        self.send(Command::Prefer(preference));
    }

    fn ask(&self, request: Request) {
        self.surroundings.requests.borrow_mut().push(request);
    }

    /// Opens library entries side by side in Review, from the next pass.
    fn watch_entries(&self, entries: Vec<Arc<Entry>>) {
        self.to_watch.replace(entries);
    }

    /// Takes effect with the next pass.
    fn go_to(&self, page: Page) {
        self.next_page.set(Some(page));
    }
}
