//! Plans a Normal run: a seed search for each stage, under the limits that keep the RNG steerable.

use std::collections::HashMap;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::seed_search::{Hit, Query, SEEDS, SeedSearch};
use crate::game::flipull::Options;
use crate::game::flipull::stages::{LAYOUTS, STAGES, StageError, Stages};

/// From 0. After a just clear in one of these, the next stage's zero page keeps rand0 from the pads.
const NO_JUST_CLEAR: RangeInclusive<u8> = 9..=28;

/// About how much of a stage's time the rough search takes.
const ROUGH_SHARE: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct RouteQuery {
    pub stages: Arc<Stages>,
    /// From 0.
    pub range: RangeInclusive<u8>,
    /// Whether the first stage's pile has a wildcard.
    pub wild: bool,
    pub allows_five: bool,
    pub allows_just: bool,
    /// How many seeds to keep of each stage.
    pub top: NonZero<usize>,
}

impl RouteQuery {
    /// The stage's limits, and then looser ones for a stage that no seed clears within them.
    fn limits(&self, stage: u8) -> [Options; 3] {
        // No seed is needed after the last stage, so nothing that happens in it can trap the RNG.
        let last_stage = stage == STAGES - 1;
        let own = Options {
            forbid_five: !self.allows_five && !last_stage,
            forbid_just: !self.allows_just && NO_JUST_CLEAR.contains(&stage),
            last_stage,
            max_cost: None,
        };
        [own, Options { forbid_just: false, ..own }, Options { last_stage, ..Options::default() }]
    }
}

#[derive(Clone, Debug)]
pub struct PlannedStage {
    pub query: Query,
    /// The route takes this one. The others follow by rising cost, for when it cannot be reached.
    pub best: Hit,
    pub others: Vec<Hit>,
    /// Frames from the route's start to this stage's end.
    pub total: u32,
}

impl PlannedStage {
    pub fn hits(&self) -> impl Iterator<Item = &Hit> {
        std::iter::once(&self.best).chain(&self.others)
    }
}

/// Stages count from 1 here, as on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RouteError {
    #[error("stage {0}: {1}")]
    Stage(u8, StageError),
    #[error("stage {0}: no seed can be cleared without a miss")]
    Unsolvable(u8),
    #[error("cancelled in stage {0}; the stages before it are planned")]
    Cancelled(u8),
}

/// One thread runs it, while others watch or cancel it.
pub struct RoutePlanner {
    query: RouteQuery,
    planned: Mutex<Vec<PlannedStage>>,
    search: Mutex<Option<Arc<SeedSearch>>>,
    is_cancelled: AtomicBool,
}

impl RoutePlanner {
    pub fn new(query: RouteQuery) -> Self {
        Self { query, planned: Mutex::default(), search: Mutex::default(), is_cancelled: false.into() }
    }

    pub fn query(&self) -> &RouteQuery {
        &self.query
    }

    /// Returns when every stage is planned, or soon after [`Self::cancel`].
    pub fn run(&self, threads: NonZero<usize>) -> Result<(), RouteError> {
        let (mut wild, mut total, mut known) = (self.query.wild, 0, HashMap::new());
        for stage in self.query.range.clone() {
            let mut query = Query {
                stages: Arc::clone(&self.query.stages),
                stage,
                wild,
                options: Options::default(),
                top: self.query.top,
            };
            let mut hits: Vec<Hit> = Vec::new();
            for options in self.query.limits(stage) {
                query.options = options;
                // Stages 32 apart deal alike.
                let key = (stage % LAYOUTS, wild, options);
                hits = known.get(&key).cloned().map_or_else(|| self.search(&query, threads), Ok)?;
                known.insert(key, hits.clone());
                if !hits.is_empty() {
                    break;
                }
            }
            if hits.is_empty() {
                return Err(RouteError::Unsolvable(stage + 1));
            }
            let best = hits.remove(0);
            wild = best.traps.erases_five;
            total += best.solution.cost;
            let mut planned = self.planned.lock();
            planned.push(PlannedStage { query, best, others: hits, total });
            *self.search.lock() = None;
        }
        Ok(())
    }

    fn search(&self, query: &Query, threads: NonZero<usize>) -> Result<Vec<Hit>, RouteError> {
        let rough = self.run_search(SeedSearch::rough(query.clone()), threads)?;
        // Until it has found a line, the rough search leaves nothing out.
        if rough.is_empty() {
            return Ok(rough);
        }
        let max_cost = rough.get(query.top.get() - 1).map(|hit| hit.solution.cost);
        self.run_search(
            SeedSearch::new(Query { options: Options { max_cost, ..query.options }, ..query.clone() }),
            threads,
        )
    }

    fn run_search(&self, search: SeedSearch, threads: NonZero<usize>) -> Result<Vec<Hit>, RouteError> {
        let (stage, search) = (search.query().stage + 1, Arc::new(search));
        *self.search.lock() = Some(Arc::clone(&search));
        if !self.is_cancelled.load(Relaxed) {
            search.run(threads).map_err(|error| RouteError::Stage(stage, error))?;
        }
        if search.done() == SEEDS { Ok(search.hits()) } else { Err(RouteError::Cancelled(stage)) }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
        if let Some(search) = &*self.search.lock() {
            search.cancel();
        }
    }

    /// The stages that are done, in order.
    pub fn planned(&self) -> Vec<PlannedStage> {
        self.planned.lock().clone()
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        let planned = self.planned.lock();
        let part = self.search.lock().as_ref().map_or(0.0, |search| {
            let done = search.done() as f32 / SEEDS as f32;
            if search.is_rough() { ROUGH_SHARE * done } else { ROUGH_SHARE + (1.0 - ROUGH_SHARE) * done }
        });
        (planned.len() as f32 + part) / self.query.range.len().max(1) as f32
    }
}
