//! One connection, from its first bytes to its end.
//!
//! Nothing is sent after a WebSocket's handshake: the emulator connector never reads, and a full
//! buffer would freeze the player's game.

use std::io::{self, BufRead, BufReader, Read};
use std::net::IpAddr;
use std::time::Instant;

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error as WsError, Message as WsMessage, WebSocket};

use super::bridges::{Line, Lines};
use super::http::{self, Route};
use super::limits::{
    Allowance, MAX_MALFORMED_RUN, MAX_MESSAGE_BYTES, MESSAGES_PER_SECOND, NEW_GAME_COST, REQUEST_TIMEOUT,
};
use super::{Connection, ConnectionState, Host, PlayerKey, Protocol, Report};
use crate::format::json_frame::{self, Text};
use crate::format::{Message, ntc_frame, ocr_packet};

/// Why a connection ends.
#[derive(Debug, thiserror::Error)]
enum Stop {
    /// Clients leave with a reset or with no word at all, so any end of the stream is normal.
    #[error("it left")]
    Left,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("it has no station's secret or allowed address, or another source has taken its station")]
    Stranger,
    #[error("it does not speak any protocol that Stackcast knows")]
    Garbage,
    #[error("it sent a message over the limit of {} KiB", MAX_MESSAGE_BYTES >> 10)]
    Oversized,
    #[error("it sent more than {MESSAGES_PER_SECOND} messages a second")]
    Flooding,
}

impl From<io::Error> for Stop {
    fn from(_: io::Error) -> Self {
        Self::Left
    }
}

pub(super) struct Client<'a> {
    connection: &'a Connection,
    peer: IpAddr,
    host: &'a dyn Host,
    allowance: Allowance,
    malformed_run: u32,
    /// What changes when a game may begin: the id, or without one, whether a game is on.
    game: Option<(Option<u16>, bool)>,
}

impl<'a> Client<'a> {
    pub fn new(connection: &'a Connection, peer: IpAddr, host: &'a dyn Host) -> Self {
        Self { connection, peer, host, allowance: Allowance::new(Instant::now()), malformed_run: 0, game: None }
    }

    pub fn serve(mut self) {
        match crate::jobs::catch_panic(|| self.converse()) {
            None | Some(Ok(()) | Err(Stop::Left)) => {}
            Some(Err(reason)) => {
                self.report(Report::Refused(format!("Refused a connection from {}: {reason}", self.peer)))
            }
        }
        self.report(Report::Closed);
    }

    fn report(&self, report: Report) {
        self.host.report(self.connection.id, report);
    }

    /// Reports something that the host may refuse.
    fn offer(&self, report: Report) -> Result<(), Stop> {
        self.host.report(self.connection.id, report).then_some(()).ok_or(Stop::Stranger)
    }

    fn rise_to(&self, standing: ConnectionState) {
        let mut held = self.connection.standing.lock();
        *held = standing.max(*held);
    }

    fn introduce(&self, protocol: Protocol, secret: &str) -> Result<(), Stop> {
        self.rise_to(ConnectionState::Introduced);
        self.offer(Report::Connected { peer: self.peer, protocol, key: PlayerKey::new(secret, self.peer) })
    }

    fn converse(&mut self) -> Result<(), Stop> {
        let mut socket = &self.connection.socket;
        socket.set_write_timeout(Some(REQUEST_TIMEOUT))?;
        let mut opening = [0; 4];
        socket.read_exact(&mut opening)?;
        if Lines::open_with(opening) {
            return self.read_bridge_lines(BufReader::new(opening.as_slice().chain(socket)));
        }
        // No allowed message length reads as four letters.
        if !opening.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b' ') {
            return self.read_ocr_stream(BufReader::new(opening.as_slice().chain(socket)));
        }
        let mut bytes = opening.to_vec();
        match http::read_request(socket, &mut bytes)? {
            Route::State => Ok(match self.host.state_json(self.peer) {
                Some(json) => http::respond(socket, "200 OK", "application/json", &json),
                None => http::respond(socket, "403 Forbidden", "text/plain", "Refused: an event is open."),
            }?),
            Route::Command(call) => {
                let (status, json) = super::call::answer(self.host.command(&call));
                Ok(http::respond(socket, status, "application/json", &json)?)
            }
            Route::Miss(status, text) => Ok(http::respond(socket, status, "text/plain", text)?),
            Route::Forbidden(reason) => {
                let _ = http::respond(socket, "403 Forbidden", "text/plain", &format!("Refused: {reason}."));
                Err(Stop::Forbidden(reason))
            }
            Route::WebSocket { accept, secret } => {
                self.introduce(Protocol::NestrisChamps, &secret).inspect_err(|reason| {
                    let _ = http::respond(socket, "403 Forbidden", "text/plain", &format!("Refused: {reason}."));
                })?;
                // A sender that has already left may still have frames waiting to be read.
                let _ = http::switch_protocols(socket, &accept);
                self.read_websocket(bytes, &secret)
            }
        }
    }

    /// NESTrisOCR's default: each JSON message comes after its length, little-endian.
    fn read_ocr_stream(&mut self, mut stream: impl Read) -> Result<(), Stop> {
        let mut message = Vec::new();
        let mut is_introduced = false;
        loop {
            let mut length = [0; 4];
            stream.read_exact(&mut length)?;
            match u32::from_le_bytes(length) as usize {
                length @ ..=MAX_MESSAGE_BYTES => message.resize(length, 0),
                _ => return Err(if is_introduced { Stop::Oversized } else { Stop::Garbage }),
            }
            stream.read_exact(&mut message)?;
            if !std::mem::replace(&mut is_introduced, true) {
                self.introduce(Protocol::OcrTcp, "")?;
            }
            match json_frame::decode(&message) {
                Some(Text::Frame(frame)) => self.receive(Some(*frame))?,
                _ => self.receive(None)?,
            }
        }
    }

    /// A bridge sends a line of JSON for each frame.
    fn read_bridge_lines(&mut self, mut stream: impl BufRead) -> Result<(), Stop> {
        let (mut line, mut is_introduced) = (Vec::new(), false);
        let mut lines = Lines::default();
        loop {
            line.clear();
            stream.by_ref().take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
            if line.len() > MAX_MESSAGE_BYTES {
                stream.skip_until(b'\n')?;
                line.clear();
            } else if !line.ends_with(b"\n") {
                return Err(Stop::Left);
            }
            let Some(Line { protocol, secret, begins_game, report }) = lines.read(&line) else {
                self.receive(None)?;
                continue;
            };
            if !std::mem::replace(&mut is_introduced, true) {
                self.introduce(protocol, &secret)?;
            }
            self.accept(begins_game, report)?;
        }
    }

    fn read_websocket(&mut self, already_read: Vec<u8>, secret: &str) -> Result<(), Stop> {
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let mut socket =
            WebSocket::from_partially_read(&self.connection.socket, already_read, Role::Server, Some(config));
        let mut protocol = Protocol::NestrisChamps;
        loop {
            match socket.read() {
                Ok(WsMessage::Binary(bytes)) if protocol == Protocol::OcrWebSocket => {
                    self.receive(ocr_packet::decode(&bytes))?
                }
                Ok(WsMessage::Binary(bytes)) => {
                    self.receive(ntc_frame::decode_message(&bytes).map(|stamped| Message { stamped, player: None }))?;
                }
                Ok(WsMessage::Text(text)) => match json_frame::decode(text.as_bytes()) {
                    Some(Text::Frame(frame)) => self.receive(Some(*frame))?,
                    Some(Text::OcrGreeting) if protocol == Protocol::NestrisChamps => {
                        protocol = Protocol::OcrWebSocket;
                        self.introduce(protocol, secret)?;
                    }
                    Some(_) => self.spend(1)?,
                    None => self.receive(None)?,
                },
                Ok(_) => self.spend(1)?,
                Err(WsError::Capacity(_)) => return Err(Stop::Oversized),
                Err(_) => return Err(Stop::Left),
            }
        }
    }

    fn spend(&mut self, messages: u32) -> Result<(), Stop> {
        self.allowance.spend(messages, Instant::now()).then_some(()).ok_or(Stop::Flooding)
    }

    /// Hands on a frame, or counts a message that should have been one.
    fn receive(&mut self, message: Option<Message>) -> Result<(), Stop> {
        let Some(message) = message else {
            self.report(Report::Malformed);
            self.malformed_run += 1;
            return if self.malformed_run >= MAX_MALFORMED_RUN { Err(Stop::Garbage) } else { self.spend(1) };
        };
        let id = message.stamped.game_id;
        let game = Some((id, id.is_none() && message.stamped.frame.is_in_game()));
        let is_new = std::mem::replace(&mut self.game, game) != game;
        self.accept(is_new, Report::Frame(message))
    }

    fn accept(&mut self, may_begin_game: bool, report: Report) -> Result<(), Stop> {
        self.malformed_run = 0;
        self.rise_to(ConnectionState::Proven);
        self.spend(if may_begin_game { NEW_GAME_COST } else { 1 })?;
        self.offer(report)
    }
}
