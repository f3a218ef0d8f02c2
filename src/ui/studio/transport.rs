//! Moving through a replay, by button and by key.

use egui::{Button, Id, Key, Label, Modifiers, RichText, Role, Shape, Ui, WidgetInfo, vec2};

use super::timeline;
use crate::engine::{Command, ReplaySpeed, ReplayStatus, Transport};
use crate::game::Millis;
use crate::session::{Direction, Stride};
use crate::ui::UiContext;
use crate::ui::widgets::choice;

const SKIP: Millis = Millis(10_000);

/// They work with the controls hidden too. Of two with the same key, the one with a modifier comes first.
pub fn shortcuts(cursor: &ReplayStatus) -> impl Iterator<Item = (Modifiers, Key, Command)> + use<> {
    let step = |stride, direction| Some(Transport::Step(stride, direction));
    let keys = [
        (Modifiers::NONE, Key::Space, Some(Transport::TogglePause)),
        (Modifiers::SHIFT, Key::ArrowLeft, step(Stride::Piece, Direction::Back)),
        (Modifiers::SHIFT, Key::ArrowRight, step(Stride::Piece, Direction::Forward)),
        (Modifiers::COMMAND, Key::ArrowLeft, step(Stride::Clear, Direction::Back)),
        (Modifiers::COMMAND, Key::ArrowRight, step(Stride::Clear, Direction::Forward)),
        (Modifiers::NONE, Key::ArrowLeft, Some(Transport::Seek(cursor.position - SKIP))),
        (Modifiers::NONE, Key::ArrowRight, Some(Transport::Seek(cursor.position + SKIP))),
        (Modifiers::NONE, Key::Comma, step(Stride::Frame, Direction::Back)),
        (Modifiers::NONE, Key::Period, step(Stride::Frame, Direction::Forward)),
        (Modifiers::NONE, Key::Minus, cursor.speed.slower().map(Transport::Speed)),
        (Modifiers::NONE, Key::Plus, cursor.speed.faster().map(Transport::Speed)),
        (Modifiers::NONE, Key::Equals, cursor.speed.faster().map(Transport::Speed)),
        (Modifiers::NONE, Key::Home, Some(Transport::Seek(Millis(0)))),
        (Modifiers::NONE, Key::End, Some(Transport::End)),
    ];
    keys.into_iter().filter_map(|(modifiers, key, transport)| Some((modifiers, key, Command::Transport(transport?))))
}

/// With the studio's timeline above it, the bar has room for steps and speed in place of its own.
pub fn bar(ui: &mut Ui, app: UiContext, cursor: &ReplayStatus, has_timeline: bool) {
    let &ReplayStatus { is_demo, position, duration, paused, game, games, .. } = cursor;
    let send = |transport| app.send(Command::Transport(transport));
    let play = Button::new(if paused { "Play" } else { "Pause" }).selected(paused);
    if ui.add_sized(vec2(68.0, 30.0), play).on_hover_text("Space").clicked() {
        send(Transport::TogglePause);
    }
    if has_timeline {
        steps(ui, send);
        speed(ui, cursor.speed, send);
    }
    if ui.available_width() > 100.0 && ui.button("Post-game").on_hover_text("End").clicked() {
        send(Transport::End);
    }
    let which = Button::new(format!("Game {} of {games}", game + 1)).truncate();
    if games > 1 && ui.add(which).on_hover_text("Click for the next game").clicked() {
        send(Transport::Game((game + 1) % games));
    }
    if !has_timeline {
        let speed = if cursor.speed == ReplaySpeed::NORMAL { String::new() } else { format!("  {}", cursor.speed) };
        let time = format!("{}{position} / {duration}{speed}", if is_demo { "Demo  " } else { "" });
        ui.add(Label::new(RichText::new(time).monospace().weak()).truncate());
        if ui.available_width() > 52.0 {
            timeline::strip(ui, app, cursor);
        }
    }
}

fn steps(ui: &mut Ui, send: impl Fn(Transport)) {
    let id = Id::unique("stride");
    let stride = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let keys = match stride {
        Stride::Frame => [",", "."],
        Stride::Piece => ["Shift+Left", "Shift+Right"],
        Stride::Clear => ["Ctrl+Left", "Ctrl+Right"],
    };
    ui.add_space(6.0);
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 4.0);
    let arrow = |ui: &mut Ui, direction: Direction, label: &str| {
        let button = ui.add_sized(vec2(34.0, 30.0), Button::new(""));
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        let side = if direction == Direction::Back { -1.0 } else { 1.0 };
        let corners = [vec2(-4.0, -6.0), vec2(6.0, 0.0), vec2(-4.0, 6.0)].map(|at| button.rect.center() + at * side);
        ui.painter().add(Shape::convex_polygon(corners.into(), ui.visuals().text_color(), egui::Stroke::NONE));
        if button.on_hover_text(format!("{label}  {}", keys[direction as usize])).clicked() {
            send(Transport::Step(stride, direction));
        }
    };
    arrow(ui, Direction::Back, "Step back");
    let strides = [(Stride::Frame, "Frame"), (Stride::Piece, "Piece"), (Stride::Clear, "Clear")];
    if let Some(stride) = ui.allocate_ui(vec2(170.0, 30.0), |ui| choice(ui, Some(stride), &strides)).inner {
        ui.data_mut(|data| data.insert_temp(id, stride));
    }
    arrow(ui, Direction::Forward, "Step forward");
    ui.spacing_mut().item_spacing.x = spacing;
}

fn speed(ui: &mut Ui, speed: ReplaySpeed, send: impl Fn(Transport)) {
    ui.add_space(10.0);
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 4.0);
    let button = |ui: &mut Ui, text: &str, label: &str, width: f32, to: Option<ReplaySpeed>| {
        let button = ui.add_enabled(to.is_some(), Button::new(text).min_size(vec2(width, 30.0)));
        button.widget_info(|| WidgetInfo::labeled(Role::Button, to.is_some(), label));
        if let Some(to) = to.filter(|_| button.on_hover_text(label).clicked()) {
            send(Transport::Speed(to));
        }
    };
    button(ui, "−", "Slower", 34.0, speed.slower());
    button(ui, &speed.to_string(), "Normal speed", 62.0, Some(ReplaySpeed::NORMAL));
    button(ui, "+", "Faster", 34.0, speed.faster());
    ui.spacing_mut().item_spacing.x = spacing;
    ui.add_space(10.0);
}
