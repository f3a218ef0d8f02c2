//! What a game that is on air counts for so far, under an event's level 39 rule.

use super::{CountedScore, Level39, Progress};
use crate::game::Millis;
use crate::game::tetris::{Level, Score};
use crate::stats::{Stats, Target};

#[derive(Clone, Copy, Debug)]
pub struct LiveScore<'a> {
    stats: &'a Stats,
    rule: Level39,
    /// When the game stopped counting, on its own clock.
    pub ended_at: Option<Millis>,
}

impl<'a> LiveScore<'a> {
    /// `is_over` says whether the game's end is already on screen.
    pub fn new(stats: &'a Stats, rule: Level39, is_over: bool) -> Self {
        let history = stats.clears.history();
        let at_level_39 = history.get(history.partition_point(|mark| mark.after.level < Level(39)));
        let stopped_at = at_level_39.filter(|mark| rule.ends_at(mark.after.level)).map(|mark| mark.at);
        let ended_at = stopped_at.or(stats.end.filter(|_| is_over).map(|(_, at)| at));
        Self { stats, rule, ended_at }
    }

    /// How much of a score in this game counts.
    pub fn counted(&self, score: Score) -> Score {
        self.rule.counted(score, self.stats.milestone(Target::Level39))
    }

    /// From committed events only, so that a misread decides nothing.
    pub fn committed(&self) -> CountedScore {
        let progress = if self.ended_at.is_some() { Progress::Finished } else { Progress::Playing };
        CountedScore { score: self.counted(self.stats.totals.score), progress }
    }

    /// The counted score after the last clear up to `time`. Unknown before the first clear of a game joined late.
    pub fn at(&self, time: Millis) -> Option<Score> {
        let history = self.stats.clears.history();
        match history[..history.partition_point(|mark| mark.at <= time)].last() {
            Some(mark) => Some(mark.after.score.min(self.counted(mark.after.score))),
            None if self.stats.clears_are_partial() => None,
            None => Some(Score(0)),
        }
    }
}
