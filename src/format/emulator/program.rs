//! The emulators that the script runs in, and how a user loads it there.

use std::net::SocketAddr;

use serde::Deserialize;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Emulator {
    #[default]
    #[strum(serialize = "FCEUX")]
    Fceux,
    #[strum(serialize = "Mesen 2")]
    Mesen,
    BizHawk,
}

impl Emulator {
    pub const ALL: [Self; 3] = [Self::Fceux, Self::Mesen, Self::BizHawk];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn instructions(self, address: SocketAddr) -> String {
        match self {
            Self::Fceux => "Open the game, choose File > Load Lua Script (on Windows, File > Lua > New Lua Script \
                Window), pick the script and start it. On Linux, install the package lua-socket first."
                .to_owned(),
            Self::Mesen => "Open the game and choose Debug > Script Window. In its settings, allow I/O and OS \
                functions and network access. Then open the script and run it."
                .to_owned(),
            Self::BizHawk => format!(
                "Open the game, choose Tools > Lua Console, and open the script. If BizHawk has no LuaSocket, start \
                it after Stackcast with --socket_ip={} --socket_port={}.",
                address.ip(),
                address.port()
            ),
        }
    }
}
