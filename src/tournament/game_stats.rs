//! What an event keeps of a game.

use serde::{Deserialize, Serialize};

use super::{CountedScore, Level39, Progress};
use crate::game::tetris::{Clear, Level, Lines, Piece, Score};
use crate::stats::{Stats, Target};
use crate::timeline::{Ending, NO_GAME};

/// Enough to tell two seeds apart.
const KEPT_PIECES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaxOutMark {
    /// As `24+2.36`.
    pub level_lines: String,
    /// Max-out lines in millionths, to rank by.
    pub microlines: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameStats {
    /// What the player's screen read, which may be capped or wrapped.
    pub shown: Option<Score>,
    /// The true score.
    pub score: Score,
    pub lines: Lines,
    pub level: Level,
    pub start_level: Option<Level>,
    pub tetrises: u32,
    pub burn: u32,
    pub max_drought: u32,
    pub transition: Option<Score>,
    pub level_29: Option<Score>,
    pub level_39: Option<Score>,
    pub maxout: Option<MaxOutMark>,
    /// It ended by the game's own rules, and not by a reset or a lost source.
    pub is_whole: bool,
    /// Some clears were not seen.
    pub is_partial: bool,
    /// Why the game counts only if the organizer says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub practice: Option<String>,
    pub pauses: u32,
    /// The letters of the first pieces. It is empty for a game that was joined late.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub pieces: String,
}

impl GameStats {
    pub fn of(stats: &Stats, shown: Option<Score>) -> Self {
        let mark = |(maxout, _): (crate::stats::MaxOut, _)| MaxOutMark {
            level_lines: maxout.level_lines().to_string(),
            microlines: (maxout.lines() * 1e6).round() as u64,
        };
        Self {
            shown,
            score: stats.totals.score,
            lines: stats.totals.lines,
            level: stats.totals.level,
            start_level: stats.start_level,
            tetrises: stats.clears.count(Clear::Tetris),
            burn: stats.clears.total_burn(),
            max_drought: stats.pieces.drought(Piece::I).max,
            transition: stats.milestone(Target::Transition),
            level_29: stats.milestone(Target::Level29),
            level_39: stats.milestone(Target::Level39),
            maxout: stats.maxout.map(mark),
            is_whole: stats.end.is_some_and(|(ending, _)| ending != Ending::Abandoned),
            is_partial: stats.clears_are_partial(),
            practice: if stats.is_played {
                stats.practice().map(|it| it.reason().to_owned())
            } else {
                Some(NO_GAME.to_owned())
            },
            pauses: stats.pauses,
            pieces: stats.pieces.sequence_from_start().iter().take(KEPT_PIECES).map(|piece| piece.letter()).collect(),
        }
    }

    /// These stats, with what only the `earlier` ones saw of the same game.
    pub fn continuing(self, earlier: &Self) -> Self {
        Self {
            score: self.score.max(earlier.score),
            start_level: self.start_level.or(earlier.start_level),
            max_drought: self.max_drought.max(earlier.max_drought),
            transition: earlier.transition.or(self.transition),
            level_29: earlier.level_29.or(self.level_29),
            level_39: earlier.level_39.or(self.level_39),
            maxout: earlier.maxout.clone().or(self.maxout),
            pauses: self.pauses.max(earlier.pauses),
            pieces: if earlier.pieces.len() > self.pieces.len() { earlier.pieces.clone() } else { self.pieces },
            // A part of the game in which no piece moved says nothing of the rest.
            practice: match (earlier.practice.as_deref(), self.practice.as_deref()) {
                (Some(NO_GAME), reason) | (reason, Some(NO_GAME)) => reason.map(str::to_owned),
                (first, second) => first.or(second).map(str::to_owned),
            },
            ..self
        }
    }

    /// These stats as the audience may see them once the score is corrected: no other score is left in them.
    pub fn corrected(&self, score: Score) -> Self {
        let on_the_way = |reached: Option<Score>| reached.filter(|&reached| reached <= score);
        Self {
            shown: None,
            score,
            transition: on_the_way(self.transition),
            level_29: on_the_way(self.level_29),
            level_39: self.level_39.map(|_| score),
            maxout: self.maxout.clone().filter(|_| score >= Score::CAP),
            ..self.clone()
        }
    }

    /// The trainer or the like that the game was played with.
    pub fn practice_mode(&self) -> Option<&str> {
        self.practice.as_deref().filter(|&reason| reason != NO_GAME)
    }

    /// From 0 to 1, over the clears that were seen.
    pub fn tetris_rate(&self) -> Option<f64> {
        let lines = self.tetrises.saturating_mul(4);
        crate::stats::share(lines, lines.saturating_add(self.burn))
    }

    pub fn counted_score(&self, rule: Level39) -> CountedScore {
        let progress = if self.is_whole || rule.ends_at(self.level) { Progress::Finished } else { Progress::CutOff };
        CountedScore { score: rule.counted(self.score, self.level_39), progress }
    }

    /// Whether the counted score rests on frames that were lost, so that a person should check it.
    pub fn is_estimate(&self, rule: Level39) -> bool {
        let is_unshown = self.score >= Score::CAP && self.shown.is_none_or(|shown| shown <= Score::CAP);
        (self.is_partial && is_unshown) || (rule.ends_at(self.level) && self.level_39.is_none())
    }
}
