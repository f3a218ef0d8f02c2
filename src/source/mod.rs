//! Where frames come from: files, the network, capture, the keyboard and the bot.

pub mod bridge_file;
pub mod capture;
pub mod demo;
pub mod file;
pub mod flipull_line;
pub mod follow;
pub mod lan;
mod listener;
mod local_game;
pub mod mob4_bridge;
mod pacer;
pub mod pads;
pub mod rom;
pub mod seed_search;

pub use listener::{
    Bridged, Call, ConnectionId, DEFAULT_ADDRESS, Declined, Host, Listener, PlayerKey, Protocol, Report, limits,
};
pub use local_game::{LocalGame, Player};
pub use pacer::Pacer;
