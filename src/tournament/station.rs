//! A station: a console and its capture. Players come and go.

use std::fmt;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{PlayerId, StationId};
use crate::game::{Millis, Region};

pub const MAX_STATIONS: usize = 128;
pub const MAX_DELAY: Millis = Millis(60_000);
/// The seats of a NestrisChamps room.
pub const ROOM_SEATS: u8 = 8;

/// What a station's client must send to be let in. It has no `Display`, and its `Debug` hides it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(String);

impl Secret {
    pub const LETTERS: usize = 12;

    /// Five bits from each byte, in letters that are hard to mistake for each other.
    pub fn from_random(bytes: [u8; Self::LETTERS]) -> Self {
        const ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
        Self(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn is(&self, offered: &str) -> bool {
        is_same_secret(&self.0, offered)
    }

    pub(super) fn is_valid(&self) -> bool {
        (8..=64).contains(&self.0.len()) && self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    }
}

/// The comparison takes the same time wherever the two differ.
pub fn is_same_secret(secret: &str, offered: &str) -> bool {
    secret.len() == offered.len() && secret.bytes().zip(offered.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b)) == 0
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// How a station's frames come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wiring {
    /// A client here needs no secret, since NESTrisOCR sends none.
    pub address: Option<IpAddr>,
    /// The seat of the followed room that feeds it, from 1.
    pub room_seat: Option<u8>,
    pub delay_ms: u32,
    pub region: Region,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    pub id: StationId,
    pub secret: Secret,
    pub wiring: Wiring,
    pub player: Option<PlayerId>,
    /// How often its statistics were thrown away.
    pub resets: u32,
}

impl Station {
    pub fn name(&self) -> String {
        format!("Station {}", self.id)
    }
}
