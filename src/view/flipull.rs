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
        Self::unless_cancelled(problem, &AtomicBool::new(false))
    }

    pub fn unless_cancelled(problem: &Problem, cancel: &AtomicBool) -> Self {
        match solve(problem, Options::default(), cancel) {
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
            bests: None,
        }
    }
}
