//! Follows an online NestrisChamps room as one of its views, and reconnects by itself.
//!
//! The address holds the host's secret, so only the server's name ever appears in a message.

use std::net::{IpAddr, Shutdown, TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io};

use parking_lot::{Condvar, Mutex};
use tungstenite::handshake::HandshakeError;
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error as WsError, Message as WsMessage};

use super::limits::{Allowance, MAX_MALFORMED_RUN, MAX_MESSAGE_BYTES, NEW_GAME_COST};
use crate::format::event::room::{self, RoomMessage};
use crate::jobs;
use crate::tournament::ROOM_SEATS;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// The server pings every 15 seconds, so a longer silence is a dead connection.
const SILENCE: Duration = Duration::from_secs(40);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LAST_RETRY: Duration = Duration::from_secs(8);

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

#[derive(Clone, Debug, PartialEq)]
pub enum RoomNews {
    Joined(IpAddr),
    Said(RoomMessage),
    /// Why there is no connection. Another try follows, unless the server has sent a kick.
    Lost(String),
}

#[derive(Debug, Default)]
struct RoomConnection {
    /// The open socket, and whether to stop.
    state: Mutex<(Option<TcpStream>, bool)>,
    stopped: Condvar,
}

/// Follows until it is dropped.
#[derive(Debug)]
pub struct RoomFollower(Arc<RoomConnection>);

impl RoomFollower {
    pub fn start(url: RoomUrl, tell: impl Fn(RoomNews) + Send + 'static) -> io::Result<Self> {
        let line = Arc::new(RoomConnection::default());
        let follower = Self(Arc::clone(&line));
        jobs::spawn("follower", move || line.follow(&url, &tell))?;
        Ok(follower)
    }
}

impl Drop for RoomFollower {
    fn drop(&mut self) {
        let (socket, _) = std::mem::replace(&mut *self.0.state.lock(), (None, true));
        let _ = socket.map(|socket| socket.shutdown(Shutdown::Both));
        self.0.stopped.notify_all();
    }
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

impl RoomConnection {
    fn follow(&self, url: &RoomUrl, tell: &impl Fn(RoomNews)) {
        let (mut retry, mut allowance) = (FIRST_RETRY, Allowance::new(Instant::now()));
        loop {
            let began = Instant::now();
            let outcome = self.connect(url).map_err(|error| error.to_string());
            let Err(reason) = outcome.and_then(|socket| listen(url, socket, &mut allowance, tell)) else { return };
            self.state.lock().0 = None;
            tell(RoomNews::Lost(reason));
            retry = if began.elapsed() > LAST_RETRY { FIRST_RETRY } else { retry };
            let mut state = self.state.lock();
            self.stopped.wait_while_for(&mut state, |(_, is_stopped)| !*is_stopped, retry);
            if state.1 {
                return;
            }
            retry = (retry * 2).min(LAST_RETRY);
        }
    }

    fn connect(&self, url: &RoomUrl) -> io::Result<TcpStream> {
        let mut socket = Err(io::ErrorKind::HostUnreachable.into());
        for address in (url.host(), url.port()).to_socket_addrs()? {
            socket = socket.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
        }
        let socket = socket?;
        socket.set_read_timeout(Some(SILENCE))?;
        socket.set_write_timeout(Some(CONNECT_TIMEOUT))?;
        match &mut *self.state.lock() {
            (_, true) => Err(io::ErrorKind::Interrupted.into()),
            (held, false) => held.insert(socket).try_clone(),
        }
    }
}

/// Returns `Ok` only after a kick.
fn listen(url: &RoomUrl, socket: TcpStream, allowance: &mut Allowance, tell: &impl Fn(RoomNews)) -> Result<(), String> {
    let peer = socket.peer_addr().map_err(|error| error.to_string())?.ip();
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (mut socket, _) =
        tungstenite::client_tls_with_config(&url.0, socket, Some(config), None).map_err(|error| match error {
            HandshakeError::Failure(error) => explain(error),
            HandshakeError::Interrupted(_) => "the server did not answer".to_owned(),
        })?;
    tell(RoomNews::Joined(peer));
    let (mut games, mut malformed_run) = ([None; ROOM_SEATS as usize], 0);
    while malformed_run < MAX_MALFORMED_RUN {
        let message = match socket.read().map_err(explain)? {
            WsMessage::Binary(bytes) => room::decode_binary(&bytes),
            WsMessage::Text(text) => room::decode_text(&text),
            _ => Some(RoomMessage::Other),
        };
        malformed_run = if message.is_some() { 0 } else { malformed_run + 1 };
        let is_new_game = match &message {
            Some(RoomMessage::Frame(slot, frame)) => {
                games[slot.index()].replace(frame.stamped.game_id) != Some(frame.stamped.game_id)
            }
            _ => false,
        };
        if !allowance.spend(if is_new_game { NEW_GAME_COST } else { 1 }, Instant::now()) {
            return Err("the server sends too much".to_owned());
        }
        match message {
            None | Some(RoomMessage::Other) => {}
            Some(RoomMessage::Kick) => {
                tell(RoomNews::Said(RoomMessage::Kick));
                return Ok(());
            }
            Some(message) => tell(RoomNews::Said(message)),
        }
    }
    Err("it does not speak as NestrisChamps does".to_owned())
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
