//! Game time.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A time since the game's first frame, or a span of it. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u32);

impl Millis {
    pub const MAX: Self = Self(u32::MAX);

    pub fn seconds(self) -> f32 {
        self.0 as f32 / 1000.0
    }
}

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Self {
        Self(u32::try_from(duration.as_millis()).unwrap_or(u32::MAX))
    }
}

impl From<Millis> for Duration {
    fn from(time: Millis) -> Self {
        Self::from_millis(time.0.into())
    }
}

impl Add for Millis {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Millis {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// `M:SS`, or `H:MM:SS` from an hour on.
impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0 / 1000;
        match seconds / 3600 {
            0 => write!(f, "{}:{:02}", seconds / 60, seconds % 60),
            hours => write!(f, "{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        }
    }
}

/// Reads `SS`, `M:SS` or `H:MM:SS`; the seconds may have decimals.
impl FromStr for Millis {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HINT: &str = "write a time as M:SS, such as 3:25 or 3:25.5";
        let mut seconds = 0.0;
        for (index, part) in text.split(':').enumerate() {
            let value: f64 = part.parse().map_err(|_| HINT)?;
            let limit = if index == 0 { 1e6 } else { 60.0 };
            if index > 2 || !(0.0..limit).contains(&value) {
                return Err(HINT);
            }
            seconds = seconds * 60.0 + value;
        }
        Ok(Self((seconds * 1000.0).round() as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nes::Region;

    #[test]
    fn consoles_run_slightly_faster_than_their_nominal_rate() {
        assert_eq!(Region::Ntsc.duration_of(600_988).as_secs_f64().round(), 10_000.0);
        assert_eq!(Region::Pal.duration_of(500_070).as_secs_f64().round(), 10_000.0);
    }

    #[test]
    fn times_read_back_as_they_are_written() {
        for text in ["0:07", "11:52", "1:02:03"] {
            assert_eq!(text.parse::<Millis>().unwrap().to_string(), text);
        }
        assert_eq!("3:25.5".parse(), Ok(Millis(205_500)));
        for bad in ["", "1:75", "-3", "nan", "1:2:3:4", "soon"] {
            assert!(bad.parse::<Millis>().is_err(), "{bad}");
        }
    }
}
