//! One stage of the real Flipull.
//!
//! A throw is seen when the held block leaves the hand, and then plays out by the rules, since RAM shows it
//! only in pieces. Once the game is at rest again, RAM has the last word.

use super::FlipullReading;
use crate::game::Pad;
use crate::game::flipull::stages::STAGES;
use crate::game::flipull::{BLOCK_LEFT_FRAMES, Frame, Goal, Kind, MOVE_FRAMES, Phase, Problem, Row};

const THROW: Pad = Pad(Pad::A.0 | Pad::B.0);
/// A block that moves this soon after a press was thrown by it.
const WIND_UP: u32 = 16;
/// The length of a bounce is not known. It is drawn this long, and ends when the block is back.
const BOUNCE_FRAMES: u32 = 60;

#[derive(Clone, Debug)]
pub(super) struct Stage {
    /// Its time is left to the run.
    pub frame: Frame,
    /// Where the held block rests.
    hand_x: u8,
    /// Frames since a throw button was last down, and since it went down.
    since_held: u32,
    since_press: u32,
}

impl Stage {
    pub fn dealt(position: Problem, reading: &FlipullReading) -> Self {
        let mut stage = Self::joined(position, reading);
        stage.frame.phase = Phase::Dealing;
        stage
    }

    /// With no deal, it counts as no attempt, and so sets no best time.
    pub fn joined(position: Problem, reading: &FlipullReading) -> Self {
        let frame = Frame { position, phase: Phase::Ready, ..reading.blank() };
        Self { frame, hand_x: reading.block_x, since_held: u32::MAX, since_press: u32::MAX }
    }

    /// Whether `position` cannot have come from play in this stage, since every throw takes blocks away.
    pub fn is_left_for(&self, position: &Problem) -> bool {
        let own = &self.frame.position;
        let is_other = position.pile != own.pile && self.frame.phase != Phase::Throwing;
        position.pile.count() > own.pile.count() || (position.pile.count() == own.pile.count() && is_other)
    }

    /// Whether the stage of `reading` is the next of the same run, or a continue.
    pub fn leads_to(&self, reading: &FlipullReading) -> bool {
        let next = match self.frame.phase {
            Phase::Clearing | Phase::Cleared => self.frame.stage.checked_add(1),
            Phase::Failed => Some(self.frame.stage),
            _ => None,
        };
        next == Some(reading.game.stage) && self.frame.seconds.is_none() == reading.game.advance
    }

    /// Moves on by `passed` frames. `settled` is the position in RAM, if that has come to rest.
    pub fn follow(&mut self, last: &FlipullReading, reading: &FlipullReading, settled: Option<Problem>, passed: u32) {
        let pressed = reading.pad.without(last.pad);
        let since = |frames: u32, is_now: bool| if is_now { 0 } else { frames.saturating_add(passed) };
        self.since_held = since(self.since_held, reading.pad.any(THROW));
        self.since_press = since(self.since_press, pressed.any(THROW));
        self.take_figures(reading);

        // No source says where the game keeps its pause. Start is taken for one until anything moves.
        let motion = |it: &FlipullReading| (it.position, it.below_row, it.block_x, it.game.seconds);
        let is_toggled = pressed.any(Pad::START) && self.frame.phase.is_timed();
        self.frame.paused =
            if is_toggled { !self.frame.paused } else { self.frame.paused && motion(last) == motion(reading) };
        if self.frame.paused {
            return;
        }
        if self.frame.phase.is_timed() {
            self.frame.spent = self.frame.spent.saturating_add(passed);
        }
        let (done, length) = self.frame.progress;
        let done = u32::from(done).saturating_add(passed).min(u8::MAX.into()) as u8;
        let own = self.frame.position;
        match self.frame.phase {
            Phase::Dealing => self.enter(Phase::Ready, 0),
            Phase::Ready | Phase::Moving { .. } => self.stand(last, reading, settled),
            Phase::Throwing if done >= length => {
                self.frame.position = own.after(own.row).map_or(own, |(after, _)| after);
                self.judge(false);
            }
            Phase::Bouncing if reading.block_x >= self.hand_x || done == u8::MAX => {
                self.frame.position.goal = reading.goal;
                self.judge(false);
            }
            Phase::Clearing if done >= length => {
                self.enter(if self.frame.stage == STAGES - 1 { Phase::Won } else { Phase::Cleared }, 0);
            }
            Phase::Throwing | Phase::Bouncing | Phase::Clearing => self.frame.progress.0 = done,
            Phase::Miss if reading.position.is_some_and(|it| it.held == Kind::Wild && !it.is_stuck()) => {
                self.frame.position.held = Kind::Wild;
                self.judge(false);
            }
            // A saved state has put the stage back.
            _ => {
                if let Some(position) = settled.filter(|it| self.is_left_for(it) && !it.is_stuck()) {
                    self.adopt(position, reading);
                }
            }
        }
    }

    /// Between stages the game already counts for the next one, or shows its title. Only the bonus still counts.
    fn take_figures(&mut self, reading: &FlipullReading) {
        let (frame, now) = (&mut self.frame, reading.blank());
        frame.score = if frame.phase.is_timed() { now.score } else { frame.score.max(now.score) };
        frame.rng = now.rng;
        if frame.phase.is_timed() && frame.phase != Phase::Clearing {
            frame.seconds = frame.seconds.and(now.seconds.or(frame.seconds));
            frame.lives = now.lives;
        }
    }

    /// The player has the block in hand.
    fn stand(&mut self, last: &FlipullReading, reading: &FlipullReading, settled: Option<Problem>) {
        let own = self.frame.position;
        let is_other = |seen: &Problem| (seen.pile, seen.held, seen.layout) != (own.pile, own.held, own.layout);
        if let Some(seen) = reading.position {
            self.walk(seen.row, reading.below_row);
        }
        let row = self.frame.position.row;
        let has_left_hand = last.block_x >= self.hand_x && reading.block_x < self.hand_x;
        if has_left_hand && self.since_held < WIND_UP {
            match own.after(row) {
                Some((_, throw)) => self.enter(Phase::Throwing, throw.frames()),
                None => self.enter(Phase::Bouncing, BOUNCE_FRAMES),
            }
            self.frame.progress.0 = 1 + if self.since_press < WIND_UP { self.since_press as u8 } else { 0 };
        } else if reading
            .position
            .zip(own.after(row))
            .is_some_and(|(seen, (after, _))| (seen.pile, seen.held) == (after.pile, after.held))
        {
            // The flight went unseen, and the throw still counts.
            self.enter(Phase::Throwing, 1);
        } else if let Some(seen) = settled.filter(is_other) {
            self.adopt(seen, reading);
        } else if self.frame.seconds == Some(0) && last.game.seconds == 1 {
            self.judge(true);
        }
    }

    /// The player is `below` pixels under `row`.
    fn walk(&mut self, row: Row, below: u8) {
        let Some(lower) = row.below().filter(|_| below > 0) else {
            self.frame.position.row = row;
            return self.enter(Phase::Ready, 0);
        };
        let came_from = match self.frame.phase {
            Phase::Moving { from } if [row, lower].contains(&from) => from,
            _ => self.frame.position.row,
        };
        let (from, to, done) =
            if came_from <= row { (row, lower, below) } else { (lower, row, MOVE_FRAMES as u8 - below) };
        self.enter(Phase::Moving { from }, MOVE_FRAMES);
        self.frame.position.row = to;
        self.frame.progress.0 = done;
    }

    fn adopt(&mut self, position: Problem, reading: &FlipullReading) {
        self.frame.position = position;
        self.hand_x = reading.block_x;
        self.judge(false);
    }

    fn enter(&mut self, phase: Phase, frames: u32) {
        self.frame.phase = phase;
        self.frame.progress = (0, frames.min(u8::MAX.into()) as u8);
    }

    fn judge(&mut self, is_time_up: bool) {
        let Frame { position, lives, .. } = self.frame;
        let (goal, left) = (position.goal, position.pile.count());
        if !position.is_stuck() && !is_time_up && goal != (Goal::Advance { throws: 0 }) {
            self.enter(Phase::Ready, 0);
        } else if left <= goal.target() {
            let frames =
                if self.frame.is_perfect() { goal.clear_frames(left) } else { BLOCK_LEFT_FRAMES * u32::from(left) };
            self.enter(Phase::Clearing, frames);
        } else if matches!(goal, Goal::Normal { .. }) && lives > 0 && !is_time_up {
            self.frame.had_miss = true;
            self.enter(Phase::Miss, 0);
        } else {
            self.enter(Phase::Failed, 0);
        }
    }
}
