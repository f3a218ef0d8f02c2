//! A stage to be cleared, and what a sequence of throws costs in it.

use super::{Kind, Layout, MOVE_FRAMES, Pile, Row, Throw, is_stuck};

/// Frames that a clear takes for each block left.
pub const BLOCK_LEFT_FRAMES: u32 = 11;
pub const FIREWORKS_FRAMES: u32 = 96;
/// No kind ever vanishes from pile and hand, so with four kinds no fewer blocks can be left.
pub const PERFECT: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// At most this many blocks may be left.
    Normal { target: u8 },
    /// Down to [`PERFECT`] blocks, in at most this many throws.
    Advance { throws: u8 },
}

impl Goal {
    pub fn target(self) -> u8 {
        match self {
            Self::Normal { target } => target,
            Self::Advance { .. } => PERFECT,
        }
    }

    /// Whether a clear with `left` blocks is a perfect one, which only Normal has.
    pub fn is_perfect(self, left: u8) -> bool {
        matches!(self, Self::Normal { .. }) && left <= PERFECT
    }

    /// The frames that a clear with `left` blocks takes.
    pub fn clear_frames(self, left: u8) -> u32 {
        BLOCK_LEFT_FRAMES * u32::from(left) + if self.is_perfect(left) { FIREWORKS_FRAMES } else { 0 }
    }
}

/// A position. At the start of a stage the player is on the floor, and in Normal holds a wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub goal: Goal,
    pub layout: Layout,
    pub pile: Pile,
    pub held: Kind,
    pub row: Row,
}

/// Limits on a solution. The first two keep the RNG steerable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// No throw may erase five or more.
    pub forbid_five: bool,
    /// Fewer blocks than the target must be left.
    pub forbid_just: bool,
    /// The final throw costs one frame, and the clear nothing.
    pub last_stage: bool,
    pub max_cost: Option<u32>,
}

impl Options {
    pub const RNG_SAFE: Self = Self { forbid_five: true, forbid_just: true, last_stage: false, max_cost: None };
}

/// What a line in Normal does that can keep the RNG from being steered for the next stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RngTraps {
    /// This sets $D5, which puts a wildcard in the next pile and can park rand0.
    pub erases_five: bool,
    /// This sets $E9, which can turn rand0 back short of the pads.
    pub is_just_clear: bool,
}

impl RngTraps {
    pub fn summary(self) -> Option<&'static str> {
        match (self.erases_five, self.is_just_clear) {
            (true, true) => Some("five or more, just clear"),
            (true, false) => Some("five or more"),
            (false, true) => Some("just clear"),
            (false, false) => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// In frames: moves, throws and the clear.
    pub cost: u32,
    pub rows: Vec<Row>,
}

impl Problem {
    /// The position after a throw from `row`, with the throw; none if it is illegal or none is left.
    pub fn after(&self, row: Row) -> Option<(Self, Throw)> {
        let goal = match self.goal {
            Goal::Advance { throws } => Goal::Advance { throws: throws.checked_sub(1)? },
            normal @ Goal::Normal { .. } => normal,
        };
        let throw = Throw::new(&self.layout, &self.pile, self.held, row)?;
        Some((Self { goal, pile: throw.pile, held: throw.held, row, ..*self }, throw))
    }

    pub fn is_stuck(&self) -> bool {
        is_stuck(&self.layout, &self.pile, self.held)
    }

    /// Advance deals nothing, so it has none.
    pub fn traps(&self, rows: &[Row]) -> RngTraps {
        let Goal::Normal { target } = self.goal else { return RngTraps::default() };
        let (mut position, mut erases_five) = (*self, false);
        for &row in rows {
            let Some((after, throw)) = position.after(row) else { break };
            erases_five |= throw.erased.len() >= 5;
            position = after;
        }
        RngTraps { erases_five, is_just_clear: position.pile.count() == target }
    }

    /// The cost of throwing from `rows` in turn, if that is a solution under `options`.
    pub fn replay(&self, rows: &[Row], options: Options) -> Option<u32> {
        let (mut position, mut cost) = (*self, 0);
        for (index, &row) in rows.iter().enumerate() {
            let (after, throw) = position.after(row).filter(|_| !position.is_stuck())?;
            if options.forbid_five && throw.erased.len() >= 5 {
                return None;
            }
            let is_free = options.last_stage && index + 1 == rows.len();
            cost += MOVE_FRAMES * position.row.distance(row) + if is_free { 1 } else { throw.frames() };
            position = after;
        }
        let left = position.pile.count();
        let is_clear = position.is_stuck() && left.saturating_add(options.forbid_just.into()) <= self.goal.target();
        cost += if options.last_stage { 0 } else { self.goal.clear_frames(left) };
        (is_clear && options.max_cost.is_none_or(|most| cost <= most)).then_some(cost)
    }
}
