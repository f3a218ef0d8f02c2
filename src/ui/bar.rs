//! The bar under the programme: what is on air, and the controls for it.

use egui::{Align, Key, Layout, Modifiers, Ui};

use super::Desk;
use super::studio::transport;
use super::widgets::lamp;
use crate::engine::{Command, Entrant, Mob4Command, Mob4State, Show};
use crate::game::flipull::{Course, Phase};
use crate::source::Player;

/// The keys of a replay, and of a paused game. They work in both windows, and with the controls hidden too.
pub fn shortcuts(show: &Show) -> Vec<(Modifiers, Key, Command)> {
    match show {
        Show::Mob4 { state: Mob4State::Paused, .. } => {
            vec![(Modifiers::NONE, Key::Backspace, Command::Mob4(Mob4Command::GiveUp))]
        }
        Show::Playback(cursor) => transport::shortcuts(cursor).collect(),
        _ => Vec::new(),
    }
}

/// What stands above the bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Above {
    Programme,
    /// The programme, and the studio's timeline.
    Studio,
    /// Another screen, in the programme's place.
    Screen,
}

/// Says whether the user asked to hide the controls.
pub fn show(ui: &mut Ui, desk: Desk, above: Above) -> bool {
    let bar = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let hide = ui
            .button("Hide controls (H)")
            .on_hover_text("Leaves only the programme, for OBS. F11 fills the screen.")
            .clicked();
        if desk.status.show != Show::Live && ui.button("Close").on_hover_text("Back to the live picture").clicked() {
            desk.send(Command::GoLive);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| describe(ui, desk, above));
        hide
    });
    bar.inner
}

fn describe(ui: &mut Ui, desk: Desk, above: Above) {
    let theme = desk.theme;
    let (colour, text) = match desk.status.show {
        _ if above == Above::Screen => (theme.faint, "The programme is behind this screen. The Live tab shows it."),
        Show::PostGame => (theme.control, "The last game's figures are on air."),
        Show::Records => (theme.control, "The record tables are on air."),
        Show::Playback(ref cursor) => return transport::bar(ui, desk, cursor, above == Above::Studio),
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
            (theme.caution, "Throw to start. The moment of the press decides the pile.")
        }
        Show::Flipull { phase: Phase::Waiting, .. } => (theme.caution, "Throw to start."),
        Show::Flipull { phase: Phase::Cleared, .. } => (theme.caution, "Throw for the next stage."),
        Show::Flipull { phase: Phase::Failed, continues, .. } => {
            let left = continues.map(|left| format!(" Continues left: {left}.")).unwrap_or_default();
            return lamp(ui, theme.caution, &format!("Throw to try the stage again, from no score.{left}"));
        }
        Show::Mob4 { state: Mob4State::Paused, .. } => return paused_mob4(ui, desk),
        Show::Mob4 { state: Mob4State::Waiting, .. } => (theme.caution, "Press Enter to start."),
        Show::Mob4 { state: Mob4State::Over, .. } => {
            (theme.control, "Game over. Enter plays again, and Escape opens the menu.")
        }
        Show::Mob4 { ref order, .. } if order.entrant == Entrant::Bot => (theme.control, "The bot is playing."),
        Show::Mob4 { .. } => (theme.good, "Playing. Escape pauses."),
        Show::Flipull { .. } => (theme.good, "Playing."),
        Show::Game { .. } => (theme.good, "Playing."),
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
