//! The pace of a game, which a later one is measured against.

use crate::game::tetris::{Lines, Score};

/// An NES Tetris game's score after each of its clears.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pace(pub Vec<(Lines, Score)>);

impl Pace {
    /// The score on reaching `lines`; a clear that passes over it counts by its share of rows.
    /// None past the game's last clear.
    pub fn score_at(&self, lines: Lines) -> Option<Score> {
        let index = self.0.partition_point(|&(reached, _)| reached < lines);
        let &(to, high) = self.0.get(index)?;
        let (from, low) = index.checked_sub(1).and_then(|index| self.0.get(index)).copied().unwrap_or_default();
        let (part, rows) = (lines.0.saturating_sub(from.0), to.0.saturating_sub(from.0).max(1));
        let gain = u64::from(high.0.saturating_sub(low.0)) * u64::from(part) / u64::from(rows);
        Some(low.plus(gain as u32))
    }

    pub fn clears(&self) -> &[(Lines, Score)] {
        &self.0
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|(lines, score)| [&lines.0.to_le_bytes()[..], &score.0.to_le_bytes()].concat()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let clear = |&[low, high, score @ ..]: &[u8; 6]| {
            (Lines(u16::from_le_bytes([low, high])), Score(u32::from_le_bytes(score)))
        };
        Self(bytes.as_chunks().0.iter().map(clear).collect())
    }
}
