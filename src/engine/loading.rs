//! Reads files and plays the demo's games into replays, outside the engine's lock.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::replay::Replay;
use super::state::State;
use super::{CaptureCommand, CommandError, EngineHandle, Shared};
use crate::config::outputs::MAIN;
use crate::jobs::Progress;
use crate::session::{IndexedReplay, MAX_ON_AIR, Playback};
use crate::source::capture::is_video;
use crate::source::file::Loaded;
use crate::source::movie::{MovieOptions, OpenError, is_movie};
use crate::source::replay_link::ReplayLink;
use crate::source::rom::{Rom, is_rom};
use crate::source::{demo, file};
use crate::timeline::AnyRecording;

/// A movie that has been opened, and is not yet under review.
#[derive(Clone, Debug)]
pub enum Opening {
    Playing {
        name: String,
        progress: Arc<Progress>,
    },
    /// The next ROM that is opened is tried, with all of `files` again.
    NeedsRom {
        name: String,
        rom_name: String,
        files: Vec<PathBuf>,
    },
}

impl State {
    pub(super) fn set_opening(&mut self, opening: Option<Opening>) {
        if let Some(Opening::Playing { progress, .. }) = std::mem::replace(&mut self.opening, opening) {
            progress.cancel();
        }
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl EngineHandle {
    pub(super) fn open(&self, paths: Vec<PathBuf>) -> Result<(), CommandError> {
        let (videos, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_video(path));
        // A link's games are shown and also kept, since the user has no file of them.
        let links = paths.iter().filter(|path| ReplayLink::of(path).is_some());
        let imports: Vec<PathBuf> = videos.iter().chain(links).cloned().collect();
        if !imports.is_empty() {
            self.command_capture(CaptureCommand::Import(imports))?;
        }
        Ok(self.start_worker("loader", move |engine| engine.load(paths))?)
    }

    fn load(&self, paths: Vec<PathBuf>) {
        let (roms, mut paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_rom(path));
        if let Some(Opening::NeedsRom { files, .. }) = &self.shared.state.lock().opening
            && paths.is_empty()
            && !roms.is_empty()
        {
            paths.clone_from(files);
        }
        if paths.len() > MAX_ON_AIR {
            self.shared.warn(format!("Only the first {MAX_ON_AIR} of {} files are shown", paths.len()));
            paths.truncate(MAX_ON_AIR);
        }
        let options = self.take_roms(roms, paths.iter().filter(|path| is_movie(path)).count());
        let mut files = Vec::new();
        for path in &paths {
            match self.shared.load_file(path, &options) {
                None => return,
                Some(Ok(loaded)) => {
                    if let Some(warning) = loaded.warning {
                        self.shared.warn(warning);
                    }
                    if ReplayLink::of(path).is_some() {
                        files.extend(loaded.games.into_iter().map(|game| vec![game]));
                    } else {
                        files.push(loaded.games);
                    }
                }
                Some(Err(OpenError::NeedsRom { wanted, error })) => {
                    if options.rom.is_some() {
                        self.shared.warn(error.to_string());
                    }
                    let opening =
                        Opening::NeedsRom { name: name_of(path), rom_name: wanted.name, files: paths.clone() };
                    return self.shared.change(|state| state.set_opening(Some(opening)));
                }
                Some(Err(error)) => self.shared.warn(error.to_string()),
            }
        }
        files.truncate(MAX_ON_AIR);
        if !files.is_empty() {
            self.shared.watch(files);
        }
    }

    /// One ROM with one movie must be that movie's. Otherwise the ROMs are kept, and each movie finds its own.
    fn take_roms(&self, mut roms: Vec<PathBuf>, movies: usize) -> MovieOptions {
        if roms.len() == 1 && movies == 1 {
            return MovieOptions::new(self.folders(), roms.pop());
        }
        for path in &roms {
            match Rom::read(path).and_then(|rom| rom.keep(&self.folders().roms())) {
                Ok(()) if movies == 0 => self.inform(format!("{} is kept. Open a movie of it to watch", name_of(path))),
                Ok(()) => {}
                Err(error) => self.shared.warn(error.to_string()),
            }
        }
        MovieOptions::new(self.folders(), None)
    }
}

impl Shared {
    /// None if the user has stopped it, or opened another movie.
    fn load_file(&self, path: &Path, options: &MovieOptions) -> Option<Result<Loaded, OpenError>> {
        let (region, progress, shown) =
            (self.state.lock().settings.region, Arc::new(Progress::default()), Cell::new(0));
        if is_movie(path) {
            let opening = Opening::Playing { name: name_of(path), progress: Arc::clone(&progress) };
            self.change(|state| state.set_opening(Some(opening)));
        }
        let loaded = file::load_with(path, region, options, |share| {
            let thousandths = (share * 1000.0) as usize;
            progress.advance(shown.replace(thousandths), thousandths);
            !progress.is_cancelled() && !self.is_closed()
        });
        self.change(|state| {
            let is_stopped = progress.is_cancelled() || state.is_closed;
            if !is_stopped && is_movie(path) {
                state.opening = None;
            }
            (!is_stopped).then_some(loaded)
        })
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
