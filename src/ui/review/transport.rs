//! Moving through a replay, by button and by key.

use egui::{Button, Id, Key, Label, Modifiers, RichText, Role, Ui, WidgetInfo, vec2};

use super::timeline;
use crate::engine::{Command, ReplaySpeed, ReplayStatus, Transport};
use crate::game::Millis;
use crate::session::{Direction, Stride};
use crate::ui::widgets::{action, choice, icon_button};
use crate::ui::{UiContext, icons};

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

fn play_button(ui: &mut Ui, app: UiContext, replay: &ReplayStatus) {
    let (icon, name) = if replay.paused { (icons::RUN, "Resume") } else { (icons::PAUSE, "Pause") };
    if icon_button(ui, icon, name).clicked() {
        app.send(Command::Transport(Transport::TogglePause));
    }
}

fn next_game_button(ui: &mut Ui, app: UiContext, &ReplayStatus { game, games, .. }: &ReplayStatus) {
    let button = Button::new(format!("Game {} of {games}", game + 1)).truncate();
    if games > 1 && ui.add(button).on_hover_text("Click for the next game").clicked() {
        app.send(Command::Transport(Transport::Game((game + 1) % games)));
    }
}

pub fn bar(ui: &mut Ui, app: UiContext, replay: &ReplayStatus) {
    let send = |transport| app.send(Command::Transport(transport));
    ui.horizontal(|ui| {
        play_button(ui, app, replay);
        let time = format!("{}.{:02} / {}", replay.position, replay.position.0 % 1000 / 10, replay.duration);
        let left = ui.cursor().left();
        ui.add(Label::new(RichText::new(time).monospace()));
        ui.add_space((left + 136.0 - ui.cursor().left()).max(0.0));
        steps(ui, send);
        speed(ui, replay.speed, send);
        if action(ui, icons::TO_END, "Post-game", false).on_hover_text("End").clicked() {
            send(Transport::End);
        }
        next_game_button(ui, app, replay);
    });
}

/// For a replay on air, in what is left of a row.
pub fn compact_transport(ui: &mut Ui, app: UiContext, replay: &ReplayStatus) {
    play_button(ui, app, replay);
    ui.label(RichText::new(replay.position.to_string()).monospace().size(13.0).weak());
    next_game_button(ui, app, replay);
    timeline::strip(ui, app, replay);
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
        let icon = if direction == Direction::Back { icons::BACK } else { icons::FORWARD };
        if icon_button(ui, icon, label).on_hover_text(keys[direction as usize]).clicked() {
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
