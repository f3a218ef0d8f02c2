//! Follows a game in an emulator: readings of its RAM go in, and frames like those of the built-in core come out.

mod flipull;
mod flipull_stage;
mod tetris;

pub use flipull::{FlipullFollower, FlipullReading};
pub use tetris::{PlayState, TetrisFollower, TetrisReading};
