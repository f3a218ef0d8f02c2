//! The line of JSON that the emulator bridge sends each frame. `docs/protocols.md` gives its keys.
//!
//! The script sends plain RAM. What the bytes mean is known only here, so a user's copy of it does not age.

mod flipull;
mod program;
mod tetris;
mod watcher;

pub use program::Emulator;
pub use watcher::Watcher;

use serde::Deserialize;

use super::bytes::hex_digit;
use crate::game::Region;
use crate::nes::RAM_BYTES;
use crate::timeline::{FlipullReading, TetrisReading};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub emulator: Emulator,
    pub secret: String,
    /// Frames since the script was loaded.
    pub frame: u32,
    /// The console's, which sets its frame rate. The game may have been made for the other.
    pub standard: Region,
    pub scene: Scene,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scene {
    /// The menus of NES Tetris, or some other game.
    Idle,
    Tetris(TetrisReading),
    Flipull(Box<FlipullReading>),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum GameKey {
    Tetris,
    Gym,
    Flipull,
}

#[derive(Deserialize)]
struct JsonLine<'a> {
    bridge: u32,
    emulator: Emulator,
    #[serde(default)]
    secret: String,
    frame: u32,
    standard: Region,
    game: Option<GameKey>,
    game_id: Option<u32>,
    region: Option<Region>,
    counter: Option<u16>,
    #[serde(borrow)]
    ram: Option<Vec<(usize, &'a str)>>,
}

/// The parts of the console's RAM that were sent.
struct Ram([Option<u8>; RAM_BYTES]);

impl Ram {
    fn of(ranges: &[(usize, &str)]) -> Option<Self> {
        let mut ram = Self([None; RAM_BYTES]);
        for &(address, hex) in ranges {
            let (pairs, []) = hex.as_bytes().as_chunks() else { return None };
            for (byte, &[high, low]) in ram.0.get_mut(address..)?.get_mut(..pairs.len())?.iter_mut().zip(pairs) {
                *byte = Some(hex_digit(high)? << 4 | hex_digit(low)?);
            }
        }
        Some(ram)
    }

    fn byte(&self, address: usize) -> Option<u8> {
        *self.0.get(address)?
    }

    fn bytes<const N: usize>(&self, address: usize) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        for (byte, address) in bytes.iter_mut().zip(address..) {
            *byte = self.byte(address)?;
        }
        Some(bytes)
    }
}

/// None for a malformed line.
pub fn decode(line: &[u8]) -> Option<Message> {
    let line: JsonLine = serde_json::from_slice(line).ok().filter(|line: &JsonLine| line.bridge == VERSION)?;
    let scene = match (line.game, &line.ram) {
        (_, None) => Scene::Idle,
        (None, Some(_)) => return None,
        (Some(GameKey::Flipull), Some(ram)) => {
            Scene::Flipull(Box::new(flipull::read(&Ram::of(ram)?, line.frame, line.counter)?))
        }
        (Some(game), Some(ram)) => {
            let region = line.region.unwrap_or(line.standard);
            Scene::Tetris(tetris::read(&Ram::of(ram)?, matches!(game, GameKey::Gym), line.game_id?, region)?)
        }
    };
    Some(Message { emulator: line.emulator, secret: line.secret, frame: line.frame, standard: line.standard, scene })
}
