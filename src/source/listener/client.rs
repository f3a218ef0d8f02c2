//! One connection, from its first bytes to its end.
//!
//! Nothing is sent after a WebSocket's handshake: the emulator connector never reads, and a full
//! buffer would freeze the player's game.

use std::io::{self, BufRead, BufReader, Read};
use std::net::{IpAddr, TcpStream};
use std::sync::Arc;
use std::time::Instant;

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error as WsError, Message as WsMessage, WebSocket};

use super::bridges::{Line, Lines};
use super::http::{self, Route};
use super::limits::{self, Allowance, MAX_MALFORMED_RUN, MAX_MESSAGE_BYTES, MESSAGES_PER_SECOND, REQUEST_TIMEOUT};
use super::stream::ClientStream;
use super::{Host, OpenSocket, Trust, call};
use crate::format::json_frame::{self, Text};
use crate::format::{ntc_frame, ocr_packet};
use crate::session::Reading;
use crate::source::{Connection, Introduction, PlayerKey, Protocol, Refused, Sink};
use crate::timeline::Origin;

const NESTRIS_OCR: Protocol = Protocol { name: "NESTrisOCR", origin: Origin::NestrisOcr };

/// Why a connection ends.
#[derive(Debug, thiserror::Error)]
enum Disconnect {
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

impl From<io::Error> for Disconnect {
    fn from(_: io::Error) -> Self {
        Self::Left
    }
}

impl From<Refused> for Disconnect {
    fn from(_: Refused) -> Self {
        Self::Stranger
    }
}

pub(super) struct Client {
    socket: Arc<OpenSocket>,
    peer: IpAddr,
    sink: Sink,
    host: Arc<dyn Host>,
    /// None until a sender has introduced itself.
    connection: Option<Connection>,
    allowance: Allowance,
    malformed_run: u32,
}

impl Client {
    pub fn new(socket: Arc<OpenSocket>, peer: IpAddr, sink: Sink, host: Arc<dyn Host>) -> Self {
        Self { socket, peer, sink, host, connection: None, allowance: Allowance::new(Instant::now()), malformed_run: 0 }
    }

    pub fn serve(mut self) {
        let socket = Arc::clone(&self.socket);
        match crate::jobs::catch_panic(|| self.read(&socket.stream)) {
            None | Some(Ok(()) | Err(Disconnect::Left)) => {}
            Some(Err(reason)) => self.sink.warn(format!("Refused a connection from {}: {reason}", self.peer)),
        }
    }

    fn raise_trust(&self, trust: Trust) {
        let mut held = self.socket.trust.lock();
        *held = trust.max(*held);
    }

    /// It is called again if a greeting shows another protocol.
    fn introduce(&mut self, protocol: Protocol, secret: &str) -> Result<(), Disconnect> {
        self.raise_trust(Trust::Introduced);
        let socket = Arc::clone(&self.socket);
        self.connection = None;
        self.connection = Some(self.sink.connect(Introduction {
            protocol,
            key: PlayerKey::new(secret, self.peer),
            peer: self.peer,
            region: None,
            hang_up: Some(Box::new(move || socket.shut_down())),
        })?);
        Ok(())
    }

    fn read(&mut self, socket: &TcpStream) -> Result<(), Disconnect> {
        socket.set_write_timeout(Some(REQUEST_TIMEOUT))?;
        let mut opening = [0; 4];
        let mut stream = ClientStream(socket);
        stream.read_exact(&mut opening)?;
        if Lines::open_with(opening) {
            return self.read_bridge_lines(BufReader::new(opening.as_slice().chain(stream)));
        }
        // No allowed message length reads as four letters.
        if !opening.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b' ') {
            return self.read_ocr_stream(BufReader::new(opening.as_slice().chain(stream)));
        }
        let mut bytes = opening.to_vec();
        let route = http::read_request(socket, &mut bytes, self.peer)?;
        self.answer(socket, route, "", bytes)
    }

    /// `headers` are added to an answer under `/api/`, and `bytes` are those that followed the request's head.
    fn answer(&mut self, socket: &TcpStream, route: Route, headers: &str, bytes: Vec<u8>) -> Result<(), Disconnect> {
        let respond =
            |status, content_type, body: &str| http::respond_with(socket, headers, status, content_type, body);
        match route {
            Route::FromPage { token, route } if self.host.admits(&token) => {
                self.answer(socket, *route, http::FOR_ANY_PAGE, bytes)
            }
            Route::FromPage { .. } => self.answer(socket, Route::Forbidden(http::FROM_A_PAGE), "", bytes),
            Route::Preflight => Ok(http::respond_with(socket, http::FOR_ANY_PAGE, "200 OK", "text/plain", "")?),
            Route::State => Ok(match self.host.state_json(self.peer) {
                Some(json) => respond("200 OK", "application/json", &json),
                None => respond("403 Forbidden", "text/plain", "Refused: an event is open."),
            }?),
            Route::Command(call) => {
                let (status, json) = call::answer(self.host.command(&call));
                Ok(respond(status, "application/json", &json)?)
            }
            Route::EventPage(request) => Ok(self.host.event_page(&request, socket)?),
            Route::Output(request) => {
                self.raise_trust(Trust::Proven);
                Ok(self.host.output(request, socket)?)
            }
            Route::Miss(status, text) => Ok(http::respond(socket, status, "text/plain", text)?),
            Route::Forbidden(reason) => {
                let _ = http::respond(socket, "403 Forbidden", "text/plain", &format!("Refused: {reason}."));
                Err(Disconnect::Forbidden(reason))
            }
            Route::WebSocket { accept, secret } => {
                self.introduce(Protocol::NESTRIS_CHAMPS, &secret).inspect_err(|reason| {
                    let _ = http::respond(socket, "403 Forbidden", "text/plain", &format!("Refused: {reason}."));
                })?;
                // A sender that has already left may still have frames waiting to be read.
                let _ = http::switch_protocols(socket, &accept);
                self.read_websocket(socket, bytes, &secret)
            }
        }
    }

    /// NESTrisOCR's default: each JSON message comes after its length, little-endian.
    fn read_ocr_stream(&mut self, mut stream: impl Read) -> Result<(), Disconnect> {
        let mut message = Vec::new();
        loop {
            let mut length = [0; 4];
            stream.read_exact(&mut length)?;
            match u32::from_le_bytes(length) as usize {
                length @ ..=MAX_MESSAGE_BYTES => message.resize(length, 0),
                _ => return Err(if self.connection.is_some() { Disconnect::Oversized } else { Disconnect::Garbage }),
            }
            stream.read_exact(&mut message)?;
            if self.connection.is_none() {
                self.introduce(NESTRIS_OCR, "")?;
            }
            match json_frame::decode(&message) {
                Some(Text::Frame(frame)) => self.receive(Some((*frame).into()))?,
                _ => self.receive(None)?,
            }
        }
    }

    /// A bridge sends a line of JSON for each frame.
    fn read_bridge_lines(&mut self, mut stream: impl BufRead) -> Result<(), Disconnect> {
        let mut line = Vec::new();
        let mut lines = Lines::default();
        loop {
            line.clear();
            stream.by_ref().take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
            if line.len() > MAX_MESSAGE_BYTES {
                stream.skip_until(b'\n')?;
                line.clear();
            } else if !line.ends_with(b"\n") {
                return Err(Disconnect::Left);
            }
            let Some(Line { protocol, secret, reading }) = lines.read(&line) else {
                self.receive(None)?;
                continue;
            };
            if self.connection.is_none() {
                self.introduce(protocol, &secret)?;
            }
            self.receive(Some(reading))?;
        }
    }

    fn read_websocket(&mut self, socket: &TcpStream, already_read: Vec<u8>, secret: &str) -> Result<(), Disconnect> {
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let mut socket = WebSocket::from_partially_read(ClientStream(socket), already_read, Role::Server, Some(config));
        let mut protocol = Protocol::NESTRIS_CHAMPS;
        loop {
            match socket.read() {
                Ok(WsMessage::Binary(bytes)) if protocol == NESTRIS_OCR => {
                    self.receive(ocr_packet::decode(&bytes).map(Reading::from))?
                }
                Ok(WsMessage::Binary(bytes)) => {
                    self.receive(ntc_frame::decode_message(&bytes).map(Reading::from))?;
                }
                Ok(WsMessage::Text(text)) => match json_frame::decode(text.as_bytes()) {
                    Some(Text::Frame(frame)) => self.receive(Some((*frame).into()))?,
                    Some(Text::OcrGreeting) if protocol == Protocol::NESTRIS_CHAMPS => {
                        protocol = NESTRIS_OCR;
                        self.introduce(protocol, secret)?;
                    }
                    Some(_) => self.spend(1)?,
                    None => self.receive(None)?,
                },
                Ok(_) => self.spend(1)?,
                Err(WsError::Capacity(_)) => return Err(Disconnect::Oversized),
                Err(_) => return Err(Disconnect::Left),
            }
        }
    }

    fn spend(&mut self, messages: u32) -> Result<(), Disconnect> {
        self.allowance.spend(messages, Instant::now()).then_some(()).ok_or(Disconnect::Flooding)
    }

    /// Hands on a reading, or counts a message that should have been one.
    fn receive(&mut self, reading: Option<Reading>) -> Result<(), Disconnect> {
        let Some(reading) = reading else {
            if let Some(connection) = &self.connection {
                connection.count_malformed();
            }
            self.malformed_run += 1;
            return if self.malformed_run >= MAX_MALFORMED_RUN { Err(Disconnect::Garbage) } else { self.spend(1) };
        };
        self.malformed_run = 0;
        self.raise_trust(Trust::Proven);
        let delivery = self.connection.as_ref().ok_or(Disconnect::Stranger)?.send(reading)?;
        self.spend(limits::cost_of(delivery))
    }
}
