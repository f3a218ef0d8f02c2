//! Flipull (Taito, 1989), version 1.0 for the Famicom.

mod console;
mod field;
mod frame;
mod pilot;
mod problem;
pub mod rng;
mod seed;
pub mod solver;
pub mod stages;
mod throw;

pub use console::{Console, Course};
pub use field::{COLUMNS, Cell, Kind, Layout, Obstacle, PILE_SIDE, Pile, Row};
pub use frame::{Frame, Phase, RngState};
pub use pilot::pad_towards;
pub use problem::{BLOCK_LEFT_FRAMES, FIREWORKS_FRAMES, Goal, Options, PERFECT, Problem, RngTraps, Solution};
pub use seed::Seed;
pub use throw::{MOVE_FRAMES, Throw, is_stuck, throw_frames};
