//! The Flipull solver and seed search against a plain depth-first branch and bound, on one core.
//!
//! Run with `cargo bench --bench solver`. The comparisons need the outside test data in `../shared/data`.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Result, ensure};
use stackcast::format::flipull_text;
use stackcast::game::flipull::solver::{Solver, plain, solve};
use stackcast::game::flipull::stages::{LAYOUTS, STAGES, Stages};
use stackcast::game::flipull::{Options, Seed};
use stackcast::source::rom;
use stackcast::source::seed_search::{Query, SEEDS, SeedSearch};

const TOP: NonZero<usize> = NonZero::new(5).unwrap();
const RUNS: usize = 3;
static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

fn main() -> Result<()> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/flipull");
    if data.is_dir() {
        println!("{:<28}{:>10}{:>10}{:>10}", "seconds", "plain", "solver", "ratio");
        hard_problems(&data)?;
        seed_searches(&data)?;
    } else {
        println!("the comparisons are skipped: {} is missing", data.display());
    }
    built_in_deals()
}

/// This thread's CPU time where the system tells it, so that a busy machine does not count; else wall time.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let cpu = || {
        let text = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
        Some(text.split(' ').next()?.parse::<f64>().ok()? / 1e9)
    };
    let (wall, before) = (Instant::now(), cpu());
    let value = work();
    (value, cpu().zip(before).map_or(wall.elapsed().as_secs_f64(), |(after, before)| after - before))
}

/// The least of a few runs, since other work on the same chip only ever adds time.
fn best_of<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    (1..RUNS).fold(timed(&mut work), |(value, least), _| (value, least.min(timed(&mut work).1)))
}

fn report(name: &str, plain: f64, solver: f64) {
    println!("{name:<28}{plain:>10.3}{solver:>10.3}{:>9.1}x", plain / solver);
}

fn forbidding(is_forbidden: bool) -> Options {
    Options { forbid_five: is_forbidden, forbid_just: is_forbidden, ..Options::default() }
}

fn hard_problems(data: &Path) -> Result<()> {
    let (mut plain_total, mut solver_total) = (0.0, 0.0);
    for (name, forbids) in [("40-5x6", false), ("41-6x6", false), ("42-6x6w", true), ("43-6x6", false)] {
        let problem = flipull_text::decode(&stackcast::fs::read(&data.join(format!("normal/{name}.in")))?)?;
        let (expected, plain) = best_of(|| plain::solve(&problem, forbidding(forbids)));
        let (found, solver) = best_of(|| solve(&problem, forbidding(forbids), &NEVER_CANCELLED));
        ensure!(found?.map(|found| found.cost) == expected.map(|expected| expected.cost), "{name}: the costs differ");
        report(name, plain, solver);
        (plain_total, solver_total) = (plain_total + plain, solver_total + solver);
    }
    report("problems 40 to 43", plain_total, solver_total);
    Ok(())
}

fn seed_searches(data: &Path) -> Result<()> {
    let (stages, _) = rom::load(&data.join("deal/synthetic.nes"))?;
    for (name, wild) in [("top 5 seeds", false), ("top 5, wild and forbidding", true)] {
        let options = Options { max_cost: Some(1000), ..forbidding(wild) };
        let query = Query { stages: Arc::clone(&stages), stage: 0, wild, options, top: TOP };
        let (expected, plain) = best_of(|| plain_search(&query));
        let (hits, solver) = best_of(|| {
            let search = SeedSearch::new(query.clone());
            search.run(NonZero::<usize>::MIN).map(|()| search.hits())
        });
        ensure!(hits?.iter().map(|hit| (hit.solution.cost, hit.seed)).eq(expected?), "the seeds differ");
        report(name, plain, solver);
    }
    Ok(())
}

/// Like the real search, it caps each seed's cost by the dearest one kept.
fn plain_search(query: &Query) -> Result<Vec<(u32, Seed)>> {
    let mut best: Vec<(u32, Seed)> = Vec::new();
    for seed in (0..=u16::MAX).map(Seed) {
        let max_cost = best.get(TOP.get() - 1).map(|&(cost, _)| cost).or(query.options.max_cost);
        let problem = query.stages.normal(query.stage, seed, query.wild)?;
        if let Some(solution) = plain::solve(&problem, Options { max_cost, ..query.options }) {
            best.push((solution.cost, seed));
            best.sort_unstable();
            best.truncate(TOP.get());
        }
    }
    Ok(best)
}

/// How often a built-in deal has no solution, and how long the game waits for a stage's optimum.
fn built_in_deals() -> Result<()> {
    let (stages, mut solver) = (Stages::built_in(), Solver::default());
    for wild in [false, true] {
        let mut unsolvable = Vec::new();
        for (stage, seed) in (0..LAYOUTS).flat_map(|stage| (0..=u16::MAX).map(move |seed| (stage, Seed(seed)))) {
            if solver.any(&stages.normal(stage, seed, wild)?, Options::default(), &NEVER_CANCELLED)?.is_none() {
                unsolvable.push(format!("stage {} {seed}", stage + 1));
            }
        }
        let (count, all) = (unsolvable.len(), u32::from(LAYOUTS) * SEEDS);
        println!("built-in deals with no solution (wild: {wild}): {count} of {all}: {}", unsolvable.join(", "));
    }
    let normal = (0..4 * LAYOUTS).map(|stage| stages.normal(stage, Seed(u16::from(stage) * 509), stage >= 2 * LAYOUTS));
    let mut seconds = Vec::new();
    for problem in normal.chain((0..STAGES).map(|stage| stages.advance(stage))) {
        let problem = problem?;
        seconds.push(timed(|| solve(&problem, Options::default(), &NEVER_CANCELLED)).1);
    }
    seconds.sort_by(f64::total_cmp);
    let (median, worst) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
    println!("optimum of {} built-in stages: median {median:.3} s, worst {worst:.3} s", seconds.len());
    Ok(())
}
