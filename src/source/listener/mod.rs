//! One port for every client: NestrisChamps producers, NESTrisOCR, the bridges, `GET /api/state`, commands, browser sources and phones.
//!
//! Each connection has a thread of its own, so a slow or hostile one holds up no other.

mod bridges;
mod call;
mod client;
pub mod http;
pub mod limits;
mod stream;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, thread};

use parking_lot::Mutex;

use super::Sink;
use crate::jobs;
pub use call::{Call, Declined};
use client::Client;
pub use http::{EventRequest, OutputRequest};

/// NESTrisOCR's default target, so that it needs no setting up.
pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 3338);

/// Answers the port's HTTP requests. It is called from every client's thread.
pub trait Host: Send + Sync {
    /// None if `peer` may not have it.
    fn state_json(&self, peer: IpAddr) -> Option<String>;
    /// Whether this is the token that commands need.
    fn admits(&self, token: &str) -> bool;
    fn command(&self, call: &Call) -> Result<(), Declined>;
    /// Answers a request under `/output/`, for as long as that lasts.
    fn output(&self, request: OutputRequest, socket: &TcpStream) -> io::Result<()>;
    fn event_page(&self, request: &EventRequest, socket: &TcpStream) -> io::Result<()>;
}

#[derive(Debug)]
struct OpenSocket {
    stream: TcpStream,
    trust: Mutex<Trust>,
}

impl OpenSocket {
    fn shut_down(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// How much a connection has shown itself to be a player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    Unknown,
    Introduced,
    /// Has sent a readable frame, or watches an output. Such a client may stay silent for ever: emulators get paused.
    Proven,
}

#[derive(Debug, Default)]
struct Sockets {
    open: Mutex<Vec<Arc<OpenSocket>>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
    closing: AtomicBool,
}

impl Sockets {
    /// When full, the oldest of the sockets that have shown the least makes room.
    fn admit(&self, stream: TcpStream) -> Option<Arc<OpenSocket>> {
        let mut open = self.open.lock();
        if self.closing.load(Ordering::SeqCst) {
            return None;
        }
        if open.len() >= limits::MAX_CONNECTIONS {
            let least = open.iter().enumerate().map(|(index, other)| (*other.trust.lock(), index)).min();
            let (_, idle) = least.filter(|&(trust, _)| trust < Trust::Proven)?;
            open.remove(idle).shut_down();
        }
        let socket = Arc::new(OpenSocket { stream, trust: Mutex::new(Trust::Unknown) });
        open.push(Arc::clone(&socket));
        Some(socket)
    }

    fn remove(&self, socket: &Arc<OpenSocket>) {
        self.open.lock().retain(|other| !Arc::ptr_eq(other, socket));
    }
}

/// Listens until it is dropped.
#[derive(Debug)]
pub struct Listener {
    address: SocketAddr,
    sockets: Arc<Sockets>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn bind(address: SocketAddr, sink: Sink, host: Arc<dyn Host>) -> io::Result<Self> {
        let socket = TcpListener::bind(address)?;
        let mut listener = Self { address: socket.local_addr()?, sockets: Arc::default(), thread: None };
        let sockets = Arc::clone(&listener.sockets);
        let listen = move || jobs::restart_on_panic(|| accept(&socket, &sockets, &sink, &host));
        listener.thread = Some(jobs::spawn("listener", listen)?);
        Ok(listener)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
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
        self.sockets.closing.store(true, Ordering::SeqCst);
        for socket in self.sockets.open.lock().drain(..) {
            socket.shut_down();
        }
        // Only a connection wakes a thread that waits in `accept`. Once that has ended, the port is free.
        if TcpStream::connect_timeout(&self.local_address(), Duration::from_millis(200)).is_ok() {
            let _ = self.thread.take().map(JoinHandle::join);
        }
        // A client's own command may be what moves the port.
        let clients = std::mem::take(&mut *self.sockets.threads.lock());
        for client in clients.into_iter().filter(|client| client.thread().id() != thread::current().id()) {
            let _ = client.join();
        }
    }
}

fn accept(port: &TcpListener, sockets: &Arc<Sockets>, sink: &Sink, host: &Arc<dyn Host>) {
    while !sockets.closing.load(Ordering::SeqCst) {
        let Ok((stream, peer)) = port.accept() else {
            // Most likely out of file descriptors, which takes a moment to pass.
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        let Some(socket) = sockets.admit(stream) else {
            if !sockets.closing.load(Ordering::SeqCst) {
                sink.warn(format!("Refused {}: the limit is {} connections", peer.ip(), limits::MAX_CONNECTIONS));
            }
            continue;
        };
        let client = Client::new(Arc::clone(&socket), peer.ip().to_canonical(), sink.clone(), Arc::clone(host));
        let (all, own) = (Arc::clone(sockets), Arc::clone(&socket));
        let serve = move || {
            client.serve();
            all.remove(&own);
        };
        let mut threads = sockets.threads.lock();
        threads.retain(|thread| !thread.is_finished());
        match jobs::spawn("client", serve) {
            Ok(thread) => threads.push(thread),
            Err(_) => sockets.remove(&socket),
        }
    }
}
