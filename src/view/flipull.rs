//! One player's Flipull run at one moment, with what the solver says of it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::BestsView;
use crate::game::Millis;
use crate::game::flipull::solver::solve;
use crate::game::flipull::{self, Options, Problem, Solution};
use crate::stats::Run;
use crate::timeline::Header;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Advice {
    #[default]
    Pending,
    Unsolvable,
    Best(Arc<Solution>),
}

impl Advice {
    /// Solves on this thread.
    pub fn now(problem: &Problem) -> Self {
        Self::unless_cancelled(&(*problem, Options::default()), &AtomicBool::new(false))
    }

    pub fn unless_cancelled((problem, options): &(Problem, Options), cancel: &AtomicBool) -> Self {
        match solve(problem, *options, cancel) {
            Ok(Some(solution)) => Self::Best(Arc::new(solution)),
            Ok(None) => Self::Unsolvable,
            Err(_) => Self::Pending,
        }
    }

    pub fn best(&self) -> Option<&Solution> {
        if let Self::Best(solution) = self { Some(solution) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct FlipullView {
    pub header: Header,
    pub frame: flipull::Frame,
    pub run: Run,
    pub now: Millis,
    /// A recording that has run out.
    pub is_spent: bool,
    /// For the deal of each attempt. Empty until [`View::advise`].
    pub optimums: Vec<Advice>,
    /// For the position on screen, if hints are on.
    pub hint: Option<Advice>,
    /// Whether the optimums and the hint neither erase five or more nor end in a just clear.
    pub is_rng_safe: bool,
    pub bests: Option<Arc<BestsView>>,
}

impl FlipullView {
    pub fn new(header: &Header, run: &Run, frame: flipull::Frame, now: Millis) -> Self {
        Self {
            header: header.clone(),
            frame,
            run: run.clone(),
            now,
            is_spent: false,
            optimums: Vec::new(),
            hint: None,
            is_rng_safe: false,
            bests: None,
        }
    }
}
