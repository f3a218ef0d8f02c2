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
        movie: PathBuf,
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
        let mut asking = None;
        self.shared.change(|state| {
            if let Some(Opening::NeedsRom { movie, files, .. }) = &state.opening
                && paths.is_empty()
                && !roms.is_empty()
            {
                paths.clone_from(files);
                asking = Some(movie.clone());
            }
            // A movie that is still on its way must not take the place of what is opened now.
            if !paths.is_empty() {
                state.set_opening(None);
            }
        });
        if paths.len() > MAX_ON_AIR {
            self.shared.warn(format!("Only the first {MAX_ON_AIR} of {} files are shown", paths.len()));
            paths.truncate(MAX_ON_AIR);
        }
        let movies: Vec<&PathBuf> = paths.iter().filter(|path| is_movie(path)).collect();
        // A lone ROM must be that of the movie that asked for it, or of a lone movie.
        let owner =
            asking.as_ref().or(movies.first().copied().filter(|_| movies.len() == 1)).filter(|_| roms.len() == 1);
        if owner.is_none() {
            self.keep_roms(&roms, movies.is_empty());
        }
        let mut files = Vec::new();
        for path in &paths {
            let options = MovieOptions::new(self.folders(), roms.first().filter(|_| owner == Some(path)).cloned());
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
                        Opening::NeedsRom { movie: path.clone(), rom_name: wanted.name, files: paths.clone() };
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

    fn keep_roms(&self, roms: &[PathBuf], says_so: bool) {
        for path in roms {
            match Rom::read(path).and_then(|rom| rom.keep(&self.folders().roms())) {
                Ok(()) if says_so => self.inform(format!("{} is kept. Open a movie of it to watch", name_of(path))),
                Ok(()) => {}
                Err(error) => self.shared.warn(error.to_string()),
            }
        }
    }
}

impl Shared {
    /// None if the user has stopped it, or opened something else.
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
