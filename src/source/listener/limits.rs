//! What one client may ask of the port. Real clients send about 60 messages of 500 bytes a second.

use std::time::{Duration, Instant};

use crate::source::Delivery;

pub const MAX_CONNECTIONS: usize = 256;
pub const MAX_MESSAGE_BYTES: usize = 16 << 10;
pub const MAX_REQUEST_BYTES: usize = 8 << 10;
/// The time in which a request must be complete, once it has begun.
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// A client is cut off after this many unreadable messages in a row.
pub const MAX_MALFORMED_RUN: u32 = 100;
pub const MESSAGES_PER_SECOND: u32 = 2000;
/// Messages that may come at once, as when a whole game is sent without pacing.
pub const MESSAGE_BURST: u32 = 100_000;
/// A new game counts as this many messages, since each opens a file.
pub const NEW_GAME_COST: u32 = 1000;

pub(in crate::source) fn cost_of(delivery: Delivery) -> u32 {
    match delivery {
        Delivery::Taken => 1,
        Delivery::BeganGame => NEW_GAME_COST,
    }
}

/// A token bucket, held as the time at which it will be full again.
#[derive(Debug)]
pub(in crate::source) struct Allowance {
    full_at: Instant,
}

impl Allowance {
    pub fn new(now: Instant) -> Self {
        Self { full_at: now }
    }

    /// Spends `messages`. False once the client is over the limit.
    pub fn spend(&mut self, messages: u32, now: Instant) -> bool {
        let each = Duration::from_secs(1) / MESSAGES_PER_SECOND;
        self.full_at = self.full_at.max(now) + each * messages;
        self.full_at - now <= each * MESSAGE_BURST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_once_and_then_only_the_steady_rate() {
        let start = Instant::now();
        let mut allowance = Allowance::new(start);
        assert!(allowance.spend(MESSAGE_BURST, start));
        assert!(allowance.spend(MESSAGES_PER_SECOND, start + Duration::from_secs(1)));
        assert!(!allowance.spend(1, start + Duration::from_secs(1)));
    }
}
