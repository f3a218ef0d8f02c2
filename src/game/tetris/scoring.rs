//! Points, lines and levels, and the cartridge's arithmetic on them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Points. Statistics hold the true total, even while the cartridge shows 999999.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Score(pub u32);

impl Score {
    /// The most that an unmodified cartridge shows. Reaching it is a max-out.
    pub const CAP: Self = Self(999_999);
    /// The most that one piece earns by being pushed down.
    pub const MAX_DROP: u32 = 20;

    pub fn plus(self, points: u32) -> Self {
        Self(self.0.saturating_add(points))
    }

    /// The score after a piece that was pushed down for `pushed` steps.
    ///
    /// The gain should be `pushed - 1`, but the cartridge adds it in binary to a decimal digit.
    pub(super) fn after_push_down(self, pushed: u8) -> Self {
        if pushed < 2 {
            return self;
        }
        let rows = u32::from(pushed) - 1;
        let gain = if self.0 % 10 + rows >= 16 { rows - 6 } else { rows };
        let sum = self.plus(gain).0;
        Self(if sum / 100 == self.0 / 100 { sum } else { sum - sum % 10 })
    }
}

/// With thousands separators: `1,627,720`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 / 1000 {
            0 => write!(f, "{}", self.0),
            thousands => write!(f, "{},{:03}", Self(thousands), self.0 % 1000),
        }
    }
}

/// A count of cleared lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lines(pub u16);

impl Lines {
    /// A B-type game counts down from here.
    pub const GOAL: Self = Self(25);

    pub fn plus(self, rows: u16) -> Self {
        Self(self.0.saturating_add(rows))
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The true level, also where the cartridge shows other digits. Level 255 is followed by 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Level(pub u8);

impl Level {
    /// The level of an A-type game once its lines have gone from `from` to `to`.
    ///
    /// At each multiple of ten the cartridge compares the level with the hundreds and tens of
    /// the lines, read as one hexadecimal byte. That one rule gives the late first level-up of
    /// high starts and the long stall past 2,000 lines.
    pub fn after(self, from: Lines, to: Lines) -> Self {
        let tens = from.0 / 10 + 1..=to.0 / 10;
        tens.fold(self, |level, tens| {
            let mark = (tens / 10 * 16 + tens % 10) as u8;
            Self(level.0.wrapping_add(u8::from(level.0.wrapping_sub(mark) >= 128)))
        })
    }

    /// The line count at which an A-type game on this level at `lines` next levels up.
    pub fn next_level_up(self, lines: Lines) -> Option<Lines> {
        (lines.0 / 10 + 1..=u16::MAX / 10)
            .map(|tens| Lines(tens * 10))
            .find(|&at| self.after(Lines(at.0 - 1), at) != self)
    }

    /// The start level, if only one start leads to this level at `lines`.
    pub fn only_start(self, lines: Lines) -> Option<Self> {
        let mut starts = (0..=self.0).map(Self).filter(|start| start.after(Lines(0), lines) == self);
        starts.next().filter(|_| starts.next().is_none())
    }

    /// The level for which an unmodified cartridge shows the wrong digits `high` and `low`.
    ///
    /// From level 30 it reads past its table of digits into the multiples of ten: `00`, `0A`, `14`.
    pub fn from_wrong_digits(high: u8, low: u8) -> Option<Self> {
        let byte = high.checked_mul(16)?.checked_add(low)?;
        (byte.is_multiple_of(10) && byte < 200).then_some(Self(30 + byte / 10))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The rows that one piece removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clear {
    Single,
    Double,
    Triple,
    Tetris,
}

impl Clear {
    pub const ALL: [Self; 4] = [Self::Single, Self::Double, Self::Triple, Self::Tetris];

    pub fn of_rows(rows: u16) -> Option<Self> {
        Self::ALL.get(usize::from(rows).checked_sub(1)?).copied()
    }

    pub fn rows(self) -> u16 {
        self as u16 + 1
    }

    /// The points before the level's multiplier.
    pub fn base_points(self) -> u32 {
        [40, 100, 300, 1200][self as usize]
    }

    /// The points, where `level` is the one reached *after* the clear.
    pub fn points(self, level: Level) -> u32 {
        self.base_points() * (u32::from(level.0) + 1)
    }

    pub fn plural(self) -> &'static str {
        ["Singles", "Doubles", "Triples", "Tetrises"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_level_up_depends_on_the_start() {
        for (start, lines) in [(0, 10), (9, 100), (15, 100), (18, 130), (19, 140), (29, 200), (39, 280)] {
            assert_eq!(Level(start).next_level_up(Lines(0)), Some(Lines(lines)), "start {start}");
        }
    }

    #[test]
    fn an_eighteen_start_stalls_on_235_and_wraps_at_3300_lines() {
        let at = |lines| Level(18).after(Lines(0), Lines(lines)).0;
        assert_eq!([230, 330, 2290, 3099, 3100, 3300].map(at), [29, 39, 235, 235, 236, 0]);
    }

    #[test]
    fn push_down_points_keep_the_cartridges_decimal_bug() {
        let after = |score| Score(score).after_push_down(9).0;
        assert_eq!([120, 125, 128, 195].map(after), [128, 133, 130, 200]);
    }

    #[test]
    fn the_start_level_is_known_only_before_starts_merge() {
        assert_eq!(Level(18).only_start(Lines(50)), Some(Level(18)));
        assert_eq!(Level(21).only_start(Lines(150)), None);
    }

    #[test]
    fn scores_are_grouped_in_thousands() {
        assert_eq!([0, 999, 1_000, 1_627_020].map(|n| Score(n).to_string()), ["0", "999", "1,000", "1,627,020"]);
    }
}
