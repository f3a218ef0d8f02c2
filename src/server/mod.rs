//! The port's routes: `/api/state`, commands and browser sources. `docs/http-api.md` describes them.

mod browser_source;
mod commands;

use std::io;
use std::net::{IpAddr, SocketAddr, TcpStream};
use std::sync::Arc;

use crate::engine::{Command, CommandError, EngineHandle};
use crate::source::{Call, DEFAULT_ADDRESS, Declined, Host, OutputRequest};
use browser_source::BrowserSources;

struct Routes {
    engine: EngineHandle,
    browser_sources: BrowserSources,
}

impl Host for Routes {
    fn state_json(&self, peer: IpAddr) -> Option<String> {
        self.engine.api_state(peer)
    }

    fn output(&self, request: OutputRequest, socket: &TcpStream) -> io::Result<()> {
        self.browser_sources.answer(&self.engine, request, socket)
    }

    fn command(&self, call: &Call) -> Result<(), Declined> {
        commands::answer(&self.engine, call)
    }
}

/// Opens the port. It stays open until the engine closes.
pub fn listen(engine: &EngineHandle, address: SocketAddr) -> Result<(), CommandError> {
    engine.open_port(address, Arc::new(Routes { engine: engine.clone(), browser_sources: BrowserSources::default() }))
}

/// Opens the usual port. A failure becomes a notice.
pub fn listen_on_default(engine: &EngineHandle) {
    if let Err(error) = listen(engine, DEFAULT_ADDRESS) {
        engine.send(Command::Notify(error.to_string()));
    }
}
