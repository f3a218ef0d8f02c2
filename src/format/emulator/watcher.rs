//! Reads the game off Stackcast's own console, as the script does in an emulator.

use super::{Ram, Scene, flipull, tetris};
use crate::format::flipull_rom;
use crate::game::Region;
use crate::game::flipull::rng::program::find_counter;
use crate::nes::{Cartridge, RAM_BYTES};

/// What each game leaves in RAM to tell a reset from power-on, and where it counts down the first piece's delay.
const GYM_MARK: (usize, &[u8], usize) = (0x75B, b"T-GYM", 0x4E);
const TETRIS_MARK: (usize, &[u8], usize) = (0x750, &[0x12, 0x34, 0x56, 0x78, 0x9A], 0x6E);
const GAME_MODE: usize = 0xC0;
const GAME_STEP: usize = 0xA7;

#[derive(Clone, Debug)]
pub struct Watcher {
    is_flipull: bool,
    counter: Option<u16>,
    standard: Region,
    /// The number and the region of the game of NES Tetris that is on.
    game: Option<(u32, Region)>,
    games_seen: u32,
}

impl Watcher {
    pub fn new(cartridge: &Cartridge, standard: Region) -> Self {
        let counter = find_counter(&cartridge.prg).map(|address| address % RAM_BYTES as u16);
        let is_flipull = counter.is_some() || flipull_rom::is_known(cartridge);
        Self { is_flipull, counter, standard, game: None, games_seen: 0 }
    }

    /// `ram` is as it stands at the end of `frame`.
    pub fn read(&mut self, ram: &[u8; RAM_BYTES], frame: u32) -> Scene {
        let scene = if self.is_flipull {
            flipull::read(&Ram(ram.map(Some)), frame, self.counter).map(|reading| Scene::Flipull(Box::new(reading)))
        } else {
            self.read_tetris(ram)
        };
        scene.unwrap_or(Scene::Idle)
    }

    fn read_tetris(&mut self, ram: &[u8; RAM_BYTES]) -> Option<Scene> {
        let last = self.game.take();
        let is_playing = ram[GAME_MODE] == 4 && ram[GAME_STEP] >= 2;
        let mark =
            [GYM_MARK, TETRIS_MARK].into_iter().find(|&(at, mark, _)| is_playing && ram[at..].starts_with(mark))?;
        let (id, region) = *self.game.insert(last.unwrap_or_else(|| {
            self.games_seen += 1;
            // The delay counts up from -96 in the NTSC game, and from -76 in the PAL one.
            let region = match ram[mark.2].wrapping_neg() {
                93..=96 => Region::Ntsc,
                73..=76 => Region::Pal,
                _ => self.standard,
            };
            (self.games_seen, region)
        }));
        tetris::read(&Ram(ram.map(Some)), mark == GYM_MARK, id, region).map(Scene::Tetris)
    }
}
