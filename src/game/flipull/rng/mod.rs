//! Flipull's RNG: a main loop that stirs two bytes with the zero page until the NMI interrupts it.
//!
//! The loop is the cartridge's own, and runs as machine code on [`crate::nes`]. The handler and the
//! unmapped bytes of the zero page are Stackcast's. So this is the real mechanism, while the
//! cartridge's seed for given inputs also depends on its own handler. `docs/rng.md` has the model.

mod machine;
mod pass;
mod preset;
pub mod program;
pub mod ram;
mod steer;
mod traps;

pub use machine::{Machine, RngSnapshot, Start};
pub use pass::{Rand, can_end_on};
pub use preset::Preset;
pub use ram::GameRam;
pub use steer::{DEFAULT_TRIES, Failure, Progress, Route, steer};
pub use traps::{Addresses, Trap, closed_loops, trap};
