//! Flipull's RNG: a main loop that stirs two bytes with the zero page until the NMI interrupts it.
//!
//! It runs as machine code on [`crate::nes`]. With the user's cartridge and a movie, so does the whole game. Without them,
//! the handler and the unmapped bytes of the zero page are Stackcast's, which gives the real mechanism but not the
//! cartridge's seeds. `docs/rng.md` has the model.

mod machine;
mod pass;
mod preset;
pub mod program;
pub mod ram;
mod scrubber;
mod steer;
mod sync;
mod traps;

pub use machine::{Machine, RngSnapshot, Start};
pub use pass::{Rand, can_end_on};
pub use preset::Preset;
pub use ram::GameRam;
pub use scrubber::Scrubber;
pub use steer::{DEFAULT_TRIES, Failure, Progress, Route, SPARE_BUTTONS, Target, steer};
pub use sync::{Comparison, Difference, Trace, Verdict};
pub use traps::{Addresses, Trap, closed_loops, trap};
