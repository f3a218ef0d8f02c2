//! Flipull (Taito, 1989), version 1.0 for the Famicom.

mod field;
mod problem;
pub mod rng;
mod seed;
pub mod solver;
pub mod stages;
mod throw;

pub use field::{COLUMNS, Cell, Kind, Layout, Obstacle, PILE_SIDE, Pile, Row};
pub use problem::{BLOCK_LEFT_FRAMES, FIREWORKS_FRAMES, Goal, Options, PERFECT, Problem, Solution};
pub use seed::Seed;
pub use throw::{MOVE_FRAMES, Throw, is_stuck, throw_frames};
