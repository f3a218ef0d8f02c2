//! Follows an online NestrisChamps room as one of its views, and reconnects by itself.
//!
//! The address holds the host's secret, so only the server's name ever appears in a message.

use std::net::{IpAddr, Shutdown, TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{fmt, io};

use tungstenite::handshake::HandshakeError;
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error as WsError, Message as WsMessage, WebSocket};

use super::limits::{self, Allowance, MAX_MALFORMED_RUN, MAX_MESSAGE_BYTES};
use super::{Introduction, PlayerKey, Protocol, Sink, Source};
use crate::format::event::room::{self, RoomMessage};
use crate::jobs::{Job, Stop};
use crate::tournament::ROOM_SEATS;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// The server pings every 15 seconds, so a longer silence is a dead connection.
const SILENCE: Duration = Duration::from_secs(40);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LAST_RETRY: Duration = Duration::from_secs(8);
const POLL: Duration = Duration::from_millis(10);

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

#[derive(Clone, PartialEq, Eq)]
pub struct RoomUrl(Uri);

impl RoomUrl {
    pub fn host(&self) -> &str {
        self.0.host().unwrap_or_default().trim_matches(['[', ']'])
    }

    fn port(&self) -> u16 {
        self.0.port_u16().unwrap_or(if self.0.scheme_str() == Some("wss") { 443 } else { 80 })
    }
}

/// Also takes the address of a view's web page.
impl FromStr for RoomUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HINT: &str = "a room's address is like wss://HOST/ws/view/LAYOUT/SECRET";
        let (scheme, rest) = text.trim().split_once("://").ok_or(HINT)?;
        let (server, path) = rest.split_once('/').unwrap_or((rest, ""));
        let prefix = if path.starts_with("view/") || path.starts_with("replay/") { "ws/" } else { "" };
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => return Err(HINT),
        };
        let url = format!("{scheme}://{server}/{prefix}{path}").parse().map(Self);
        url.ok().filter(|url| !url.host().is_empty()).ok_or(HINT)
    }
}

impl fmt::Debug for RoomUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RoomUrl({})", self.host())
    }
}

/// What happens in a room, apart from its players' frames.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomChange {
    Joined,
    Message(RoomMessage),
    /// Why there is no connection.
    Lost(String),
}

pub struct RoomFollower {
    pub url: RoomUrl,
    pub on_change: Box<dyn Fn(RoomChange) + Send>,
}

/// The library's own messages may quote the address.
fn explain(error: WsError) -> String {
    match error {
        WsError::Http(answer) if answer.status() == 404 => "the server knows no such layout or secret".to_owned(),
        WsError::Http(answer) => format!("the server answered {}", answer.status()),
        WsError::Io(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
            "the server fell silent".to_owned()
        }
        WsError::Io(error) => error.to_string(),
        WsError::Tls(error) => error.to_string(),
        WsError::Capacity(_) => format!("a message was over the limit of {} KiB", MAX_MESSAGE_BYTES >> 10),
        _ => "the connection broke off".to_owned(),
    }
}

impl Source for RoomFollower {
    const THREAD_NAME: &str = "room";

    fn run(self, sink: &Sink, stop: &Stop) {
        let mut retry = FIRST_RETRY;
        let mut allowance = Allowance::new(Instant::now());
        let mut logged = None;
        while !stop.is_set() {
            let began = Instant::now();
            let outcome = self.connect(stop).and_then(|socket| {
                logged = None;
                self.listen(socket, sink, &mut allowance)
            });
            if stop.is_set() {
                return;
            }
            // The copy of the socket that was kept for stopping would hold the connection open.
            stop.on_stop(|| {});
            let reason = match &outcome {
                Ok(()) => "the server sent this view away".to_owned(),
                Err(reason) => format!("{reason}. Trying again"),
            };
            if logged.replace(reason.clone()).as_ref() != Some(&reason) {
                tracing::warn!("The room on {} is not followed: {reason}", self.url.host());
            }
            (self.on_change)(RoomChange::Lost(reason));
            if began.elapsed() > LAST_RETRY {
                retry = FIRST_RETRY;
            }
            if outcome.is_ok() || stop.sleep(retry).is_break() {
                return;
            }
            retry = (retry * 2).min(LAST_RETRY);
        }
    }
}

fn open_socket(url: &RoomUrl) -> io::Result<TcpStream> {
    let mut socket = Err(io::ErrorKind::HostUnreachable.into());
    for address in (url.host(), url.port()).to_socket_addrs()? {
        socket = socket.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let socket = socket?;
    socket.set_read_timeout(Some(SILENCE))?;
    socket.set_write_timeout(Some(CONNECT_TIMEOUT))?;
    Ok(socket)
}

impl RoomFollower {
    /// Returns the open WebSocket and the server's address.
    fn connect(&self, stop: &Stop) -> Result<(Socket, IpAddr), String> {
        // A lookup and a connection attempt cannot be interrupted, so they are a job that can be left behind.
        let url = self.url.clone();
        let mut opening = Job::start("room connection", move |_| open_socket(&url));
        while opening.is_running() && stop.sleep(POLL).is_continue() {}
        let opened = opening.take().unwrap_or(Err(io::ErrorKind::Interrupted.into()));
        let opened = opened.and_then(|socket| Ok((socket.peer_addr()?.ip(), socket.try_clone()?, socket)));
        let (peer, copy, socket) = opened.map_err(|error| error.to_string())?;
        stop.on_stop(move || drop(copy.shutdown(Shutdown::Both)));
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        match tungstenite::client_tls_with_config(&self.url.0, socket, Some(config), None) {
            Ok((socket, _)) => Ok((socket, peer)),
            Err(HandshakeError::Failure(error)) => Err(explain(error)),
            Err(HandshakeError::Interrupted(_)) => Err("the server did not answer".to_owned()),
        }
    }

    /// Returns `Ok` only after a kick. Each of the room's seats is a connection of its own.
    fn listen(
        &self,
        (mut socket, peer): (Socket, IpAddr),
        sink: &Sink,
        allowance: &mut Allowance,
    ) -> Result<(), String> {
        tracing::info!("Following the room on {}", self.url.host());
        (self.on_change)(RoomChange::Joined);
        let mut connections: [_; ROOM_SEATS as usize] = Default::default();
        let mut malformed_run = 0;
        while malformed_run < MAX_MALFORMED_RUN {
            let message = match socket.read().map_err(explain)? {
                WsMessage::Binary(bytes) => room::decode_binary(&bytes),
                WsMessage::Text(text) => room::decode_text(&text),
                _ => Some(RoomMessage::Other),
            };
            malformed_run = if message.is_some() { 0 } else { malformed_run + 1 };
            let mut cost = 1;
            match message {
                None | Some(RoomMessage::Other) => {}
                Some(RoomMessage::Kick) => return Ok(()),
                Some(RoomMessage::Frame(seat, frame)) => {
                    let key = PlayerKey::in_room(seat);
                    let introduction = Introduction { peer, ..Introduction::local(Protocol::NESTRIS_CHAMPS, key) };
                    let sent = sink.send_or_connect(&mut connections[seat.index()], introduction, (*frame).into());
                    cost = sent.map_or(1, limits::cost_of);
                }
                Some(message) => (self.on_change)(RoomChange::Message(message)),
            }
            if !allowance.spend(cost, Instant::now()) {
                return Err("the server sends too much".to_owned());
            }
        }
        Err("it does not speak as NestrisChamps does".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_views_page_becomes_its_socket_and_the_secret_never_prints() {
        let url: RoomUrl = "https://rooms.invalid/view/ctm/HUSH".parse().unwrap();
        assert_eq!((url.0.to_string(), url.port()), ("wss://rooms.invalid/ws/view/ctm/HUSH".to_owned(), 443));
        assert!(!format!("{url:?}").contains("HUSH"));
        assert!(["rooms.invalid", "ftp://rooms.invalid/", "ws:///x"].iter().all(|bad| bad.parse::<RoomUrl>().is_err()));
    }
}
