//! What stays off air: the controls around the programme, in an egui context of their own.

mod bar;
mod bare;
mod bridge;
mod capture;
mod event;
mod file_picker;
mod lab;
mod library;
mod live;
mod play;
mod records;
mod replays;
mod sidebar;
mod solver;
mod studio;
mod style;
mod widgets;

pub use event::export;

use egui::{Align2, CentralPanel, Color32, Frame, Key, Panel, Rect, TextureId, Ui, Vec2, pos2, vec2};
use winit::keyboard::KeyCode;

use crate::engine::{Command, Engine, Mob4State, Show, Status};
use crate::overlay::{CANVAS, Layout, LayoutError, Theme, fit};
use crate::records::players::Bindings;
use crate::render::Size;
use crate::source::Player;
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
    Lab,
    Solver,
}

/// What each part of the controls works with.
#[derive(Clone, Copy)]
struct Desk<'a> {
    engine: &'a Engine,
    status: &'a Status,
    theme: &'a Theme,
}

/// What a pass of the controls asks of the window.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The pixels that the programme is shown in. None while another screen has its place.
    pub picture_size: Option<Size>,
    pub toggle_fullscreen: bool,
}

/// Who gets the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyboard {
    Controls,
    /// NES Tetris or Flipull.
    Pad,
    Mob4(Bindings, Mob4State),
}

pub struct Controls {
    context: egui::Context,
    theme: Theme,
    sidebar: Sidebar,
    is_hidden: bool,
    keyboard: Keyboard,
}

impl Controls {
    pub fn new(
        theme: &Theme,
        engine: &Engine,
        tab: Tab,
        layout: Option<Layout>,
        is_hidden: bool,
    ) -> Result<Self, LayoutError> {
        let context = egui::Context::default();
        style::apply(&context, theme);
        let sidebar = Sidebar::new(&engine.status(), tab, layout)?;
        Ok(Self { context, theme: theme.clone(), sidebar, is_hidden, keyboard: Keyboard::Controls })
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn layout(&self) -> &Layout {
        self.sidebar.layout()
    }

    /// A keyboard game on air has the keys, unless text is being typed.
    pub fn keyboard(&self) -> Keyboard {
        if self.context.text_edit_focused() { Keyboard::Controls } else { self.keyboard }
    }

    /// Offers a key to a button that is being rebound. Says whether it was taken.
    pub fn take_key(&mut self, key: KeyCode) -> bool {
        !self.is_hidden && self.sidebar.take_key(key)
    }

    pub fn run(&mut self, input: egui::RawInput, engine: &Engine, picture: TextureId) -> (egui::FullOutput, Outcome) {
        let status = engine.status();
        // Keys belong to the game only while it can be seen.
        self.keyboard = match status.show {
            _ if !self.is_hidden && self.sidebar.has_screen() => Keyboard::Controls,
            Show::Game { player: Player::Keyboard, .. } | Show::Flipull { player: Player::Keyboard, .. } => {
                Keyboard::Pad
            }
            Show::Mob4 { state, .. } => Keyboard::Mob4(status.mob4.options.keys, state),
            _ => Keyboard::Controls,
        };
        let mut outcome = Outcome { picture_size: None, toggle_fullscreen: false };
        let output = self.context.run_ui(input, |ui| {
            let desk = Desk { engine, status: &status, theme: &self.theme };
            if !ui.ctx().text_edit_focused() {
                let pressed = |key| ui.input(|input| input.key_pressed(key));
                self.is_hidden = (self.is_hidden ^ pressed(Key::H)) && !pressed(Key::Escape);
                outcome.toggle_fullscreen = pressed(Key::F11);
                bar::shortcuts(ui, desk);
            }
            self.sidebar.poll(desk);
            if !self.is_hidden {
                let frame = Frame::new().fill(self.theme.panel_bottom).inner_margin(18);
                Panel::left("sidebar")
                    .exact_size(SIDEBAR_WIDTH)
                    .resizable(false)
                    .frame(frame)
                    .show(ui, |ui| self.sidebar.show(ui, desk));
                let has_room = (ui.available_size() - STUDIO_ROOM).min_elem() >= 0.0;
                let studied = if let Show::Playback(cursor) = &status.show { Some(cursor) } else { None };
                let studied = studied.filter(|_| has_room && self.sidebar.tab() == Tab::Replays);
                let above = match studied {
                    Some(_) => Above::Studio,
                    None if self.sidebar.has_screen() => Above::Screen,
                    None => Above::Programme,
                };
                Panel::bottom("bar").exact_size(BAR_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
                    self.is_hidden = bar::show(ui, desk, above);
                });
                if let Some(cursor) = studied {
                    let timeline = Panel::bottom("timeline").exact_size(studio::HEIGHT).resizable(false);
                    let frame = frame.inner_margin(egui::Margin::symmetric(18, 10));
                    timeline.frame(frame).show(ui, |ui| studio::graphs(ui, desk, cursor));
                }
            }
            CentralPanel::no_frame().show(ui, |ui| {
                if self.is_hidden || !self.sidebar.show_screen(ui, desk) {
                    outcome.picture_size = Some(show_picture(ui, picture));
                    show_drop_hint(ui, desk);
                }
            });
            self.is_hidden = self.is_hidden && !asks_for_controls(ui);
        });
        (output, outcome)
    }
}

/// Shows the programme pixel for pixel, and returns its size.
fn show_picture(ui: &Ui, picture: TextureId) -> Size {
    let scale = ui.ctx().pixels_per_point();
    let pixels = fit(ui.max_rect() * scale, CANVAS);
    let pixels = Rect::from_min_size(pixels.min.round(), pixels.size().round().max(vec2(16.0, 9.0)));
    ui.painter().image(picture, pixels / scale, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    Size { width: pixels.width() as u32, height: pixels.height() as u32 }
}

fn show_drop_hint(ui: &Ui, desk: Desk) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let (painter, area) = (ui.painter(), ui.max_rect());
        painter.rect_filled(area, 0.0, desk.theme.ground.gamma_multiply(0.8));
        let is_video = |file: &egui::HoveredFile| file.path.as_deref().is_some_and(crate::source::capture::is_video);
        let are_videos = ui.input(|input| input.raw.hovered_files.iter().all(is_video));
        let text = if are_videos { "Drop to import its games" } else { "Drop to watch" };
        painter.text(area.center(), Align2::CENTER_CENTER, text, style::title_font(), desk.theme.text);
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

impl Desk<'_> {
    fn send(&self, command: Command) {
        self.engine.send(command);
    }
}
