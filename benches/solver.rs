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
use stackcast::game::flipull::stages::{LAYOUTS, Stages};
use stackcast::game::flipull::{Options, Seed};
use stackcast::source::seed_search::{Query, SeedSearch};
use stackcast::source::{file, rom};

const TOP: NonZero<usize> = NonZero::new(5).unwrap();
const SAMPLE_SEEDS: u16 = 1024;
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

fn report(name: &str, plain: f64, solver: f64) {
    println!("{name:<28}{plain:>10.3}{solver:>10.3}{:>9.1}x", plain / solver);
}

fn forbidding(is_forbidden: bool) -> Options {
    Options { forbid_five: is_forbidden, forbid_just: is_forbidden, ..Options::default() }
}

fn hard_problems(data: &Path) -> Result<()> {
    let (mut plain_total, mut solver_total) = (0.0, 0.0);
    for (name, forbids) in [("40-5x6", false), ("41-6x6", false), ("42-6x6w", true), ("43-6x6", false)] {
        let problem = flipull_text::decode(&file::read(&data.join(format!("normal/{name}.in")))?)?;
        let (expected, plain) = timed(|| plain::solve(&problem, forbidding(forbids)));
        let (found, solver) = timed(|| solve(&problem, forbidding(forbids), &NEVER_CANCELLED));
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
        let (expected, plain) = timed(|| plain_search(&query));
        let search = SeedSearch::new(query);
        let (outcome, solver) = timed(|| search.run(NonZero::<usize>::MIN));
        outcome?;
        ensure!(search.hits().iter().map(|hit| (hit.solution.cost, hit.seed)).eq(expected?), "the seeds differ");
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
    let (mut unsolvable, mut seconds, mut solver) = (0, Vec::new(), Solver::default());
    for stage in 0..LAYOUTS {
        for index in 0..SAMPLE_SEEDS {
            let problem = Stages::built_in().normal(stage, Seed(index.wrapping_mul(40_503)), index % 2 == 1)?;
            unsolvable += usize::from(solver.any(&problem, Options::default(), &NEVER_CANCELLED)?.is_none());
            if index < 2 {
                seconds.push(timed(|| solve(&problem, Options::default(), &NEVER_CANCELLED)).1);
            }
        }
    }
    seconds.sort_by(f64::total_cmp);
    println!("built-in deals with no solution: {unsolvable} of {}", u32::from(LAYOUTS) * u32::from(SAMPLE_SEEDS));
    let (median, worst) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
    println!("optimum of {} built-in deals: median {median:.3} s, worst {worst:.3} s", seconds.len());
    Ok(())
}
