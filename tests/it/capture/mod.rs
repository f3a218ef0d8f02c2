//! Console capture: real samples where they are at hand, and screens drawn from the bot's games everywhere.

mod abuse;
mod canvas;
mod card;
mod devices;
mod faults;
mod film;
mod modes;
mod reading;
mod region;
mod samples;
mod screen;
mod skimming;
mod streams;
mod tab;
mod videos;

use std::sync::LazyLock;

use serde_json::Value;
use stackcast::game::tetris::Frame;
use stackcast::stats::{Analysis, Summary};
use stackcast::timeline::{Header, Recording};

use crate::support::{DEMO, Ran, every_frame, short_bot_game, without_pad};

/// The bot's whole game from level 29, which is short enough to film.
static GAME: LazyLock<Recording> = LazyLock::new(|| without_pad(short_bot_game(MENU_FRAMES)));
const MENU_FRAMES: u16 = 6;

/// A frame of the demo game with a piece in the air, over a stack of all three styles.
fn mid_game() -> Frame {
    let is_rich = |frame: &&Frame| {
        let shape = frame.field.shape();
        shape.height() >= 7 && shape.count() == shape.stack().count() + 4 && frame.lines.unwrap().0 > 20
    };
    *DEMO.frames.iter().find(is_rich).unwrap()
}

/// A game's statistics, less those that differ by source: its names, its sampling, and the DAS that the cartridge hides.
fn figures(mut summary: Value) -> Value {
    let own = ["name", "source", "frames", "duration_ms", "das", "seat", "connected", "paused", "next", "field"];
    summary.as_object_mut().unwrap().retain(|key, _| !own.contains(&key.as_str()));
    summary
}

/// By way of text, as the program's own come: parsing may change a fraction's last digit.
fn figures_of(frames: &[Frame]) -> Value {
    let text = serde_json::to_string(&Summary::of(&Header::default(), &Analysis::of_frames(frames))).unwrap();
    figures(serde_json::from_str(&text).unwrap())
}

/// The lines of `scan --json`.
#[track_caller]
fn json_lines(ran: &Ran) -> Vec<Value> {
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
