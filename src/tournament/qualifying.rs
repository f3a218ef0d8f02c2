//! How qualifying games rank a player.

use serde::{Deserialize, Serialize};

use crate::game::tetris::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Games at or above `mark`, then the kicker: the best game below it, or 0.
    MaxOuts { mark: u32 },
    /// A game not played counts as 0.
    MeanOfBest { games: u8 },
    /// `points` for a game of `from`, and one more for each further `step`. Then the best game.
    Points { from: u32, points: u8, step: u32 },
}

/// What a player is ranked by. The greater is the better.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct QualifyingRank {
    /// Max-outs, points, or the sum of the best games.
    first: u64,
    /// The kicker, or the best game.
    second: Score,
    /// What decides between players who are still level.
    rest: Vec<Score>,
}

impl Default for Format {
    fn default() -> Self {
        Self::MaxOuts { mark: Score::CAP.0 }
    }
}

impl Format {
    pub(super) fn is_valid(self) -> bool {
        match self {
            Self::MaxOuts { mark } => mark > 0,
            Self::MeanOfBest { games } => (1..=16).contains(&games),
            Self::Points { from, step, .. } => from > 0 && step > 0,
        }
    }

    pub fn rank(self, scores: &[Score]) -> QualifyingRank {
        let mut rest: Vec<Score> = scores.iter().copied().filter(|score| score.0 > 0).collect();
        rest.sort_unstable_by(|a, b| b.cmp(a));
        let first = match self {
            Self::MaxOuts { mark } => rest.extract_if(.., |score| score.0 >= mark).count() as u64,
            Self::MeanOfBest { games } => rest.iter().take(games.into()).map(|score| u64::from(score.0)).sum(),
            Self::Points { from, points, step } => {
                let beyond = rest.iter().filter_map(|score| score.0.checked_sub(from));
                beyond.map(|beyond| u64::from(points) + u64::from(beyond / step.max(1))).sum()
            }
        };
        QualifyingRank { first, second: rest.first().copied().unwrap_or_default(), rest }
    }

    /// The two numbers that the standings show. A mean is rounded, but ranks unrounded.
    pub fn columns(self, rank: &QualifyingRank) -> (u32, Score) {
        let games = if let Self::MeanOfBest { games } = self { u64::from(games.max(1)) } else { 1 };
        (u32::try_from((rank.first + games / 2) / games).unwrap_or(u32::MAX), rank.second)
    }

    /// The column headings for [`Self::columns`].
    pub fn headings(self) -> [&'static str; 2] {
        match self {
            Self::MaxOuts { mark } if mark == Score::CAP.0 => ["Max-outs", "Kicker"],
            Self::MaxOuts { .. } => ["At the mark", "Kicker"],
            Self::MeanOfBest { .. } => ["Mean", "Best"],
            Self::Points { .. } => ["Points", "Best"],
        }
    }

    pub fn description(self) -> String {
        match self {
            Self::MaxOuts { mark } if mark == Score::CAP.0 => "Max-outs, then the kicker".to_owned(),
            Self::MaxOuts { mark } => format!("Games of {}, then the kicker", Score(mark)),
            Self::MeanOfBest { games: 1 } => "The best game".to_owned(),
            Self::MeanOfBest { games } => format!("Mean of the best {games} games"),
            Self::Points { from, points, step } => {
                let unit = if points == 1 { "point" } else { "points" };
                format!("{points} {unit} at {}, +1 per {}", Score(from), Score(step))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAXOUTS: Format = Format::MaxOuts { mark: 999_999 };

    fn rank(format: Format, scores: &[u32]) -> QualifyingRank {
        format.rank(&scores.iter().copied().map(Score).collect::<Vec<_>>())
    }

    fn columns(format: Format, scores: &[u32]) -> (u32, u32) {
        let (first, second) = format.columns(&rank(format, scores));
        (first, second.0)
    }

    #[test]
    fn two_bare_maxouts_outrank_one_huge_game() {
        assert_eq!(columns(MAXOUTS, &[999_999, 1_000_040, 412_000]), (2, 412_000));
        assert!(rank(MAXOUTS, &[999_999, 1_000_040]) > rank(MAXOUTS, &[1_600_000, 998_000]));
    }

    #[test]
    fn points_above_the_mark_count_for_nothing() {
        assert_eq!(columns(MAXOUTS, &[1_600_000]), (1, 0));
        assert_eq!(rank(MAXOUTS, &[1_600_000, 5]), rank(MAXOUTS, &[999_999, 5]));
        assert!(rank(MAXOUTS, &[900_000, 20]) > rank(MAXOUTS, &[900_000, 10]));
    }

    #[test]
    fn under_a_higher_mark_a_maxout_is_only_a_kicker() {
        assert_eq!(columns(Format::MaxOuts { mark: 1_300_000 }, &[1_299_999, 1_300_000, 1_000_000]), (1, 1_299_999));
    }

    #[test]
    fn a_mean_takes_the_best_games_and_a_missing_one_is_zero() {
        let format = Format::MeanOfBest { games: 2 };
        assert_eq!(columns(format, &[100_000, 700_001, 900_000]), (800_001, 900_000));
        assert_eq!(columns(format, &[900_000]), (450_000, 900_000));
        assert!(rank(format, &[501, 501]) > rank(format, &[1000, 1]));
    }

    #[test]
    fn points_begin_at_a_million() {
        let format = Format::Points { from: 1_000_000, points: 2, step: 100_000 };
        assert_eq!([999_999, 1_000_000, 1_099_999, 1_350_000].map(|score| columns(format, &[score]).0), [0, 2, 2, 5]);
        assert_eq!(columns(format, &[1_000_000, 1_100_000]), (5, 1_100_000));
    }
}
