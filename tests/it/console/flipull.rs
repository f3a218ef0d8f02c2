//! Flipull's RNG on a cartridge: traces, their comparison, and steering.

use std::ops::ControlFlow;

use stackcast::format::{ines, movie, pad_script};
use stackcast::game::flipull::Seed;
use stackcast::game::flipull::rng::{Machine, SPARE_BUTTONS, Scrubber, Target, steer};
use stackcast::nes::{Console, Pad, Region, Setup, Timing};

use super::programs::{Feature, MAIN_LOOP, program};
use super::{Folder, bk2, flipull_like, fm2, random_rows};
use crate::support::outside_data;

fn machine(rom: &[u8], setup: &Setup) -> Machine {
    Machine::of_cartridge(Console::power_on(ines::decode(rom).unwrap(), setup), None)
}

#[test]
fn both_outside_programs_match_fceux_in_every_row() {
    let (Some(data), folder) = (outside_data("console/rng"), Folder::new()) else { return };
    for name in ["plain", "dmc"] {
        for extension in ["nes", "fm2", "fceux.csv"] {
            folder.copy(&data.join(format!("{name}.{extension}")), &format!("test.{extension}"));
        }
        let expected = std::fs::read_to_string(folder.path("test.fceux.csv")).unwrap();
        assert!(folder.output("flipull rng --movie test.fm2 --rom test.nes").lines().eq(expected.lines()), "{name}");
        assert_eq!(
            folder.output("flipull rng --movie test.fm2 --trace test.fceux.csv"),
            "All 1200 rows of the trace match.\n"
        );
        let lag = if name == "plain" { "17 did not" } else { "23 did not" };
        assert!(folder.run("cartridge test.nes --movie test.fm2").err.contains(lag), "{name}");
    }
}

#[test]
fn a_skimmed_row_ends_as_the_core_ends_it_on_every_profile() {
    for (seed, timing) in (0..).zip([Timing::HARDWARE, Timing::NESHAWK, Timing::FCEUX, Timing::FCEUX_NEW_PPU].repeat(2))
    {
        let setup = Setup { region: Region::ALL[seed as usize / 4], ..Setup::new(timing, &Setup::USUAL_RAM) };
        let mut exact = machine(&program(seed, [0, 1, 3][seed as usize % 3], &Feature::ALL), &setup);
        assert_eq!(exact.main_loop().map(|it| it.address), Some(MAIN_LOOP));
        let (mut skimmed, mut rows) = (exact.clone(), random_rows(100));
        rows[50].reset = true;
        for (index, row) in rows.into_iter().enumerate() {
            exact.run_frame(row);
            skimmed.skim_frame(row);
            let state =
                |machine: &Machine| (machine.console().bus.ram, machine.console().bus.cycles(), machine.registers());
            assert!(state(&exact) == state(&skimmed), "row {index} on {}", timing.name);
        }
    }
}

#[test]
fn scrubbing_gives_the_state_that_playing_does() {
    let (mut played, rows) = (machine(&flipull_like(), &Setup::new(Timing::NESHAWK, &[0])), random_rows(130));
    assert!(Scrubber::new(played.clone(), rows.clone(), |_| false).is_none());
    let scrubber = Scrubber::new(played.clone(), rows.clone(), |_| true).unwrap();
    for (count, row) in (1..).zip(rows) {
        played.run_frame(row);
        if [1, 63, 64, 65, 128, 130].contains(&count) {
            assert!(scrubber.after(count) == played, "{count}");
        }
    }
    assert_eq!(scrubber.after(usize::MAX).frame(), 130);
}

#[test]
fn a_trace_is_compared_and_another_alignment_found() {
    let (folder, rom) = (Folder::new(), flipull_like());
    folder.write("game.nes", &rom);
    folder.write("run.bk2", bk2(&rom, "", "", &random_rows(120)));
    let own = folder.output("flipull rng --movie run.bk2 --rom game.nes");
    let older = folder.output("flipull rng --movie run.bk2 --alignment 82178,even,odd");
    let differs = own.lines().zip(older.lines()).position(|(own, older)| own != older).unwrap() - 1;
    folder.write("older.csv", format!("\u{feff}{}", older.replace(',', ";").replace('\n', "\r\n")));

    let ran = folder.run("flipull rng --movie run.bk2 --trace older.csv");
    assert!(
        ran.status == Some(1) && ran.out.starts_with(&format!("Row {differs} is the first that differs")),
        "{}",
        ran.out
    );
    let found = ran.err.trim().rsplit_once("--alignment ").unwrap().1;
    assert!(
        folder
            .output(&format!("flipull rng --movie run.bk2 --trace older.csv --alignment {found}"))
            .starts_with("All 120")
    );

    folder.write("longer.csv", own + "120,1,2,3\n");
    let verdict = folder.output("flipull rng --movie run.bk2 --trace longer.csv");
    assert!(verdict.contains("120 rows") && verdict.contains("1 more"), "{verdict}");
    folder.write("wrong.csv", "row,rand0,rand1,counter\n40,1,2,3\n");
    assert!(
        folder
            .run("flipull rng --movie run.bk2 --trace wrong.csv")
            .out
            .contains("None of 75 other power-on alignments")
    );
    for (text, cause) in
        [("", "line 1 should be"), ("\n999,1,2,3", "does not match"), ("\n1,2,3,256", "line 2 must"), ("\n", "no rows")]
    {
        folder.write(
            "bad.csv",
            if text.is_empty() { "a,b".to_owned() } else { format!("row,rand0,rand1,counter{text}") },
        );
        folder.assert_fails("flipull rng --movie run.bk2 --trace bad.csv", cause);
    }
}

/// A seed that `pads`, held after the movie, lead to.
fn seed_after(rom: &[u8], file: &[u8], pads: &[[Pad; 2]]) -> Machine {
    let movie = movie::decode(file).unwrap().movie;
    let mut machine = machine(rom, &movie.setup);
    movie.rows.into_iter().chain(pads.iter().map(|&pads| pads.into())).for_each(|row| machine.run_frame(row));
    machine
}

#[test]
fn steering_writes_a_longer_movie_that_ends_on_the_seed() {
    let (folder, rom, rows) = (Folder::new(), flipull_like(), random_rows(40));
    folder.write("game.nes", &rom);
    for (extension, file) in [("fm2", fm2(&rom, "", &rows).into_bytes()), ("bk2", bk2(&rom, "", "", &rows))] {
        folder.write(&format!("run.{extension}"), &file);
        let seed =
            seed_after(&rom, &file, &[[Pad::LEFT, Pad::NONE], [Pad::SELECT, Pad::NONE], [Pad::RIGHT, Pad::NONE]])
                .seed();
        let steer = format!("flipull steer --seed {seed} --movie run.{extension} --rom game.nes");
        let route = pad_script::decode(folder.output(&steer).as_bytes()).unwrap();
        assert!(!route.is_empty() && route.iter().all(|[one, _]| one.without(SPARE_BUTTONS) == Pad::NONE));

        let (before, after) = (format!("run.{extension}"), format!("run-{seed}.{extension}"));
        let [before, after] = [before, after].map(|name| folder.output(&format!("flipull rng --movie {name}")));
        let last = format!("{},{},{},", 39 + route.len(), seed.rand0(), seed.rand1());
        assert!(after.starts_with(&before) && after.lines().last().unwrap().starts_with(&last), "{after}");

        folder.output(&steer);
        assert!(folder.path(format!("run-{seed}-2.{extension}")).exists());
        folder.write(&format!("other.{extension}"), &file[1..file.len() - 30]);
        folder.assert_fails(&format!("{steer} --out other.{extension}"), "never written over");
        folder.assert_fails(&format!("{steer} --out run.{extension}"), "being read");
        folder.assert_fails(&format!("{steer} --out run.txt"), &format!("must end in .{extension}"));
    }
    folder.assert_fails("flipull steer --seed 0x1897 --movie run.fm2 --limit 10", "in 10 tries");
    assert!(!folder.path("run-0x1897.fm2").exists());
}

#[test]
fn a_seed_can_be_steered_for_the_nmi_that_deals() {
    let (rom, pads) = (flipull_like(), [[Pad::NONE, Pad::B]; 2]);
    let file = fm2(&rom, "", &random_rows(40));
    let (mut machine, end) = (seed_after(&rom, file.as_bytes(), &[]), seed_after(&rom, file.as_bytes(), &pads));
    let seed: Seed = end.seed_at_nmi().unwrap();
    assert_ne!(seed, end.seed());

    let target = Target { seed, is_at_nmi: true, pad_1: Pad::NONE };
    let route = steer(&machine, target, 100_000, |_| ControlFlow::Continue(())).unwrap();
    route.iter().for_each(|&(pads, _)| machine.run_frame(pads));
    let mut console = machine.console().clone();
    console.run_to_nmi().unwrap();
    assert_eq!([0x122, 0x123].map(|address| console.bus.peek(address)), seed.0.to_be_bytes());
}
