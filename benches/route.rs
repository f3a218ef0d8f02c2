//! A route through all 50 Normal stages, on two threads. Run with `cargo bench --bench route`.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use stackcast::game::flipull::stages::{STAGES, Stages};
use stackcast::source::rom;
use stackcast::source::route::{RoutePlanner, RouteQuery};

const THREADS: NonZero<usize> = NonZero::new(2).unwrap();
const SEEDS_KEPT: NonZero<usize> = NonZero::new(3).unwrap();

fn main() -> Result<()> {
    plan("the built-in stages", Arc::clone(Stages::built_in()))?;
    let synthetic = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/flipull/deal/synthetic.nes");
    if synthetic.is_file() {
        plan("the ROM-shaped test file", rom::load(&synthetic)?.0)?;
    } else {
        println!("the ROM-shaped test file is skipped: {} is missing", synthetic.display());
    }
    Ok(())
}

fn plan(name: &str, stages: Arc<Stages>) -> Result<()> {
    let query = RouteQuery {
        stages,
        range: 0..=STAGES - 1,
        wild: false,
        allows_five: false,
        allows_just: false,
        top: SEEDS_KEPT,
    };
    let (planner, began) = (RoutePlanner::new(query), Instant::now());
    planner.run(THREADS)?;
    let frames = planner.planned().last().map_or(0, |stage| stage.total);
    println!("{name}: {frames} frames, planned in {:.0?}", began.elapsed());
    Ok(())
}
