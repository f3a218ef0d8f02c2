//! NES Tetris (Nintendo, 1989), with the tournament options of TetrisGYM.

mod board;
mod console;
mod control;
mod field;
mod frame;
mod gym_mode;
mod palette;
mod piece;
mod progression;
mod rng;
mod rules;
mod scenario;
mod scoring;

pub use board::Board;
pub use console::{Console, Outcome, Phase, Setup};
pub use field::{COLUMNS, Field, ROWS, Rows, Shape, Style};
pub use frame::Frame;
pub use gym_mode::GymMode;
pub use palette::Palette;
pub use piece::{Orientation, Piece, Placement};
pub use progression::{LevelRule, Progression};
pub use rng::Seed;
pub use rules::{Mode, Rules, Timing, gravity, timing};
pub use scenario::Scenario;
pub use scoring::{Clear, Level, Lines, Score};
