//! The bar under a game: where it stands, and what to press.

use egui::{Align, Color32, Key, Layout, Modifiers, Ui};

use crate::engine::{Command, Mob4Command, Mob4Player, Mob4State, PlayedStatus};
use crate::game::flipull::{Course, Phase};
use crate::overlay::Theme;
use crate::source::Player;
use crate::ui::UiContext;
use crate::ui::widgets::lamp;

/// They work in an output's window, and with the controls hidden too.
pub fn shortcuts(played: &PlayedStatus) -> Option<(Modifiers, Key, Command)> {
    let command = match played {
        PlayedStatus::Mob4 { state: Mob4State::Paused, .. } => Command::Mob4(Mob4Command::GiveUp),
        PlayedStatus::Tetris { is_practice: true, .. } => Command::Retry,
        _ => return None,
    };
    Some((Modifiers::NONE, Key::Backspace, command))
}

pub fn show(ui: &mut Ui, app: UiContext, played: &PlayedStatus) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button("Close the game").on_hover_text("What was played stays in the library").clicked() {
            app.send(Command::ClosePlayed);
        }
        if matches!(played, PlayedStatus::Mob4 { state: Mob4State::Paused, .. }) {
            if ui.button("Give up (Backspace)").on_hover_text("Counts as a top-out").clicked() {
                app.send(Command::Mob4(Mob4Command::GiveUp));
            }
            if ui.button("Resume (Escape)").clicked() {
                app.send(Command::Mob4(Mob4Command::TogglePause));
            }
        }
        if matches!(played, PlayedStatus::Tetris { is_practice: true, .. }) && ui.button("Retry (Backspace)").clicked()
        {
            app.send(Command::Retry);
        }
        let (colour, text) = describe(played, app.theme);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| lamp(ui, colour, &text));
    });
}

fn describe(played: &PlayedStatus, theme: &Theme) -> (Color32, String) {
    use PlayedStatus::{Flipull, Mob4, Tetris};
    let (colour, text) = match played {
        Tetris { player: Player::Bot, is_over: false, .. } => (theme.control, "The bot is playing."),
        Tetris { player: Player::Bot, .. } => (theme.control, "The bot's game is over."),
        Tetris { is_waiting: true, is_practice: true, .. } => {
            (theme.caution, "Press Enter to start. This is practice.")
        }
        Tetris { is_waiting: true, .. } | Mob4 { state: Mob4State::Waiting, .. } => {
            (theme.caution, "Press Enter to start.")
        }
        Tetris { is_over: true, .. } => (theme.control, "Game over. Press Enter to play again."),
        Flipull { phase: Phase::Over | Phase::Won, .. } | Flipull { phase: Phase::Failed, player: Player::Bot, .. } => {
            (theme.control, "The game is over.")
        }
        Flipull { player: Player::Bot, .. } => (theme.control, "The solver is playing."),
        Tetris { paused: true, .. } | Flipull { paused: true, .. } => (theme.caution, "Paused. Press Enter to go on."),
        Flipull { phase: Phase::Waiting, course: Course::Normal { .. }, .. } => {
            (theme.caution, "Throw to start. The moment of the press decides the pile.")
        }
        Flipull { phase: Phase::Waiting, .. } => (theme.caution, "Throw to start."),
        Flipull { phase: Phase::Cleared, .. } => (theme.caution, "Throw for the next stage."),
        Flipull { phase: Phase::Failed, continues, .. } => {
            let left = continues.map(|left| format!(" Continues left: {left}.")).unwrap_or_default();
            return (theme.caution, format!("Throw to try the stage again, from no score.{left}"));
        }
        Mob4 { state: Mob4State::Paused, .. } => (theme.caution, "Paused."),
        Mob4 { state: Mob4State::Over, .. } => {
            (theme.control, "Game over. Enter plays again, and Escape opens the menu.")
        }
        Mob4 { order, .. } if order.entrant == Mob4Player::Bot => (theme.control, "The bot is playing."),
        Mob4 { .. } => (theme.good, "Playing. Escape pauses."),
        Flipull { .. } | Tetris { .. } => (theme.good, "Playing."),
    };
    (colour, text.to_owned())
}
