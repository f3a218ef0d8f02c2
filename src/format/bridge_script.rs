//! The Lua scripts that Stackcast writes out. Each is one file, with the connection that they share set into it.

use std::net::SocketAddr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// For FCEUX, Mesen 2 and BizHawk.
    Emulator,
    /// The same script, set to write a trace of Flipull's RNG while a movie plays, and to send nothing.
    Trace,
    Mob4,
}

impl Script {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Emulator => "stackcast-bridge.lua",
            Self::Trace => "stackcast-trace.lua",
            Self::Mob4 => "Stackcast.lua",
        }
    }

    /// The script, set to send to `address`. A station of an event needs its `secret`.
    pub fn text(self, address: SocketAddr, secret: &str) -> String {
        // As decimal escapes, no text can end the Lua string.
        let escape = |byte: u8| {
            if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("\\{byte:03}") }
        };
        let link = include_str!("../../assets/bridges/link.lua")
            .replacen("HOST = \"127.0.0.1\"", &format!("HOST = \"{}\"", address.ip()), 1)
            .replacen("PORT = 3338", &format!("PORT = {}", address.port()), 1)
            .replacen("SECRET = \"\"", &format!("SECRET = \"{}\"", secret.bytes().map(escape).collect::<String>()), 1);
        let body = match self {
            Self::Emulator | Self::Trace => include_str!("../../assets/bridges/emulator.lua"),
            Self::Mob4 => include_str!("../../assets/bridges/mob4.lua"),
        };
        let is_tracing = format!("IS_TRACING = {}", self == Self::Trace);
        body.replacen("IS_TRACING = false", &is_tracing, 1).replacen("-- include link.lua", link.trim_end(), 1)
    }
}
