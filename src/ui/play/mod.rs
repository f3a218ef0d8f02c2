//! The Play workspace: setting up a game on a built-in core, and playing it.

mod flipull;
mod keys;
mod mob4;
mod state_bar;
mod tetris;

pub(super) use keys::KeyEditor;
pub(super) use state_bar::shortcuts;

use egui::{CentralPanel, Panel, Ui};

use super::widgets::{section, tabs};
use super::{UiContext, frame, icons, on_air, players};
use crate::config::outputs::SceneKind;
use crate::engine::{Command, PlayedStatus, Status, Subject};
use crate::game::GameKind;
use flipull::FlipullOptions;
use mob4::Mob4Menu;
use tetris::TetrisOptions;

pub const GAMES: [(GameKind, &str); 3] =
    [(GameKind::Tetris, "NES Tetris"), (GameKind::Flipull, "Flipull"), (GameKind::Mob4, "MoB4")];

pub struct PlayWorkspace {
    game: GameKind,
    has_game: bool,
    tetris: TetrisOptions,
    pub flipull: FlipullOptions,
    mob4: Mob4Menu,
    pub keys: KeyEditor,
}

impl PlayWorkspace {
    pub fn new(status: &Status, is_mob4: bool) -> Self {
        let game = match status.played {
            _ if is_mob4 => GameKind::Mob4,
            Some(PlayedStatus::Flipull { .. }) => GameKind::Flipull,
            _ => GameKind::Tetris,
        };
        Self {
            game,
            has_game: status.played.is_some(),
            tetris: TetrisOptions::new(status),
            flipull: FlipullOptions::new(status),
            mob4: Mob4Menu::new(status),
            keys: KeyEditor::default(),
        }
    }

    pub fn select(&mut self, game: GameKind) {
        self.game = game;
    }

    pub fn has_game(&self) -> bool {
        self.has_game
    }

    /// MoB4's menu takes the game's place.
    pub fn has_menu(&self) -> bool {
        self.game == GameKind::Mob4 && self.mob4.is_open()
    }

    pub fn poll(&mut self, app: UiContext) {
        self.has_game = app.status.played.is_some();
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let mut clicked = None;
        let actions = |ui: &mut Ui| {
            if app.status.played.is_some() {
                on_air::air_button(ui, app, SceneKind::Played, false);
            }
        };
        frame::header(ui, "Play", |ui| clicked = tabs(ui, self.game, &GAMES), actions);
        if let Some(game) = clicked {
            self.game = game;
            if self.has_menu() {
                app.send(Command::Pause);
            }
        }
        frame::side(ui, Panel::left("play"), |ui| self.side(ui, app));
        match &app.status.played {
            _ if self.has_menu() => _ = CentralPanel::no_frame().show(ui, |ui| self.mob4.show(ui, app)),
            Some(played) => {
                frame::footer(ui, 50.0, |ui| state_bar::show(ui, app, played));
                frame::body(ui, |ui| app.private_picture(ui, ui.max_rect(), Subject::Played));
            }
            None => {
                let advice = "Choose the rules on the left and press New game. It is recorded, and stays private until you put it on air.";
                frame::body(ui, |ui| {
                    frame::empty_state(ui, icons::PLAY, "Play on the keyboard or a gamepad", advice, |_| {})
                });
            }
        }
    }

    fn side(&mut self, ui: &mut Ui, app: UiContext) {
        if self.game != GameKind::Mob4 {
            section(ui, "Game");
            players::own_name(ui, app);
        }
        match self.game {
            GameKind::Tetris => {
                players::own_region(ui, app);
                self.tetris.show(ui, app);
            }
            GameKind::Mob4 => self.mob4.side(ui, app),
            GameKind::Flipull => self.flipull.show(ui, app),
        }
        section(ui, "Controls");
        self.keys.show(ui, app, self.game);
    }
}
