//! The engine for NES Tetris: its routes, ratings and chances, and the review and practice that are built on them.

mod commands;
mod on_air;
mod practice;
mod ratings;
mod routes;
mod screens;

use stackcast::eval::{Bot, GameMoves, GameReview, Profile};
use stackcast::format::position;
use stackcast::game::tetris::{Console, Level, Rules, Scenario, Setup};
use stackcast::game::{Pad, Region};
use stackcast::reviewer;
use stackcast::stats::Analysis;
use stackcast::timeline::{Header, Origin, Recording};

/// A position from its rows, with 0 for an empty cell, and its pieces.
fn scenario(level: u8, board: &str, pieces: &str) -> Scenario {
    let text = format!("stackcast-position-1 region=ntsc level={level} lines=0 score=0 board={board} pieces={pieces}");
    position::decode(&text).unwrap()
}

/// A person's game from level 18, who plays well for half a minute and then lets go of the pad.
fn abandoned_game() -> Recording {
    let date = "2026-03-01T20:00Z".parse().ok();
    let header = Header { player: "Player 1".to_owned(), date, source: Origin::Keyboard, ..Header::default() };
    let console =
        Console::new(Region::Ntsc, Rules { start_level: Level(18), ..Rules::default() }, Setup::after_menus(3));
    let mut bot = Bot::default();
    Recording::played(header, console, |console| {
        Some(if console.frames() < 1800 { bot.pad(console) } else { Pad::NONE })
    })
}

/// With no profile, the estimate applies.
fn review(game: &Recording, profile: Option<Profile>) -> GameReview {
    let moves = GameMoves::new(&game.header, Analysis::of(game).stats());
    let profile = profile.unwrap_or_else(|| reviewer::estimate_profile(&moves));
    reviewer::review_with(&moves, profile, &Default::default(), || {}).unwrap()
}
