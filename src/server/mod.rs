//! The port's routes: `/api/state` and commands. `docs/http-api.md` describes them.

mod commands;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use crate::engine::{Command, CommandError, EngineHandle};
use crate::source::{Call, DEFAULT_ADDRESS, Declined, Host};

struct Routes(EngineHandle);

impl Host for Routes {
    fn state_json(&self, peer: IpAddr) -> Option<String> {
        self.0.api_state(peer)
    }

    fn command(&self, call: &Call) -> Result<(), Declined> {
        commands::answer(&self.0, call)
    }
}

/// Opens the port. It stays open until the engine closes.
pub fn listen(engine: &EngineHandle, address: SocketAddr) -> Result<(), CommandError> {
    engine.open_port(address, Arc::new(Routes(engine.clone())))
}

/// Opens the usual port. A failure becomes a notice.
pub fn listen_on_default(engine: &EngineHandle) {
    if let Err(error) = listen(engine, DEFAULT_ADDRESS) {
        engine.send(Command::Notify(error.to_string()));
    }
}
