//! `/output/NAME`: the page for OBS's Browser source, and the WebSocket that sends it the tiles that have changed.
//!
//! A page asks for each picture once it has painted the one before. So a slow one holds up nobody and has no backlog.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use anyhow::Result;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use parking_lot::Mutex;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use crate::config::outputs::is_output_name;
use crate::config::token::Token;
use crate::engine::{Command, EngineHandle, MAX_VIEWERS};
use crate::output::browser::BrowserOutput;
use crate::source::{OutputRequest, http};

const PAGE: &str = include_str!("../../assets/browser/page.html");
const SCRIPT: &str = include_str!("../../assets/browser/page.js");
/// A still picture is sent, with no tiles, this often. That lets each side notice that the other has gone.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// A viewer that asks for nothing this long gives up its place. A hidden page connects again by itself.
const MAX_SILENCE: Duration = Duration::from_secs(60);
/// The first byte of a message.
const PLAIN: u8 = 0;
const DEFLATED: u8 = 1;

/// The outputs that are being watched. Each is dropped with its last viewer.
#[derive(Default)]
pub(super) struct BrowserSources(Mutex<HashMap<String, Weak<Mutex<BrowserOutput>>>>);

impl BrowserSources {
    /// A refusal has no text, since the page may be on air. The user gets a notice instead.
    pub fn answer(&self, engine: &EngineHandle, request: OutputRequest, socket: &TcpStream) -> io::Result<()> {
        if request.path == "page.js" {
            return http::respond(socket, "200 OK", "text/javascript", SCRIPT);
        }
        let name = request.path.strip_suffix("/tiles").unwrap_or(&request.path);
        let refuse = |status: &str, body: &str, reason: String| {
            engine.send(Command::Notify(format!("A browser source from {} was refused: {reason}", request.peer)));
            http::respond(socket, status, "text/html", body)
        };
        if !may_view(engine, &request) {
            return refuse("403 Forbidden", "", "another computer needs the address with the view token".to_owned());
        }
        if !is_output_name(name) {
            return http::respond(socket, "404 Not Found", "text/html", "");
        }
        if engine.settings().find_output(name).is_none() {
            // The page keeps trying, and so shows the output once there is one.
            return refuse("404 Not Found", PAGE, format!("there is no output named {name}"));
        }
        let Some(accept) = &request.websocket_accept else { return http::respond(socket, "200 OK", "text/html", PAGE) };
        let Some(_viewer) = engine.add_viewer(name) else {
            return refuse("503 Service Unavailable", "", format!("the limit is {MAX_VIEWERS} viewers"));
        };
        let output = match self.open(name) {
            Ok(output) => output,
            Err(error) => return refuse("503 Service Unavailable", "", format!("{error:#}")),
        };
        http::switch_protocols(socket, accept)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(MAX_SILENCE))?;
        if let Err(error) = send_pictures(engine, &output, &request, socket) {
            engine.send(Command::Notify(format!("The browser source of {name} has stopped: {error:#}")));
        }
        Ok(())
    }

    fn open(&self, name: &str) -> Result<Arc<Mutex<BrowserOutput>>> {
        let mut watched = self.0.lock();
        watched.retain(|_, output| output.strong_count() > 0);
        if let Some(output) = watched.get(name).and_then(Weak::upgrade) {
            return Ok(output);
        }
        let output = Arc::new(Mutex::new(BrowserOutput::new(name)?));
        watched.insert(name.to_owned(), Arc::downgrade(&output));
        Ok(output)
    }
}

fn may_view(engine: &EngineHandle, request: &OutputRequest) -> bool {
    request.peer.is_loopback() || Token::View.admits(engine.folders(), &request.token)
}

/// Returns once the viewer has left. An error is one of drawing.
fn send_pictures(
    engine: &EngineHandle,
    output: &Mutex<BrowserOutput>,
    request: &OutputRequest,
    socket: &TcpStream,
) -> Result<()> {
    let config = WebSocketConfig::default().read_buffer_size(256).max_message_size(Some(64)).max_frame_size(Some(64));
    let mut socket = WebSocket::from_raw_socket(socket, Role::Server, Some(config));
    let (mut seen, mut checked_at) = (0, Instant::now());
    loop {
        let mut message = next_picture(engine, output, &mut seen)?;
        if !request.peer.is_loopback() {
            let mut encoder = ZlibEncoder::new(vec![DEFLATED], Compression::fast());
            encoder.write_all(&message[1..])?;
            message = encoder.finish()?;
        }
        if socket.send(Message::binary(message)).is_err() || !matches!(socket.read(), Ok(Message::Text(_))) {
            return Ok(());
        }
        // A new view token also ends the views that the old one opened.
        if checked_at.elapsed() > HEARTBEAT {
            checked_at = Instant::now();
            if !may_view(engine, request) {
                return Ok(());
            }
        }
    }
}

/// Waits for a picture newer than version `seen`, or for the heartbeat.
fn next_picture(engine: &EngineHandle, output: &Mutex<BrowserOutput>, seen: &mut u64) -> Result<Vec<u8>> {
    let asked_at = Instant::now();
    loop {
        let changes = engine.wait_for_change(0, Duration::ZERO);
        let mut output = output.lock();
        if output.time_to_next(changes).is_zero() {
            output.draw(engine, changes)?;
        }
        if output.tiles.version() > *seen || asked_at.elapsed() >= HEARTBEAT {
            let mut message = vec![PLAIN];
            output.tiles.write_changes(*seen, &mut message);
            *seen = output.tiles.version();
            return Ok(message);
        }
        let (wait, is_behind) = (output.time_to_next(changes), changes > output.changes_seen());
        drop(output);
        if is_behind {
            std::thread::sleep(wait);
        } else {
            engine.wait_for_change(changes, wait);
        }
    }
}
