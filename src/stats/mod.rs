//! Statistics: folds over a game's committed events.
//!
//! The definitions are those of NestrisChamps, which players and commentators know.
//! `docs/statistics.md` lists them, and the places where Stackcast departs from them.

mod analysis;
mod clears;
mod das;
mod lead;
mod maxout;
pub mod mob4;
mod moves;
mod pieces;
mod player_rank;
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
pub use moves::{Move, Moves};
pub use pieces::{DROUGHT_ALARM, Drought, Pieces};
pub use player_rank::PlayerRank;
pub use run::{Attempt, PlayedThrow, Run, Split, StageResult};
pub use runway::{Runway, Target};
pub use stack::{StackState, Stacks};
pub use summary::Summary;
pub use taps::{Burst, Taps};

use crate::game::tetris::{Level, LevelRule, Lines, Mode, Piece, Progression, Score};
use crate::game::{Millis, Region};
use crate::timeline::{Ending, Event, Practice, Tally, Totals};

/// Fewer points than this before the first line were earned by pushing pieces down, and are no head start.
const LEAST_HEAD_START: Score = Score(1000);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stats {
    /// False for frames that only look like a game, and until its first piece moves.
    pub is_played: bool,
    pub mode: Mode,
    pub progression: Progression,
    /// Where the game stood when first seen, and whether that was at its first piece.
    opening: Totals,
    is_from_first_piece: bool,
    practice: Option<Practice>,
    pub is_score_hidden: bool,
    /// Unknown for a game joined after different starts have merged.
    pub start_level: Option<Level>,
    pub totals: Totals,
    pub clears: Clears,
    pub pieces: Pieces,
    pub stacks: Stacks,
    pub das: Das,
    pub moves: Moves,
    pub pauses: u32,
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
                self.opening = totals;
                self.move_to(totals);
            }
            Event::Resync(totals) => self.resync(totals),
            Event::Rules { progression, level } => self.change_rules(progression, level),
            Event::FirstPiece => {
                self.is_from_first_piece = true;
                self.move_to(self.totals);
            }
            Event::Played => self.is_played = true,
            Event::Practice(practice) => self.practice = Some(practice),
            Event::ScoreHidden(is_hidden) => self.is_score_hidden = is_hidden,
            Event::SpawnsMissed(are_missed) => self.pieces.set_spawns_missed(are_missed),
            Event::Tally(tally) => self.tally(&tally, at),
            Event::Joined => self.pieces.join(),
            Event::Spawn { piece, stack } => {
                self.pieces.spawn(piece);
                self.stacks.spawn(&stack, at);
                self.moves.spawn(at);
            }
            Event::Placement(placed) => self.moves.place(placed, at),
            Event::Recount { piece, count } => self.pieces.recount(piece, count),
            Event::DasAtSpawn(charge) => {
                self.das.spawn(charge);
                self.moves.set_charge(charge);
            }
            Event::DasLoss => self.das.lose(),
            Event::AutoShift => self.das.auto_shift(),
            Event::Paused => self.pauses += 1,
            Event::End(ending) => self.end = Some((ending, at)),
        }
        if self.totals.score < Score::CAP {
            self.maxout = None;
        }
    }

    fn resync(&mut self, totals: Totals) {
        let is_before = |mark: Totals| totals.lines < mark.lines && totals.score < mark.score;
        match self.clears.history().last() {
            Some(mark) if is_before(mark.after) => self.practice = self.practice.or(Some(Practice::SavedState)),
            // The first screen was misread, or still had the last game's numbers.
            None if totals.lines < self.opening.lines || totals.score < self.opening.score => {
                self.opening = Totals { level: totals.level, ..Totals::default() };
            }
            _ => {}
        }
        self.move_to(totals);
    }

    fn move_to(&mut self, totals: Totals) {
        self.totals = totals;
        let is_usual = self.mode == Mode::A && self.progression.level_rule == LevelRule::Usual;
        let only_start = totals.level.only_start(totals.lines);
        if self.has_head_start() {
            self.start_level = Some(self.opening.level);
        } else if self.clears.history().is_empty() {
            self.start_level = if self.mode == Mode::A { only_start } else { Some(totals.level) };
        } else if is_usual && self.milestone(Target::Transition).is_none() {
            self.start_level = only_start.or(self.start_level);
        }
        if self.clears.history().is_empty() {
            self.clears.open(if self.has_head_start() { Totals::default() } else { totals });
        }
    }

    fn change_rules(&mut self, progression: Progression, level: Level) {
        self.progression = progression;
        if self.is_from_first_piece || self.opening.lines == Lines(0) {
            self.start_level = Some(self.opening.level);
        }
        if level > self.totals.level {
            self.reach_level(self.totals.level, Totals { level, ..self.totals });
        } else if Some(level) == self.start_level {
            self.milestones = Default::default();
        }
        self.totals.level = level;
    }

    fn tally(&mut self, tally: &Tally, at: Millis) {
        let Tally { before, after, .. } = *tally;
        self.totals = after;
        self.clears.tally(tally, at);
        if before.level != after.level {
            self.reach_level(before.level, after);
        }
        if before.score < Score::CAP && after.score >= Score::CAP && !self.has_head_start() {
            self.maxout = self.maxout.or(Some((MaxOut::of(tally), at)));
        }
    }

    fn reach_level(&mut self, from: Level, after: Totals) {
        for (target, milestone) in Target::ALL.into_iter().zip(&mut self.milestones) {
            let is_reached = match target.level() {
                Some(level) => after.level == level,
                None => self.start_level == Some(from),
            };
            *milestone = milestone.or(is_reached.then_some(after.score));
        }
    }

    /// Makes `score` the final score, and leaves no higher one on the way there.
    pub fn correct_score(&mut self, score: Score) {
        self.totals.score = score;
        self.clears.limit_scores(score);
        self.maxout = self.maxout.filter(|_| score >= Score::CAP);
        let at_39 = self.milestone(Target::Level39).map(|_| score);
        self.milestones = self.milestones.map(|reached| reached.filter(|&reached| reached <= score));
        self.milestones[Target::Level39 as usize] = at_39;
    }

    pub fn has_head_start(&self) -> bool {
        self.is_from_first_piece && (self.opening.lines > Lines(0) || self.opening.score >= LEAST_HEAD_START)
    }

    /// A trainer's name says most, so it comes first.
    pub fn practice(&self) -> Option<Practice> {
        self.practice.or(self.has_head_start().then_some(Practice::HeadStart))
    }

    /// The lines cleared in play, without a head start.
    fn lines_played(&self) -> u32 {
        let given = if self.has_head_start() { self.opening.lines } else { Lines(0) };
        self.totals.lines.0.saturating_sub(given.0).into()
    }

    /// The lines still to clear before the level rises.
    pub fn lines_to_level_up(&self, totals: Totals) -> Option<Lines> {
        let at = self.progression.level_rule.next_level_up(totals.level, totals.lines)?;
        (self.mode == Mode::A && self.end.is_none()).then_some(Lines(at.0 - totals.lines.0))
    }

    /// The score just after the clear that reached `target`; none if that was never seen.
    pub fn milestone(&self, target: Target) -> Option<Score> {
        self.milestones[target as usize]
    }

    /// Whether some clears went unseen, so that rates and counts cover only part of the game.
    pub fn clears_are_partial(&self) -> bool {
        self.clears.lines() != self.lines_played()
    }

    pub fn is_drought_alarming(&self) -> bool {
        self.pieces.drought(Piece::I).current >= DROUGHT_ALARM && self.end.is_none()
    }

    pub fn is_partial(&self) -> bool {
        // Garbage lets a player clear lines with fewer blocks.
        let has_garbage = self.mode == Mode::B || self.practice.is_some();
        let lacks_pieces = !has_garbage && 4 * self.pieces.total() < 10 * self.lines_played();
        let lacks_score = self.is_score_hidden && self.end.is_some();
        self.clears_are_partial() || self.pieces.is_partial() || lacks_pieces || lacks_score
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

/// `1 piece`, `7 pieces`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
