//! An event in a real process, which takes orders on stdin.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::server::{Producer, Server};
use crate::support::{stackcast, wait_for};

pub struct Hall {
    pub server: Server,
    answers: BufReader<ChildStdout>,
}

impl Hall {
    pub fn open(event: &Path) -> Self {
        let mut command = stackcast();
        command
            .args(["event", "run", "--headless", "--orders"])
            .arg(event)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = Server::start(&mut command);
        Self { answers: BufReader::new(server.child.stdout.take().unwrap()), server }
    }

    pub fn ask(&mut self, order: &Value) -> Value {
        writeln!(self.server.child.stdin.as_ref().unwrap(), "{order}").unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap()
    }

    #[track_caller]
    pub fn order(&mut self, order: Value) {
        assert_eq!(self.ask(&order), json!({"ok": true}), "{order}");
    }

    pub fn state(&self) -> String {
        self.server.request("GET /api/state HTTP/1.1").split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    pub fn event(&self) -> Value {
        serde_json::from_str::<Value>(&self.state()).unwrap()["event"].take()
    }

    #[track_caller]
    pub fn wait_until(&self, pointer: &str, value: impl Into<Value>) {
        let value = value.into();
        wait_for(&format!("{pointer} = {value}"), || (self.event().pointer(pointer) == Some(&value)).then_some(()));
    }

    pub fn producers(&self, secrets: &[String]) -> Vec<Producer> {
        secrets.iter().map(|secret| self.server.producer(secret)).collect()
    }
}
