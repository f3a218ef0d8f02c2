//! Who a connection says it is.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::sync::LazyLock;

use crate::format::event::room::RoomSeat;

/// Tells a returning player from a new one, and a station from a stranger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerKey(Proof);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Proof {
    /// A hash, so the secret itself is never kept.
    Secret(u64),
    Address(IpAddr),
    Room(RoomSeat),
    Local(&'static str, usize),
}

impl PlayerKey {
    /// With no secret, the sender's address has to do.
    pub fn new(secret: &str, peer: IpAddr) -> Self {
        if secret.is_empty() { Self(Proof::Address(peer)) } else { Self::of_secret(secret) }
    }

    pub fn of_secret(secret: &str) -> Self {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(Proof::Secret(HASHER.hash_one(secret)))
    }

    /// For a seat of the followed room. No socket can give this one.
    pub fn in_room(room_seat: RoomSeat) -> Self {
        Self(Proof::Room(room_seat))
    }

    /// For one of the players of a source inside Stackcast. No socket can give this one either.
    pub fn local(source: &'static str, index: usize) -> Self {
        Self(Proof::Local(source, index))
    }

    pub fn local_index(self) -> Option<usize> {
        if let Proof::Local(_, index) = self.0 { Some(index) } else { None }
    }

    pub fn is_secret(self) -> bool {
        matches!(self.0, Proof::Secret(_))
    }

    pub fn room_seat(self) -> Option<RoomSeat> {
        if let Proof::Room(room_seat) = self.0 { Some(room_seat) } else { None }
    }
}
