//! Where the port listens. An event can move it onto the LAN and back.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use super::{CommandError, EngineHandle};
use crate::source::{Host, Listener};

/// Where the user asked to listen, and whether the event has moved that onto the LAN.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    asked: SocketAddr,
    is_on_lan: bool,
}

impl EngineHandle {
    /// Opens the port for `host` to answer on, and logs the address that it got.
    pub fn open_port(&self, address: SocketAddr, host: Arc<dyn Host>) -> Result<(), CommandError> {
        *self.shared.host.lock() = Some(host);
        let is_on_lan = self.wants_lan();
        let asked = SocketAddr::new(address.ip(), self.bind(widened(address, is_on_lan))?.port());
        self.shared.state.lock().port = Some(Port { asked, is_on_lan });
        Ok(())
    }

    /// Returns the address that it got.
    fn bind(&self, address: SocketAddr) -> Result<SocketAddr, CommandError> {
        let host = self.shared.host.lock().clone().ok_or(CommandError::NotNow("Stackcast is closing"))?;
        let listener = Listener::bind(address, self.sink(), host).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::AddrInUse => "another program has that port. Close it, or choose another port with \
                    `stackcast live --listen`"
                    .to_owned(),
                _ => error.to_string(),
            };
            CommandError::Listen { address, cause }
        })?;
        let address = listener.address();
        tracing::info!("Listening on {address}");
        let _earlier = self.shared.change(|state| state.listener.replace(listener));
        Ok(address)
    }

    pub(super) fn wants_lan(&self) -> bool {
        self.shared.state.lock().open_event.as_ref().is_some_and(|open_event| open_event.event().is_on_lan)
    }

    /// Moves a port that was asked for on loopback onto the LAN, or back. Its connections end.
    pub(super) fn move_port(&self, to_lan: bool) -> Result<(), CommandError> {
        let mut state = self.shared.state.lock();
        let Some(Port { asked, .. }) =
            state.port.filter(|port| port.is_on_lan != to_lan && port.asked.ip().is_loopback())
        else {
            return Ok(());
        };
        state.port = Some(Port { asked, is_on_lan: to_lan });
        let earlier = state.listener.take();
        drop(state);
        drop(earlier);
        self.bind(widened(asked, to_lan)).map(drop).inspect_err(|_| drop(self.bind(asked)))
    }
}

fn widened(asked: SocketAddr, to_lan: bool) -> SocketAddr {
    if to_lan && asked.ip().is_loopback() { SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), asked.port()) } else { asked }
}
