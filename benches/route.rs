//! A route through all 50 of the built-in Normal stages, on two threads. Run with `cargo bench --bench route`.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use stackcast::game::flipull::stages::{STAGES, Stages};
use stackcast::source::route::{RoutePlanner, RouteQuery};

const THREADS: NonZero<usize> = NonZero::new(2).unwrap();
const SEEDS_KEPT: NonZero<usize> = NonZero::new(3).unwrap();

fn main() -> Result<()> {
    let planner = RoutePlanner::new(RouteQuery {
        stages: Arc::clone(Stages::built_in()),
        range: 0..=STAGES - 1,
        wild: false,
        allows_five: false,
        allows_just: false,
        top: SEEDS_KEPT,
    });
    let began = Instant::now();
    planner.run(THREADS)?;
    let frames = planner.planned().last().map_or(0, |stage| stage.total);
    println!("a route of {frames} frames, planned in {:.0?}", began.elapsed());
    Ok(())
}
