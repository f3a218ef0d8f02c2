//! Time in frames, and the level.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Millis;

/// A count of the game's frames, of which there are exactly 60 a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const fn millis(self) -> Millis {
        let millis = self.0 as u64 * 1000 / 60;
        if millis > u32::MAX as u64 { Millis::MAX } else { Millis(millis as u32) }
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 / 60.0
    }

    /// `m:ss.cc`, or `s.cc` under a minute.
    pub fn short(self) -> String {
        let text = self.to_string();
        let text = text.strip_prefix("00:").unwrap_or(&text);
        text.strip_prefix('0').unwrap_or(text).to_owned()
    }

    pub fn since(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }
}

/// `mm:ss.cc`, as the game writes it.
impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}.{:02}", self.0 / 3600, self.0 / 60 % 60, self.0 % 60 * 100 / 60)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Level(pub u16);

impl Level {
    /// The last level, where the roll begins.
    pub const OMEGA: Self = Self(1000);
    pub const SECTIONS: usize = 10;

    /// The hundreds: 0 to 9 in play, and 10 in the roll.
    pub fn section(self) -> u8 {
        (self.0.min(Self::OMEGA.0) / 100) as u8
    }

    /// The level that only a line clear passes.
    pub fn stop(self) -> Self {
        Self(u16::from(self.section().min(9)) * 100 + 99)
    }

    /// From x90 to x99 the segment clock stands still, and no Tetris COOL is given.
    pub fn counts_for_cools(self) -> bool {
        self.0 % 100 < 90
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self >= Self::OMEGA { f.pad("Ω") } else { self.0.fmt(f) }
    }
}

/// The value of the last row whose key is not above `at`. The first key is 0.
pub(super) fn look_up<T: Copy, const N: usize>(table: &[(u16, T); N], at: u16) -> T {
    table[table.partition_point(|&(from, _)| from <= at).saturating_sub(1)].1
}
