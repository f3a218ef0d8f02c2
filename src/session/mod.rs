//! Recorded games, made ready to be played from any moment.

mod indexed_replay;
mod playback;

pub use indexed_replay::IndexedReplay;
pub use playback::{Align, Direction, MAX_ON_AIR, Playback, Stride, Track};
