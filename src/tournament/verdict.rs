//! Who wins one game of a match, and the chase-down on the way there.
//!
//! The higher counted score wins, whoever survives longer. Giving the heart is left to the event.

use std::cmp::Ordering;
use std::ops::{Index, IndexMut};

use crate::game::tetris::Score;
use crate::stats::tetrises_needed;
use crate::timeline::Totals;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Playing,
    Finished,
    /// Reset or disconnected: the player had at least this score.
    CutOff,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountedScore {
    /// The counted score.
    pub score: Score,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Open,
    /// This side is still playing, and has yet to pass the other's final score.
    Chasing(Side),
    /// Certain, though the winner may still be playing.
    Won(Side),
    Tie,
    /// The game that is behind was cut off, so it is for the organizer to say.
    Doubtful,
}

impl Verdict {
    pub fn of(counted_scores: [CountedScore; 2]) -> Self {
        let is_playing = |side: Side| counted_scores[side].progress == Progress::Playing;
        let ahead = match counted_scores[0].score.cmp(&counted_scores[1].score) {
            Ordering::Greater => Side::Left,
            Ordering::Less => Side::Right,
            Ordering::Equal => {
                return match Side::BOTH.map(is_playing) {
                    [true, true] => Self::Open,
                    [true, false] => Self::Chasing(Side::Left),
                    [false, true] => Self::Chasing(Side::Right),
                    [false, false] => Self::Tie,
                };
            }
        };
        match counted_scores[ahead.other()].progress {
            Progress::Finished => Self::Won(ahead),
            _ if is_playing(ahead) => Self::Open,
            Progress::Playing => Self::Chasing(ahead.other()),
            Progress::CutOff => Self::Doubtful,
        }
    }
}

/// What a chaser still needs. A tie is not a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chase {
    /// The score to beat.
    pub target: Score,
    pub points: Score,
    /// At the chaser's coming levels, the last one as a fraction.
    pub tetrises: f64,
}

impl Chase {
    pub fn of(chaser: Totals, target: Score) -> Self {
        let win = target.plus(1);
        Self { target, points: Score(win.0.saturating_sub(chaser.score.0)), tetrises: tetrises_needed(chaser, win) }
    }

    pub fn whole_tetrises(&self) -> u32 {
        self.tetrises.ceil() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::Progress::{CutOff, Finished, Playing};
    use super::*;
    use crate::game::tetris::{Level, Lines};

    #[test]
    fn the_higher_score_wins_whoever_survives() {
        let counted_score = |(score, progress)| CountedScore { score: Score(score), progress };
        for (left, right, verdict) in [
            ((9, Playing), (5, Playing), Verdict::Open),
            ((9, Finished), (5, Playing), Verdict::Chasing(Side::Right)),
            ((9, Finished), (9, Playing), Verdict::Chasing(Side::Right)),
            ((9, Finished), (10, Playing), Verdict::Won(Side::Right)),
            ((9, Finished), (8, Finished), Verdict::Won(Side::Left)),
            ((9, Finished), (9, Finished), Verdict::Tie),
            ((9, CutOff), (8, Finished), Verdict::Won(Side::Left)),
            ((7, CutOff), (8, Playing), Verdict::Open),
            ((7, CutOff), (8, Finished), Verdict::Doubtful),
        ] {
            assert_eq!(Verdict::of([left, right].map(counted_score)), verdict, "{left:?} {right:?}");
        }
    }

    #[test]
    fn a_chase_takes_one_point_more_than_the_target() {
        let chaser = Totals { score: Score(900_000), lines: Lines(226), level: Level(28) };
        let chase = Chase::of(chaser, Score(950_000));
        assert_eq!((chase.points, chase.whole_tetrises()), (Score(50_001), 2));
        assert_eq!(format!("{:.2}", chase.tetrises), "1.39");
        assert_eq!([935_999, 936_000].map(|target| Chase::of(chaser, Score(target)).whole_tetrises()), [1, 2]);
    }
}
