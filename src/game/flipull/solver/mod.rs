//! The solver: a cheapest sequence of throws that clears a stage. `docs/solver.md` gives the method.
//!
//! It is exact, and its memory is bounded. Threads are left to the caller.

mod board;
mod bound;
mod costs;
mod paths;
#[doc(hidden)]
pub mod plain;
mod search;
mod seen;
mod shape;

use std::sync::atomic::AtomicBool;

use super::{Options, Problem, Solution};
use bound::Bound;
use paths::Paths;
use search::{Search, Want};
use seen::TranspositionTable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// A cheapest solution from any position, or none if there is no solution.
pub fn solve(problem: &Problem, options: Options, cancel: &AtomicBool) -> Result<Option<Solution>, Cancelled> {
    Solver::default().solve(problem, options, cancel)
}

/// Keeps its tables between problems, which pays when they share a layout and a target.
#[derive(Default)]
pub struct Solver {
    bound: Option<Bound>,
    seen: TranspositionTable,
}

impl Solver {
    pub fn solve(
        &mut self,
        problem: &Problem,
        options: Options,
        cancel: &AtomicBool,
    ) -> Result<Option<Solution>, Cancelled> {
        self.run(problem, options, Want::Cheapest, cancel)
    }

    /// A good solution, quickly. With a `max_cost` it may miss one that is only just within it.
    pub fn roughly(
        &mut self,
        problem: &Problem,
        options: Options,
        cancel: &AtomicBool,
    ) -> Result<Option<Solution>, Cancelled> {
        self.run(problem, options, Want::Cheap, cancel)
    }

    /// The first solution found, which is much quicker than the cheapest.
    pub fn any(
        &mut self,
        problem: &Problem,
        options: Options,
        cancel: &AtomicBool,
    ) -> Result<Option<Solution>, Cancelled> {
        self.run(problem, options, Want::Any, cancel)
    }

    fn run(
        &mut self,
        problem: &Problem,
        options: Options,
        want: Want,
        cancel: &AtomicBool,
    ) -> Result<Option<Solution>, Cancelled> {
        if problem.is_stuck() {
            return Ok(problem.replay(&[], options).map(|cost| Solution { cost, rows: Vec::new() }));
        }
        let rules = SearchRules::new(problem, options);
        self.bound.take_if(|bound| bound.rules != rules);
        let bound = self.bound.get_or_insert_with(|| Bound::new(rules, Paths::new(&problem.layout)));
        Search::run(problem, options.max_cost, want, bound, &mut self.seen, cancel)
    }
}

/// All that decides what a line costs and whether it clears, apart from the position.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SearchRules {
    layout: super::Layout,
    goal: super::Goal,
    /// A clear leaves fewer blocks than this.
    too_many: u16,
    most_erased: u8,
    last_stage: bool,
}

impl SearchRules {
    fn new(problem: &Problem, options: Options) -> Self {
        Self {
            layout: problem.layout,
            goal: problem.goal,
            too_many: u16::from(problem.goal.target()) + u16::from(!options.forbid_just),
            most_erased: if options.forbid_five { 4 } else { u8::MAX },
            last_stage: options.last_stage,
        }
    }

    fn clears(&self, left: u8) -> bool {
        u16::from(left) < self.too_many
    }

    /// What a final throw of `frames` costs, with the clear after it.
    fn ending(&self, frames: costs::Frames, left: u8) -> costs::Frames {
        if self.last_stage { 1 } else { frames + self.goal.clear_frames(left) as costs::Frames }
    }
}
