//! `stackcast flipull solve`, `deal` and `search`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};

use super::{load_stages, on_interrupt, with_progress};
use crate::cli::print_message;
use crate::format::{flipull_text, input_log};
use crate::fs::{Destination, FileError};
use crate::game::flipull::stages::{StageError, Stages};
use crate::game::flipull::{Options, RngTraps, Seed, solver};
use crate::source::seed_search::{self, Hit, Query, SEEDS, SeedSearch};

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Print a cheapest solution of a problem as `COST ROWS`, or `none`
    Solve(SolveArgs),
    /// Print a stage as a problem text
    Deal(DealArgs),
    /// Print the cheapest seeds of a Normal stage as `SEED COST ROWS`
    Search(SearchArgs),
}

#[derive(Debug, clap::Args)]
pub struct SolveArgs {
    /// A problem text, as `deal` prints it
    file: PathBuf,
    #[command(flatten)]
    limits: Limits,
    /// Also write the solution to FILE as a NesHawk input log, for TAStudio
    #[arg(long, value_name = "FILE")]
    input_log: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct DealArgs {
    #[command(flatten)]
    stage: StageArgs,
    /// rand0 and rand1, in hexadecimal
    #[arg(long, value_name = "0xHHHH", required_unless_present = "advance")]
    seed: Option<Seed>,
    /// A stage of Advance mode, which has no seed
    #[arg(long, conflicts_with_all = ["seed", "wild"])]
    advance: bool,
}

#[derive(Debug, clap::Args)]
pub struct SearchArgs {
    #[command(flatten)]
    stage: StageArgs,
    /// How many seeds to list
    #[arg(long, value_name = "K", default_value = "5")]
    top: NonZero<usize>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Debug, clap::Args)]
struct StageArgs {
    /// Your Flipull v1.0 ROM [default: Stackcast's own stages]
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// From 1, as on screen: up to 50 in Advance, and in Normal up to 256, which stage select reaches
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    stage: u16,
    /// Deal a wildcard into the pile, as after erasing five or more
    #[arg(long)]
    wild: bool,
}

#[derive(Debug, clap::Args)]
struct Limits {
    /// No throw may erase five or more blocks
    #[arg(long)]
    forbid_five: bool,
    /// Fewer blocks than the target must be left
    #[arg(long)]
    forbid_just: bool,
    /// The final throw costs one frame, and the clear nothing
    #[arg(long)]
    last_stage: bool,
    /// Only solutions of at most N frames count
    #[arg(long, value_name = "N")]
    max_cost: Option<u32>,
    /// Use at most N threads; one problem takes one [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

impl Limits {
    /// The results have a fixed form, so a line's traps are told on stderr.
    fn flag(&self, name: &str, traps: RngTraps) {
        if let Some(traps) = traps.summary().filter(|_| !self.last_stage) {
            print_message("note", format!("{name} can trap the RNG: {traps}"));
        }
    }

    fn options(&self) -> Options {
        let &Self { forbid_five, forbid_just, last_stage, max_cost, threads: _ } = self;
        Options { forbid_five, forbid_just, last_stage, max_cost }
    }
}

impl StageArgs {
    fn index(&self) -> u8 {
        (self.stage - 1) as u8
    }

    fn load(&self) -> Result<Arc<Stages>, FileError> {
        load_stages(self.rom.as_deref())
    }

    fn blame(&self, error: StageError) -> FileError {
        let name = self.rom.as_deref().unwrap_or(Path::new("the built-in stages"));
        FileError::new(name, format!("stage {}: {error}", self.stage))
    }
}

pub fn run(tool: &Tool) -> Result<()> {
    match tool {
        Tool::Solve(args) => solve(args),
        Tool::Deal(args) => deal(args),
        Tool::Search(args) => search(args),
    }
}

fn solve(SolveArgs { file, limits, input_log }: &SolveArgs) -> Result<()> {
    let problem = flipull_text::decode(&crate::fs::read(file)?).map_err(|error| FileError::new(file, error))?;
    let destination = input_log.as_ref().map(|path| Destination::new(path, std::slice::from_ref(file))).transpose()?;
    let Some(solution) = solver::solve(&problem, limits.options(), &AtomicBool::new(false))? else {
        if let Some(path) = input_log {
            print_message("warning", FileError::new(path, "not written: there is no solution"));
        }
        return Ok(writeln!(io::stdout(), "none")?);
    };
    if let Some(destination) = destination {
        let log = input_log::encode(&problem, &solution.rows).context("the solution does not replay")?;
        destination.write(log.as_ref())?;
    }
    writeln!(io::stdout(), "{}", format!("{} {}", solution.cost, flipull_text::rows(&solution.rows)).trim_end())?;
    limits.flag("this line", problem.traps(&solution.rows));
    Ok(())
}

fn deal(DealArgs { stage, seed, advance: _ }: &DealArgs) -> Result<()> {
    let stages = stage.load()?;
    let problem = match *seed {
        Some(seed) => stages.normal(stage.index(), seed, stage.wild),
        None => stages.advance(stage.index()),
    };
    Ok(write!(io::stdout(), "{}", flipull_text::encode(&problem.map_err(|error| stage.blame(error))?))?)
}

fn search(SearchArgs { stage, top, limits }: &SearchArgs) -> Result<()> {
    let query =
        Query { stages: stage.load()?, stage: stage.index(), wild: stage.wild, options: limits.options(), top: *top };
    let search = Arc::new(SeedSearch::new(query));
    let to_cancel = Arc::clone(&search);
    on_interrupt(move || to_cancel.cancel());
    let report = || {
        let done = search.done();
        ((10 * done / SEEDS) as usize, format!("search: {done} of {SEEDS} seeds ({}%)", 100 * done / SEEDS))
    };
    with_progress(report, || search.run(limits.threads.unwrap_or_else(seed_search::cores)))
        .map_err(|error| stage.blame(error))?;
    let (hits, done, mut out) = (search.hits(), search.done(), io::stdout().lock());
    for Hit { seed, solution, traps } in &hits {
        writeln!(out, "{seed} {} {}", solution.cost, flipull_text::rows(&solution.rows))?;
        limits.flag(&seed.to_string(), *traps);
    }
    ensure!(done == SEEDS, "cancelled after {done} of {SEEDS} seeds; those listed are the best so far");
    if hits.is_empty() {
        print_message("search", "no seed has a solution with these options");
    }
    Ok(())
}
