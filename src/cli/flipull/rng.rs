//! `stackcast flipull rng` and `stackcast flipull steer`.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::format::{nrom_program, pad_script, ram_dump};
use crate::fs::FileError;
use crate::game::flipull::Seed;
use crate::game::flipull::rng::{self, Failure, Machine, Preset, Progress, Start, program, ram};
use crate::nes::{Console, Nrom, RAM_BYTES};

const HEADER: &str = "frame,rand0,rand1,counter";
const TRIES_PER_REPORT: u64 = 50_000;

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Print the RNG at each NMI, as CSV, from the 6502 core
    Rng(TraceArgs),
    /// Find pad inputs that bring the RNG to a seed, and prove them on the 6502 core
    ///
    /// This is the game's real mechanism, with Stackcast's own NMI handler. The cartridge's seed for given
    /// inputs also depends on its own handler.
    Steer(SteerArgs),
}

#[derive(Debug, clap::Args)]
pub struct TraceArgs {
    /// How many frames to print
    #[arg(long, value_name = "N")]
    frames: u32,
    /// Run this NROM program, and not the built-in one
    #[arg(long, value_name = "FILE.nes", conflicts_with_all = ["preset", "ram"])]
    program: Option<PathBuf>,
    /// The address of the main loop's counter [default: as in the program's loop, or 0x0124]
    #[arg(long, value_name = "0xHHHH", value_parser = ram_address)]
    counter: Option<u16>,
    /// Press the pads as in this file, which `flipull steer` prints
    #[arg(long, value_name = "FILE.csv")]
    inputs: Option<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
}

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
}

#[derive(Debug, clap::Args)]
struct StartArgs {
    /// Start from one of the RNG lab's presets [default: free]
    #[arg(long, value_name = "NAME", value_parser = preset())]
    preset: Option<Preset>,
    /// Start from an emulator's RAM dump: 256 bytes, or 2 to 64 KiB
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    ram: Option<PathBuf>,
}

impl StartArgs {
    fn load(&self) -> Result<Start, FileError> {
        match &self.ram {
            Some(path) => read(path, ram_dump::decode),
            None => Ok(self.preset.unwrap_or_default().start()),
        }
    }
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(Preset::ALL.map(Preset::name))
        .map(|name| Preset::ALL.into_iter().find(|preset| preset.name() == name).unwrap_or_default())
}

fn ram_address(text: &str) -> Result<u16, &'static str> {
    let address = text.parse().ok().map(|Seed(address)| address);
    address.filter(|&address| usize::from(address) < RAM_BYTES).ok_or("give an address in RAM, from 0x0000 to 0x07FF")
}

fn read<T, E: Display>(path: &Path, decode: fn(&[u8]) -> Result<T, E>) -> Result<T, FileError> {
    decode(&crate::fs::read(path)?).map_err(|error| FileError::new(path, error))
}

pub fn run(tool: &Tool) -> Result<()> {
    match tool {
        Tool::Rng(args) => trace(args),
        Tool::Steer(args) => steer(args),
    }
}

fn trace(args: &TraceArgs) -> Result<()> {
    anyhow::ensure!(
        args.counter.is_none_or(|address| ![ram::RAND0, ram::RAND1].contains(&address)),
        "--counter cannot be the address of rand0 or rand1"
    );
    let script = args.inputs.as_deref().map(|path| read(path, pad_script::decode)).transpose()?;
    // The buttons that lead to a frame. After a script's end, none is down.
    let scripted = |frame: u32| {
        let row = (frame as usize).checked_sub(1);
        script.as_ref().map(|script| row.and_then(|row| script.get(row)).copied().unwrap_or_default())
    };
    let Some(path) = &args.program else {
        let start = Start { counter_address: args.counter.unwrap_or(ram::COUNTER), ..args.start.load()? };
        let mut machine = Machine::new(&start);
        return print_rows(args.frames, |frame| {
            if frame > 0 {
                machine.run_frame(scripted(frame).unwrap_or(start.pads()));
            }
            Ok([machine.seed().rand0(), machine.seed().rand1(), machine.counter()])
        });
    };
    let prg = read(path, nrom_program::decode)?;
    let counter = args.counter.or_else(|| program::find_counter(&prg)).unwrap_or(ram::COUNTER);
    let mut console = Console::power_on(Nrom::new(prg));
    print_rows(args.frames, |frame| {
        console.bus.pads = scripted(frame).unwrap_or_default();
        console.run_to_nmi().map_err(|halt| FileError::new(path, halt))?;
        Ok([ram::RAND0, ram::RAND1, counter].map(|address| console.bus.peek(address)))
    })
}

fn print_rows(frames: u32, mut row: impl FnMut(u32) -> Result<[u8; 3]>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{HEADER}")?;
    for frame in 0..frames {
        let [rand0, rand1, counter] = row(frame)?;
        writeln!(out, "{frame},{rand0},{rand1},{counter}")?;
    }
    Ok(out.flush()?)
}

fn steer(args: &SteerArgs) -> Result<()> {
    let machine = Machine::new(&args.start.load()?);
    let (is_watched, mut reported) = (io::stderr().is_terminal(), 0);
    let found = rng::steer(&machine, args.seed, args.limit, |Progress { tries, frames }| {
        if is_watched && tries >= reported + TRIES_PER_REPORT {
            reported = tries;
            let _ = write!(io::stderr(), "\rTried {tries} of {}, with routes of {frames} frames", args.limit);
        }
        ControlFlow::Continue(())
    });
    if reported > 0 {
        let _ = writeln!(io::stderr());
    }
    let route = match found {
        Ok(route) => route,
        Err(failure @ Failure::NotFound(Progress { tries, .. })) if tries == args.limit => {
            bail!("{} was not reached: {failure}. --limit allows more tries", args.seed)
        }
        Err(failure) => bail!("{} was not reached: {failure}", args.seed),
    };
    write!(io::stdout(), "{}", pad_script::encode(&route))?;
    let _ = writeln!(io::stderr(), "Replayed on the 6502 core: the seed is {} in frame {}.", args.seed, route.len());
    Ok(())
}
