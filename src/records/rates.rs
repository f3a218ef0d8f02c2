//! How often a player's games of NES Tetris get how far.

use std::sync::Arc;

use super::Entry;
use crate::game::tetris::{Lines, Score};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub games: usize,
    pub of: usize,
}

impl Share {
    fn count(outcomes: impl Iterator<Item = bool>) -> Self {
        outcomes
            .fold(Self::default(), |share, is_met| Self { games: share.games + usize::from(is_met), of: share.of + 1 })
    }

    pub fn rate(self) -> Option<f64> {
        (self.of > 0).then(|| self.games as f64 / self.of as f64)
    }
}

/// Over the games that are averaged, which leaves out practice and early resets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TetrisRates {
    pub best_transition: Option<Score>,
    /// Rounded, half up.
    pub mean_transition: Option<Score>,
    /// The number of games that have a transition score.
    pub transitions: usize,
    /// Games that were filed before transition scores were kept. Rebuilding the library gives them theirs.
    pub missing_transitions: usize,
    pub max_outs: Share,
    /// Of the games that began below the level.
    pub reached_19: Share,
    pub reached_29: Share,
}

impl TetrisRates {
    pub fn of(history: &[Arc<Entry>], reset_lines: Lines) -> Self {
        let games = || history.iter().filter(|entry| entry.is_averaged(reset_lines));
        let start = |entry: &Entry| entry.record.category.start_level().map(|level| u16::from(level.0));
        let reached = |level: u16| {
            let began_below = games().filter(|entry| start(entry).is_none_or(|start| start < level));
            Share::count(began_below.filter_map(|entry| Some(entry.record.figures.level? >= level)))
        };
        let is_max_out = |entry: &Arc<Entry>| match &entry.record.figures {
            stats if stats.maxout.is_some() => Some(true),
            stats => Some(stats.score? >= Score::CAP),
        };
        let lacks_transition = |entry: &&Arc<Entry>| {
            let has_changed_level =
                start(entry).zip(entry.record.figures.level).is_some_and(|(start, end)| end > start);
            entry.replay.is_some() && entry.transition.is_none() && has_changed_level
        };
        let transitions: Vec<Score> = games().filter_map(|entry| entry.transition).collect();
        let total: u64 = transitions.iter().map(|score| u64::from(score.0)).sum();
        let mean = (2 * total).checked_div(transitions.len() as u64).map(|twice| Score(twice.div_ceil(2) as u32));
        Self {
            best_transition: transitions.iter().max().copied(),
            mean_transition: mean,
            transitions: transitions.len(),
            missing_transitions: games().filter(lacks_transition).count(),
            max_outs: Share::count(games().filter_map(is_max_out)),
            reached_19: reached(19),
            reached_29: reached(29),
        }
    }
}
