//! Turns what is read from a console's RAM, in an emulator or here, into readings.

use super::Reading;
use crate::format::Message;
use crate::format::emulator::Scene;
use crate::game::Region;
use crate::timeline::TetrisFollower;

#[derive(Debug, Default)]
pub struct SceneReader {
    tetris: TetrisFollower,
}

impl SceneReader {
    /// Outside a game, and with a cartridge that is not known, the reading is a blank frame of NES Tetris.
    pub fn read(&mut self, scene: Scene, frame: u32, standard: Region) -> Reading {
        let tetris = if let Scene::Tetris(reading) = scene { Some(reading) } else { None };
        let message = Message { stamped: self.tetris.push(tetris.as_ref(), frame, standard), player: None };
        match scene {
            Scene::Flipull(reading) => Reading::Flipull(reading),
            Scene::Tetris(reading) => Reading::Tetris { message, region: reading.region, rules: reading.rules },
            Scene::Idle => Reading::Tetris { message, region: standard, rules: None },
        }
    }
}
