//! The port's routes: `/api/state`, commands, browser sources and phones. `docs/http-api.md` describes them.

mod browser_source;
mod commands;
mod phones;

use std::io;
use std::net::{IpAddr, SocketAddr, TcpStream};
use std::sync::Arc;

use crate::config::token::Token;
use crate::engine::{Command, CommandError, EngineHandle};
use crate::source::{Call, DEFAULT_ADDRESS, Declined, EventRequest, Host, OutputRequest};
use browser_source::BrowserSources;
use phones::Phones;

struct Routes {
    engine: EngineHandle,
    browser_sources: BrowserSources,
    phones: Phones,
}

impl Host for Routes {
    fn state_json(&self, peer: IpAddr) -> Option<String> {
        self.engine.api_state(peer)
    }

    fn output(&self, request: OutputRequest, socket: &TcpStream) -> io::Result<()> {
        self.browser_sources.answer(&self.engine, request, socket)
    }

    fn event_page(&self, request: &EventRequest, socket: &TcpStream) -> io::Result<()> {
        self.phones.answer(&self.engine, request, socket)
    }

    fn admits(&self, token: &str) -> bool {
        Token::Command.admits(self.engine.folders(), token)
    }

    fn command(&self, call: &Call) -> Result<(), Declined> {
        commands::answer(&self.engine, call)
    }
}

impl From<CommandError> for Declined {
    fn from(error: CommandError) -> Self {
        match error {
            CommandError::Unsaved(_) => Self::Unsaved(error.to_string()),
            CommandError::NoScorekeeper => Self::NoScorekeeper,
            _ => Self::NotNow(error.to_string()),
        }
    }
}

/// Opens the port. It stays open until the engine closes.
pub fn listen(engine: &EngineHandle, address: SocketAddr) -> Result<(), CommandError> {
    let routes =
        Routes { engine: engine.clone(), browser_sources: BrowserSources::default(), phones: Phones::default() };
    engine.open_port(address, Arc::new(routes))
}

/// Opens the usual port. A failure becomes a notice.
pub fn listen_on_default(engine: &EngineHandle) {
    if let Err(error) = listen(engine, DEFAULT_ADDRESS) {
        engine.send(Command::Notify(error.to_string()));
    }
}
