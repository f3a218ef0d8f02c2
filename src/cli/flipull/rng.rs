//! `stackcast flipull rng`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::args::{Common, RomArgs};
use crate::cli::warn_of;
use crate::format::{ines, pad_script, ram_dump, rng_trace};
use crate::fs::FileError;
use crate::game::flipull::Seed;
use crate::game::flipull::rng::{Comparison, Machine, Preset, Start, Verdict, program, ram};
use crate::nes::{Console, RAM_BYTES, Setup, Timing};
use crate::source::movie::OpenMovie;

const HEADER: &str = "frame,rand0,rand1,counter";

#[derive(Debug, clap::Args)]
pub struct TraceArgs {
    /// How many frames to print [default with --movie: all of its rows]
    #[arg(long, value_name = "N", required_unless_present = "movie")]
    frames: Option<u32>,
    /// Run this program from power-on, and not the built-in one
    #[arg(long, value_name = "FILE.nes", conflicts_with_all = ["preset", "ram", "movie"])]
    program: Option<PathBuf>,
    /// The address of the main loop's counter [default: as in the program's loop, or 0x0124]
    #[arg(long, value_name = "0xHHHH", value_parser = ram_address)]
    counter: Option<u16>,
    /// Press the pads as in this file, which `flipull steer` prints
    #[arg(long, value_name = "FILE.csv", conflicts_with = "movie")]
    inputs: Option<PathBuf>,
    /// Compare with an emulator's trace of the movie, from the script of `bridge --trace`, and print only the verdict
    #[arg(long, value_name = "FILE.csv", requires = "movie", conflicts_with = "frames")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("rom", |rom| rom.requires("movie")), mut_arg("alignment", |alignment| alignment.requires("movie")))]
pub struct StartArgs {
    /// Start from one of the RNG lab's presets [default: free]
    #[arg(long, value_name = "NAME", value_parser = preset())]
    preset: Option<Preset>,
    /// Start from an emulator's RAM dump: 256 bytes, or 2 to 64 KiB
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    ram: Option<PathBuf>,
    /// Play this .fm2, .bk2 or .tasproj movie on your cartridge
    #[arg(long, value_name = "FILE", conflicts_with_all = ["preset", "ram"])]
    movie: Option<PathBuf>,
    #[command(flatten)]
    pub rom: RomArgs,
}

impl StartArgs {
    pub fn load(&self) -> Result<Start, FileError> {
        match &self.ram {
            Some(path) => read(path, ram_dump::decode),
            None => Ok(self.preset.unwrap_or_default().start()),
        }
    }

    pub fn open_movie(&self, common: &Common) -> Result<Option<OpenMovie>> {
        let Some(path) = &self.movie else { return Ok(None) };
        let mut movie = OpenMovie::open(path, &self.rom.options(common))?;
        movie.expect_flipull();
        warn_of(&movie.warnings);
        Ok(Some(movie))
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

pub fn run(args: &TraceArgs, common: &Common) -> Result<()> {
    ensure!(
        args.counter.is_none_or(|address| ![ram::RAND0, ram::RAND1].contains(&address)),
        "--counter cannot be the address of rand0 or rand1"
    );
    match (args.start.open_movie(common)?, &args.trace) {
        (Some(movie), Some(trace)) => compare(&movie, trace, args.counter),
        (Some(movie), None) => print_movie(&movie, args),
        (None, _) => print_nmis(args),
    }
}

/// After the movie's end, no button is down.
fn print_movie(movie: &OpenMovie, args: &TraceArgs) -> Result<()> {
    let (mut machine, rows) = (Machine::of_cartridge(movie.power_on(), args.counter), &movie.file.movie.rows);
    print_rows(rng_trace::HEADER, args.frames.unwrap_or(rows.len() as u32), |row| {
        machine.run_frame(rows.get(row as usize).copied().unwrap_or_default());
        Ok(machine.sample())
    })?;
    warn_of(machine.console().jam().map(|jam| FileError::new(&movie.path, jam)));
    Ok(())
}

fn compare(movie: &OpenMovie, path: &Path, counter: Option<u16>) -> Result<()> {
    let trace = read(path, rng_trace::decode)?;
    let comparison = Comparison { cartridge: &movie.cartridge, movie: &movie.file.movie, counter, trace: &trace };
    let verdict = comparison.verdict(&AtomicBool::new(false));
    writeln!(io::stdout(), "{verdict}")?;
    match verdict {
        Verdict::Same { .. } => Ok(()),
        Verdict::Differs { better: Some((alignment, None)), .. } => {
            bail!(FileError::new(path, format!("the trace matches only with --alignment {alignment}")))
        }
        _ => bail!(FileError::new(path, "the trace does not match the movie")),
    }
}

fn print_nmis(args: &TraceArgs) -> Result<()> {
    let (script, frames) = (
        args.inputs.as_deref().map(|path| read(path, pad_script::decode)).transpose()?,
        args.frames.unwrap_or_default(),
    );
    // The buttons that lead to a frame. After a script's end, none is down.
    let scripted = |frame: u32| {
        let row = (frame as usize).checked_sub(1);
        script.as_ref().map(|script| row.and_then(|row| script.get(row)).copied().unwrap_or_default())
    };
    let Some(path) = &args.program else {
        let start = Start { counter_address: args.counter.unwrap_or(ram::COUNTER), ..args.start.load()? };
        let mut machine = Machine::new(&start);
        return print_rows(HEADER, frames, |frame| {
            if frame > 0 {
                machine.run_frame(scripted(frame).unwrap_or(start.pads()));
            }
            Ok(machine.sample())
        });
    };
    let cartridge = read(path, ines::decode_program)?;
    let counter = args.counter.or_else(|| program::find_counter(&cartridge.prg)).unwrap_or(ram::COUNTER);
    let mut console = Console::power_on(cartridge, &Setup::new(Timing::WARM_HARDWARE, &[0]));
    print_rows(HEADER, frames, |frame| {
        console.hold(scripted(frame).unwrap_or_default().into());
        console.run_to_nmi().map_err(|halt| FileError::new(path, halt))?;
        Ok([ram::RAND0, ram::RAND1, counter].map(|address| console.bus.peek(address)))
    })
}

fn print_rows(header: &str, frames: u32, mut row: impl FnMut(u32) -> Result<[u8; 3]>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{header}")?;
    for frame in 0..frames {
        let [rand0, rand1, counter] = row(frame)?;
        writeln!(out, "{frame},{rand0},{rand1},{counter}")?;
    }
    Ok(out.flush()?)
}
