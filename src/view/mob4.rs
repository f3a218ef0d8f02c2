//! One player's game of MoB4 at one moment.

use std::sync::Arc;

use super::BestsView;
use crate::game::Millis;
use crate::game::mob4::{Frame, Rules, Setup, Ticks};
use crate::stats::mob4::Stats;
use crate::timeline::Header;

#[derive(Clone, Debug, Default)]
pub struct Mob4View {
    pub header: Header,
    pub stats: Stats,
    /// The frames' clock, which runs on between frames and after the last one.
    pub now: Millis,
    /// No more frames will come.
    pub is_spent: bool,
    /// A keyboard game that waits for its first key, or the real game before it has left its menus.
    pub is_waiting: bool,
    pub is_paused: bool,
    pub has_piece_names: bool,
    pub bests: Option<Arc<BestsView>>,
}

impl Mob4View {
    /// From the end of a game to its result.
    pub const CURTAIN: Millis = Ticks(161).millis();

    pub fn new(header: &Header, stats: &Stats, now: Millis) -> Self {
        Self { header: header.clone(), stats: stats.clone(), now, ..Self::default() }
    }

    pub fn frame(&self) -> &Frame {
        &self.stats.frame
    }

    pub fn rules(&self) -> &Rules {
        &self.stats.rules
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.header.mob4.as_deref()
    }

    /// How long ago the game ended, or its recording ran out.
    pub fn since_end(&self) -> Option<Millis> {
        (self.frame().ending().is_some() || self.is_spent).then(|| self.now - self.stats.time())
    }

    pub fn is_post_game(&self) -> bool {
        self.since_end().is_some_and(|since| since >= Self::CURTAIN)
    }
}
