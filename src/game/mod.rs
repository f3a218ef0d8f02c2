//! The shared game core: pad, clock and each game's rules.
//!
//! Everything here is deterministic: state and input in, state out.

mod clock;
pub mod flipull;
pub mod mob4;
mod repeats;
pub mod tetris;

pub use clock::Millis;
pub use repeats::Repeats;

pub use crate::nes::{Pad, Region};

use serde::{Deserialize, Serialize};

/// The games that Stackcast draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    #[default]
    Tetris,
    Flipull,
    Mob4,
}
