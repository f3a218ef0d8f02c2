//! The engine for NES Tetris: where a piece can go, what each placement is worth, and how a game may end.
//!
//! `routes` finds the placements that a [`Profile`] can reach, `network` values the stacks that they leave, and
//! `search` looks ahead over the randomizer's odds. The [`Bot`] plays by that, and `rating` judges a player by it.
//! Costs are counted in tetrises at the current level. `docs/engine.md` has the method.

mod bot;
mod course;
mod explain;
mod features;
mod forecast;
mod form;
mod game;
mod lookahead;
mod network;
mod pace;
mod profile;
mod rating;
mod reach;
mod review;
mod routes;
mod search;
mod selfplay;
mod stack;
pub mod train;

pub use bot::Bot;
pub use course::Conditions;
pub use explain::{describe, explain, risk_text};
pub use forecast::{Forecast, ForecastQuery};
pub use form::Form;
pub use game::GameMoves;
pub use lookahead::Value;
pub use profile::{Hands, Profile};
pub use rating::{Choice, Decision, ErrorKind, RatedMove, Rating};
pub use review::{GameReview, ReviewedMove, Speed};
pub use routes::{Inputs, Landing, Routes, Tuck};
pub use search::{Effort, Position};
pub use selfplay::{SelfPlay, SelfPlayed};
pub use stack::Stack;
