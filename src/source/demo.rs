//! The built-in demo: the bot's game from level 18, under tournament rules.

use crate::game::tetris::bot::Bot;
use crate::game::tetris::{Console, Level, Rules, Setup};
use crate::game::{Millis, Region};
use crate::timeline::{Header, Origin, Recording};

pub const BOT_NAME: &str = "Stackcast bot";
/// The window joins the demo here, so that its first picture has statistics to show.
pub const OPENING: Millis = Millis(200_000);
/// Frames in the menus, which choose the pieces.
const MENU_FRAMES: u16 = 21;
/// A bot's game is cut off after three hours.
const MAX_FRAMES: u32 = 650_000;

pub fn recording() -> Recording {
    let rules =
        Rules { start_level: Level(18), double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL), ..Rules::default() };
    bot_game(Console::new(Region::Ntsc, rules, Setup::after_menus(MENU_FRAMES)))
}

/// Lets the bot play `console` to its end.
pub fn bot_game(console: Console) -> Recording {
    let mut bot = Bot::default();
    let header = Header { player: BOT_NAME.to_owned(), source: Origin::Bot, ..Header::default() };
    Recording::played(header, console, |console| (console.frames() < MAX_FRAMES).then(|| bot.pad(console)))
}
