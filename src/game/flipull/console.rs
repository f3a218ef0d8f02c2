//! One game of Flipull, frame by frame.
//!
//! Moves, throws and clears take the cartridge's frame counts, so a solution's input log plays
//! here as it does there. The values in [`house`] have no known source, and are Stackcast's own.

use std::collections::VecDeque;
use std::sync::Arc;

use super::rng::{GameRam, Machine};
use super::stages::{STAGES, StageError, Stages};
use super::{BLOCK_LEFT_FRAMES, Frame, Goal, Kind, MOVE_FRAMES, Phase, Pile, Problem, RngState, Seed, Throw};
use crate::game::{Millis, Pad, Region};

/// The first move is accepted this many frames after the press that deals.
const DEAL_FRAMES: u32 = 5;
const NORMAL_CONTINUES: u8 = 3;
const MAX_QUEUED: usize = 12;
const THROW: Pad = Pad(Pad::A.0 | Pad::B.0);

mod house {
    pub const LIVES: u8 = 3;
    pub const MAX_LIVES: u8 = 9;
    pub const BOUNCE_FRAMES: u32 = 60;
    pub const MISS_FRAMES: u32 = 90;
    /// So that a late throw does not skip the end of the game.
    pub const CONTINUE_DELAY: u32 = 60;
    pub const FRAMES_PER_SECOND: u32 = 60;
    pub const BLOCK_UNDER_TARGET: u32 = 1000;
    pub const JUST_CLEAR: u32 = 500;
    pub const PERFECT_CLEAR: u32 = 5000;

    /// Three minutes, and ten seconds less after every eight stages.
    pub fn seconds(stage: u8) -> u8 {
        180 - stage.min(49) / 8 * 10
    }

    pub fn erase_points(count: usize) -> u32 {
        [0, 100, 400, 800, 1600].get(count).copied().unwrap_or((100 * count * count) as u32)
    }

    /// Five or more always earn a wildcard. Three and four do so by the main loop's counter.
    pub fn earns_wildcard(count: usize, counter: u8) -> bool {
        count >= 5 || (count == 4 && counter.is_multiple_of(4)) || (count == 3 && counter.is_multiple_of(8))
    }
}

/// What is played. Stages count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Normal {
        first: u8,
    },
    /// Normal, with the first stage dealt from a given seed, and with or without a wildcard in its pile.
    Seeded {
        first: u8,
        seed: Seed,
        wild: bool,
    },
    Advance {
        first: u8,
    },
    /// One given pile.
    Single(Problem),
}

#[derive(Clone, Debug)]
pub struct Console {
    stages: Arc<Stages>,
    course: Course,
    machine: Machine,
    /// Its time and RNG state are filled in by [`Self::frame`].
    state: Frame,
    dealt: Pile,
    continues: u8,
    frames: u32,
    /// The first frame in which a press deals.
    deals_from: u32,
    held: Pad,
    /// A throw button has gone down and is still held, so a press made a little early counts.
    is_armed: bool,
    /// Presses made during a move. They follow it in turn, so that no quick tap is lost.
    queued: VecDeque<Pad>,
}

impl Console {
    /// An error if the first stage cannot be dealt.
    pub fn new(stages: Arc<Stages>, course: Course) -> Result<Self, StageError> {
        let (stage, position) = match course {
            Course::Normal { first } | Course::Seeded { first, .. } => {
                (first, Problem { pile: Pile::default(), ..stages.normal(first, Seed(0), false)? })
            }
            Course::Advance { first } => (first, stages.advance(first)?),
            Course::Single(problem) => (0, problem),
        };
        let is_normal = matches!(position.goal, Goal::Normal { .. });
        let state = Frame {
            time: Millis(0),
            stage,
            is_single: matches!(course, Course::Single(_)),
            position,
            dealt_from: None,
            phase: Phase::Waiting,
            progress: (0, 0),
            spent: 0,
            score: 0,
            seconds: is_normal.then(|| house::seconds(stage)),
            lives: if is_normal { house::LIVES } else { 0 },
            had_miss: false,
            paused: false,
            rng: RngState::default(),
        };
        let machine = Machine::default();
        Ok(Self {
            stages,
            course,
            machine,
            state,
            dealt: Pile::default(),
            continues: NORMAL_CONTINUES,
            frames: 0,
            deals_from: 0,
            held: Pad::NONE,
            is_armed: false,
            queued: VecDeque::new(),
        })
    }

    /// Runs one frame with `held` on the pad. An error if it should have dealt a stage and could not.
    pub fn step(&mut self, held: Pad) -> Result<(), StageError> {
        self.frames = self.frames.saturating_add(1);
        self.machine.write_game(&self.ram());
        self.machine.run_frame([held, Pad::NONE]);
        let pressed = held.without(std::mem::replace(&mut self.held, held));
        self.is_armed = pressed.any(THROW) || (self.is_armed && held.any(THROW));

        let phase = self.state.phase;
        if phase.awaits_deal() && self.frames >= self.deals_from && pressed.any(THROW | Pad::START) {
            self.deal().inspect_err(|_| self.enter(Phase::Over, 0))?;
        }
        self.state.paused ^= phase.is_timed() && pressed.any(Pad::START);
        if !self.state.paused {
            if matches!(phase, Phase::Moving { .. })
                && pressed.any(THROW | Pad::UP | Pad::DOWN)
                && self.queued.len() < MAX_QUEUED
            {
                self.queued.push_back(pressed);
                self.is_armed = false;
            }
            self.play(held);
        }
        Ok(())
    }

    fn ram(&self) -> GameRam {
        let state = &self.state;
        GameRam {
            stage: state.stage,
            advance: state.seconds.is_none(),
            dealt: self.dealt.to_bytes(),
            score: state.score,
            seconds: state.seconds.unwrap_or(0).into(),
            lives: state.lives,
            wildcard_next: state.rng.wildcard_next,
            just_clear: state.rng.just_clear,
        }
    }

    fn enter(&mut self, phase: Phase, frames: u32) {
        self.state.phase = phase;
        self.state.progress = (0, frames.min(u8::MAX.into()) as u8);
    }

    fn deal(&mut self) -> Result<(), StageError> {
        let (old, seed) = (self.state, self.machine.seed());
        let stage = old.stage + u8::from(old.phase == Phase::Cleared);
        let (position, dealt_from) = match self.course {
            Course::Seeded { first, seed, wild } if stage == first => {
                (self.stages.normal(stage, seed, wild)?, Some(seed))
            }
            Course::Normal { .. } | Course::Seeded { .. } => {
                (self.stages.normal(stage, seed, old.rng.wildcard_next)?, Some(seed))
            }
            Course::Advance { .. } => (self.stages.advance(stage)?, None),
            Course::Single(problem) => (problem, None),
        };
        let seconds = old.seconds.map(|_| house::seconds(stage));
        self.state =
            Frame { stage, position, dealt_from, seconds, spent: 0, had_miss: false, rng: RngState::default(), ..old };
        if old.phase == Phase::Failed {
            self.state.score = 0;
            self.state.lives = seconds.map_or(0, |_| house::LIVES);
            self.continues -= u8::from(dealt_from.is_some());
        }
        self.dealt = position.pile;
        self.is_armed = false;
        self.enter(Phase::Dealing, DEAL_FRAMES);
        Ok(())
    }

    fn play(&mut self, held: Pad) {
        if self.state.phase == Phase::Ready {
            self.act(held);
        }
        let state = &mut self.state;
        if state.phase.is_timed() {
            state.spent = state.spent.saturating_add(1);
            let ticks = state.phase != Phase::Clearing && state.spent.is_multiple_of(house::FRAMES_PER_SECOND);
            state.seconds = state.seconds.map(|seconds| seconds.saturating_sub(ticks.into()));
        }
        let (passed, length) = &mut state.progress;
        if passed < length {
            *passed += 1;
            if passed == length {
                self.end_phase();
            }
        } else if state.phase == Phase::Ready && state.seconds == Some(0) {
            self.check_stage_end();
        }
    }

    fn act(&mut self, held: Pad) {
        let position = self.state.position;
        let queued = self.queued.pop_front();
        let held = queued.unwrap_or(held);
        let step =
            if held.any(Pad::UP) { position.row.above() } else { position.row.below().filter(|_| held.any(Pad::DOWN)) };
        if queued.map_or(self.is_armed, |pressed| pressed.any(THROW)) {
            self.is_armed = false;
            self.queued.clear();
            match position.after(position.row) {
                Some((_, throw)) => self.enter(Phase::Throwing, throw.frames()),
                None => self.enter(Phase::Bouncing, house::BOUNCE_FRAMES),
            }
        } else if let Some(row) = step {
            self.state.position.row = row;
            self.enter(Phase::Moving { from: position.row }, MOVE_FRAMES);
        }
    }

    fn end_phase(&mut self) {
        let position = self.state.position;
        match self.state.phase {
            Phase::Throwing => {
                if let Some((after, throw)) = position.after(position.row) {
                    self.land(after, &throw);
                }
            }
            Phase::Bouncing => {
                if let Goal::Advance { throws } = &mut self.state.position.goal {
                    *throws = throws.saturating_sub(1);
                }
            }
            Phase::Miss => {
                self.state.position.held = Kind::Wild;
                self.state.lives = self.state.lives.saturating_sub(1);
            }
            Phase::Clearing => return self.finish_stage(),
            _ => {}
        }
        self.check_stage_end();
    }

    fn land(&mut self, after: Problem, throw: &Throw) {
        let state = &mut self.state;
        let wildcards = throw.erased.iter().filter(|&&cell| state.position.pile.get(cell) == Some(Kind::Wild)).count();
        state.lives = (state.lives + wildcards as u8).min(house::MAX_LIVES);
        state.score = state.score.saturating_add(house::erase_points(throw.erased.len()));
        state.rng.wildcard_next |=
            state.seconds.is_some() && house::earns_wildcard(throw.erased.len(), self.machine.counter());
        state.position = after;
    }

    /// Play goes on past the target. Only being stuck, or out of time or throws, ends it.
    fn check_stage_end(&mut self) {
        let state = self.state;
        let (goal, left) = (state.position.goal, state.position.pile.count());
        let is_spent = state.seconds == Some(0) || goal == Goal::Advance { throws: 0 };
        let is_stuck = state.position.is_stuck();
        if !is_spent && !is_stuck {
            self.enter(Phase::Ready, 0);
        } else if left <= goal.target() && (is_stuck || state.seconds == Some(0)) {
            let frames = if state.is_perfect() { goal.clear_frames(left) } else { BLOCK_LEFT_FRAMES * u32::from(left) };
            self.enter(Phase::Clearing, frames);
            if frames == 0 {
                self.finish_stage();
            }
        } else if !is_spent && state.lives > 0 {
            self.state.had_miss = true;
            self.enter(Phase::Miss, house::MISS_FRAMES);
        } else {
            self.deals_from = self.frames.saturating_add(house::CONTINUE_DELAY);
            self.enter(if self.continues > 0 { Phase::Failed } else { Phase::Over }, 0);
        }
    }

    fn finish_stage(&mut self) {
        let state = &mut self.state;
        let under_target = state.position.goal.target().saturating_sub(state.position.pile.count());
        state.rng.just_clear = under_target == 0 && state.seconds.is_some();
        let bonus = 10 * u32::from(state.seconds.unwrap_or(0))
            + house::BLOCK_UNDER_TARGET * u32::from(under_target)
            + if under_target == 0 { house::JUST_CLEAR } else { 0 }
            + if state.is_perfect() { house::PERFECT_CLEAR } else { 0 };
        state.score = state.score.saturating_add(bonus);
        let is_last = state.is_single || state.stage >= STAGES - 1;
        self.enter(if is_last { Phase::Won } else { Phase::Cleared }, 0);
    }

    pub fn frame(&self) -> Frame {
        let rng = RngState { seed: self.machine.seed(), trap: self.machine.trap(), ..self.state.rng };
        Frame { time: Region::Ntsc.duration_of(self.frames).into(), rng, ..self.state }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// None where there is no limit.
    pub fn continues(&self) -> Option<u8> {
        matches!(self.course, Course::Normal { .. } | Course::Seeded { .. }).then_some(self.continues)
    }

    pub fn course(&self) -> Course {
        self.course
    }
}
