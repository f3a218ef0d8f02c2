//! The true level behind the digits on screen.
//!
//! From level 30 the cartridge shows `00`, `0A`, `14`, and so on. Ten of those twenty are also plain numbers,
//! so the lines, the level before and the blocks' colours must tell which is meant. From level 50 it shows
//! bytes that have nothing to do with the level, and many of them look like one.

use super::colours::Swatches;
use crate::game::tetris::{Level, Lines};

/// From the highest start, 29, a game reaches level 30 at this many lines.
const FIRST_WRONG_AT: Lines = Lines(200);
/// And level 50 at this many.
const FIRST_MEANINGLESS_AT: Lines = Lines(400);
const LAST_MEANT: Level = Level(49);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shown {
    /// In a style that only ROMs with true levels have.
    Exact(u8),
    /// Two hexadecimal digits.
    Pair(u8),
}

impl Shown {
    /// The level if the digits mean what they say.
    pub fn decimal(self) -> Option<Level> {
        match self {
            Self::Exact(level) => Some(Level(level)),
            Self::Pair(byte) => (byte / 16 < 10 && byte % 16 < 10).then_some(Level(byte / 16 * 10 + byte % 16)),
        }
    }

    fn past_thirty(self) -> Option<Level> {
        if let Self::Pair(byte) = self { Level::from_wrong_digits(byte / 16, byte % 16) } else { None }
    }

    pub fn is_possible(self) -> bool {
        self.decimal().or(self.past_thirty()).is_some()
    }

    pub fn level(self, lines: Option<Lines>, before: Option<Level>, swatches: &Swatches) -> Option<Level> {
        let (Some(plain), Some(late)) = (self.decimal(), self.past_thirty()) else {
            return self.decimal().or(self.past_thirty());
        };
        let is_late = match lines {
            Some(lines) if lines < FIRST_WRONG_AT.plus(10 * u16::from(late.0 - 30)) => false,
            // No start gives a level below a tenth of the lines.
            Some(lines) if u16::from(plain.0) < lines.0 / 10 => true,
            _ if follows(plain, before) != follows(late, before) => follows(late, before),
            _ => swatches.misfit(late) < swatches.misfit(plain),
        };
        Some(if is_late { late } else { plain })
    }
}

fn follows(level: Level, before: Option<Level>) -> bool {
    before.is_some_and(|before| level.0.wrapping_sub(before.0) <= 1)
}

/// Whether a cartridge that seems to show `level` can be at it.
pub(super) fn is_meant(level: Level, lines: Option<Lines>, before: Option<Level>) -> bool {
    lines.filter(|&lines| lines >= FIRST_MEANINGLESS_AT).is_none_or(|lines| {
        // From a start at level 0, and from one at 29.
        let possible = lines.0 / 10..=lines.0 / 10 + 10;
        possible.contains(&level.0.into()) && (before < Some(LAST_MEANT) || follows(level, before))
    })
}
