//! Opening and closing events, and carrying out their orders.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::{EventDraft, EventOrder, demo};
use crate::engine::{CommandError, EngineHandle, Shared};
use crate::fs::FileError;
use crate::library::EventWriter;
use crate::library::event_file::Events;

impl Shared {
    /// Returns once the open event is on disk. It waits for that outside the lock.
    pub(in crate::engine) fn save_event(&self) -> Result<(), FileError> {
        let file = self.state.lock().open_event.as_ref().and_then(|open_event| open_event.file().map(Arc::clone));
        file.map_or(Ok(()), |file| file.save())
    }

    /// If a station adds to the journal while the order is worked out, it is worked out again.
    fn apply_order(&self, order: &EventOrder) -> Result<(), CommandError> {
        loop {
            let journal = self.state.lock().open_event.as_ref().map(|open_event| Arc::clone(&open_event.journal));
            let draft = EventDraft::new(journal.ok_or(CommandError::refused("No event is open"))?, order.clone())?;
            if self.change(|state| state.commit_event(&draft, Instant::now())) {
                return Ok(());
            }
        }
    }
}

impl EngineHandle {
    /// Success means that the action is in the event's file.
    pub(in crate::engine) fn order(&self, order: EventOrder) -> Result<(), CommandError> {
        self.carry_out(order)?;
        self.shared.save_event().map_err(CommandError::Unsaved)
    }

    fn carry_out(&self, order: EventOrder) -> Result<(), CommandError> {
        if matches!(order, EventOrder::New { .. } | EventOrder::Open(_) | EventOrder::Close {}) {
            self.shared
                .save_event()
                .map_err(|error| CommandError::Refused(format!("The event stays open until it is saved: {error}")))?;
        }
        let events = Events::new(self.folders());
        match order {
            EventOrder::New { name, rules } => {
                self.open_event(&events.create(&name, rules, Vec::new()).map_err(CommandError::refused)?)?
            }
            EventOrder::Open(path) => self.open_event(&path)?,
            EventOrder::Demo { pace } => {
                let opened_at = self.shared.change(|state| state.open_demo_event(demo::journal(), Instant::now()))?;
                self.spawn("demo event", move |shared| demo::run(shared, opened_at, pace))
                    .map_err(CommandError::refused)?;
            }
            EventOrder::Close {} => {
                // The port leaves the LAN before the secrets stop being asked for.
                let moved = self.move_port(false);
                let open_event = self.shared.change(|state| state.close_event(Instant::now()));
                if let Some(file) = open_event.as_ref().and_then(|open_event| open_event.file()) {
                    // Closing lets out the results that the delays held back.
                    file.save().map_err(|error| {
                        CommandError::Refused(format!("The event is closed without its last results: {error}"))
                    })?;
                    events.mark_open(None).map_err(CommandError::refused)?;
                }
                return moved;
            }
            order => self.shared.apply_order(&order)?,
        }
        self.shared.rescheduled.notify_one();
        self.move_port(self.wants_lan())
    }

    /// Opens the event that was open when Stackcast last stopped, if there is one.
    pub fn reopen_event(&self) -> Result<(), CommandError> {
        Events::new(self.folders()).left_open().map_or(Ok(()), |path| self.order(EventOrder::Open(path)))
    }

    fn open_event(&self, path: &Path) -> Result<(), CommandError> {
        if self
            .shared
            .state
            .lock()
            .open_event
            .as_ref()
            .is_some_and(|open_event| open_event.status().path.as_deref() == Some(path))
        {
            return Ok(());
        }
        let (writer, journal) = EventWriter::open(path, &self.shared.unsaved).map_err(CommandError::refused)?;
        tracing::info!("Opened the event {}", journal.event().name);
        let _earlier = self.shared.change(|state| state.open_event(journal, Some(writer), Instant::now()));
        if let Err(error) = Events::new(self.folders()).mark_open(Some(path)) {
            self.shared.warn(error.to_string());
        }
        Ok(())
    }
}
