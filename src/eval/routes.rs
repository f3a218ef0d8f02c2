//! The exact search for placements: every order of inputs that the hands allow, timed by the frame.
//!
//! An input is a shift, a turn or both. Of two ways to one place, the sooner can do all that the later can by falling,
//! so each input is tried only in its first frame for each opening below.

use super::pace::{DAS_RELEASE, Gravity, TapPeriod};
use super::stack::{Fits, fall, row_bit};
use super::{Hands, Position};
use crate::game::Pad;
use crate::game::tetris::{COLUMNS, Placement, timing};

/// The frames that a DAS player needs from a shift to a fresh press, and from a turn to the next.
const DAS_PRESS_GAP: u32 = 8;
const DAS_TURN_GAP: u32 = 6;

/// A late input that brings a piece under an overhang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuck {
    /// Whether the input turns the piece.
    pub is_spin: bool,
    /// The number of frames in which the input works.
    pub window: u32,
    /// Where the piece lands if the input is missed.
    pub missed: Placement,
}

/// A placement that the hands can reach.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub placement: Placement,
    /// The narrowest tuck on the way.
    pub tuck: Option<Tuck>,
    /// The DAS charge that is left for the next piece.
    pub charge: u8,
    step: usize,
}

/// A direction that is held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hold {
    direction: Pad,
    /// The frame of the next shift by DAS.
    due: u32,
}

/// The piece and the hands just after an input.
#[derive(Clone, Copy, Debug)]
struct Step {
    turn: usize,
    column: usize,
    /// The rows through which the piece now falls.
    rows: u32,
    /// The frame after the input.
    frame: u32,
    /// When the next press of a direction and the next turn can come, in frames times the tap period's `taps`.
    press_at: u32,
    turn_at: u32,
    hold: Option<Hold>,
    /// The charge if the direction is let go in good time.
    charge: u8,
    tuck: Option<Tuck>,
    before: Option<usize>,
    /// The input: the direction, whether DAS repeated it, and A or B.
    shift: Pad,
    is_repeat: bool,
    button: Pad,
}

impl Step {
    fn bottom(&self) -> u32 {
        self.rows.max(1).ilog2()
    }

    fn window(&self) -> u32 {
        self.tuck.map_or(u32::MAX, |tuck| tuck.window)
    }

    /// Whether this step leaves `other`, in the same turn and column, nothing to add.
    fn covers(&self, other: &Self) -> bool {
        let holds = match (self.hold, other.hold) {
            (_, None) => true,
            (Some(own), Some(others)) => own.direction == others.direction && own.due <= others.due,
            (None, Some(_)) => false,
        };
        let is_as_soon = self.frame <= other.frame && self.press_at <= other.press_at && self.turn_at <= other.turn_at;
        let is_as_safe = self.charge >= other.charge && self.window() >= other.window();
        self.bottom() == other.bottom() && holds && is_as_soon && is_as_safe
    }
}

/// What to hold on the pad for one piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// During the entry delay, so that DAS keeps its charge.
    pub before_spawn: Pad,
    /// From the first controllable frame. Nothing is held after these.
    pub frames: Vec<Pad>,
}

impl Inputs {
    fn hold(&mut self, buttons: Pad, frames: std::ops::Range<u32>) {
        self.frames.resize(self.frames.len().max(frames.end as usize), Pad::NONE);
        for frame in frames {
            self.frames[frame as usize] = self.frames[frame as usize] | buttons;
        }
    }
}

/// Every placement that can be reached from some moment of a piece's fall, with the way there.
#[derive(Clone, Debug)]
pub struct Routes {
    fits: Fits,
    gravity: Gravity,
    /// `None` for DAS.
    period: Option<TapPeriod>,
    full_charge: u32,
    /// The frames between two shifts by DAS.
    repeat: u32,
    /// The inputs before that moment, unless it is before the spawn.
    earlier: Option<Inputs>,
    steps: Vec<Step>,
    landings: Vec<Landing>,
}

impl Routes {
    /// From the entry delay. There are none if the piece cannot spawn.
    pub fn new(position: &Position, hands: Hands) -> Self {
        let (region, spawn) = (position.conditions.region, position.piece.spawn());
        let (fits, timing) = (Fits::new(&position.stack, position.piece), timing(region));
        let (turn, column) = fits.index(spawn);
        let start = Step {
            turn,
            column,
            rows: fall(fits.rows[turn][column] & 1, fits.rows[turn][column]),
            frame: 0,
            press_at: 0,
            turn_at: 0,
            hold: None,
            charge: position.charge.unwrap_or(0),
            tuck: None,
            before: None,
            shift: Pad::NONE,
            is_repeat: false,
            button: Pad::NONE,
        };
        let mut starts = vec![start];
        if let Some(charge) = position.charge.filter(|_| hands == Hands::Das) {
            let due = u32::from(timing.das_full).saturating_sub(u32::from(charge) + 1);
            let holding = |direction| Step { hold: Some(Hold { direction, due }), press_at: 1, ..start };
            starts.extend([Pad::LEFT, Pad::RIGHT].map(holding));
        }
        let mut routes = Self {
            fits,
            gravity: position.conditions.gravity(),
            period: if let Hands::Hz(rate) = hands { Some(TapPeriod::new(region, rate)) } else { None },
            full_charge: timing.das_full.into(),
            repeat: (timing.das_full - timing.das_after_shift).into(),
            earlier: None,
            steps: starts,
            landings: Vec::new(),
        };
        routes.steps.retain(|start| start.rows != 0);
        routes.explore();
        routes
    }

    /// What can still be reached by a player who follows the way to `plan` until `frame`.
    pub fn changing_at(&self, plan: &Landing, frame: u32) -> Self {
        let mut earlier = self.inputs(plan);
        earlier.frames.resize(frame as usize, Pad::NONE);
        let last = self.way_to(plan).find(|step| step.frame <= frame).unwrap_or(&self.steps[plan.step]);
        let held = earlier.frames.last().copied().unwrap_or(earlier.before_spawn);
        let hold = last.hold.filter(|hold| held.any(hold.direction));
        let mut start = Step { frame, hold, before: None, shift: Pad::NONE, button: Pad::NONE, ..*last };
        if frame > self.lock_frame(last) {
            start.charge = plan.charge;
        } else if let Some(hold) = hold {
            start.charge = self.charge_before(hold, frame);
        }
        if self.period.is_none() && held.any(Pad::LEFT | Pad::RIGHT) {
            start.press_at = start.press_at.max(frame + 1);
        }
        let fits = self.fits.clone();
        let mut routes = Self { fits, earlier: Some(earlier), steps: vec![start], landings: Vec::new(), ..*self };
        routes.explore();
        routes
    }

    pub fn landings(&self) -> &[Landing] {
        &self.landings
    }

    pub fn landing(&self, placement: Placement) -> Option<&Landing> {
        self.landings.iter().find(|landing| landing.placement == placement)
    }

    /// `landing` must be one of these routes'.
    pub fn inputs(&self, landing: &Landing) -> Inputs {
        let way: Vec<&Step> = self.way_to(landing).collect();
        let mut inputs = self.earlier.clone().unwrap_or_default();
        let mut shifted_at = 0;
        for step in way.iter().rev() {
            if step.before.is_none() {
                shifted_at = step.frame;
                if let Some(hold) = step.hold.filter(|_| self.earlier.is_none()) {
                    inputs.before_spawn = hold.direction;
                }
                continue;
            }
            inputs.hold(step.button, step.frame - 1..step.frame);
            if step.shift != Pad::NONE {
                let from = if step.is_repeat { shifted_at } else { step.frame - 1 };
                inputs.hold(step.shift, from..step.frame + if self.period.is_none() { DAS_RELEASE } else { 0 });
                shifted_at = step.frame;
            }
        }
        let last = &self.steps[landing.step];
        if let Some(hold) = self.hold_to_the_end(last) {
            inputs.hold(hold.direction, shifted_at..self.lock_frame(last) + 1);
        }
        inputs
    }

    /// The steps from the last back to the first.
    fn way_to(&self, landing: &Landing) -> impl Iterator<Item = &Step> {
        std::iter::successors(self.steps.get(landing.step), |step| self.steps.get(step.before?))
    }

    /// The last frame in which the piece can be steered.
    fn lock_frame(&self, step: &Step) -> u32 {
        self.gravity.frame_of(step.bottom() + 1) - 1
    }

    /// The charge once the direction has been held until just before `frame`.
    fn charge_before(&self, hold: Hold, frame: u32) -> u8 {
        self.full_charge.saturating_sub((hold.due + 1).saturating_sub(frame)) as u8
    }

    /// The hold, if a wall or the stack blocks it until the piece locks. Holding on then charges DAS.
    fn hold_to_the_end(&self, step: &Step) -> Option<Hold> {
        step.hold.filter(|hold| {
            let beside = self.fits.rows[step.turn][column_after(step.column, hold.direction)];
            self.rows_from(step, hold.due) & beside == 0
        })
    }

    /// The rows in which the piece takes inputs from `frame` on.
    fn rows_from(&self, step: &Step, frame: u32) -> u32 {
        step.rows & self.gravity.input_rows() & row_bit(self.gravity.row_at(frame.max(step.frame))).wrapping_neg()
    }

    fn explore(&mut self) {
        let mut at: [[Vec<usize>; COLUMNS + 2]; 4] = Default::default();
        for (index, start) in self.steps.iter().enumerate() {
            at[start.turn][start.column].push(index);
        }
        let buttons = &[Pad::NONE, Pad::A, Pad::B][..self.fits.turns.min(3)];
        let (mut index, mut found) = (0, Vec::new());
        while let Some(&step) = self.steps.get(index) {
            for &button in buttons {
                for shift in [Pad::NONE, Pad::LEFT, Pad::RIGHT] {
                    if shift != Pad::NONE || button != Pad::NONE {
                        self.try_input(index, shift, false, button, &mut found);
                    }
                }
                if let Some(hold) = step.hold {
                    self.try_input(index, hold.direction, true, button, &mut found);
                }
            }
            for new in found.drain(..) {
                let here = &mut at[new.turn][new.column];
                if !here.iter().any(|&known| self.steps[known].covers(&new)) {
                    here.push(self.steps.len());
                    self.steps.push(new);
                }
            }
            self.add_landing(index);
            index += 1;
        }
    }

    /// Adds the steps that one input can lead to: one for each opening that it can enter.
    fn try_input(&self, index: usize, shift: Pad, is_repeat: bool, button: Pad, found: &mut Vec<Step>) {
        let step = &self.steps[index];
        let column = column_after(step.column, shift);
        let turn = match button {
            Pad::A => self.fits.clockwise(step.turn),
            Pad::B => self.fits.anticlockwise(step.turn),
            _ => step.turn,
        };
        let (beside, target) = (self.fits.rows[step.turn][column], self.fits.rows[turn][column]);
        let taps = self.period.map_or(1, |period| period.taps);
        let turn_from = if button == Pad::NONE { 0 } else { step.turn_at.div_ceil(taps) };
        let shift_from = match step.hold {
            _ if shift == Pad::NONE => 0,
            Some(hold) if is_repeat => hold.due,
            _ => step.press_at.div_ceil(taps),
        };
        let from = step.frame.max(shift_from).max(if is_repeat { 0 } else { turn_from });
        let mut rows = self.rows_from(step, from) & beside;
        if is_repeat {
            // A held direction shifts at its first chance.
            rows &= rows.wrapping_neg();
        }
        rows &= target;
        while rows != 0 {
            let row = rows.trailing_zeros();
            let (frame, falling) = (from.max(self.gravity.frame_of(row)), fall(1 << row, target));
            let mut new = Step { turn, column, rows: falling, frame: frame + 1, shift, is_repeat, button, ..*step };
            new.before = Some(index);
            let is_covered = !target & ((1 << row) - 1) != 0;
            if is_covered && !(is_repeat && button == Pad::NONE) {
                let last_row = fall(1 << row, step.rows & beside & target).ilog2();
                let window = if is_repeat { 1 } else { self.gravity.frame_of(last_row + 1) - frame };
                if window < step.window() {
                    let missed = self.fits.placement(step.turn, step.column, step.bottom());
                    new.tuck = Some(Tuck { is_spin: button != Pad::NONE, window, missed });
                }
            }
            if frame >= turn_from {
                self.time_hands(&mut new, frame);
                found.push(new);
            }
            rows &= !falling;
        }
    }

    /// Works out what the hands can do after the input of `step`, which came in `frame`.
    fn time_hands(&self, step: &mut Step, frame: u32) {
        if let Some(TapPeriod { frames, taps }) = self.period {
            // A tap in the first frame allowed keeps the fraction of a frame by which it was late.
            let is_on_time = step.press_at.div_ceil(taps) == frame;
            step.press_at = if is_on_time { step.press_at } else { frame * taps } + frames;
            step.turn_at = step.press_at;
            return;
        }
        if step.button != Pad::NONE {
            step.turn_at = frame + DAS_TURN_GAP;
        }
        if step.shift == Pad::NONE {
            step.hold = step.hold.filter(|hold| hold.due > frame);
            return;
        }
        let hold =
            Hold { direction: step.shift, due: frame + if step.is_repeat { self.repeat } else { self.full_charge } };
        step.hold = Some(hold);
        step.press_at = frame + DAS_PRESS_GAP;
        step.charge = self.charge_before(hold, (frame + DAS_RELEASE).min(self.lock_frame(step)) + 1);
    }

    /// Of the ways to one placement, keeps the one that leaves a charge, then the widest tuck, then the fewest inputs.
    fn add_landing(&mut self, index: usize) {
        let step = &self.steps[index];
        let held = self.hold_to_the_end(step).map(|hold| self.charge_before(hold, self.lock_frame(step) + 1));
        let placement = self.fits.placement(step.turn, step.column, step.bottom());
        let landing = Landing { placement, tuck: step.tuck, charge: held.unwrap_or(step.charge), step: index };
        let charged = self.full_charge - self.repeat;
        let merit = |landing: &Landing| (u32::from(landing.charge) >= charged, self.steps[landing.step].window());
        match self.landings.iter().position(|known| known.placement == placement) {
            Some(known) if merit(&landing) > merit(&self.landings[known]) => self.landings[known] = landing,
            Some(_) => {}
            None => self.landings.push(landing),
        }
    }
}

fn column_after(column: usize, shift: Pad) -> usize {
    match shift {
        Pad::LEFT => column - 1,
        Pad::RIGHT => column + 1,
        _ => column,
    }
}
