//! A game whose moves are all rated, and what they add up to.

use std::sync::Arc;

use super::{Decision, ErrorKind, Profile, RatedMove, Rating};
use crate::game::tetris::{Field, Level, Piece, Scenario, Score};
use crate::stats::Move;
use crate::timeline::Recording;

/// Luck within this many tetrises, times the root of the number of pieces, is nothing to speak of.
const ORDINARY_LUCK: f32 = 0.15;

/// The three parts of a game that accuracy is given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Before19,
    From19,
    From29,
}

impl Speed {
    pub const ALL: [Self; 3] = [Self::Before19, Self::From19, Self::From29];

    fn of(level: Level) -> Self {
        match level.0 {
            ..19 => Self::Before19,
            19..29 => Self::From19,
            29.. => Self::From29,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Before19 => "Before 19",
            Self::From19 => "19 to 28",
            Self::From29 => "From 29",
        }
    }
}

#[derive(Clone, Debug)]
pub struct ReviewedMove {
    pub played: Move,
    pub decision: Decision,
    pub rated: Arc<RatedMove>,
}

impl ReviewedMove {
    pub fn points_lost(&self) -> u32 {
        self.decision.points(self.rated.loss).unsigned_abs()
    }

    /// The position as the piece spawned. `game` has the blocks' colours, and `pieces` is all that it dealt.
    pub fn scenario(&self, game: &Recording, pieces: &[Piece]) -> Scenario {
        let (placed, conditions) = (&self.played.placed, self.decision.position.conditions);
        let shown = game.frames[..game.frames.partition_point(|frame| frame.time <= self.played.spawned)].last();
        Scenario {
            region: conditions.region,
            level: conditions.level,
            lines: conditions.lines,
            score: placed.before.score,
            double_speed_level: conditions.double_speed_level,
            field: Field::plain(placed.stack).styled_like(&shown.map(|frame| frame.field).unwrap_or_default()),
            piece: placed.piece(),
            next: placed.next,
            later: pieces.get(self.played.index + 2..).unwrap_or_default().to_vec(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct GameReview {
    pub profile: Profile,
    pub moves: Vec<ReviewedMove>,
}

fn mean_score<'a>(moves: impl Iterator<Item = &'a ReviewedMove>) -> Option<f64> {
    let (sum, count) = moves.fold((0.0, 0.0), |(sum, count), it| (sum + f64::from(it.rated.score()), count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl GameReview {
    /// From 0 to 1.
    pub fn accuracy(&self) -> Option<f64> {
        mean_score(self.moves.iter())
    }

    pub fn accuracy_at(&self, speed: Speed) -> Option<f64> {
        mean_score(self.moves.iter().filter(|it| Speed::of(it.played.placed.before.level) == speed))
    }

    pub fn count(&self, rating: Rating) -> usize {
        self.moves.iter().filter(|it| it.rated.rating == rating).count()
    }

    /// The number of errors of a kind, and the points that they lost.
    pub fn errors(&self, kind: ErrorKind) -> (usize, u32) {
        let errors = self.moves.iter().filter(|it| it.rated.error == Some(kind));
        errors.fold((0, 0), |(count, points), it| (count + 1, points.saturating_add(it.points_lost())))
    }

    /// The points by which the pieces were better than average ones.
    pub fn luck(&self) -> i64 {
        self.moves.iter().map(|it| i64::from(it.decision.points(it.rated.luck))).sum()
    }

    /// As `lucky: worth 31,000 points more than average ones`.
    pub fn luck_text(&self) -> String {
        let tetrises: f32 = self.moves.iter().map(|it| it.rated.luck).sum();
        let points = Score(u32::try_from((self.luck().unsigned_abs() + 500) / 1000 * 1000).unwrap_or(u32::MAX));
        let verdict = match self.luck() {
            _ if tetrises.abs() < ORDINARY_LUCK * (self.moves.len() as f32).sqrt() => "ordinary",
            ..0 => "unlucky",
            0.. => "lucky",
        };
        format!("{verdict}: worth {points} points {} than average ones", if self.luck() < 0 { "less" } else { "more" })
    }

    /// The places in `moves` of the errors, the costliest first. Those made once the game was lost come last.
    pub fn costliest(&self) -> Vec<usize> {
        let mut errors: Vec<usize> = (0..self.moves.len()).filter(|&at| self.moves[at].rated.error.is_some()).collect();
        errors.sort_by_key(|&at| (self.moves[at].rated.is_hopeless(), std::cmp::Reverse(self.moves[at].points_lost())));
        errors
    }
}
