//! A running Stackcast on a free loopback port, and clients for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::Value;
use stackcast::format::ntc_frame::Layout;
use stackcast::game::tetris::Frame;
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use super::{stackcast, wait_for};

pub struct Server {
    pub child: Child,
    pub address: SocketAddr,
    pub data: TempDir,
    log: Arc<Mutex<String>>,
}

impl Server {
    pub fn headless() -> Self {
        Self::start(stackcast().args(["live", "--headless"]))
    }

    /// `live` is the command up to its own arguments.
    pub fn start(live: &mut Command) -> Self {
        Self::start_in(TempDir::new().unwrap(), live)
    }

    pub fn start_in(data: TempDir, live: &mut Command) -> Self {
        live.args(["--listen", "127.0.0.1:0", "--data-dir"]).arg(data.path());
        let mut child = live.stderr(Stdio::piped()).spawn().unwrap();
        let log = Arc::new(Mutex::new(String::new()));
        let (lines, kept) = (BufReader::new(child.stderr.take().unwrap()).lines(), Arc::clone(&log));
        std::thread::spawn(move || {
            lines.map_while(Result::ok).for_each(|line| *kept.lock().unwrap() += &(line + "\n"))
        });
        let address =
            wait_for("the port", || log.lock().unwrap().split("Listening on ").nth(1)?.lines().next()?.parse().ok());
        Self { child, address, data, log }
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        wait_for(text, || self.log().contains(text).then_some(()));
    }

    pub fn replays(&self) -> PathBuf {
        self.data.path().join("replays")
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(self.address).unwrap()
    }

    /// Sends a request's head, and returns all of the answer.
    pub fn request(&self, head: &str) -> String {
        request_at(self.address, head)
    }

    pub fn players(&self) -> Vec<Value> {
        state_at(self.address)["players"].as_array().unwrap().clone()
    }

    /// Waits until the player at `index` has `value` under `key`.
    #[track_caller]
    pub fn wait_for_player(&self, index: usize, key: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        wait_for(&format!("{key} = {value}"), || {
            self.players().into_iter().nth(index).filter(|player| player[key] == value)
        })
    }

    pub fn producer(&self, secret: &str) -> Producer {
        Producer(
            tungstenite::client(format!("ws://{}/ws/room/producer/{secret}", self.address), self.connect()).unwrap().0,
        )
    }
}

pub fn request_at(address: SocketAddr, head: &str) -> String {
    let (mut socket, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    socket.write_all(format!("{head}\r\n\r\n").as_bytes()).unwrap();
    socket.read_to_string(&mut answer).unwrap();
    answer
}

/// `/api/state`.
pub fn state_at(address: SocketAddr) -> Value {
    let answer = request_at(address, &format!("GET /api/state HTTP/1.1\r\nHost: {address}"));
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A NestrisChamps producer.
pub struct Producer(pub WebSocket<TcpStream>);

impl Producer {
    pub fn send(&mut self, game_id: u16, frames: &[Frame]) {
        for frame in frames {
            self.0.write(Message::binary(Layout::V3.encode(game_id, frame))).unwrap();
        }
        self.0.flush().unwrap();
    }
}
