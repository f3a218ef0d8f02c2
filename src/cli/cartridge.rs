//! `stackcast cartridge`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::args::{Common, RomArgs};
use super::{print_message, scan, warn_of};
use crate::format::movie::MAX_ROWS;
use crate::fs::FileError;
use crate::game::flipull::Seed;
use crate::nes::{Alignment, Console, Setup, Timing};
use crate::source::movie::{GameCollector, OpenMovie};
use crate::source::rom::Rom;

/// Ten seconds.
const USUAL_FRAMES: usize = 600;

#[derive(Debug, clap::Args)]
pub struct CartridgeArgs {
    /// An iNES file for mapper 0, 1 or 3
    #[arg(value_name = "ROM")]
    rom: PathBuf,
    /// Play this .fm2, .bk2 or .tasproj movie, on its emulator's timing [default: no input, on the hardware's]
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    /// As `flipull rng --trace` finds it, in place of the movie's emulator's
    #[arg(long, value_name = "DOT,SHORT,DMA", requires = "movie")]
    alignment: Option<Alignment>,
    /// How many frames to run [default: the movie's rows, or 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_ROWS as i64))]
    frames: Option<u32>,
    /// Print the byte at this address at the end
    #[arg(long, value_name = "0xHHHH", value_parser = address)]
    peek: Vec<u16>,
    /// Print the first nametable as ASCII at the end, which is where test ROMs report
    #[arg(long)]
    text: bool,
    /// Save the games of NES Tetris or Flipull that are played; any after the first are numbered
    #[arg(long, value_name = "GAME.stackcast", value_parser = scan::replay_path)]
    out: Option<PathBuf>,
}

fn address(text: &str) -> Result<u16, &'static str> {
    text.parse().map(|Seed(address)| address).map_err(|_| "an address is up to four hexadecimal digits, such as 0x6000")
}

pub fn run(args: &CartridgeArgs, common: &Common) -> Result<()> {
    let destination = args.out.as_deref().map(|out| scan::check_out(out, &args.rom)).transpose()?;
    let options = RomArgs { rom: Some(args.rom.clone()), alignment: args.alignment }.options(common);
    let movie = args.movie.as_deref().map(|path| OpenMovie::open(path, &options)).transpose()?;
    let (mut console, rows, player) = match &movie {
        Some(movie) => {
            warn_of(&movie.warnings);
            (movie.power_on(), movie.file.movie.rows.as_slice(), movie.player())
        }
        None => {
            let cartridge = Rom::read(&args.rom)?.cartridge;
            let region = common.region.or(cartridge.region).unwrap_or_default();
            (
                Console::power_on(cartridge, &Setup { region, ..Setup::new(Timing::HARDWARE, &[0]) }),
                &[][..],
                String::new(),
            )
        }
    };
    let frames = args.frames.map_or(if rows.is_empty() { USUAL_FRAMES } else { rows.len() }, |frames| frames as usize);
    let (mut collector, mut lag) = (destination.as_ref().map(|_| GameCollector::new(&console, &player)), 0);
    for row in 0..frames {
        console.run_row(rows.get(row).copied().unwrap_or_default());
        lag += usize::from(console.is_lagging());
        if let Some(collector) = &mut collector {
            collector.push(&console);
        }
    }
    let Setup { timing, region, .. } = console.setup();
    let (region, timing) = (region.name(), timing.name);
    print_message("ran", format!("{frames} {region} frames on the timing of {timing}; {lag} did not read the pads"));
    print_memory(args, &console)?;
    if let (Some(destination), Some(collector)) = (destination, collector) {
        scan::save(&destination, &collector.finish(args.movie.as_ref().unwrap_or(&args.rom))?)?;
    }
    console.jam().map_or(Ok(()), |jam| Err(FileError::new(&args.rom, jam).into()))
}

fn print_memory(args: &CartridgeArgs, console: &Console) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for &address in &args.peek {
        writeln!(out, "0x{address:04X} 0x{:02X}", console.bus.peek(address))?;
    }
    if args.text {
        let letter = |address| Some(char::from(console.bus.peek_video(address))).filter(char::is_ascii_graphic);
        for start in (0x2000..0x23C0).step_by(32) {
            let line: String = (start..start + 32).map(|address| letter(address).unwrap_or(' ')).collect();
            if !line.trim().is_empty() {
                writeln!(out, "{}", line.trim_end())?;
            }
        }
    }
    Ok(())
}
