//! Setting up a game on a built-in core.

mod flipull;
mod keys;
mod mob4;
mod tetris;

use egui::Ui;

use super::UiContext;
use super::widgets::{choice, section};
use crate::config::keymap::Input;
use crate::engine::{Command, SceneStatus, Status};
use crate::game::GameKind;
use flipull::FlipullOptions;
use keys::KeyEditor;
use mob4::Mob4Menu;
use tetris::TetrisOptions;

pub struct PlayTab {
    game: GameKind,
    tetris: TetrisOptions,
    flipull: FlipullOptions,
    mob4: Mob4Menu,
    keys: KeyEditor,
}

impl PlayTab {
    pub fn new(status: &Status, is_mob4: bool) -> Self {
        let game = match status.show {
            _ if is_mob4 => GameKind::Mob4,
            SceneStatus::Flipull { .. } => GameKind::Flipull,
            _ => GameKind::Tetris,
        };
        Self {
            game,
            tetris: TetrisOptions::new(status),
            flipull: FlipullOptions::new(status),
            mob4: Mob4Menu::new(status),
            keys: KeyEditor::default(),
        }
    }

    pub fn select(&mut self, game: GameKind) {
        self.game = game;
    }

    /// MoB4's menu takes the output's place.
    pub fn has_screen(&self) -> bool {
        self.game == GameKind::Mob4 && self.mob4.is_open()
    }

    /// Says whether there is one.
    pub fn show_screen(&mut self, ui: &mut Ui, app: UiContext) -> bool {
        let has_screen = self.has_screen();
        if has_screen {
            self.mob4.show(ui, app);
        }
        has_screen
    }

    pub fn take_input(&mut self, input: Input) -> bool {
        self.keys.take(input)
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Game");
        let games = [(GameKind::Tetris, "NES Tetris"), (GameKind::Flipull, "Flipull"), (GameKind::Mob4, "MoB4")];
        if let Some(game) = choice(ui, Some(self.game), &games) {
            self.game = game;
            if self.has_screen() {
                app.send(Command::Pause);
            }
        }
        match self.game {
            GameKind::Tetris => self.tetris.show(ui, app),
            GameKind::Mob4 => self.mob4.side(ui, app),
            GameKind::Flipull => self.flipull.show(ui, app),
        }
        self.keys.show(ui, app, self.game);
    }
}
