//! Waits that end on time.
//!
//! On Windows a timed wait for a lock, a channel or an unpark ends only at the system's tick, which comes about once
//! a frame. `thread::sleep` has a fine timer there.

use std::thread;
use std::time::{Duration, Instant};

/// The tick is 15.6 ms.
const TICK: Duration = if cfg!(windows) { Duration::from_millis(17) } else { Duration::ZERO };
/// Between two of these, the caller looks for what it waits for.
const SLEEP: Duration = Duration::from_millis(2);

/// The timeout for the next timed wait in a loop that must end at `due`.
///
/// Where that wait might overrun, this sleeps for a moment itself and gives zero.
pub fn timeout_until(due: Instant) -> Duration {
    let left = due.saturating_duration_since(Instant::now());
    left.checked_sub(TICK).unwrap_or_else(|| {
        thread::sleep(left.min(SLEEP));
        Duration::ZERO
    })
}
