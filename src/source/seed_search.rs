//! The seed search: deals a Normal stage from all 65,536 seeds, on several threads, and keeps the cheapest.
//!
//! The dearest of those kept so far caps the cost for every later seed, so most seeds are dismissed in microseconds.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;

use parking_lot::Mutex;

use crate::game::flipull::solver::{Cancelled, Solver};
use crate::game::flipull::stages::{StageError, Stages};
use crate::game::flipull::{Options, RngTraps, Seed, Solution};

pub const SEEDS: u32 = 1 << 16;

#[derive(Clone, Debug)]
pub struct Query {
    pub stages: Arc<Stages>,
    /// From 0.
    pub stage: u8,
    pub wild: bool,
    pub options: Options,
    /// How many seeds to keep.
    pub top: NonZero<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub seed: Seed,
    pub solution: Solution,
    pub traps: RngTraps,
}

/// One thread runs it, while others watch or cancel it.
pub struct SeedSearch {
    query: Query,
    is_rough: bool,
    next: AtomicU32,
    done: AtomicU32,
    cancel: AtomicBool,
    /// By cost and then by seed, so the order does not depend on the threads.
    hits: Mutex<Vec<Hit>>,
}

pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

impl SeedSearch {
    pub fn new(query: Query) -> Self {
        Self { query, is_rough: false, next: 0.into(), done: 0.into(), cancel: false.into(), hits: Mutex::default() }
    }

    /// Several times quicker, but it may miss seeds and better lines. Its costs are a close cap for the exact search.
    pub fn rough(query: Query) -> Self {
        Self { is_rough: true, ..Self::new(query) }
    }

    pub fn is_rough(&self) -> bool {
        self.is_rough
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Returns when every seed is done, or soon after [`Self::cancel`].
    ///
    /// Each thread has tables of its own, so no more are started than there are cores.
    pub fn run(&self, threads: NonZero<usize>) -> Result<(), StageError> {
        let work = || self.work().inspect_err(|_| self.cancel());
        thread::scope(|scope| {
            // The seeds of a thread that cannot be started fall to the others.
            let start = |_| thread::Builder::new().name("seed search".into()).spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads.min(cores()).get()).filter_map(start).collect();
            let own = work();
            others.into_iter().flat_map(|other| other.join()).fold(own, Result::and)
        })
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Relaxed);
    }

    /// How many of the [`SEEDS`] are done.
    pub fn done(&self) -> u32 {
        self.done.load(Relaxed)
    }

    /// The cheapest so far, by rising cost.
    pub fn hits(&self) -> Vec<Hit> {
        self.hits.lock().clone()
    }

    fn work(&self) -> Result<(), StageError> {
        let Query { stages, stage, wild, options, top } = &self.query;
        let (mut solver, solve) = (Solver::default(), if self.is_rough { Solver::roughly } else { Solver::solve });
        while let Ok(seed) = u16::try_from(self.next.fetch_add(1, Relaxed)).map(Seed) {
            let problem = stages.normal(*stage, seed, *wild)?;
            let max_cost = self.hits.lock().get(top.get() - 1).map(|hit| hit.solution.cost).or(options.max_cost);
            match solve(&mut solver, &problem, Options { max_cost, ..*options }, &self.cancel) {
                Ok(Some(solution)) => self.keep(Hit { seed, traps: problem.traps(&solution.rows), solution }),
                Ok(None) => {}
                Err(Cancelled) => break,
            }
            self.done.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    fn keep(&self, hit: Hit) {
        let mut hits = self.hits.lock();
        let place = hits.partition_point(|other| (other.solution.cost, other.seed) < (hit.solution.cost, hit.seed));
        hits.insert(place, hit);
        hits.truncate(self.query.top.get());
    }
}
