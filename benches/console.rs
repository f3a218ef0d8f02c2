//! The console beside tetanes-core on one core, and steering on a cartridge. Run with `cargo bench --bench console`.
//!
//! The programs are the tests' seeded ones. `STACKCAST_GYM_ROM` adds TetrisGYM, in its menus.

#[path = "../tests/it/console/programs.rs"]
mod programs;

use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use programs::{Feature, program};
use stackcast::format::ines;
use stackcast::game::flipull::Seed;
use stackcast::game::flipull::rng::{DEFAULT_TRIES, Machine, steer};
use stackcast::nes::{Console, Input, Region, Setup, Timing};
use stackcast::source::movie::{MovieOptions, OpenMovie};
use tetanes_core::control_deck::{Config, ControlDeck, HeadlessMode};

const STEERED_SEEDS: usize = 20;

fn main() -> Result<()> {
    use Feature::*;
    let flipull_like = program(7, 3, &[OamDma, Pads, Banks, VideoMemory, Blanking]);
    let mut roms = vec![("like Flipull", flipull_like.clone()), ("every part in use", program(7, 1, &Feature::ALL))];
    if let Some(path) = std::env::var_os("STACKCAST_GYM_ROM") {
        roms.push(("TetrisGYM", std::fs::read(path)?));
    }
    println!("{:<20}{:>10}{:>10}{:>10}{:>14}", "times real time", "hardware", "NesHawk", "FCEUX", "tetanes-core");
    for (name, rom) in &roms {
        print!("{name:<20}");
        for timing in [Timing::HARDWARE, Timing::NESHAWK, Timing::FCEUX] {
            let mut console = Console::power_on(ines::decode(rom)?, &Setup::new(timing, &[0]));
            print!("{:>10.0}", speed(3000, || console.run_row(black_box(Input::default()))));
        }
        let mut config = Config::default().with_sram_dir(None);
        config.headless_mode = HeadlessMode::all();
        let mut deck = ControlDeck::with_config(config);
        deck.load_rom(name, &mut rom.as_slice())?;
        println!("{:>14.1}", speed(300, || drop(deck.clock_frame())));
    }

    let mut machine = Machine::of_cartridge(
        Console::power_on(ines::decode(&flipull_like)?, &Setup::new(Timing::NESHAWK, &[0])),
        None,
    );
    println!(
        "skimmed, as steering runs it: {:.0} times real time",
        speed(10_000, || machine.skim_frame(Input::default()))
    );
    println!(
        "a copy of {} bytes: {:.0?}",
        size_of::<Console>(),
        median(100_000, || drop(black_box(machine.console().clone())))
    );
    steering()
}

/// The time of one call: the median of five rounds.
fn median(calls: u32, mut call: impl FnMut()) -> Duration {
    let mut rounds = [(); 5].map(|()| {
        let began = Instant::now();
        (0..calls).for_each(|_| call());
        began.elapsed() / calls
    });
    rounds.sort_unstable();
    rounds[2]
}

fn speed(frames: u32, frame: impl FnMut()) -> f64 {
    Region::Ntsc.duration_of(1).div_duration_f64(median(frames, frame))
}

/// From the end of a movie in the outside test data, whose program has a zero page like the game's.
fn steering() -> Result<()> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/console/rng");
    if !data.is_dir() {
        println!("steering is skipped: {} is missing", data.display());
        return Ok(());
    }
    let options = MovieOptions { rom: Some(data.join("plain.nes")), ..MovieOptions::default() };
    let movie = OpenMovie::open(&data.join("plain.fm2"), &options)?;
    let mut start = Machine::of_cartridge(movie.power_on(), None);
    movie.file.movie.rows.iter().for_each(|&row| start.skim_frame(row));
    let (mut random, mut found) = (fastrand::Rng::with_seed(1989), Vec::new());
    for _ in 0..STEERED_SEEDS {
        let began = Instant::now();
        let route = steer(&start, Seed(random.u16(..)), DEFAULT_TRIES, |_| ControlFlow::Continue(()));
        found.extend(route.map(|route| (began.elapsed(), route.len())));
    }
    found.sort_unstable();
    let typical = found.get(found.len() / 2).map_or(Duration::ZERO, |&(time, _)| time);
    let rows = found.iter().map(|&(_, rows)| rows).max().unwrap_or(0);
    println!(
        "steering on all cores: {} of {STEERED_SEEDS} random seeds, within {rows} rows, in a median {typical:.1?}",
        found.len()
    );
    Ok(())
}
