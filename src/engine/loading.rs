//! Reads files and plays the demo's games into replays, outside the engine's lock.

use std::path::PathBuf;
use std::time::Instant;

use super::replay::Replay;
use super::{CaptureCommand, CommandError, EngineHandle, Shared};
use crate::config::outputs::MAIN;
use crate::session::{IndexedReplay, MAX_ON_AIR, Playback};
use crate::source::capture::is_video;
use crate::source::replay_link::ReplayLink;
use crate::source::{demo, file};
use crate::timeline::AnyRecording;

impl EngineHandle {
    pub(super) fn open(&self, paths: Vec<PathBuf>) -> Result<(), CommandError> {
        let (videos, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_video(path));
        // A link's games are shown and also kept, since the user has no file of them.
        let links = paths.iter().filter(|path| ReplayLink::of(path).is_some());
        let imports: Vec<PathBuf> = videos.iter().chain(links).cloned().collect();
        if !imports.is_empty() {
            self.command_capture(CaptureCommand::Import(imports))?;
        }
        Ok(self.start_worker("loader", move |engine| engine.shared.load(&paths))?)
    }
}

impl Shared {
    fn load(&self, paths: &[PathBuf]) {
        let region = self.state.lock().settings.region;
        if paths.len() > MAX_ON_AIR {
            self.warn(format!("Only the first {MAX_ON_AIR} of {} files are shown", paths.len()));
        }
        let mut files = Vec::new();
        for path in paths.iter().take(MAX_ON_AIR) {
            match file::load(path, region) {
                Ok(loaded) => {
                    if let Some(warning) = loaded.warning {
                        self.warn(warning);
                    }
                    if ReplayLink::of(path).is_some() {
                        files.extend(loaded.games.into_iter().map(|game| vec![game]));
                    } else {
                        files.push(loaded.games);
                    }
                }
                Err(error) => self.warn(error.to_string()),
            }
        }
        files.truncate(MAX_ON_AIR);
        if !files.is_empty() {
            self.watch(files);
        }
    }

    pub(super) fn watch(&self, files: Vec<Vec<AnyRecording>>) {
        let replay = Replay::new(Playback::new(files), false, Instant::now());
        self.change(|state| state.open_review(replay));
    }

    /// The second game is added once the first is on air.
    pub(super) fn start_demo(&self) {
        let mut playback = Playback::new(vec![vec![AnyRecording::Tetris(demo::recording())]]);
        playback.seek(demo::OPENING);
        self.change(|state| state.start_demo(playback, Instant::now()));
        if self.state.lock().scenes.shows_demo(MAIN) {
            let heaven = IndexedReplay::new(AnyRecording::Mob4(demo::heaven()));
            self.change(|state| {
                state.scenes.replay_on(MAIN).filter(|replay| replay.is_demo).map(|replay| replay.extend(heaven))
            });
        }
    }
}
