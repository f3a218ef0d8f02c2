//! A Flipull run: each attempt at a stage, with the throws that were made in it.

use std::sync::Arc;

use strum::IntoStaticStr;

use crate::game::Millis;
use crate::game::flipull::{Frame, Phase, Problem, Row, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedThrow {
    pub row: Row,
    /// 0 for an illegal throw.
    pub erased: u8,
}

impl PlayedThrow {
    /// The throws of a line, as far as they are legal.
    pub fn line(mut position: Problem, rows: &[Row]) -> Vec<Self> {
        let play = |&row: &Row| {
            let (after, throw) = position.after(row)?;
            position = after;
            Some(Self { row, erased: throw.erased.len() as u8 })
        };
        rows.iter().map_while(play).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum StageResult {
    Clear,
    /// Exactly the target was left.
    #[strum(serialize = "Just clear")]
    Just,
    Perfect,
    Failed,
}

impl StageResult {
    /// How the stage ends, once the frame shows that.
    pub fn of(frame: &Frame) -> Option<Self> {
        match frame.phase {
            Phase::Failed | Phase::Over => Some(Self::Failed),
            Phase::Clearing | Phase::Cleared | Phase::Won if frame.is_perfect() => Some(Self::Perfect),
            Phase::Clearing | Phase::Cleared | Phase::Won => {
                let is_just = frame.position.pile.count() == frame.position.goal.target() && frame.seconds.is_some();
                Some(if is_just { Self::Just } else { Self::Clear })
            }
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// From 0.
    pub stage: u8,
    /// The position as it was dealt.
    pub problem: Problem,
    pub seed: Option<Seed>,
    pub throws: Vec<PlayedThrow>,
    pub misses: u32,
    /// Set when the attempt is over.
    pub result: Option<Split>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub verdict: StageResult,
    pub frames: u32,
    pub left: u8,
    pub at: Millis,
}

impl Attempt {
    pub fn most_erased(&self) -> u8 {
        self.throws.iter().map(|throw| throw.erased).max().unwrap_or(0)
    }

    /// The frames taken, if the stage was cleared.
    pub fn clear_frames(&self) -> Option<u32> {
        self.result.filter(|split| split.verdict != StageResult::Failed).map(|split| split.frames)
    }
}

/// A cursor on one run. Only a change of phase touches the attempts.
#[derive(Clone, Debug, Default)]
pub struct Run {
    attempts: Arc<Vec<Attempt>>,
    last: Option<Frame>,
}

impl Run {
    pub fn of(frames: &[Frame]) -> Self {
        let mut run = Self::default();
        frames.iter().for_each(|frame| run.push(frame));
        run
    }

    /// One phase can follow itself with no frame between, as a miss does when the wildcard is of no use.
    pub(super) fn is_same_phase(last: &Frame, frame: &Frame) -> bool {
        last.phase == frame.phase && last.progress.0 <= frame.progress.0
    }

    pub fn push(&mut self, frame: &Frame) {
        if self.last.replace(*frame).is_some_and(|last| Self::is_same_phase(&last, frame)) {
            return;
        }
        let attempts = Arc::make_mut(&mut self.attempts);
        if frame.phase == Phase::Dealing {
            let (stage, problem, seed) = (frame.stage, frame.position, frame.dealt_from);
            attempts.push(Attempt { stage, problem, seed, throws: Vec::new(), misses: 0, result: None });
        }
        let Some(attempt) = attempts.last_mut().filter(|attempt| attempt.result.is_none()) else { return };
        match (frame.phase, StageResult::of(frame)) {
            (Phase::Throwing | Phase::Bouncing, _) => {
                let erased = frame.throw().map_or(0, |throw| throw.erased.len() as u8);
                attempt.throws.push(PlayedThrow { row: frame.position.row, erased });
            }
            (Phase::Miss, _) => attempt.misses += 1,
            (Phase::Clearing, _) | (_, None) => {}
            (_, Some(verdict)) => {
                attempt.result =
                    Some(Split { verdict, frames: frame.spent, left: frame.position.pile.count(), at: frame.time });
            }
        }
    }

    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    pub fn mode_name(&self) -> &'static str {
        if self.last.is_some_and(|frame| frame.seconds.is_none()) { "advance" } else { "normal" }
    }

    /// The newest frame.
    pub fn frame(&self) -> Option<&Frame> {
        self.last.as_ref()
    }
}
