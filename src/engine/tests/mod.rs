//! Tests that need the engine's insides. The others are in `tests/it`.

mod panics;
mod reconnecting;
mod slow_orders;
