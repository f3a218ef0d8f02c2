//! Clears and points by type, and the rates that follow from them.
//!
//! Rates divide by the lines of the clears seen, so joining a game late does not lower them.

use super::share;
use crate::game::Millis;
use crate::game::tetris::{Clear, Lines, Score};
use crate::timeline::{Tally, Totals};

/// One clear, for graphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClearMark {
    pub at: Millis,
    pub clear: Clear,
    pub after: Totals,
    pub tetris_rate: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clears {
    counts: [u32; 4],
    points: [u32; 4],
    drop_points: i64,
    running_burn: u32,
    history: Vec<ClearMark>,
}

impl Clears {
    /// Before the first line, any points are drop points.
    pub(super) fn open(&mut self, totals: Totals) {
        self.drop_points = if totals.lines == Lines(0) { totals.score.0.into() } else { 0 };
    }

    pub(super) fn tally(&mut self, tally: &Tally, at: Millis) {
        self.drop_points += tally.drop_points();
        let Some(clear) = tally.clear else { return };
        self.counts[clear as usize] += 1;
        self.points[clear as usize] = self.points(clear).saturating_add(tally.clear_points());
        self.running_burn = if clear == Clear::Tetris { 0 } else { self.running_burn + u32::from(clear.rows()) };
        let tetris_rate = self.tetris_rate().unwrap_or(0.0) as f32;
        self.history.push(ClearMark { at, clear, after: tally.after, tetris_rate });
    }

    pub(super) fn limit_scores(&mut self, most: Score) {
        self.history.iter_mut().for_each(|mark| mark.after.score = mark.after.score.min(most));
    }

    pub fn count(&self, clear: Clear) -> u32 {
        self.counts[clear as usize]
    }

    pub fn lines_from(&self, clear: Clear) -> u32 {
        self.count(clear) * u32::from(clear.rows())
    }

    pub fn lines(&self) -> u32 {
        Clear::ALL.into_iter().map(|clear| self.lines_from(clear)).sum()
    }

    pub fn points(&self, clear: Clear) -> u32 {
        self.points[clear as usize]
    }

    pub fn drop_points(&self) -> u32 {
        self.drop_points.clamp(0, u32::MAX.into()) as u32
    }

    /// The share of lines cleared by tetrises, from 0 to 1.
    pub fn tetris_rate(&self) -> Option<f64> {
        share(self.lines_from(Clear::Tetris), self.lines())
    }

    /// Lines since the last tetris.
    pub fn running_burn(&self) -> u32 {
        self.running_burn
    }

    /// All lines that were not part of a tetris.
    pub fn total_burn(&self) -> u32 {
        self.lines() - self.lines_from(Clear::Tetris)
    }

    /// Points per line before the level's multiplier: 40 for only singles, 300 for only tetrises.
    pub fn efficiency(&self) -> Option<f64> {
        let points = Clear::ALL.into_iter().map(|clear| f64::from(self.count(clear)) * f64::from(clear.base_points()));
        (self.lines() > 0).then(|| points.sum::<f64>() / f64::from(self.lines()))
    }

    pub fn history(&self) -> &[ClearMark] {
        &self.history
    }
}
