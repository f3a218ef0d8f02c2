//! MoB4's formats: traces, the bridge's messages, and a replay's frames.

pub mod bridge;
pub(super) mod slots;
pub mod trace;

/// Three hours.
pub const MAX_FRAMES: usize = 648_000;
