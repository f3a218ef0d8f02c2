//! A game's stats as an entry holds them.

use super::{Outcome, RecordStats};
use crate::format::record_csv::{Grade, StageTime};
use crate::game::flipull::{self, Phase};
use crate::game::mob4;
use crate::game::tetris::{Lines, Score};
use crate::stats::{self, Attempt, Run, Stats};
use crate::timeline::Ending;

impl RecordStats {
    /// The stats of a game so far. A game that has not ended has no time.
    pub fn of_tetris(stats: &Stats) -> Self {
        Self {
            score: Some(stats.totals.score),
            lines: Some(stats.totals.lines),
            level: Some(stats.totals.level.0.into()),
            maxout: stats.maxout.map(|(maxout, _)| maxout.into()),
            tetris_rate: stats.clears.tetris_rate(),
            time: stats.end.map(|(_, at)| at),
            outcome: Some(match stats.end {
                Some((Ending::TopOut, _)) => Outcome::Over,
                Some((Ending::Won, _)) => Outcome::Completed,
                _ => Outcome::Unfinished,
            }),
            practice: stats.practice().map(|practice| practice.reason().to_owned()),
            ..Self::default()
        }
    }

    /// The score is that of `last`, the newest frame.
    pub fn of_flipull(run: &Run, last: &flipull::Frame) -> Self {
        let time = |attempt: &Attempt| {
            Some(StageTime { stage: u16::from(attempt.stage) + 1, frames: attempt.clear_frames()? })
        };
        let mut stages: Vec<StageTime> = run.attempts().iter().filter_map(time).collect();
        stages.sort_by_key(|time| (time.stage, time.frames));
        stages.dedup_by_key(|time| time.stage);
        Self {
            score: Some(Score(last.score)),
            time: Some(last.time),
            stages,
            outcome: Some(match last.phase {
                Phase::Won => Outcome::Completed,
                Phase::Over | Phase::Failed => Outcome::Over,
                _ => Outcome::Unfinished,
            }),
            ..Self::default()
        }
    }

    pub fn of_mob4(stats: &stats::mob4::Stats) -> Self {
        let (rules, frame) = (&stats.rules, &stats.frame);
        let is_cleared = frame.ending() == Some(mob4::Ending::Cleared);
        Self {
            lines: Some(Lines(u16::try_from(frame.lines).unwrap_or(u16::MAX))),
            level: match rules.mode {
                mob4::Mode::Activation => is_cleared.then_some(rules.stage.into()),
                _ => Some(frame.level.0),
            },
            grade: Grade::of(rules.mode, stats.grade()),
            time: Some(frame.clock.millis()),
            outcome: Some(match frame.ending() {
                Some(mob4::Ending::Cleared) => Outcome::Completed,
                Some(mob4::Ending::TopOut) => Outcome::Over,
                None => Outcome::Unfinished,
            }),
            ..Self::default()
        }
    }
}
