//! The bar under the programme: what is on air, and the controls for it.

use egui::{Align, Button, Key, Label, Layout, RichText, Slider, Ui, vec2};

use super::Desk;
use super::widgets::lamp;
use crate::engine::{Command, Cursor, Entrant, Mob4Command, Mob4State, Show, Transport};
use crate::game::Millis;
use crate::game::flipull::{Course, Phase};
use crate::source::Player;

const SKIP: Millis = Millis(10_000);

/// The keys of a replay, and of a paused game. They work with the controls hidden too.
pub fn shortcuts(ui: &Ui, desk: Desk) {
    let is_paused = matches!(desk.status.show, Show::Mob4 { state: Mob4State::Paused, .. });
    if is_paused && ui.input(|input| input.key_pressed(Key::Backspace)) {
        desk.send(Command::Mob4(Mob4Command::GiveUp));
    }
    let Show::Playback(Cursor { position, .. }) = desk.status.show else { return };
    for (key, transport) in [
        (Key::Space, Transport::TogglePause),
        (Key::ArrowLeft, Transport::Seek(position - SKIP)),
        (Key::ArrowRight, Transport::Seek(position + SKIP)),
        (Key::Home, Transport::Seek(Millis(0))),
        (Key::End, Transport::End),
    ] {
        if ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key)) {
            desk.send(Command::Transport(transport));
        }
    }
}

/// Says whether the user asked to hide the controls. `is_covered` is for a screen in the programme's place.
pub fn show(ui: &mut Ui, desk: Desk, is_covered: bool) -> bool {
    let bar = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let hide = ui
            .button("Hide controls (H)")
            .on_hover_text("Leaves only the programme, for OBS. F11 fills the screen.")
            .clicked();
        if desk.status.show != Show::Live && ui.button("Close").on_hover_text("Back to the live picture").clicked() {
            desk.send(Command::GoLive);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| describe(ui, desk, is_covered));
        hide
    });
    bar.inner
}

fn describe(ui: &mut Ui, desk: Desk, is_covered: bool) {
    let theme = desk.theme;
    let (colour, text) = match desk.status.show {
        _ if is_covered => (theme.faint, "The programme is behind this screen. The Live tab shows it."),
        Show::Records => (theme.control, "The record tables are on air."),
        Show::Playback(_) => return transport(ui, desk),
        Show::Live if desk.status.event.is_some() => (theme.good, "The event is on air."),
        Show::Live if desk.status.seats.iter().any(|seat| seat.source.is_some()) => {
            (theme.good, "Live. Every game is recorded.")
        }
        Show::Live => (theme.faint, "Waiting for a source."),
        Show::Game { player: Player::Bot, is_over: false, .. } => (theme.control, "The bot is playing."),
        Show::Game { player: Player::Bot, .. } => (theme.control, "The bot's game is over."),
        Show::Game { is_waiting: true, .. } => (theme.caution, "Press Enter to start."),
        Show::Game { is_over: true, .. } => (theme.control, "Game over. Press Enter to play again."),
        Show::Flipull { phase: Phase::Over | Phase::Won, .. }
        | Show::Flipull { phase: Phase::Failed, player: Player::Bot, .. } => (theme.control, "The game is over."),
        Show::Flipull { player: Player::Bot, .. } => (theme.control, "The solver is playing."),
        Show::Flipull { paused: true, .. } => (theme.caution, "Paused. Press Enter to go on."),
        Show::Flipull { phase: Phase::Waiting, course: Course::Normal { .. }, .. } => {
            (theme.caution, "Press X to start. The moment of the press decides the pile.")
        }
        Show::Flipull { phase: Phase::Waiting, .. } => (theme.caution, "Press X to start."),
        Show::Flipull { phase: Phase::Cleared, .. } => (theme.caution, "Press X for the next stage."),
        Show::Flipull { phase: Phase::Failed, continues, .. } => {
            let left = continues.map(|left| format!(" Continues left: {left}.")).unwrap_or_default();
            return lamp(ui, theme.caution, &format!("Press X to try the stage again, from no score.{left}"));
        }
        Show::Mob4 { state: Mob4State::Paused, .. } => return paused_mob4(ui, desk),
        Show::Mob4 { state: Mob4State::Waiting, .. } => (theme.caution, "Press Enter to start."),
        Show::Mob4 { state: Mob4State::Over, .. } => {
            (theme.control, "Game over. Enter plays again, and Escape opens the menu.")
        }
        Show::Mob4 { ref order, .. } if order.entrant == Entrant::Bot => (theme.control, "The bot is playing."),
        Show::Mob4 { .. } => (theme.good, "Playing. Escape pauses."),
        Show::Flipull { .. } => (theme.good, "Up and Down move, X throws, Enter pauses."),
        Show::Game { .. } => (theme.good, "Playing. Enter pauses and goes on."),
    };
    lamp(ui, colour, text);
}

fn paused_mob4(ui: &mut Ui, desk: Desk) {
    if ui.button("Resume (Escape)").clicked() {
        desk.send(Command::Mob4(Mob4Command::TogglePause));
    }
    if ui.button("Give up (Backspace)").on_hover_text("Counts as a top-out").clicked() {
        desk.send(Command::Mob4(Mob4Command::GiveUp));
    }
    lamp(ui, desk.theme.caution, "Paused.");
}

fn transport(ui: &mut Ui, desk: Desk) {
    let Show::Playback(Cursor { is_demo, position, duration, paused, game, games }) = desk.status.show else { return };
    let send = |transport| desk.send(Command::Transport(transport));
    if ui
        .add_sized(vec2(68.0, 30.0), Button::new(if paused { "Play" } else { "Pause" }))
        .on_hover_text("Space")
        .clicked()
    {
        send(Transport::TogglePause);
    }
    if ui.button("Post-game").on_hover_text("End").clicked() {
        send(Transport::End);
    }
    if games > 1
        && ui.button(format!("Game {} of {games}", game + 1)).on_hover_text("Click for the next game").clicked()
    {
        send(Transport::Game((game + 1) % games));
    }
    let time = format!("{}{position} / {duration}", if is_demo { "Demo  " } else { "" });
    ui.add(Label::new(RichText::new(time).monospace().weak()).truncate());
    ui.spacing_mut().slider_width = ui.available_width() - 12.0;
    let mut target = position.0;
    if ui.spacing().slider_width > 40.0
        && ui.add(Slider::new(&mut target, 0..=duration.0).show_value(false).smart_aim(false)).changed()
    {
        send(Transport::Seek(Millis(target)));
    }
}
