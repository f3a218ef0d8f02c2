//! Statistics: folds over a game's committed events.
//!
//! The definitions are those of NestrisChamps, which players and commentators know.
//! `docs/statistics.md` lists them, and the places where Stackcast departs from them.

mod analysis;
mod clears;
mod das;
mod lead;
mod maxout;
mod merit;
pub mod mob4;
mod pieces;
pub mod review;
mod run;
mod runway;
mod stack;
mod summary;
mod taps;

pub use analysis::Analysis;
pub use clears::{ClearMark, Clears};
pub use das::{Das, DasGrade};
pub use lead::{Lead, tetrises_needed};
pub use maxout::{LevelLines, MaxOut};
pub use merit::Merit;
pub use pieces::{DROUGHT_ALARM, Drought, Pieces};
pub use run::{Attempt, Played, Run, Split, Verdict};
pub use runway::{Runway, Target};
pub use stack::{StackState, Stacks};
pub use summary::Summary;
pub use taps::{Burst, Taps};

use crate::game::tetris::{Level, Lines, Mode, Score};
use crate::game::{Millis, Region};
use crate::timeline::{Ending, Event, Tally, Totals};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stats {
    pub mode: Mode,
    /// Unknown for a game joined after different starts have merged.
    pub start_level: Option<Level>,
    pub totals: Totals,
    pub clears: Clears,
    pub pieces: Pieces,
    pub stacks: Stacks,
    pub das: Das,
    /// The score just after the clear that reached each of [`Target::ALL`].
    milestones: [Option<Score>; 4],
    pub maxout: Option<(MaxOut, Millis)>,
    pub end: Option<(Ending, Millis)>,
}

impl Stats {
    pub fn apply(&mut self, event: &Event, at: Millis) {
        match *event {
            Event::Start { mode, totals } => {
                self.mode = mode;
                self.move_to(totals);
            }
            Event::Resync(totals) => self.move_to(totals),
            Event::Tally(tally) => self.tally(&tally, at),
            Event::Joined => self.pieces.join(),
            Event::Spawn { piece, stack } => {
                self.pieces.spawn(piece);
                self.stacks.spawn(&stack, at);
            }
            Event::Recount { piece, count } => self.pieces.recount(piece, count),
            Event::DasAtSpawn(charge) => self.das.spawn(charge),
            Event::DasLoss => self.das.lose(),
            Event::End(ending) => self.end = Some((ending, at)),
        }
        if self.totals.score < Score::CAP {
            self.maxout = None;
        }
    }

    fn move_to(&mut self, totals: Totals) {
        if self.milestone(Target::Transition).is_none() && self.mode == Mode::A {
            self.start_level = totals.level.only_start(totals.lines).or(self.start_level);
        }
        if self.clears.history().is_empty() {
            self.start_level = match self.mode {
                Mode::A => totals.level.only_start(totals.lines),
                Mode::B => Some(totals.level),
            };
            self.clears.open(totals);
        }
        self.totals = totals;
    }

    fn tally(&mut self, tally: &Tally, at: Millis) {
        let Tally { before, after, .. } = *tally;
        self.totals = after;
        self.clears.tally(tally, at);
        if before.level != after.level {
            for (target, milestone) in Target::ALL.into_iter().zip(&mut self.milestones) {
                let is_reached = match target.level() {
                    Some(level) => after.level == level,
                    None => self.start_level == Some(before.level),
                };
                *milestone = milestone.or(is_reached.then_some(after.score));
            }
        }
        if before.score < Score::CAP && after.score >= Score::CAP {
            self.maxout = self.maxout.or(Some((MaxOut::of(tally), at)));
        }
    }

    /// The score just after the clear that reached `target`; none if that was never seen.
    pub fn milestone(&self, target: Target) -> Option<Score> {
        self.milestones[target as usize]
    }

    /// Whether some clears went unseen, so that rates and counts cover only part of the game.
    pub fn clears_are_partial(&self) -> bool {
        self.clears.lines() != u32::from(self.totals.lines.0)
    }

    pub fn is_partial(&self) -> bool {
        self.clears_are_partial() || self.pieces.is_partial()
    }

    /// How PAL tables write a game below 999,999: its final level and the last digit of its lines.
    pub fn pal_record(&self, region: Region) -> Option<LevelLines> {
        let applies = region == Region::Pal && self.mode == Mode::A && self.totals.score < Score::CAP;
        applies.then(|| LevelLines::whole(self.totals.level, self.totals.lines))
    }

    /// The lines still to clear in a B-type game.
    pub fn lines_left(&self, totals: Totals) -> Option<Lines> {
        (self.mode == Mode::B).then(|| Lines(Lines::GOAL.0.saturating_sub(totals.lines.0)))
    }
}

/// `part / whole`, unless there is no whole yet.
pub fn share(part: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| f64::from(part) / f64::from(whole))
}

/// `0.625` as `63%`.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0).round())
}
