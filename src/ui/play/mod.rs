//! Setting up a game on a built-in core.

mod flipull;
mod tetris;

use egui::Ui;

use super::Desk;
use super::widgets::{choice, section};
use crate::engine::{Show, Status};
use crate::game::GameKind;
use flipull::FlipullOptions;
use tetris::TetrisOptions;

pub struct PlayTab {
    game: GameKind,
    tetris: TetrisOptions,
    flipull: FlipullOptions,
}

impl PlayTab {
    pub fn new(status: &Status) -> Self {
        let game = if matches!(status.show, Show::Flipull { .. }) { GameKind::Flipull } else { GameKind::Tetris };
        Self { game, tetris: TetrisOptions::new(status), flipull: FlipullOptions::new(status) }
    }

    pub fn select(&mut self, game: GameKind) {
        self.game = game;
    }

    pub fn show(&mut self, ui: &mut Ui, desk: Desk) {
        section(ui, "Game");
        self.game = choice(ui, Some(self.game), &[(GameKind::Tetris, "NES Tetris"), (GameKind::Flipull, "Flipull")])
            .unwrap_or(self.game);
        match self.game {
            GameKind::Tetris => self.tetris.show(ui, desk),
            GameKind::Mob4 => {}
            GameKind::Flipull => self.flipull.show(ui, desk),
        }
    }
}
