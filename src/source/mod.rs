//! Where frames come from: files, movies, the network, capture, the keyboard and the bot.

pub mod bridge_file;
pub mod built_in;
pub mod capture;
pub mod demo;
pub mod file;
pub mod flipull_line;
pub mod follow;
pub mod lan;
mod listener;
pub mod mob4_bridge;
pub mod movie;
pub mod pads;
mod player_key;
pub mod replay_link;
pub mod rom;
pub mod route;
pub mod seed_search;
mod sink;

pub use built_in::Player;
pub use listener::{Call, DEFAULT_ADDRESS, Declined, EventRequest, Host, Listener, OutputRequest, http, limits};
pub use player_key::PlayerKey;
pub use sink::{Connection, ConnectionId, Delivery, HangUp, Introduction, Protocol, Receiver, Refused, Report, Sink};

use crate::jobs::Stop;

/// A live source. [`Sink::start`] runs it on a thread of its own, outside the engine's lock.
pub trait Source: Send + 'static {
    /// Names the thread in the notice that a panic gives.
    const THREAD_NAME: &str;

    /// Opens a connection for each player and sends what it reads, until it has no more or is stopped.
    fn run(self, sink: &Sink, stop: &Stop);
}
