//! Gathers the games that are played on the console into recordings.

use std::path::Path;

use crate::format::emulator::Watcher;
use crate::fs::FileError;
use crate::game::{Millis, Region};
use crate::nes::Console;
use crate::session::{AnyFrame, AnySession, Follower, Input, SceneReader};
use crate::timeline::{AnyRecording, Header, Origin, Recording, clean_name, drop_unplayed};

const NO_GAME: &str = "no game of NES Tetris, TetrisGYM or Flipull is played in it";

pub struct GameCollector {
    player: String,
    standard: Region,
    frames: u32,
    watcher: Watcher,
    reader: SceneReader,
    follower: Follower,
    games: Vec<AnyRecording>,
    /// Of the last game, while it takes frames.
    session: Option<AnySession>,
}

impl GameCollector {
    pub fn new(console: &Console, player: &str) -> Self {
        let standard = console.setup().region;
        Self {
            player: clean_name(player),
            standard,
            frames: 0,
            watcher: Watcher::new(console.cartridge(), standard),
            reader: SceneReader::default(),
            follower: Follower::default(),
            games: Vec::new(),
            session: None,
        }
    }

    /// To be called at the end of each row.
    pub fn push(&mut self, console: &Console) {
        self.frames = self.frames.saturating_add(1);
        let reading = self.reader.read(self.watcher.read(&console.bus.ram, self.frames), self.frames, self.standard);
        let mut inputs = Vec::new();
        self.follower.push(reading, Origin::Movie, Millis(0), |input| inputs.push(input));
        for input in inputs {
            match input {
                Input::Begin(header, frame) => self.begin(Header { player: self.player.clone(), ..*header }, frame),
                Input::Frame(frame) => self.add(frame),
                Input::Idle(..) | Input::End => self.session = None,
                Input::SetPaused(_) => {}
            }
        }
    }

    fn begin(&mut self, header: Header, frame: AnyFrame) {
        self.session = Some(AnySession::new(header.clone()));
        self.games.push(match frame {
            AnyFrame::Flipull(_) => AnyRecording::Flipull(Recording { header, frames: Vec::new() }),
            _ => AnyRecording::Tetris(Recording { header, frames: Vec::new() }),
        });
        self.add(frame);
    }

    fn add(&mut self, frame: AnyFrame) {
        let Some(session) = &mut self.session else { return };
        session.push(&frame);
        match (self.games.last_mut(), frame) {
            (Some(AnyRecording::Tetris(game)), AnyFrame::Tetris(frame)) => game.frames.push(frame),
            (Some(AnyRecording::Flipull(game)), AnyFrame::Flipull(frame)) => game.frames.push(*frame),
            _ => {}
        }
        self.session.take_if(|session| session.is_complete());
    }

    /// An error, which names `path`, if there is no game.
    pub fn finish(mut self, path: &Path) -> Result<Vec<AnyRecording>, FileError> {
        drop_unplayed(&mut self.games, |game| game.tetris().map_or(&[], |game| &game.frames));
        if self.games.is_empty() { Err(FileError::new(path, NO_GAME)) } else { Ok(self.games) }
    }
}
