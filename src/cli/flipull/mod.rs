//! `stackcast flipull`.

mod rng;
mod route;
mod solver;
mod steer;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::args::Common;
use super::{print_message, warn_of};
use crate::fs::FileError;
use crate::game::flipull::stages::Stages;
use crate::source::rom;

const PROGRESS_EVERY: Duration = Duration::from_millis(200);

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    #[command(flatten)]
    Solver(solver::Tool),
    /// Plan a Normal run: the cheapest seeds of each stage that leave the RNG steerable
    Route(route::RouteArgs),
    /// Print the RNG as CSV: at each NMI of Stackcast's own program, or after each row of a movie on your cartridge
    Rng(rng::TraceArgs),
    /// Find pad inputs that bring the RNG to a seed, and prove them on the 6502 core
    ///
    /// With --movie, the search runs your cartridge from the movie's end, and writes the longer movie. Without it, this
    /// is the game's real mechanism with Stackcast's own NMI handler, whose inputs do not work on the cartridge.
    Steer(steer::SteerArgs),
}

pub fn run(tool: &Tool, common: &Common) -> Result<()> {
    match tool {
        Tool::Solver(tool) => solver::run(tool),
        Tool::Route(args) => route::run(args),
        Tool::Rng(args) => rng::run(args, common),
        Tool::Steer(args) => steer::run(args, common),
    }
}

fn load_stages(path: Option<&Path>) -> Result<Arc<Stages>, FileError> {
    let Some(path) = path else { return Ok(Arc::clone(Stages::built_in())) };
    let (stages, warning) = rom::load(path)?;
    warn_of(&warning);
    Ok(stages)
}

fn on_interrupt(cancel: impl FnMut() + Send + 'static) {
    if let Err(error) = ctrlc::set_handler(cancel) {
        print_message("warning", format!("Ctrl-C will not list the best seeds so far: {error}"));
    }
}

/// `report` gives a step and a line. A terminal gets one line that is rewritten, and a log one for each new step.
fn with_progress<T>(report: impl Fn() -> (usize, String) + Send, work: impl FnOnce() -> T) -> T {
    let is_terminal = io::stderr().is_terminal();
    let (running, ended) = mpsc::channel::<()>();
    let watch = move || {
        let (mut reported, mut is_running) = (None, true);
        while is_running {
            is_running = reported.is_none() || ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout);
            let (step, line) = report();
            if reported.replace(step) != Some(step) || is_terminal {
                let _ = write!(io::stderr(), "{line}{}", if is_terminal && is_running { '\r' } else { '\n' });
            }
        }
    };
    thread::scope(|scope| {
        let _ = thread::Builder::new().name("progress".into()).spawn_scoped(scope, watch);
        let outcome = work();
        drop(running);
        outcome
    })
}
