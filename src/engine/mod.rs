//! Owns the sources, the slots and the recording. It needs no window and runs on its own threads.
//!
//! A frame is tracked on the thread that received it, under one short lock, so the next picture
//! that anybody draws already holds it. Buttons, keys and flags all send a [`Command`].

mod bests;
mod capture;
mod command;
mod delay;
mod feed;
mod flipull_game;
mod flipull_session;
mod hosting;
mod live;
mod live_game;
mod mob4;
mod open_event;
mod port;
mod replay;
mod room;
mod scene;
mod snapshot;
mod state;
mod status;
mod tetris_session;
mod text_files;

pub use capture::{CaptureCommand, CaptureStatus};
pub use command::{Command, CommandError};
pub use mob4::{Mob4Choice, Mob4Command, Mob4Player, Mob4State};
pub use open_event::{EventOrder, EventStatus};
pub use replay::{ReplaySpeed, ReplayStatus, Transport};
pub use snapshot::SnapshotBuilder;
pub use status::{FollowStatus, Notice, SceneStatus, SlotStatus, SourceStatus, Status};
pub use tetris_session::SlotId;

use std::io;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, Weak};
use std::thread::JoinHandle;
use std::time::Instant;

use parking_lot::{Condvar, Mutex};

use crate::config::preferences::{Backdrop, KeyColour, Preference};
use crate::config::{Settings, SettingsFile};
use crate::fs::{Folders, SaveStatus, Unsaved, UnsavedError};
use crate::game::Region;
use crate::game::flipull::rng::{Machine, RngSnapshot};
use crate::jobs::{self, FailureListener};
use crate::library::players::Players;
use crate::library::{LibraryHandle, Recorder};
use crate::session::{IndexedReplay, MAX_ON_AIR, Playback};
use crate::source::capture::is_video;
use crate::source::{ConnectionId, Host, Report, demo, file};
use crate::timeline::AnyRecording;
use crate::view::{AnyView, Snapshot};
use scene::ActiveScene;
use state::State;

/// Choices for one run, which win over the saved settings and leave them as they are.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub name: Option<String>,
    pub region: Option<Region>,
    pub layout: Option<String>,
    pub theme: Option<String>,
    /// Puts the output's own window on this colour.
    pub key_colour: Option<KeyColour>,
}

struct Shared {
    folders: Folders,
    state: Mutex<State>,
    /// Wakes the clock thread when a command changes what is due.
    rescheduled: Condvar,
    /// None if the file could not be read.
    settings_file: Mutex<Option<SettingsFile>>,
    settings_status: SaveStatus,
    unsaved: Unsaved,
    /// What answers on the port. It holds the engine, so closing lets go of it.
    host: Mutex<Option<Arc<dyn Host>>>,
    on_change: OnceLock<Box<dyn Fn() + Send + Sync>>,
    /// The threads that run until the engine closes.
    workers: Mutex<Vec<JoinHandle<()>>>,
    _failure_listener: FailureListener,
}

impl Shared {
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state.lock());
        if let Some(on_change) = self.on_change.get() {
            on_change();
        }
        result
    }

    fn warn(&self, text: String) {
        self.change(|state| state.warn(text));
    }

    /// For the commands that only change the state. One that is a setting is saved.
    fn apply(&self, command: Command) -> Result<(), CommandError> {
        match &command {
            Command::SetName { slot: None, name } => self.save_settings(|settings| settings.name.clone_from(name)),
            Command::SetRegion { slot: None, region } => self.save_settings(|settings| settings.region = *region),
            Command::SetLayout(layout) => self.save_settings(|settings| settings.layout.clone_from(layout)),
            Command::Prefer(preference) => self.save_settings(|settings| settings.prefer(preference.clone())),
            _ => {}
        }
        let outcome = self.change(|state| state.apply(command, Instant::now()));
        self.rescheduled.notify_one();
        outcome
    }

    /// A change that the disk refuses is written with the next one, or on quitting.
    fn save_settings(&self, change: impl FnOnce(&mut Settings)) {
        if let Some(file) = self.settings_file.lock().as_mut() {
            self.settings_status.note(&file.update(change));
        }
    }

    fn snapshot(&self, library: &LibraryHandle) -> Snapshot {
        let (on_air, builder) = {
            let state = self.state.lock();
            (state.on_air(Instant::now()), state.snapshot_builder(library))
        };
        builder.build(on_air)
    }

    fn run_clock(&self) {
        let mut state = self.state.lock();
        while !state.is_closed {
            let (changed, due) = state.tick(Instant::now());
            if let Some(on_change) = self.on_change.get().filter(|_| changed) {
                on_change();
            }
            self.rescheduled.wait_until(&mut state, due);
        }
    }

    fn run_solver(&self) {
        let solutions = Arc::clone(&self.state.lock().solutions);
        solutions.work(|| self.change(|_| {}));
    }

    fn load(&self, paths: &[PathBuf]) {
        let region = self.state.lock().settings.region;
        if paths.len() > MAX_ON_AIR {
            self.warn(format!("Only the first {MAX_ON_AIR} of {} files are shown", paths.len()));
        }
        let mut files = Vec::new();
        for path in paths.iter().take(MAX_ON_AIR) {
            match file::load(path, region) {
                Ok(loaded) => {
                    loaded.warning.into_iter().for_each(|warning| self.warn(warning));
                    files.push(loaded.games);
                }
                Err(error) => self.warn(error.to_string()),
            }
        }
        if !files.is_empty() {
            self.watch(files);
        }
    }

    fn watch(&self, files: Vec<Vec<AnyRecording>>) {
        let playback = Playback::new(files);
        self.change(|state| state.watch(playback, Instant::now()));
        self.rescheduled.notify_one();
    }
}

/// A running engine, for any thread. Cheap to clone.
#[derive(Clone)]
pub struct EngineHandle {
    shared: Arc<Shared>,
    library: LibraryHandle,
    capture: Arc<capture::CaptureState>,
}

/// Owns the engine. Dropping it ends every game and finishes their files.
pub struct Engine(EngineHandle);

impl Deref for Engine {
    type Target = EngineHandle;

    fn deref(&self) -> &EngineHandle {
        &self.0
    }
}

impl Engine {
    pub fn start(folders: Folders, overrides: Overrides) -> io::Result<Self> {
        let opened = SettingsFile::open(&folders.settings);
        let mut settings = opened.as_ref().map_or_else(|_| Settings::default(), |file| file.settings().clone());
        settings.name = crate::timeline::clean_name(&overrides.name.unwrap_or(settings.name));
        settings.region = overrides.region.unwrap_or(settings.region);
        settings.layout = overrides.layout.unwrap_or(settings.layout);
        settings.theme = overrides.theme.unwrap_or(settings.theme);
        if let Some(colour) = overrides.key_colour {
            (settings.output.backdrop, settings.output.key_colour) = (Backdrop::Key, colour);
        }
        let mut state = State::new(settings);
        if let Err(error) = &opened {
            state.warn(format!("{error}. The file is left as it is, and the defaults apply"));
        }
        let shared = Arc::new_cyclic(|shared: &Weak<Shared>| {
            let shared = Weak::clone(shared);
            let warn = move |text| {
                if let Some(shared) = shared.upgrade() {
                    shared.warn(text);
                }
            };
            let unsaved = Unsaved::new(warn.clone());
            Shared {
                folders: folders.clone(),
                state: Mutex::new(state),
                rescheduled: Condvar::new(),
                settings_file: Mutex::new(opened.ok()),
                settings_status: unsaved.track("the settings"),
                unsaved,
                host: Mutex::default(),
                on_change: OnceLock::new(),
                workers: Mutex::default(),
                _failure_listener: FailureListener::new(warn),
            }
        });
        let (warned, changed) = (Arc::clone(&shared), Arc::clone(&shared));
        let library = LibraryHandle::start(&folders, move |text| warned.warn(text), move || changed.change(|_| {}))?;
        library.set_reset_lines(shared.state.lock().settings.reset_lines);
        let players = Players::start(Players::path(&folders), &shared.unsaved)?;
        let recorder = Recorder::start(folders.replays.clone(), library.clone(), shared.unsaved.clone())?;
        shared.state.lock().players = players;
        shared.state.lock().recorder = Some(recorder);
        let engine =
            Self(EngineHandle { shared, library, capture: Arc::new(capture::CaptureState::new(overrides.region)) });
        engine.start_worker("clock", Shared::run_clock)?;
        engine.start_worker("solver", Shared::run_solver)?;
        let library = engine.library.clone();
        engine.start_worker("text files", move |shared| text_files::keep(shared, &library))?;
        Ok(engine)
    }
}

impl EngineHandle {
    fn spawn(&self, name: &str, work: impl FnOnce(&Shared) + Send + 'static) -> io::Result<()> {
        let shared = Arc::clone(&self.shared);
        jobs::spawn(name, move || work(&shared)).map(drop)
    }

    /// `work` must return once the engine is closed. It is started again if it panics.
    fn start_worker(&self, name: &str, work: impl Fn(&Shared) + Send + 'static) -> io::Result<()> {
        let shared = Arc::clone(&self.shared);
        let worker = jobs::spawn(name, move || jobs::restart_on_panic(|| work(&shared)))?;
        self.shared.workers.lock().push(worker);
        Ok(())
    }

    /// Sets what is called, from any thread, whenever there may be something new to draw.
    /// It must return at once, and not call the engine.
    pub fn on_change(&self, wake: impl Fn() + Send + Sync + 'static) {
        let _ = self.shared.on_change.set(Box::new(wake));
    }

    /// Carries out a command from a button, a key, HTTP or an order. An event's action is on disk when this succeeds.
    pub fn execute(&self, command: impl Into<Command>) -> Result<(), CommandError> {
        match command.into() {
            Command::Event(order) => self.order(order),
            Command::Follow(url) => self.follow(url),
            Command::Capture(command) => self.command_capture(command),
            Command::Open(paths) => {
                let (videos, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_video(path));
                if !videos.is_empty() {
                    self.command_capture(CaptureCommand::Import(videos))?;
                }
                Ok(self.spawn("loader", move |shared| shared.load(&paths))?)
            }
            Command::Watch(files) => {
                self.shared.watch(files);
                Ok(())
            }
            Command::Demo => Ok(self.spawn("demo", start_demo)?),
            command => {
                if let Command::Prefer(Preference::ResetLines(lines)) = command {
                    self.library.set_reset_lines(lines);
                }
                self.shared.apply(command)
            }
        }
    }

    /// Like [`Self::execute`], but a failure becomes a notice.
    pub fn send(&self, command: Command) {
        if let Err(error) = self.execute(command) {
            self.shared.warn(error.to_string());
        }
    }

    /// Takes what a connection has to tell. Returns false if the connection must end.
    pub fn report(&self, connection: ConnectionId, report: Report) -> bool {
        self.shared.feed(|state| state.report(connection, report, Instant::now()))
    }

    /// The slots on air, with every frame received so far.
    pub fn on_air(&self) -> Vec<AnyView> {
        self.snapshot().players
    }

    /// The same, with who plays whom.
    pub fn snapshot(&self) -> Snapshot {
        self.shared.snapshot(&self.library)
    }

    /// Whether a game on a built-in core is on air; with `or_anywhere`, any but the demo.
    pub fn is_played_here(&self, or_anywhere: bool) -> bool {
        match &self.shared.state.lock().scene {
            Some(ActiveScene::Tetris(_) | ActiveScene::Flipull(_) | ActiveScene::Mob4(_)) => true,
            Some(ActiveScene::Replay(replay)) if replay.is_demo => false,
            _ => or_anywhere,
        }
    }

    pub fn settings(&self) -> Settings {
        self.shared.state.lock().settings.clone()
    }

    /// A copy of the RNG machine of the Flipull game on air.
    pub fn flipull_machine(&self) -> Option<Machine> {
        self.shared.state.lock().flipull_machine()
    }

    /// The RNG of the first slot whose emulator runs Flipull.
    pub fn live_flipull_rng(&self) -> Option<RngSnapshot> {
        self.shared.state.lock().live.flipull_rng()
    }

    /// What the controls show.
    pub fn status(&self) -> Status {
        self.shared.state.lock().status(Instant::now())
    }

    pub fn library(&self) -> &LibraryHandle {
        &self.library
    }

    pub fn folders(&self) -> &Folders {
        &self.shared.folders
    }

    /// An error names what the disk has refused so far.
    pub fn check_saved(&self) -> Result<(), UnsavedError> {
        self.shared.unsaved.check()
    }

    /// Ends every game, and tries once more to write everything. An error names what is lost.
    pub fn close(&self) -> Result<(), UnsavedError> {
        self.stop_capture();
        // These wait on threads that take the lock, so they go once it is released.
        let threads = self.shared.state.lock().close();
        self.shared.rescheduled.notify_one();
        drop(threads);
        let workers = std::mem::take(&mut *self.shared.workers.lock());
        for worker in workers {
            worker.thread().unpark();
            let _ = worker.join();
        }
        self.shared.host.lock().take();
        self.library.close();
        if !self.shared.settings_status.is_saved() {
            self.shared.save_settings(|_| {});
        }
        self.check_saved()
    }
}

fn start_demo(shared: &Shared) {
    let mut playback = Playback::new(vec![vec![AnyRecording::Tetris(demo::recording())]]);
    playback.seek(demo::OPENING);
    shared.change(|state| state.start_demo(playback, Instant::now()));
    shared.rescheduled.notify_one();
    let heaven = IndexedReplay::new(AnyRecording::Mob4(demo::heaven()));
    shared.change(|state| state.extend_demo(heaven));
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Each fault has been logged.
        let _ = self.close();
    }
}

#[cfg(test)]
mod tests;
