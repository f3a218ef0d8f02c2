//! `stackcast flipull steer`.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::rng::StartArgs;
use crate::cli::args::Common;
use crate::cli::print_message;
use crate::format::pad_script;
use crate::game::Pad;
use crate::game::flipull::Seed;
use crate::game::flipull::rng::{self, Failure, Machine, Progress, Route, SPARE_BUTTONS, Target};
use crate::source::movie::OpenMovie;

const TRIES_PER_REPORT: u64 = 50_000;

#[derive(Debug, clap::Args)]
pub struct SteerArgs {
    /// The seed to reach
    #[arg(long, value_name = "0xHHHH")]
    seed: Seed,
    /// Give up after trying this many frames, over all routes
    #[arg(long, value_name = "TRIES", default_value_t = rng::DEFAULT_TRIES, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    start: StartArgs,
    /// Where the longer movie goes [default: MOVIE-0xHHHH.fm2 or .bk2, in the current folder]
    #[arg(long, value_name = "FILE", requires = "movie")]
    out: Option<PathBuf>,
    /// Reach the seed at the next NMI, where the game deals from it, and not at the end of the last row
    #[arg(long, requires = "movie")]
    at_nmi: bool,
    /// What may be pressed on pad 1, or - for nothing; pad 2 is used freely [default: Select+Left+Right]
    #[arg(long, value_name = "BUTTONS", requires = "movie", value_parser = buttons, allow_hyphen_values = true)]
    pad1: Option<Pad>,
}

fn buttons(text: &str) -> Result<Pad, &'static str> {
    pad_script::pad(text).ok_or("join buttons with +, as in A+B+Select+Start+Up+Down+Left+Right")
}

pub fn run(args: &SteerArgs, common: &Common) -> Result<()> {
    if let Some(movie) = args.start.open_movie(common)? {
        return steer_cartridge(args, &movie);
    }
    let route = search(args, &Machine::new(&args.start.load()?))?;
    write!(io::stdout(), "{}", pad_script::encode(&route))?;
    let _ = writeln!(io::stderr(), "Replayed on the 6502 core: the seed is {} in frame {}.", args.seed, route.len());
    Ok(())
}

fn steer_cartridge(args: &SteerArgs, movie: &OpenMovie) -> Result<()> {
    let out = args.out.clone().unwrap_or_else(|| movie.steered_path(Path::new(""), args.seed));
    let destination = movie.steered_destination(&out)?;
    let (mut machine, rows) = (Machine::of_cartridge(movie.power_on(), None), &movie.file.movie.rows);
    for &row in rows {
        machine.skim_frame(row);
    }
    let route = search(args, &machine)?;
    let saved = movie.save_steered(rows.len(), &route, &destination);
    write!(io::stdout(), "{}", pad_script::encode(&route))?;
    saved?;
    print_message("saved", out.display());

    for &(pads, _) in &route {
        machine.run_frame(pads);
    }
    let last = rows.len() + route.len() - 1;
    let at_nmi = match machine.seed_at_nmi() {
        Some(seed) => format!("A deal in row {} is made from {seed}, which its NMI finds", last + 1),
        None => format!("Row {} has no NMI", last + 1),
    };
    let advice = if machine.seed_at_nmi() == Some(args.seed) { "" } else { "; --at-nmi steers that" };
    let _ =
        writeln!(io::stderr(), "Replayed on the cartridge: row {last} ends on {}. {at_nmi}{advice}.", machine.seed());
    Ok(())
}

fn search(args: &SteerArgs, machine: &Machine) -> Result<Route> {
    let target = Target { seed: args.seed, is_at_nmi: args.at_nmi, pad_1: args.pad1.unwrap_or(SPARE_BUTTONS) };
    let (is_watched, mut reported) = (io::stderr().is_terminal(), 0);
    let found = rng::steer(machine, target, args.limit, |Progress { tries, frames }| {
        if is_watched && tries >= reported + TRIES_PER_REPORT {
            reported = tries;
            let _ = write!(io::stderr(), "\rTried {tries} of {}, with routes of {frames} frames", args.limit);
        }
        ControlFlow::Continue(())
    });
    if reported > 0 {
        let _ = writeln!(io::stderr());
    }
    match found {
        Ok(route) => Ok(route),
        Err(failure @ Failure::NotFound(Progress { tries, .. })) if tries == args.limit => {
            bail!("{} was not reached: {failure}. --limit allows more tries", args.seed)
        }
        Err(failure) => bail!("{} was not reached: {failure}", args.seed),
    }
}
