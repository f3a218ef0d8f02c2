//! The built-in demo: a bot's game of NES Tetris from level 18, under tournament rules, and one of MoB4's Heaven.

use crate::eval::Bot;
use crate::game::tetris::{Console, Level, Rules, Setup};
use crate::game::{Millis, Region, mob4};
use crate::timeline::{Header, Origin, Recording};

pub const BOT_NAME: &str = "Stackcast bot";
/// The window joins the demo here, so that its first picture has statistics to show.
pub const OPENING: Millis = Millis(200_000);
/// Frames in the menus, which choose the pieces.
const MENU_FRAMES: u16 = 32;
/// A bot's game is cut off after three hours.
const MAX_FRAMES: u32 = 650_000;

pub fn recording() -> Recording {
    let rules =
        Rules { start_level: Level(18), double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL), ..Rules::default() };
    bot_game(Console::new(Region::Ntsc, rules, Setup::after_menus(MENU_FRAMES)))
}

/// Lets the bot play `console` to its end.
pub fn bot_game(console: Console) -> Recording {
    let mut bot = Bot::for_game(&console);
    Recording::played(bot_header(), console, |console| (console.frames() < MAX_FRAMES).then(|| bot.pad(console)))
}

/// Chooses the pieces of the Heaven game.
const HEAVEN_SEED: u64 = 1;

/// The bot's game of MoB4's Heaven. It has a player file, in mid-exam, so that every panel has something to show.
pub fn heaven() -> Recording<mob4::Frame> {
    let qualified = mob4::Class::GRAND_MASTER;
    let rules = mob4::Rules { qualified: Some(qualified), ..mob4::Rules::default() };
    let mut game = mob4_bot_game(mob4::Console::seeded(rules, HEAVEN_SEED));
    let exam = mob4::Exam { qualified, precedent: Some(mob4::Class(35)), series: vec![qualified, mob4::Class(35)] };
    game.header = game.header.for_mob4(mob4::Setup { exam: Some(exam), ..mob4::Setup::of(rules) });
    game
}

pub fn mob4_bot_game(console: mob4::Console) -> Recording<mob4::Frame> {
    let mut bot = mob4::bot::Bot::default();
    Recording::played_mob4(bot_header(), console, |console| Some(bot.buttons(console)))
}

fn bot_header() -> Header {
    Header { player: BOT_NAME.to_owned(), source: Origin::Bot, ..Header::default() }
}
