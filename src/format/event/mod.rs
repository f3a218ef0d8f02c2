//! What an event reads and writes.

pub mod journal;
pub mod page;
pub mod room;
pub mod roster;
mod roster_columns;
pub mod rules;
pub mod tables;
