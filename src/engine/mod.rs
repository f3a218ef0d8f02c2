//! Owns the sources, the slots, the outputs' scenes and the recording. It needs no window and runs on its own threads.
//!
//! A frame is tracked on the thread that received it, under one short lock, so the next picture
//! that anybody draws already holds it. Buttons, keys and flags all send a [`Command`].

mod api_state;
mod bests;
mod capture;
mod command;
mod deferred;
mod delay;
mod feed;
mod instant_replay;
mod live;
mod live_game;
mod loading;
mod mob4;
mod open_event;
mod outputs;
mod played;
mod port;
mod race;
mod replay;
mod room;
mod scene;
mod show;
mod snapshot;
mod state;
mod status;
mod text_files;

pub use capture::{CaptureCommand, CaptureStatus};
pub use command::{Command, CommandError};
pub use instant_replay::Excerpt;
pub use loading::Opening;
pub use mob4::{Mob4Choice, Mob4Command, Mob4Player, Mob4State};
pub use open_event::{EventOrder, EventStatus};
pub use outputs::{MAX_VIEWERS, Viewer};
pub use race::Rival;
pub use replay::{ReplaySpeed, ReplayStatus, Transport};
pub use scene::Subject;
pub use show::ShowPictures;
pub use snapshot::SnapshotBuilder;
pub use status::{FollowStatus, Notice, OutputStatus, PlayedStatus, SlotId, SlotStatus, SourceStatus, Status};

use std::io;
use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, Thread};
use std::time::Instant;

use parking_lot::{Condvar, Mutex};

use crate::config::outputs::MAIN;
use crate::config::preferences::{Backdrop, KeyColour};
use crate::config::{Settings, SettingsFile};
use crate::fs::{Folders, SaveStatus, Unsaved, UnsavedError};
use crate::game::Region;
use crate::game::flipull::Phase;
use crate::game::flipull::rng::{Machine, RngSnapshot};
use crate::jobs::{self, FailureListener, Worker};
use crate::library::players::Players;
use crate::library::{LibraryHandle, Recorder};
use crate::source::{ConnectionId, Delivery, Host, Introduction, Receiver, Refused, Report, Sink};
use crate::view::{AnyView, Presentation, Snapshot};
use capture::CaptureState;
use live_game::Storage;
use open_event::EventHost;
use race::Race;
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

/// Every lock here but `state` may be held for long, and is taken before that one.
struct Shared {
    folders: Folders,
    state: Mutex<State>,
    /// None if the file could not be read.
    settings_file: Mutex<Option<SettingsFile>>,
    settings_status: SaveStatus,
    unsaved: Unsaved,
    event: EventHost,
    capture: CaptureState,
    room_follower: Mutex<Option<Worker>>,
    reading_pictures: Mutex<()>,
    is_saving_clip: Arc<AtomicBool>,
    /// What answers on the port. It holds the engine, so closing lets go of it.
    host: Mutex<Option<Arc<dyn Host>>>,
    on_change: OnceLock<Box<dyn Fn() + Send + Sync>>,
    /// Counts the changes, for threads that wait for the next.
    changes: Mutex<u64>,
    has_changed: Condvar,
    /// Is unparked when a change makes a frame due earlier.
    clock_thread: OnceLock<Thread>,
    /// Closing the engine waits for these.
    workers: Mutex<Vec<Worker>>,
    _failure_listener: FailureListener,
}

impl Shared {
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = self.change_quietly(change);
        self.announce_change();
        result
    }

    /// Changes the state. Once the lock is released, it wakes the threads that have work and does what was deferred.
    fn change_quietly<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let result = change(&mut state);
        let (is_clock_late, has_reports) = (state.is_clock_late(), state.live.has_station_reports());
        let mut deferred = std::mem::take(&mut state.live.deferred);
        deferred.append(&mut state.deferred);
        drop(state);
        if is_clock_late && let Some(clock) = self.clock_thread.get() {
            clock.unpark();
        }
        if has_reports {
            self.event.wake();
        }
        deferred.run();
        result
    }

    fn announce_change(&self) {
        *self.changes.lock() += 1;
        self.has_changed.notify_all();
        if let Some(on_change) = self.on_change.get() {
            on_change();
        }
    }

    fn warn(&self, text: String) {
        self.change(|state| state.warn(text));
    }

    fn is_closed(&self) -> bool {
        self.state.lock().is_closed
    }

    /// The settings in use and those in the file differ by the overrides, so both get the change.
    fn change_settings(&self, change: impl Fn(&mut Settings)) {
        self.change(|state| change(&mut state.settings));
        self.save_settings(change);
    }

    /// A change that the disk refuses is written with the next one, or on quitting.
    fn save_settings(&self, change: impl FnOnce(&mut Settings)) {
        if let Some(file) = self.settings_file.lock().as_mut() {
            self.settings_status.note(&file.update(change));
        }
    }

    fn snapshot(&self, library: &LibraryHandle) -> Snapshot {
        self.snapshot_of(&Subject::Output(MAIN.to_owned()), library)
    }

    fn snapshot_of(&self, subject: &Subject, library: &LibraryHandle) -> Snapshot {
        let (on_air, builder) = {
            let state = self.state.lock();
            let race = state.rival.clone().filter(|_| state.can_race(subject)).map(|rival| Race {
                rival,
                games: Arc::clone(&state.rival_games),
                replays: self.folders.replays.clone(),
            });
            (state.picture(subject, Instant::now()), SnapshotBuilder { race, ..state.snapshot_builder(library) })
        };
        builder.build(on_air)
    }

    fn run_clock(&self) {
        self.clock_thread.get_or_init(thread::current);
        while !self.is_closed() {
            let (changed, due) = self.change_quietly(|state| state.tick(Instant::now()));
            if changed {
                self.announce_change();
            }
            thread::park_timeout(crate::jobs::timeout_until(due));
        }
    }

    fn run_solver(&self) {
        let solutions = Arc::clone(&self.state.lock().solutions);
        solutions.work(|| self.announce_change());
    }

    fn read_rivals(&self) {
        let games = Arc::clone(&self.state.lock().rival_games);
        games.work(|| match games.latest(|_| true) {
            Some(Err(error)) => self.warn(format!("This game cannot be raced. {error}")),
            _ => self.announce_change(),
        });
    }

    fn run_reviewer(&self) {
        let insights = Arc::clone(&self.state.lock().insights);
        jobs::on_one_thread("reviewer", || insights.work(|| self.announce_change()));
    }
}

impl Receiver for Shared {
    fn connect(&self, introduction: Introduction) -> Result<ConnectionId, Refused> {
        self.change(|state| state.connect(introduction, Instant::now()))
    }

    fn report(&self, id: ConnectionId, report: Report) -> Result<Delivery, Refused> {
        self.change(|state| state.report(id, report, Instant::now()))
    }

    fn warn(&self, text: String) {
        Shared::warn(self, text);
    }
}

/// A running engine, for any thread. Cheap to clone.
#[derive(Clone)]
pub struct EngineHandle {
    shared: Arc<Shared>,
    library: LibraryHandle,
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
            settings.output.backdrop = Backdrop::Key;
            settings.output.key_colour = colour;
        }
        let unreadable = opened.as_ref().err().map(ToString::to_string);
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
                state: Mutex::new(State::new(settings)),
                event: EventHost::default(),
                capture: CaptureState::new(overrides.region),
                room_follower: Mutex::default(),
                reading_pictures: Mutex::default(),
                is_saving_clip: Arc::default(),
                clock_thread: OnceLock::new(),
                changes: Mutex::new(1),
                has_changed: Condvar::new(),
                settings_file: Mutex::new(opened.ok()),
                settings_status: unsaved.track("the settings"),
                unsaved,
                host: Mutex::default(),
                on_change: OnceLock::new(),
                workers: Mutex::default(),
                _failure_listener: FailureListener::new(warn),
            }
        });
        if let Some(error) = unreadable {
            shared.warn(format!("{error}. The file is left as it is, and the defaults apply"));
        }
        let (warned, changed) = (Arc::clone(&shared), Arc::clone(&shared));
        let library = LibraryHandle::start(&folders, move |text| warned.warn(text), move || changed.announce_change())?;
        library.set_reset_lines(shared.state.lock().settings.reset_lines);
        library.rate_new_games();
        let players = Players::start(Players::path(&folders), &shared.unsaved)?;
        let recorder = Recorder::start(folders.replays.clone(), library.clone(), shared.unsaved.clone())?;
        shared.state.lock().storage = Storage { recorder: Some(recorder), players };
        shared.change(|state| state.restore_scenes(Instant::now()));
        let engine = Self(EngineHandle { shared, library });
        engine.start_loop("clock", |engine| engine.shared.run_clock())?;
        engine.start_loop("solver", |engine| engine.shared.run_solver())?;
        engine.start_loop("reviewer", |engine| engine.shared.run_reviewer())?;
        engine.start_loop("rivals", |engine| engine.shared.read_rivals())?;
        engine.follow_show()?;
        engine.start_loop("event", EngineHandle::run_event_thread)?;
        engine.start_loop("text files", |engine| text_files::keep(&engine.shared, &engine.library))?;
        Ok(engine)
    }
}

impl EngineHandle {
    /// Closing the engine waits for `work`, which should stop once [`Self::is_closed`].
    pub fn start_worker(&self, name: &str, work: impl FnOnce(&Self) + Send + 'static) -> io::Result<()> {
        let engine = self.clone();
        let worker = Worker::start(name, move |_| work(&engine))?;
        let mut workers = self.shared.workers.lock();
        workers.retain(|worker| !worker.is_finished());
        workers.push(worker);
        Ok(())
    }

    /// `work` must return once the engine is closed. It is started again if it panics.
    fn start_loop(&self, name: &str, work: impl Fn(&Self) + Send + 'static) -> io::Result<()> {
        self.start_worker(name, move |engine| jobs::restart_on_panic(|| work(engine)))
    }

    /// It is set while a clip of an output is being saved.
    pub fn clip_flag(&self) -> &Arc<AtomicBool> {
        &self.shared.is_saving_clip
    }

    /// Tells the user of something that went well.
    pub fn inform(&self, text: String) {
        self.shared.change(|state| state.notify(text, false));
    }

    pub fn is_closed(&self) -> bool {
        self.shared.is_closed()
    }

    pub fn presentation(&self) -> Presentation {
        self.shared.state.lock().presentation.clone()
    }

    /// For a picture or a video of what is on air.
    pub fn export_snapshots(&self) -> SnapshotBuilder {
        let state = self.shared.state.lock();
        let builder = SnapshotBuilder::for_export(Some(self.library.clone()), state.hints);
        builder.rng_safe(state.settings.rng_safe_optimum).presenting(state.presentation.clone())
    }

    /// The finished games that are on `output`, or else the latest of the live players.
    pub fn finished_games(&self, output: &str) -> Vec<AnyView> {
        let (state, now) = (self.shared.state.lock(), Instant::now());
        let shown = state.scene_picture(output, now).players;
        if !shown.is_empty() && shown.iter().all(|view| view.since_end().is_some()) {
            return shown.into_iter().map(AnyView::settled).collect();
        }
        state.live.latest_games(now)
    }

    /// Where a source sends its players, who get live slots.
    pub fn sink(&self) -> Sink {
        Sink::new(self.shared.clone())
    }

    /// Sets what is called, from any thread, whenever there may be something new to draw.
    /// It must return at once, and not call the engine.
    pub fn on_change(&self, wake: impl Fn() + Send + Sync + 'static) {
        let _ = self.shared.on_change.set(Box::new(wake));
    }

    /// The players that `main` shows, with every frame received so far.
    pub fn on_air(&self) -> Vec<AnyView> {
        self.snapshot().players
    }

    /// What `main` shows.
    pub fn snapshot(&self) -> Snapshot {
        self.shared.snapshot(&self.library)
    }

    pub fn snapshot_of(&self, subject: &Subject) -> Snapshot {
        self.shared.snapshot_of(subject, &self.library)
    }

    /// The games that cues are played for. Without `is_for_all`, that is only one on a built-in core.
    pub fn audible(&self, is_for_all: bool) -> Vec<AnyView> {
        self.shared.state.lock().audible(is_for_all, Instant::now())
    }

    pub fn settings(&self) -> Settings {
        self.shared.state.lock().settings.clone()
    }

    /// A copy of the RNG machine of the Flipull game being played.
    pub fn flipull_machine(&self) -> Option<Machine> {
        self.read_flipull(|console| console.machine().clone())
    }

    /// The RNG of the first slot whose emulator runs Flipull.
    pub fn live_flipull_rng(&self) -> Option<RngSnapshot> {
        self.shared.state.lock().live.flipull_rng()
    }

    /// What the controls show.
    pub fn status(&self) -> Status {
        let mut status = self.shared.state.lock().status(Instant::now());
        if let Some(PlayedStatus::Flipull { phase: Phase::Failed, continues, .. }) = &mut status.played {
            *continues = self.read_flipull(|console| console.continues()).flatten();
        }
        status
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
        *self.shared.room_follower.lock() = None;
        // A failure to write the event's last results is in `unsaved`.
        self.set_event(None);
        self.shared.change(|state| state.close(Instant::now()));
        let workers = std::mem::take(&mut *self.shared.workers.lock());
        drop(workers);
        self.shared.host.lock().take();
        self.library.close();
        if !self.shared.settings_status.is_saved() {
            self.shared.save_settings(|_| {});
        }
        self.check_saved()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Each fault has been logged.
        let _ = self.close();
    }
}

#[cfg(test)]
mod tests;
