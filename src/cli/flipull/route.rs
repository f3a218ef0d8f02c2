//! `stackcast flipull route`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::{Value, json};

use super::{load_stages, on_interrupt, with_progress};
use crate::format::flipull_text;
use crate::fs::FileError;
use crate::game::flipull::stages::STAGES;
use crate::game::{Millis, Region};
use crate::source::route::{PlannedStage, RouteError, RoutePlanner, RouteQuery};
use crate::source::seed_search::{self, Hit};

#[derive(Debug, clap::Args)]
pub struct RouteArgs {
    /// Your Flipull v1.0 ROM [default: Stackcast's own stages]
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// The first stage
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=i64::from(STAGES)))]
    from: u8,
    /// The last stage
    #[arg(long, value_name = "N", default_value_t = STAGES, value_parser = value_parser!(u8).range(1..=i64::from(STAGES)))]
    to: u8,
    /// How many seeds to keep of each stage, for --json
    #[arg(long, value_name = "K", default_value = "3")]
    top: NonZero<usize>,
    /// The first stage's pile has a wildcard
    #[arg(long)]
    wild: bool,
    /// Allow erasing five or more, which puts a wildcard in the next pile
    #[arg(long)]
    allow_five: bool,
    /// Allow a just clear in stages 10 to 29 too
    #[arg(long)]
    allow_just: bool,
    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// One line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &RouteArgs) -> Result<()> {
    ensure!(args.from <= args.to, "--from {} is after --to {}", args.from, args.to);
    let planner = Arc::new(RoutePlanner::new(RouteQuery {
        stages: load_stages(args.rom.as_deref())?,
        range: args.from - 1..=args.to - 1,
        wild: args.wild,
        allows_five: args.allow_five,
        allows_just: args.allow_just,
        top: args.top,
    }));
    let to_cancel = Arc::clone(&planner);
    on_interrupt(move || to_cancel.cancel());
    let is_terminal = io::stderr().is_terminal();
    let report = || {
        let (done, stages) = (planner.planned().len(), planner.query().range.len());
        let share = if is_terminal { format!(" ({:.0}%)", 100.0 * planner.share()) } else { String::new() };
        (done, format!("route: {done} of {stages} stages{share}"))
    };
    let outcome = with_progress(report, || planner.run(args.threads.unwrap_or_else(seed_search::cores)));
    let planned = planner.planned();
    if args.json {
        writeln!(io::stdout(), "{}", to_json(&planned, outcome.is_ok()))?;
    } else if !planned.is_empty() {
        write_table(&planned)?;
    }
    match (outcome, &args.rom) {
        (Err(error @ RouteError::Stage(..)), Some(rom)) => Err(FileError::new(rom, error).into()),
        (outcome, _) => Ok(outcome?),
    }
}

fn total(planned: &[PlannedStage]) -> u32 {
    planned.last().map_or(0, |stage| stage.total)
}

fn write_table(planned: &[PlannedStage]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Stage  Seed    Frames   Total  Line")?;
    for stage in planned {
        let Hit { seed, solution, traps } = &stage.best;
        let notes = [stage.query.wild.then_some("wildcard in the pile"), traps.summary()];
        let notes: String = notes.into_iter().flatten().map(|note| format!("  ({note})")).collect();
        let (number, line) = (stage.query.stage + 1, flipull_text::rows(&solution.rows));
        writeln!(out, "{number:>5}  {seed}  {:>6}  {:>6}  {line}{notes}", solution.cost, stage.total)?;
    }
    let time = Millis::from(Region::Ntsc.duration_of(total(planned)));
    writeln!(out, "Total: {} frames ({time}), without the waits between stages", total(planned))
}

fn to_json(planned: &[PlannedStage], is_complete: bool) -> Value {
    let hit = |Hit { seed, solution, traps }: &Hit| {
        json!({
            "seed": seed.to_string(),
            "frames": solution.cost,
            "line": solution.rows.iter().map(|row| row.number()).collect::<Vec<_>>(),
            "erases_five": traps.erases_five,
            "just_clear": traps.is_just_clear,
        })
    };
    let stage = |stage: &PlannedStage| {
        let (mut keys, options) = (hit(&stage.best), stage.query.options);
        keys["stage"] = json!(stage.query.stage + 1);
        keys["wild"] = json!(stage.query.wild);
        keys["forbid_five"] = json!(options.forbid_five);
        keys["forbid_just"] = json!(options.forbid_just);
        keys["last_stage"] = json!(options.last_stage);
        keys["total_frames"] = json!(stage.total);
        keys["seeds"] = stage.hits().map(hit).collect();
        keys
    };
    json!({ "complete": is_complete, "total_frames": total(planned), "stages": planned.iter().map(stage).collect::<Value>() })
}
