//! `stackcast selfplay` and `stackcast train`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{ArgGroup, value_parser};
use rayon::prelude::*;
use serde_json::json;

use super::review::{ProfileArgs, profile_json};
use crate::eval::train::{POSITIONS_PER_ROUND, Trainer};
use crate::eval::{Effort, Hands, Profile, SelfPlay};
use crate::format::trace;
use crate::fs::{self, Destination, FileError};
use crate::game::Region;
use crate::game::tetris::{Level, Lines, Score, Seed};
use crate::stats::{counted, percent, share};

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("hands").required(true), group = ArgGroup::new("pieces").required(true))]
pub struct SelfPlayArgs {
    /// The start level, 0 to 255
    #[arg(long)]
    level: u8,
    #[command(flatten)]
    profile: ProfileArgs,
    /// A game ends with the clear that reaches this many lines
    #[arg(long, default_value_t = 230, value_parser = value_parser!(u16).range(1..=3000))]
    lines: u16,
    /// Search only the current and the next piece
    #[arg(long)]
    fast: bool,
    /// Play one game, with this TetrisGYM piece set
    #[arg(long, value_name = "HHHHHH", group = "pieces")]
    seed: Option<Seed>,
    /// Save that game as a trace
    #[arg(long, value_name = "GAME.json", conflicts_with = "games")]
    out: Option<PathBuf>,
    /// Play the first N games of a fixed series of piece sets
    #[arg(long, value_name = "N", group = "pieces", value_parser = value_parser!(u32).range(1..=100_000))]
    games: Option<u32>,
    /// One line of JSON per game
    #[arg(long)]
    json: bool,
}

/// Games to a batch. They are played on all cores and printed in order.
const BATCH: usize = 32;

pub fn play(args: &SelfPlayArgs, region: Region) -> Result<()> {
    let profile = args.profile.applied_to(Profile::instant(Hands::Das));
    let effort = if args.fast { Effort::Fast } else { Effort::Full };
    let series = SelfPlay { region, level: Level(args.level), profile, effort, lines: Lines(args.lines) };
    let destination = args.out.as_deref().map(|path| Destination::new(path, &[])).transpose()?;
    let seeds: Vec<Seed> = args.seed.into_iter().chain((1..=args.games.unwrap_or(0)).map(SelfPlay::seed)).collect();
    let (mut out, mut scores) = (io::stdout().lock(), Vec::new());
    for seeds in seeds.chunks(BATCH) {
        for (&seed, game) in seeds.iter().zip(seeds.par_iter().map(|&seed| series.play(seed)).collect::<Vec<_>>()) {
            if let Some(destination) = &destination {
                destination.write(trace::encode(region, series.rules(seed), SelfPlay::SETUP, &game.pads).as_bytes())?;
            }
            let ((score, lines, level), topped_out) = (game.console.totals(), game.console.outcome().is_some());
            scores.push(score.0);
            if args.json {
                let (pieces, profile) = (game.pieces, profile_json(profile));
                let line = json!({"seed": seed, "score": score, "lines": lines, "level": level, "pieces": pieces,
                    "topped_out": topped_out, "profile": profile});
                writeln!(out, "{line}")?;
            } else {
                let ending = if topped_out { ", topped out" } else { "" };
                writeln!(out, "{seed} {:>11} points, {lines} lines, level {level}{ending}", score.to_string())?;
            }
        }
    }
    if !args.json && scores.len() > 1 {
        scores.sort_unstable();
        let mean = Score((scores.iter().map(|&score| u64::from(score)).sum::<u64>() / scores.len() as u64) as u32);
        let (games, median) = (counted(scores.len(), "game"), Score(scores[scores.len() / 2]));
        writeln!(out, "{games} at {profile}: mean {mean}, median {median}")?;
    }
    Ok(())
}

#[derive(Debug, clap::Args)]
pub struct TrainArgs {
    /// Where the weights go after each round
    #[arg(long, value_name = "WEIGHTS.bin")]
    out: PathBuf,
    /// Saved after each round. If the file exists, training goes on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The rounds in all, of about two million positions each
    #[arg(long, default_value_t = 48, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
}

pub fn train(args: &TrainArgs) -> Result<()> {
    let path = &args.checkpoint;
    ensure!(args.out != *path, FileError::new(path, "the weights and the checkpoint need a file each"));
    let (weights, checkpoint) =
        (Destination::new(&args.out, std::slice::from_ref(path))?, Destination::new(path, &[])?);
    let mut trainer = Trainer::new(args.seed);
    if path.exists() {
        trainer = Trainer::resume(&fs::read(path)?).map_err(|error| FileError::new(path, error))?;
        let other_seed = format!("this run has the seed {0}; go on with --seed {0}", trainer.seed());
        ensure!(trainer.seed() == args.seed, FileError::new(path, other_seed));
    }
    weights.write(&trainer.weights())?;
    while trainer.rounds_done() < args.rounds {
        let report = trainer.train_round(args.rounds);
        checkpoint.write(&trainer.checkpoint())?;
        weights.write(&trainer.weights())?;
        let (round, rounds) = (trainer.rounds_done(), args.rounds);
        let rate = percent(share(4 * report.tetrises as u32, report.lines as u32).unwrap_or(0.0));
        let (positions, life) = (u64::from(round) * POSITIONS_PER_ROUND, report.lines / report.top_outs.max(1));
        writeln!(
            io::stderr(),
            "Round {round} of {rounds}: {positions} positions, tetris rate {rate}, {life} lines a top-out"
        )?;
    }
    Ok(())
}
