//! Opens and closes events, and makes every change to the open one: orders, and its stations' reports.
//!
//! An undo replays the whole journal, so none of this runs under the engine's lock, or on a thread that carries frames.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::Instant;

use parking_lot::Mutex;

use super::demo::{self, DemoEvent};
use super::{EventOrder, EventStatus, OpenEvent};
use crate::config::outputs::MAIN;
use crate::engine::feed::GameReport;
use crate::engine::live::Admission;
use crate::engine::{Command, CommandError, EngineHandle, Shared};
use crate::fs::FileError;
use crate::jobs::Worker;
use crate::library::event_file::Events;
use crate::library::{EventFile, EventWriter, LibraryHandle};
use crate::tournament::{Journal, StationId};
use crate::view::AnyView;

#[derive(Default)]
pub(in crate::engine) struct EventHost {
    /// Locked while an event is opened or closed.
    demo: Mutex<Option<Worker>>,
    log: Mutex<Option<EventLog>>,
    queued: Mutex<VecDeque<EventOrder>>,
    thread: OnceLock<Thread>,
}

impl EventHost {
    pub fn wake(&self) {
        if let Some(thread) = self.thread.get() {
            thread.unpark();
        }
    }
}

/// The original of the open event. The engine's state has a copy.
pub(in crate::engine) struct EventLog {
    event: OpenEvent,
    /// None for the demo.
    storage: Option<(EventWriter, LibraryHandle)>,
    /// How many of the journal's lines the writer and the results have.
    settled_lines: usize,
}

impl EventLog {
    pub(super) fn new(journal: Journal, storage: Option<(EventWriter, LibraryHandle)>) -> Self {
        let settled_lines = journal.lines().len();
        let event = OpenEvent::new(journal, storage.as_ref().map(|(writer, _)| Arc::clone(writer.file())));
        let mut log = Self { event, storage, settled_lines };
        log.publish();
        log
    }

    fn settle(&mut self) {
        if self.settled_lines < self.event.journal.lines().len() {
            self.publish();
        }
    }

    /// Hands the journal's new lines to the writer, and brings the results and the library up to date.
    fn publish(&mut self) {
        let journal = &self.event.journal;
        if let Some((writer, library)) = &self.storage {
            for line in &journal.lines()[self.settled_lines..] {
                writer.append(&line.entry);
            }
            library.follow_event(Arc::clone(journal));
        }
        self.settled_lines = journal.lines().len();
        self.event.refresh();
    }

    fn record_reports(&mut self, reports: Vec<(StationId, GameReport)>, shared: &Shared) {
        for warning in self.event.record_reports(reports) {
            shared.warn(warning);
        }
    }
}

impl Shared {
    /// Changes the open event, after recording what its stations have reported, and puts the outcome on air.
    pub(in crate::engine) fn change_event<T>(
        &self,
        change: impl FnOnce(&mut OpenEvent) -> T,
    ) -> Result<T, CommandError> {
        let mut log = self.event.log.lock();
        let log = log.as_mut().ok_or(CommandError::NoEvent)?;
        let reports = self.state.lock().live.take_station_reports();
        log.record_reports(reports, self);
        let result = change(&mut log.event);
        log.settle();
        let (copy, stations) = (log.event.clone(), log.event.station_configs());
        self.change(|state| {
            let earlier = state.open_event.replace(copy);
            state.deferred.drop_later(earlier);
            state.live.set_stations(stations, Instant::now());
            state.live.advance(&mut state.storage, Instant::now());
        });
        Ok(result)
    }

    /// Returns once the open event has every report so far.
    pub(in crate::engine) fn record_station_reports(&self) {
        // Another thread may be recording those that it has taken.
        let log = self.event.log.lock();
        let has_reports = self.state.lock().live.has_station_reports();
        drop(log);
        if has_reports {
            let _ = self.change_event(|_| {});
        }
    }

    /// Returns the file of the event that was open. What its delays held still counts.
    pub(super) fn replace_event(&self, new: Option<EventLog>) -> Option<Arc<EventFile>> {
        let mut log = self.event.log.lock();
        if log.is_none() && new.is_none() {
            return None;
        }
        let (copy, now) = (new.as_ref().map(|log| log.event.clone()), Instant::now());
        let stations = copy.as_ref().map(OpenEvent::station_configs);
        let reports = self.change(|state| {
            state.live.flush(&mut state.storage, now);
            let reports = state.live.take_station_reports();
            state.live.set_admission(match &copy {
                None => Admission::Open,
                Some(event) if event.is_demo() => Admission::Demo,
                Some(_) => Admission::Guarded,
            });
            if let Some(stations) = stations {
                state.live.set_stations(stations, now);
                state.put_on_air(MAIN, None);
            }
            state.open_event = copy;
            reports
        });
        let mut earlier = std::mem::replace(&mut *log, new)?;
        earlier.record_reports(reports, self);
        earlier.settle();
        earlier.event.file
    }

    /// Returns once the open event is on disk.
    pub(in crate::engine) fn save_event(&self) -> Result<(), FileError> {
        let file = self.state.lock().open_event.as_ref().and_then(|open_event| open_event.file.clone());
        file.map_or(Ok(()), |file| file.save())
    }
}

impl EngineHandle {
    pub fn event_status(&self) -> Option<EventStatus> {
        self.shared.state.lock().open_event.as_ref().map(OpenEvent::status)
    }

    /// What each station's screen shows, for the event controls.
    pub fn station_views(&self) -> HashMap<StationId, AnyView> {
        self.shared.state.lock().live.station_views(Instant::now())
    }

    /// Has the event's thread carry out an order, so that a window does not wait for it. A failure becomes a notice.
    pub fn queue_order(&self, order: EventOrder) {
        self.shared.event.queued.lock().push_back(order);
        self.shared.event.wake();
    }

    pub(in crate::engine) fn run_event_thread(&self) {
        let host = &self.shared.event;
        host.thread.get_or_init(thread::current);
        while !self.shared.is_closed() {
            let order = host.queued.lock().pop_front();
            let has_reports = self.shared.state.lock().live.has_station_reports();
            match order {
                Some(order) => self.send(Command::Event(order)),
                None if has_reports => self.shared.record_station_reports(),
                None => thread::park(),
            }
        }
    }

    /// Success means that the action is in the event's file.
    pub(in crate::engine) fn order(&self, order: EventOrder) -> Result<(), CommandError> {
        if matches!(order, EventOrder::New { .. } | EventOrder::Open(_) | EventOrder::Close {}) {
            self.shared.save_event().map_err(CommandError::EventNotSaved)?;
        }
        match order {
            EventOrder::New { name, rules } => {
                self.open_event(&Events::new(self.folders()).create(&name, rules, Vec::new())?)?;
            }
            EventOrder::Open(path) => self.open_event(&path)?,
            EventOrder::Demo { pace } => self.open_demo_event(pace)?,
            EventOrder::Close {} => return self.close_event(),
            order => self.shared.change_event(|event| event.carry_out(order))??,
        }
        self.move_port(self.wants_lan())?;
        self.shared.save_event().map_err(CommandError::Unsaved)
    }

    /// Opens the event that was open when Stackcast last stopped, if there is one.
    pub fn reopen_event(&self) -> Result<(), CommandError> {
        Events::new(self.folders()).left_open().map_or(Ok(()), |path| self.order(EventOrder::Open(path)))
    }

    /// Like [`Shared::replace_event`], but it stops the demo first.
    pub(in crate::engine) fn set_event(&self, new: Option<EventLog>) -> Option<Arc<EventFile>> {
        let mut demo = self.shared.event.demo.lock();
        *demo = None;
        self.shared.replace_event(new)
    }

    fn open_event(&self, path: &Path) -> Result<(), CommandError> {
        if self.event_status().is_some_and(|event| event.path.as_deref() == Some(path)) {
            return Ok(());
        }
        let (writer, journal) = EventWriter::open(path, &self.shared.unsaved)?;
        tracing::info!("Opened the event {}", journal.event().name);
        self.set_event(Some(EventLog::new(journal, Some((writer, self.library().clone())))));
        if let Err(error) = Events::new(self.folders()).mark_open(Some(path)) {
            self.shared.warn(error.to_string());
        }
        Ok(())
    }

    fn open_demo_event(&self, pace: u32) -> Result<(), CommandError> {
        let mut worker = self.shared.event.demo.lock();
        let state = self.shared.state.lock();
        match &state.open_event {
            Some(open_event) if !open_event.is_demo() => return Err(CommandError::NotNow("Close the event first")),
            None if state.live.is_being_played() => {
                return Err(CommandError::NotNow("The demo would cut off a live game"));
            }
            _ => drop(state),
        }
        *worker = None;
        self.shared.replace_event(Some(EventLog::new(demo::journal(), None)));
        *worker = Some(self.sink().start(DemoEvent { shared: Arc::clone(&self.shared), pace })?);
        Ok(())
    }

    /// A game that is being played can go on when the event is opened again.
    fn close_event(&self) -> Result<(), CommandError> {
        // The port leaves the LAN before the secrets stop being asked for.
        let moved = self.move_port(false);
        if let Some(file) = self.set_event(None) {
            file.save().map_err(CommandError::ResultsLost)?;
            Events::new(self.folders()).mark_open(None)?;
        }
        moved
    }
}
