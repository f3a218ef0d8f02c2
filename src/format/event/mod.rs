//! What an event reads and writes.

pub mod journal;
pub mod room;
pub mod roster;
pub mod tables;
