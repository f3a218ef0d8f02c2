//! One port for every client: NestrisChamps producers, NESTrisOCR, the bridges, `GET /api/state` and commands.
//!
//! Each connection has a thread of its own, so a slow or hostile one holds up no other.

mod bridges;
mod call;
mod client;
mod http;
pub mod limits;

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, thread};

use parking_lot::Mutex;

use crate::format::emulator::Emulator;
use crate::format::event::room::RoomSeat;
use crate::format::{Message, mob4};
use crate::jobs;
pub use bridges::Bridged;
pub use call::{Call, Declined};
use client::Client;

/// NESTrisOCR's default target, so that it needs no setting up.
pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 3338);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionId {
    /// Counted up by the listener.
    Socket(u64),
    /// A player of the followed room.
    Room(RoomSeat),
    /// The index of a game in the captured picture.
    Capture(usize),
    /// The number of a station of the demo event.
    Demo(u64),
}

/// Tells a returning player from a new one, and a station from a stranger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerKey(Proof);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Proof {
    /// A hash, so the secret itself is never kept.
    Secret(u64),
    Address(IpAddr),
    Room(RoomSeat),
    Capture(u8),
}

impl PlayerKey {
    /// With no secret, the sender's address has to do.
    pub fn new(secret: &str, peer: IpAddr) -> Self {
        if secret.is_empty() { Self(Proof::Address(peer)) } else { Self::of_secret(secret) }
    }

    pub fn of_secret(secret: &str) -> Self {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(Proof::Secret(HASHER.hash_one(secret)))
    }

    /// For a seat of the followed room. No connection can give this one.
    pub fn in_room(room_seat: RoomSeat) -> Self {
        Self(Proof::Room(room_seat))
    }

    /// For a game in the captured picture. No connection can give this one either.
    pub fn in_capture(slot: u8) -> Self {
        Self(Proof::Capture(slot))
    }

    pub fn is_secret(self) -> bool {
        matches!(self.0, Proof::Secret(_))
    }

    pub fn room_seat(self) -> Option<RoomSeat> {
        if let Proof::Room(room_seat) = self.0 { Some(room_seat) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    NestrisChamps,
    OcrTcp,
    OcrWebSocket,
    Mob4Bridge,
    Emulator(Emulator),
    Capture,
}

impl Protocol {
    pub fn name(self) -> &'static str {
        match self {
            Self::NestrisChamps => "NestrisChamps",
            Self::OcrTcp | Self::OcrWebSocket => "NESTrisOCR",
            Self::Mob4Bridge => "MoB4",
            Self::Emulator(emulator) => emulator.name(),
            Self::Capture => "Capture",
        }
    }
}

/// What a connection has to tell. No text in it holds a secret.
#[derive(Clone, Debug)]
pub enum Report {
    /// A sender has introduced itself. Comes again if its greeting shows another protocol.
    Connected {
        peer: IpAddr,
        protocol: Protocol,
        key: PlayerKey,
    },
    Frame(Message),
    Mob4(Box<mob4::bridge::Message>),
    Emulator(Box<Bridged>),
    Malformed,
    /// The connection was turned away or cut off, for this reason.
    Refused(String),
    Closed,
}

/// Whoever owns the slots. Called from every connection's thread.
pub trait Host: Send + Sync {
    /// Says whether the connection may go on.
    fn report(&self, connection: ConnectionId, report: Report) -> bool;
    /// None if `peer` may not have it.
    fn state_json(&self, peer: IpAddr) -> Option<String>;
    fn command(&self, call: &Call) -> Result<(), Declined>;
}

#[derive(Debug)]
struct Connection {
    id: ConnectionId,
    socket: TcpStream,
    standing: Mutex<ConnectionState>,
}

/// How much a connection has shown itself to be a player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ConnectionState {
    Unknown,
    Introduced,
    /// Has sent a readable frame. Such a client may stay silent for ever: emulators get paused.
    Proven,
}

#[derive(Debug, Default)]
struct Connections {
    open: Mutex<Vec<Arc<Connection>>>,
    closing: AtomicBool,
}

impl Connections {
    /// When full, the oldest of the connections that have shown the least makes room.
    fn admit(&self, connection: &Arc<Connection>) -> bool {
        let mut open = self.open.lock();
        if self.closing.load(Ordering::SeqCst) {
            return false;
        }
        if open.len() >= limits::MAX_CONNECTIONS {
            let least = open.iter().enumerate().map(|(index, other)| (*other.standing.lock(), index)).min();
            let Some((ConnectionState::Unknown | ConnectionState::Introduced, idle)) = least else { return false };
            let _ = open.remove(idle).socket.shutdown(Shutdown::Both);
        }
        open.push(Arc::clone(connection));
        true
    }

    fn remove(&self, id: ConnectionId) {
        self.open.lock().retain(|connection| connection.id != id);
    }
}

/// Listens until it is dropped.
#[derive(Debug)]
pub struct Listener {
    address: SocketAddr,
    connections: Arc<Connections>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn bind(address: SocketAddr, host: Arc<dyn Host>) -> io::Result<Self> {
        let socket = TcpListener::bind(address)?;
        let mut listener = Self { address: socket.local_addr()?, connections: Arc::default(), thread: None };
        let connections = Arc::clone(&listener.connections);
        let listen = move || jobs::restart_on_panic(|| accept(&socket, &connections, &host));
        listener.thread = Some(jobs::spawn("listener", listen)?);
        Ok(listener)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Closes a connection from this side, without waiting. A half-open one would otherwise never end.
    pub fn disconnect(&self, id: ConnectionId) {
        if let Some(connection) = self.connections.open.lock().iter().find(|connection| connection.id == id) {
            let _ = connection.socket.shutdown(Shutdown::Both);
        }
    }

    /// The address that a program on this computer connects to.
    pub fn local_address(&self) -> SocketAddr {
        let ip = match self.address.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_unspecified() => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        SocketAddr::new(ip, self.address.port())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.connections.closing.store(true, Ordering::SeqCst);
        for connection in self.connections.open.lock().drain(..) {
            let _ = connection.socket.shutdown(Shutdown::Both);
        }
        // Only a connection wakes a thread that waits in `accept`. Once that has ended, the port is free.
        if TcpStream::connect_timeout(&self.local_address(), Duration::from_millis(200)).is_ok() {
            let _ = self.thread.take().map(JoinHandle::join);
        }
    }
}

fn accept(socket: &TcpListener, connections: &Arc<Connections>, host: &Arc<dyn Host>) {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    while !connections.closing.load(Ordering::SeqCst) {
        let Ok((socket, peer)) = socket.accept() else {
            // Most likely out of file descriptors, which takes a moment to pass.
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        let id = ConnectionId::Socket(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let connection = Arc::new(Connection { id, socket, standing: Mutex::new(ConnectionState::Unknown) });
        if !connections.admit(&connection) {
            let reason = format!("Refused {}: the limit is {} connections", peer.ip(), limits::MAX_CONNECTIONS);
            if !connections.closing.load(Ordering::SeqCst) {
                host.report(id, Report::Refused(reason));
            }
            continue;
        }
        let (own_connections, host) = (Arc::clone(connections), Arc::clone(host));
        let serve = move || {
            Client::new(&connection, peer.ip().to_canonical(), &*host).serve();
            own_connections.remove(id);
        };
        if jobs::spawn("client", serve).is_err() {
            connections.remove(id);
        }
    }
}
