//! One step of the search: every placement of a piece, valued by the network for each piece that may follow.

use fearless_simd::{Simd, dispatch};

use super::course::{Course, Stage};
use super::features::Features;
use super::network::{Network, RISKS};
use super::pace::{InputRows, Sight};
use super::reach::Reach;
use super::stack::{Fits, Stack};
use crate::game::tetris::{Piece, Placement};

/// What a cost counts for when it comes one piece later. So a value looks about fifty pieces ahead.
pub(super) const DISCOUNT: f32 = 0.98;

/// The randomizer's chance of each piece after `previous`.
pub(super) fn odds(previous: Piece) -> [f32; 7] {
    use Piece::{I, J, L, O, S, T, Z};
    let favoured = match previous {
        T => Some(Z),
        J | L => Some(T),
        Z => Some(J),
        I => Some(S),
        O | S => None,
    };
    let mut odds = [10.0 / 64.0; 7];
    odds[previous as usize] = if favoured.is_some() { 2.0 / 64.0 } else { 4.0 / 64.0 };
    if let Some(piece) = favoured {
        odds[piece as usize] = 12.0 / 64.0;
    }
    odds
}

/// What a position is expected to cost, against a game of nothing but tetrises.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// The points that burns will lose, in tetrises.
    pub burns: f32,
    /// The chance of a top-out.
    pub risk: f32,
    /// The two together, in tetrises. Less is better.
    pub cost: f32,
}

impl Value {
    #[inline(always)]
    pub(super) fn new(burns: f32, risk: f32, stage: &Stage) -> Self {
        Self { burns, risk, cost: burns + risk * stage.top_out_cost() }
    }

    pub(super) fn top_out(stage: &Stage) -> Self {
        Self::new(0.0, 1.0, stage)
    }

    /// This value and `times` the other.
    pub(super) fn plus(self, other: Self, times: f32) -> Self {
        let Self { burns, risk, cost } = other;
        Self { burns: self.burns + times * burns, risk: self.risk + times * risk, cost: self.cost + times * cost }
    }

    /// The mean over the pieces that may follow `piece`.
    pub(super) fn mean(piece: Piece, mut of_next: impl FnMut(usize) -> Self) -> Self {
        odds(piece).into_iter().enumerate().fold(Self::default(), |sum, (next, odds)| sum.plus(of_next(next), odds))
    }
}

/// A placement and what it leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub placement: Placement,
    pub stack: Stack,
    /// The game's lines after it.
    pub lines: u16,
    /// Whether it ends the course, so that nothing follows.
    pub is_last: bool,
    pub clear_cost: f32,
    /// The cost of a top-out before the placement.
    top_out_cost: f32,
    /// The placement's value with each next piece.
    pub values: [Value; 7],
}

impl Child {
    /// The placement's value, given that of the position after it.
    #[inline(always)]
    pub fn value_before(&self, after: Value) -> Value {
        let (risk, cost) = (DISCOUNT * after.risk, self.clear_cost + DISCOUNT * after.cost);
        Value { burns: cost - risk * self.top_out_cost, risk, cost }
    }
}

/// The network on one course.
#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a> {
    pub network: &'a Network,
    pub course: &'a Course,
}

impl Evaluator<'_> {
    /// The value of a stack with each piece that may spawn on it.
    pub fn stack_values(&self, stack: &Stack, lines: u16) -> [Value; 7] {
        let stage = self.course.stage(lines);
        dispatch!(fearless_simd::Level::new(), simd => self.values(simd, stack, &stage))
    }

    #[inline(always)]
    fn values<S: Simd>(&self, simd: S, stack: &Stack, stage: &Stage) -> [Value; 7] {
        let outputs = self.network.evaluate(simd, &Features::new(stack, stage));
        let mut values = [Value::default(); 7];
        for (piece, value) in values.iter_mut().enumerate() {
            *value = Value::new(outputs[piece], outputs[RISKS + piece], stage);
        }
        values
    }

    pub fn children(&self, stack: &Stack, lines: u16, placements: &[Placement]) -> Vec<Child> {
        dispatch!(fearless_simd::Level::new(), simd => self.children_with(simd, stack, lines, placements))
    }

    #[inline(always)]
    fn children_with<S: Simd>(&self, simd: S, stack: &Stack, lines: u16, placements: &[Placement]) -> Vec<Child> {
        let before = self.course.stage(lines);
        let top_out_cost = before.top_out_cost();
        let mut children = Vec::with_capacity(placements.len());
        for &placement in placements {
            let (stack, rows) = stack.with(placement);
            let after = if rows == 0 { before } else { self.course.stage(lines.saturating_add(rows)) };
            let (clear_cost, is_last) = (before.clear_cost(rows), after.lines_left == 0);
            let values = if is_last {
                // Nothing counts after the end. Of equal clears, the one that leaves the lower stack comes first.
                let height: u8 = stack.heights().iter().sum();
                [Value::new(f32::from(height) / 10_000.0, 0.0, &after); 7]
            } else {
                self.values(simd, &stack, &after)
            };
            let mut child = Child { placement, stack, lines: after.lines, is_last, clear_cost, top_out_cost, values };
            for (next, value) in values.into_iter().enumerate() {
                child.values[next] = child.value_before(value);
            }
            children.push(child);
        }
        children
    }

    /// The placements that the quick search finds for `piece`. There are none if it cannot spawn.
    pub fn expand(&self, stack: &Stack, lines: u16, piece: Piece, inputs: Option<InputRows>) -> Expansion {
        let pace = self.course.stage(lines).pace;
        let (fits, input_rows) = (Fits::new(stack, piece), pace.gravity.input_rows());
        let reach = Reach::new(&fits, piece.spawn(), &inputs.unwrap_or(pace.inputs), input_rows);
        let children = self.children(stack, lines, &reach.placements(&fits));
        Expansion { children, piece, fits, sight: pace.sight, input_rows }
    }
}

pub(super) struct Expansion {
    pub children: Vec<Child>,
    piece: Piece,
    fits: Fits,
    sight: Sight,
    input_rows: u32,
}

impl Expansion {
    /// The children among which the player can choose once the next piece is seen.
    pub fn open_choices(&self) -> Vec<&Child> {
        if self.sight == Sight::AtOnce {
            return self.children.iter().collect();
        }
        let mean_cost = |child: &&Child| Value::mean(self.piece, |next| child.values[next]).cost;
        let Some(plan) = cheapest(self.children.iter(), mean_cost) else { return Vec::new() };
        let Sight::Late(inputs) = self.sight else { return vec![plan] };
        let start = Placement { y: inputs[0] as i8, ..plan.placement };
        let reach = Reach::new(&self.fits, start, &inputs, self.input_rows);
        let is_open = |child: &&Child| child.placement == plan.placement || reach.contains(&self.fits, child.placement);
        self.children.iter().filter(is_open).collect()
    }
}

/// The first of the items that cost least.
pub(super) fn cheapest<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    costed.reduce(|best, other| if other.0 < best.0 { other } else { best }).map(|(_, item)| item)
}
