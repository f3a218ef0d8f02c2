//! The engine's side of the desk: opening and closing events, and where the port listens.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::{DeskOrder, OrderError, demo};
use crate::engine::{Engine, Shared};
use crate::records::EventWriter;
use crate::records::event_file::Events;
use crate::source::file::FileError;

/// Where the user asked to listen, and whether the event has moved that onto the LAN.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Port {
    asked: SocketAddr,
    is_on_lan: bool,
}

impl Shared {
    /// Returns once the open event is on disk. It waits for that outside the lock.
    pub(in crate::engine) fn save_event(&self) -> Result<(), FileError> {
        let file = self.state.lock().venue.as_ref().and_then(|venue| venue.file().map(Arc::clone));
        file.map_or(Ok(()), |file| file.save())
    }
}

impl Engine {
    /// Opens the port, and logs the address that it got. An error is a sentence for the user.
    pub fn listen(&self, address: SocketAddr) -> Result<(), String> {
        let is_on_lan = self.wants_lan();
        let asked = SocketAddr::new(address.ip(), self.bind(widened(address, is_on_lan))?.port());
        self.shared.state.lock().port = Some(Port { asked, is_on_lan });
        Ok(())
    }

    /// Success means that the action is in the event's file.
    pub fn order(&self, order: DeskOrder) -> Result<(), OrderError> {
        self.carry_out(order).map_err(OrderError::Refused)?;
        self.shared.save_event().map_err(OrderError::Unsaved)
    }

    fn carry_out(&self, order: DeskOrder) -> Result<(), String> {
        if matches!(order, DeskOrder::New { .. } | DeskOrder::Open(_) | DeskOrder::Close {}) {
            self.shared.save_event().map_err(|error| format!("The event stays open until it is saved: {error}"))?;
        }
        let events = Events::new(&self.folders);
        match order {
            DeskOrder::New { name, rules } => {
                self.open_event(&events.create(&name, rules, Vec::new()).map_err(|error| error.to_string())?)?
            }
            DeskOrder::Open(path) => self.open_event(&path)?,
            DeskOrder::Demo { pace } => {
                let opened_at = self.shared.change(|state| state.open_demo_event(demo::journal(), Instant::now()))?;
                self.spawn("demo event", move |shared| demo::run(shared, opened_at, pace))
                    .map_err(|error| error.to_string())?;
            }
            DeskOrder::Close {} => {
                // The port leaves the LAN before the secrets stop being asked for.
                let moved = self.move_port(false);
                let venue = self.shared.change(|state| state.close_event(Instant::now()));
                if let Some(file) = venue.as_ref().and_then(|venue| venue.file()) {
                    // Closing lets out the results that the delays held back.
                    file.save().map_err(|error| format!("The event is closed without its last results: {error}"))?;
                    events.mark_open(None).map_err(|error| error.to_string())?;
                }
                return moved;
            }
            order => self.shared.change(|state| state.obey(order, Instant::now()))?,
        }
        self.shared.rescheduled.notify_one();
        self.move_port(self.wants_lan())
    }

    /// Opens the event that was open when Stackcast last stopped, if there is one.
    pub fn reopen_event(&self) -> Result<(), OrderError> {
        Events::new(&self.folders).left_open().map_or(Ok(()), |path| self.order(DeskOrder::Open(path)))
    }

    fn open_event(&self, path: &Path) -> Result<(), String> {
        if self.shared.state.lock().venue.as_ref().is_some_and(|venue| venue.status().path.as_deref() == Some(path)) {
            return Ok(());
        }
        let (writer, journal) = EventWriter::open(path, &self.shared.unsaved).map_err(|error| error.to_string())?;
        tracing::info!("Opened the event {}", journal.event().name);
        let _earlier = self.shared.change(|state| state.open_event(journal, Some(writer), Instant::now()));
        if let Err(error) = Events::new(&self.folders).mark_open(Some(path)) {
            self.shared.warn(error.to_string());
        }
        Ok(())
    }

    fn wants_lan(&self) -> bool {
        self.shared.state.lock().venue.as_ref().is_some_and(|venue| venue.event().is_on_lan)
    }

    /// Moves a port that was asked for on loopback onto the LAN, or back. Its connections end.
    fn move_port(&self, to_lan: bool) -> Result<(), String> {
        let mut state = self.shared.state.lock();
        let Some(Port { asked, .. }) =
            state.port.filter(|port| port.is_on_lan != to_lan && port.asked.ip().is_loopback())
        else {
            return Ok(());
        };
        state.port = Some(Port { asked, is_on_lan: to_lan });
        let earlier = state.listener.take();
        drop(state);
        drop(earlier);
        self.bind(widened(asked, to_lan)).map(drop).inspect_err(|_| drop(self.bind(asked)))
    }
}

fn widened(asked: SocketAddr, to_lan: bool) -> SocketAddr {
    if to_lan && asked.ip().is_loopback() { SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), asked.port()) } else { asked }
}
