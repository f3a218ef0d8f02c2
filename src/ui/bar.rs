//! The bar under the output: what is on air, and the controls for it.

use egui::{Align, Key, Layout, Modifiers, Ui};

use super::UiContext;
use super::studio::transport;
use super::widgets::lamp;
use crate::engine::{Command, Mob4Command, Mob4Player, Mob4State, SceneStatus};
use crate::game::flipull::{Course, Phase};
use crate::source::Player;

/// The keys of a replay, and of a paused game. They work in both windows, and with the controls hidden too.
pub fn shortcuts(show: &SceneStatus) -> Vec<(Modifiers, Key, Command)> {
    match show {
        SceneStatus::Mob4 { state: Mob4State::Paused, .. } => {
            vec![(Modifiers::NONE, Key::Backspace, Command::Mob4(Mob4Command::GiveUp))]
        }
        SceneStatus::Playback(cursor) => transport::shortcuts(cursor).collect(),
        _ => Vec::new(),
    }
}

/// What stands above the bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Above {
    Output,
    /// The output, and the studio's timeline.
    Studio,
    /// Another screen, in the output's place.
    Screen,
}

/// Says whether the user asked to hide the controls.
pub fn show(ui: &mut Ui, app: UiContext, above: Above) -> bool {
    let bar = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let hide = ui
            .button("Hide controls (H)")
            .on_hover_text("Leaves only the output, for OBS. F11 fills the screen.")
            .clicked();
        if app.status.show != SceneStatus::Live
            && ui.button("Close").on_hover_text("Back to the live picture").clicked()
        {
            app.send(Command::GoLive);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| describe(ui, app, above));
        hide
    });
    bar.inner
}

fn describe(ui: &mut Ui, app: UiContext, above: Above) {
    let theme = app.theme;
    let (colour, text) = match app.status.show {
        _ if above == Above::Screen => (theme.faint, "The output is behind this screen. The Live tab shows it."),
        SceneStatus::PostGame => (theme.control, "The last game's stats are on air."),
        SceneStatus::Records => (theme.control, "The record tables are on air."),
        SceneStatus::Playback(ref cursor) => return transport::bar(ui, app, cursor, above == Above::Studio),
        SceneStatus::Live if app.status.event.is_some() => (theme.good, "The event is on air."),
        SceneStatus::Live if app.status.slots.iter().any(|slot| slot.source.is_some()) => {
            (theme.good, "Live. Every game is recorded.")
        }
        SceneStatus::Live => (theme.faint, "Waiting for a source."),
        SceneStatus::Game { player: Player::Bot, is_over: false, .. } => (theme.control, "The bot is playing."),
        SceneStatus::Game { player: Player::Bot, .. } => (theme.control, "The bot's game is over."),
        SceneStatus::Game { is_waiting: true, .. } => (theme.caution, "Press Enter to start."),
        SceneStatus::Game { is_over: true, .. } => (theme.control, "Game over. Press Enter to play again."),
        SceneStatus::Flipull { phase: Phase::Over | Phase::Won, .. }
        | SceneStatus::Flipull { phase: Phase::Failed, player: Player::Bot, .. } => {
            (theme.control, "The game is over.")
        }
        SceneStatus::Flipull { player: Player::Bot, .. } => (theme.control, "The solver is playing."),
        SceneStatus::Flipull { paused: true, .. } => (theme.caution, "Paused. Press Enter to go on."),
        SceneStatus::Flipull { phase: Phase::Waiting, course: Course::Normal { .. }, .. } => {
            (theme.caution, "Throw to start. The moment of the press decides the pile.")
        }
        SceneStatus::Flipull { phase: Phase::Waiting, .. } => (theme.caution, "Throw to start."),
        SceneStatus::Flipull { phase: Phase::Cleared, .. } => (theme.caution, "Throw for the next stage."),
        SceneStatus::Flipull { phase: Phase::Failed, continues, .. } => {
            let left = continues.map(|left| format!(" Continues left: {left}.")).unwrap_or_default();
            return lamp(ui, theme.caution, &format!("Throw to try the stage again, from no score.{left}"));
        }
        SceneStatus::Mob4 { state: Mob4State::Paused, .. } => return paused_mob4(ui, app),
        SceneStatus::Mob4 { state: Mob4State::Waiting, .. } => (theme.caution, "Press Enter to start."),
        SceneStatus::Mob4 { state: Mob4State::Over, .. } => {
            (theme.control, "Game over. Enter plays again, and Escape opens the menu.")
        }
        SceneStatus::Mob4 { ref order, .. } if order.entrant == Mob4Player::Bot => {
            (theme.control, "The bot is playing.")
        }
        SceneStatus::Mob4 { .. } => (theme.good, "Playing. Escape pauses."),
        SceneStatus::Flipull { .. } => (theme.good, "Playing."),
        SceneStatus::Game { .. } => (theme.good, "Playing."),
    };
    lamp(ui, colour, text);
}

fn paused_mob4(ui: &mut Ui, app: UiContext) {
    if ui.button("Resume (Escape)").clicked() {
        app.send(Command::Mob4(Mob4Command::TogglePause));
    }
    if ui.button("Give up (Backspace)").on_hover_text("Counts as a top-out").clicked() {
        app.send(Command::Mob4(Mob4Command::GiveUp));
    }
    lamp(ui, app.theme.caution, "Paused.");
}
