//! One player's game of NES Tetris at one moment.

use std::sync::Arc;

use super::BestsView;
use crate::game::Millis;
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

    pub fn is_post_game(&self) -> bool {
        self.since_end().is_some_and(|since| since >= Self::CURTAIN)
    }
}
