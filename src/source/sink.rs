//! Where sources send what they read. The engine is at the other end.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use super::{PlayerKey, Source};
use crate::game::Region;
use crate::jobs::Worker;
use crate::session::Reading;
use crate::timeline::Origin;

/// Handed out by the engine, and never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectionId(pub u64);

/// What kind of sender a connection has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Protocol {
    /// For the controls.
    pub name: &'static str,
    /// For the headers of its games.
    pub origin: Origin,
}

impl Protocol {
    pub const NESTRIS_CHAMPS: Self = Self { name: "NestrisChamps", origin: Origin::NestrisChamps };
}

/// Closes a socket from this side, without waiting. A half-open one would otherwise never end.
pub type HangUp = Box<dyn FnOnce() + Send>;

/// What a source knows of a player before their first frame.
pub struct Introduction {
    pub protocol: Protocol,
    pub key: PlayerKey,
    pub peer: IpAddr,
    /// The region for the player's slot, where the source can tell.
    pub region: Option<Region>,
    /// Called if another connection takes this one's slot.
    pub hang_up: Option<HangUp>,
}

impl Introduction {
    /// For a source inside Stackcast.
    pub fn local(protocol: Protocol, key: PlayerKey) -> Self {
        Self { protocol, key, peer: Ipv4Addr::LOCALHOST.into(), region: None, hang_up: None }
    }
}

#[derive(Clone, Debug)]
pub enum Report {
    Reading(Reading),
    /// The source has learnt which console it follows.
    Region(Region),
    Malformed,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Taken,
    /// A replay file has been opened for it, which is costly.
    BeganGame,
}

/// The engine has not let the connection in, or has closed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused;

/// The engine's side of a [`Sink`]. It is called from every source's thread.
pub trait Receiver: Send + Sync {
    fn connect(&self, introduction: Introduction) -> Result<ConnectionId, Refused>;
    fn report(&self, id: ConnectionId, report: Report) -> Result<Delivery, Refused>;
    fn warn(&self, text: String);
}

#[derive(Clone)]
pub struct Sink(Arc<dyn Receiver>);

impl Sink {
    pub fn new(receiver: Arc<dyn Receiver>) -> Self {
        Self(receiver)
    }

    /// Runs `source` until the returned worker is dropped.
    pub fn start<S: Source>(self, source: S) -> io::Result<Worker> {
        Worker::start(S::THREAD_NAME, move |stop| source.run(&self, stop))
    }

    pub fn connect(&self, introduction: Introduction) -> Result<Connection, Refused> {
        Ok(Connection { id: self.0.connect(introduction)?, sink: self.clone() })
    }

    /// Sends on `connection`, and opens that first if there is none or the engine has closed it.
    pub fn send_or_connect(
        &self,
        connection: &mut Option<Connection>,
        introduction: Introduction,
        reading: Reading,
    ) -> Result<Delivery, Refused> {
        if let Some(Ok(delivery)) = connection.as_ref().map(|connection| connection.send(reading.clone())) {
            return Ok(delivery);
        }
        *connection = None;
        connection.insert(self.connect(introduction)?).send(reading)
    }

    /// Shows the user a notice off air. It must hold no secret.
    pub fn warn(&self, text: String) {
        self.0.warn(text);
    }
}

/// One player's stream of readings. Dropping it disconnects.
pub struct Connection {
    id: ConnectionId,
    sink: Sink,
}

impl Connection {
    pub fn send(&self, reading: Reading) -> Result<Delivery, Refused> {
        self.sink.0.report(self.id, Report::Reading(reading))
    }

    /// It applies to the game that is under way too.
    pub fn set_region(&self, region: Region) {
        let _ = self.sink.0.report(self.id, Report::Region(region));
    }

    /// Counts a message that should have been a frame.
    pub fn count_malformed(&self) {
        let _ = self.sink.0.report(self.id, Report::Malformed);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.sink.0.report(self.id, Report::Closed);
    }
}
