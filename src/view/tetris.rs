//! One player's game of NES Tetris at one moment.

use std::sync::Arc;

use super::{BestsView, Chance, Insight};
use crate::eval::Forecast;
use crate::game::Millis;
use crate::game::tetris::{Mode, Score};
use crate::stats::{Analysis, Stats, Taps};
use crate::timeline::{Ending, Header, ShownState};

#[derive(Clone, Debug, Default)]
pub struct TetrisView {
    pub header: Header,
    /// None before the first frame.
    pub shown: Option<ShownState>,
    pub stats: Arc<Stats>,
    pub taps: Taps,
    /// The game's clock, which runs on between frames and after the last one.
    pub now: Millis,
    /// A recording that has run out, as opposed to a live source that may come back.
    pub is_spent: bool,
    /// A keyboard game that waits for its first key.
    pub is_waiting: bool,
    pub bests: Option<Arc<BestsView>>,
    /// None until the engine has answered. It may be a move or two behind.
    pub insight: Option<Arc<Insight>>,
    /// In a match.
    pub win_chance: Option<Chance>,
}

impl TetrisView {
    /// From a top-out to the post-game screen: the time that the curtain takes to fall.
    pub const CURTAIN: Millis = Millis(1500);

    pub fn new(header: &Header, analysis: &Analysis, now: Millis) -> Self {
        Self {
            header: header.clone(),
            shown: analysis.shown(now),
            stats: Arc::clone(analysis.stats()),
            taps: analysis.taps(),
            now,
            ..Self::default()
        }
    }

    /// How long ago the game ended. A live game that was only cut off keeps its last picture.
    pub fn since_end(&self) -> Option<Millis> {
        self.stats.end.filter(|&(ending, _)| ending != Ending::Abandoned || self.is_spent).map(|(_, at)| self.now - at)
    }

    /// Shows an organizer's correction wherever the score would be.
    pub fn correct_score(&mut self, score: Score) {
        Arc::make_mut(&mut self.stats).correct_score(score);
        if let Some(shown) = &mut self.shown {
            shown.totals.score = score;
        }
    }

    pub fn forecast(&self) -> Option<Forecast> {
        let score = self.stats.totals.score;
        if self.since_end().is_some() {
            return Some(Forecast::certain(score));
        }
        Some(self.insight.as_ref()?.forecast_at(Millis::MAX)?.at_least(score))
    }

    /// To the nearest thousand, until the game is over.
    pub fn expected_score(&self) -> Option<Score> {
        let (expected, score) = (self.forecast()?.expected, self.stats.totals.score);
        Some(if self.since_end().is_some() { score } else { Score(expected.plus(500).0 / 1000 * 1000).max(score) })
    }

    pub fn max_out_chance(&self) -> Option<Chance> {
        let is_decided = self.since_end().is_some() || self.stats.totals.score >= Score::CAP;
        let share = self.forecast().filter(|_| self.stats.mode == Mode::A)?.max_out;
        Some(Chance { share, is_decided })
    }

    pub fn is_post_game(&self) -> bool {
        self.since_end().is_some_and(|since| since >= Self::CURTAIN)
    }
}
