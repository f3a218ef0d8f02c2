//! Flipull's RNG machine, its traps, steering, and their commands.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use proptest::prelude::*;
use stackcast::format::{ines, pad_script, ram_dump};
use stackcast::game::Pad;
use stackcast::game::flipull::Seed;
use stackcast::game::flipull::rng::program::MAIN_LOOP;
use stackcast::game::flipull::rng::{
    Addresses, Failure, GameRam, Machine, Preset, Progress, Route, Start, Trap, can_end_on, closed_loops, ram, steer,
    trap,
};
use stackcast::nes::{Console, Setup, Step, Timing};
use tempfile::TempDir;

use crate::support::{outside_data, run, seeded};

const IDLE: [Pad; 2] = [Pad::NONE; 2];
const GAME: GameRam = GameRam {
    stage: 11,
    advance: false,
    dealt: [3; 48],
    score: 123_400,
    seconds: 154,
    lives: 2,
    wildcard_next: false,
    just_clear: false,
};

fn seeds(machine: &mut Machine, pads: [Pad; 2], frames: usize) -> Vec<Seed> {
    let next = || {
        machine.run_frame(pads);
        machine.seed()
    };
    std::iter::repeat_with(next).take(frames).collect()
}

fn search(start: &Machine, wanted: Seed, tries: u64) -> Result<Route, Failure> {
    steer(start, wanted, tries, |_| ControlFlow::Continue(()))
}

fn write(folder: &TempDir, name: &str, bytes: &[u8]) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn the_test_programs_give_every_row_and_every_handler_cycle() {
    let Some(folder) = outside_data("flipull/rng") else { return };
    let scenarios = std::fs::read_to_string(folder.join("scenarios.txt")).unwrap();
    assert_eq!(scenarios.lines().count(), 1 + 8);
    for scenario in scenarios.lines().skip(1) {
        let cells: Vec<&str> = scenario.split(',').collect();
        let (name, counter, program) = (cells[0], cells[1], folder.join(cells[0]).with_extension("nes"));
        let rows = std::fs::read_to_string(program.with_extension("csv")).unwrap();
        // Left alone, the command finds the counter in the program's loop.
        for option in [format!("--counter {counter}"), String::new()] {
            let ran = run(&format!("flipull rng --frames 600 {option} --program"), &[&program]);
            assert!(ran.out.lines().eq(rows.lines()), "{name} {option}: {}", ran.err);
        }

        let cartridge = ines::decode(&std::fs::read(program).unwrap()).unwrap();
        let (mut console, mut entries) =
            (Console::power_on(cartridge, &Setup::new(Timing::HARDWARE, &[0])), Vec::new());
        for _ in 0..600 {
            console.run_to_nmi().unwrap();
            let entry = console.bus.cycles();
            while console.cpu.registers.pc & 0xFF00 != MAIN_LOOP {
                console.step();
            }
            assert_eq!((console.bus.cycles() - entry).to_string(), cells[3], "{name}");
            entries.push(entry.to_string());
        }
        assert_eq!([&entries[0], &entries[1], &entries[599]], cells[4..], "{name}");
    }
}

#[test]
fn the_handler_stores_held_pressed_and_previous_buttons() {
    let mut machine = Machine::default();
    machine.run_frame([Pad::A | Pad::UP, Pad::RIGHT]);
    assert_eq!(machine.zero_page()[0xF3..=0xF8], [0x88, 0x01, 0x88, 0x01, 0x00, 0x00]);
    machine.run_frame([Pad::A | Pad::B, Pad(0xFF)]);
    assert_eq!(machine.zero_page()[0xF3..=0xF8], [0xC0, 0xFF, 0x40, 0xFE, 0x88, 0x01]);
}

#[test]
fn a_pass_takes_37_cycles_or_36_with_its_counter_in_the_zero_page() {
    for (counter_address, cycles) in [(0x0124, 37), (0x0010, 36)] {
        let mut machine = Machine::new(&Start { counter_address, ..Start::default() });
        let mut pass = || {
            while machine.step(IDLE) != Step::Instruction || !machine.is_between_passes() {}
            (machine.cycle_in_frame(), machine.counter())
        };
        let (first, second) = (pass(), pass());
        assert_eq!((second.0 - first.0, first.1, second.1), (cycles, 0, 1));
    }
}

#[test]
fn the_nmi_can_cut_the_loop_before_any_instruction() {
    let mut machine = Machine::default();
    let cut = |frame: u8| {
        machine.run_frame([Pad(frame), Pad::NONE]);
        machine.cut_at()
    };
    let cuts: HashSet<u16> = (0..100).filter_map(cut).collect();
    assert_eq!(cuts, machine.listing(MAIN_LOOP).take(10).map(|line| line.address).collect());
}

#[test]
fn the_game_is_laid_out_as_the_ram_map_says() {
    let mut machine = Machine::default();
    machine.write_game(&GameRam { score: u32::MAX, seconds: u16::MAX, stage: u8::MAX, ..GAME });
    machine.write_game(&GameRam { advance: true, wildcard_next: true, just_clear: true, ..GAME });
    let page = machine.zero_page();

    assert_eq!((&page[0x20..=0x22], &page[0x40..=0x6F]), (&[0, 1, 2][..], &GAME.dealt[..]));
    assert_eq!((&page[0xC0..=0xC5], &page[0xC8..=0xCD]), (&[9; 6][..], &[0, 1, 2, 3, 4, 0][..]));
    assert_eq!(page[0xD1..=0xD5], [4, 3, 2, 0, 0xFF]);
    assert_eq!([0xE8, 0xE9, 0xED, 0xF2].map(|address| page[address]), [0xFF, 0x80, 2, 11]);
}

#[test]
fn in_an_ordinary_game_seeds_vary_with_timing_and_input() {
    for stage in [0, 11, 49] {
        let (mut machine, mut seen, mut swayed) = (Machine::default(), HashSet::new(), 0);
        for frame in 0..600 {
            machine.write_game(&GameRam { stage, seconds: GAME.seconds - frame / 60, ..GAME });
            let mut pressed = machine.clone();
            pressed.skim_frame([Pad::UP, Pad::NONE]);
            machine.skim_frame(IDLE);
            swayed += u32::from(pressed.seed() != machine.seed());
            seen.insert(machine.seed());
            assert_eq!(machine.trap(), None);
        }
        assert!(seen.len() > 500 && swayed > 450, "stage {stage}: {} seeds, {swayed} swayed", seen.len());
    }
}

#[test]
fn each_trap_is_named_and_keeps_input_out() {
    for (preset, name, addresses) in [
        (Preset::Loop70, "looping in $70-$7F", 0x70..=0x7F),
        (Preset::TrapD4, "parked at $D4-$D5", 0xD4..=0xD5),
        (Preset::JustClear, "looping in $69-$E9", 0x69..=0xE9),
    ] {
        let mut machine = preset.machine();
        let found = machine.trap().unwrap();
        assert!(!can_end_on(&machine.zero_page(), Seed(0x1897), 780));
        assert_eq!(found.to_string(), name);
        assert_eq!(closed_loops(&machine.zero_page()).into_iter().map(|(trap, _)| trap).collect::<Vec<_>>(), [found]);

        let pressed = seeds(&mut machine.clone(), [Pad::A, Pad::LEFT], 30);
        assert_eq!(pressed, seeds(&mut machine, IDLE, 30));
        assert!(pressed.iter().all(|seed| addresses.contains(&seed.rand0())), "{name}");
    }
}

#[test]
fn pad_2_parks_rand0_until_it_is_let_go() {
    let mut machine = Preset::Pad2.machine();
    let held = machine.pads();
    assert_eq!(held, [Pad::NONE, Pad(0xFF)]);
    assert!(seeds(&mut machine, held, 30).iter().all(|seed| matches!(seed.rand0(), 0xF3 | 0xF4)));
    assert_eq!(machine.trap(), None);
    assert_eq!(closed_loops(&machine.zero_page())[0].0, Trap::Parked { at: 0xF3 });
    assert!(seeds(&mut machine, IDLE, 30).iter().any(|seed| seed.rand0() < 0xF0));
}

#[test]
fn a_zero_at_11_can_freeze_both_bytes() {
    let mut machine = Machine::new(&Start { zero_page: [0; 256], seed: Seed(0x10F0), ..Start::default() });
    assert_eq!(seeds(&mut machine, [Pad::A, Pad::B], 3), [Seed(0x11F0); 3]);
    assert_eq!(machine.trap(), Some(Trap::Frozen { at: 0x11 }));
}

#[test]
fn a_trap_may_straddle_the_end_of_the_page() {
    let mut page = [0; 256];
    page[0x00] = 0xFF;
    assert_eq!(trap(&page, 0xFA).unwrap().to_string(), "parked at $FF-$00");
    assert_eq!(trap(&page, 0x01), None);
}

fn any_start() -> impl Strategy<Value = Start> {
    let byte = prop_oneof![12 => Just(0), 1 => Just(0xFF), 2 => any::<u8>()];
    let counter = prop_oneof![Just(ram::COUNTER), Just(ram::RAND1), 0..0x200_u16];
    (prop::collection::vec(byte, 256), any::<u16>(), counter).prop_map(|(page, seed, counter_address)| Start {
        zero_page: page.try_into().unwrap(),
        seed: Seed(seed),
        counter_address,
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_skimmed_frame_ends_exactly_as_the_core_ends_it(
        start in any_start(),
        steps in prop_oneof![0..200, 7_950..8_100],
        inputs in prop::collection::vec(any::<[u8; 2]>(), 1..12),
    ) {
        let mut exact = Machine::new(&start);
        prop_assert_eq!((exact.seed(), exact.zero_page()), (start.seed, start.zero_page));
        (0..steps).for_each(|_| _ = exact.step(IDLE));
        let mut skimmed = exact.clone();
        for pads in inputs {
            exact.run_frame(pads.map(Pad));
            skimmed.skim_frame(pads.map(Pad));
            prop_assert!(exact == skimmed);
        }
    }

    #[test]
    fn a_trapped_rand0_stays_within_reach_and_off_the_pads(start in any_start(), pads in any::<[u8; 2]>()) {
        let reach = Addresses::reachable(&start.zero_page, start.seed.rand0());
        prop_assume!(trap(&start.zero_page, start.seed.rand0()).is_some());
        let path = Machine::new(&Start { counter_address: ram::COUNTER, ..start }).path(pads.map(Pad), 1000);
        prop_assert!(path.iter().all(|rand0| reach.contains(*rand0) && !ram::PADS.contains(rand0)));
    }

    #[test]
    fn a_seed_that_a_frame_ends_on_is_never_ruled_out(start in any_start()) {
        let mut machine = Machine::new(&Start { counter_address: ram::COUNTER, ..start });
        machine.run_frame(IDLE);
        prop_assert!(can_end_on(&machine.zero_page(), machine.seed(), 780));
    }

    #[test]
    fn a_route_survives_its_text(inputs in prop::collection::vec(any::<[u8; 2]>(), 0..5)) {
        let pads: Vec<[Pad; 2]> = inputs.iter().map(|pads| pads.map(Pad)).collect();
        let text = pad_script::encode(&pads.iter().map(|&pads| (pads, Seed(0))).collect());
        let from_windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        prop_assert_eq!(pad_script::decode(from_windows.as_bytes()), Ok(pads));
    }
}

#[test]
fn a_steered_route_replays_through_the_rng_command() {
    let folder = TempDir::new().unwrap();
    for (start, seed) in [("", Seed(0xCDE1)), ("--preset pad-2", Seed(0x46BD))] {
        let steered = run(&format!("flipull steer --seed {seed} {start}"), &[]);
        assert_eq!(steered.status, Some(0), "{}", steered.err);
        let frames = steered.out.lines().count() - 1;
        assert!((1..=6).contains(&frames), "{}", steered.out);

        let inputs = write(&folder, "route.csv", steered.out.as_bytes());
        let ran = run(&format!("flipull rng --frames {} {start} --inputs", frames + 1), &[&inputs]);
        let row = format!("{frames},{},{},", seed.rand0(), seed.rand1());
        assert!(ran.out.lines().last().unwrap().starts_with(&row), "{}", ran.out);
    }
}

#[test]
fn inside_a_trap_a_seed_can_only_be_waited_for() {
    let start = Preset::TrapD4.machine();
    let coming = seeds(&mut start.clone(), IDLE, 9)[8];
    let route = search(&start, coming, 100).unwrap();
    assert!(route.len() <= 9 && route.iter().all(|&(pads, _)| pads == IDLE) && route.last().unwrap().1 == coming);

    let trap = Trap::Parked { at: 0xD4 };
    assert_eq!(search(&start, coming, 1), Err(Failure::WaitedInVain { trap, frames: 1 }));
    assert_eq!(search(&start, Seed(0x1897), 100), Err(Failure::Trapped { trap, rand0: 0x18 }));
    assert_eq!(search(&start, start.seed(), 100), Ok(Route::new()));
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    let watch =
        |progress: Progress| if progress.tries > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let stopped = steer(&Machine::default(), Seed(0x1897), u64::MAX, watch);
    assert_eq!(stopped, Err(Failure::Stopped(Progress { tries: 287, frames: 2 })));
}

#[test]
fn a_failed_steer_says_which_trap_or_how_far() {
    for (options, reason) in [("--preset loop-70", "looping in $70-$7F"), ("--limit 500", "in 500 tries")] {
        let ran = run(&format!("flipull steer --seed 0x1897 {options}"), &[]);
        assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains(reason), "{}", ran.err);
    }
}

#[test]
fn a_ram_dump_gives_the_zero_page_and_the_seed() {
    let mut memory = vec![0; 0x1_0000];
    (memory[0xD5], memory[0xF3], memory[0x122], memory[0x123]) = (0xFF, 0x80, 0xD0, 0x42);
    for (size, seed) in [(256, 0), (0x800, 0xD042), (0x1_0000, 0xD042)] {
        let machine = Machine::new(&ram_dump::decode(&memory[..size]).unwrap());
        assert_eq!((&machine.zero_page()[..], machine.seed()), (&memory[..256], Seed(seed)));
        assert_eq!(machine.pads(), [Pad::A, Pad::NONE]);
    }
    let folder = TempDir::new().unwrap();
    let ran = run("flipull steer --seed 0x1897 --ram", &[&write(&folder, "ram.bin", &memory[..0x800])]);
    assert!(ran.err.contains("parked at $D4-$D5"), "{}", ran.err);
}

#[test]
fn text_of_a_dumps_size_is_refused_and_blank_memory_is_not() {
    let utf16: Vec<u8> = "\u{feff}0 1 ".repeat(512).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [&[b'0'; 256][..], "Zoë,5\n".repeat(512).as_bytes(), &utf16] {
        assert_eq!(ram_dump::decode(text).err(), Some(ram_dump::DumpError::Text));
    }
    assert!(ram_dump::decode(&[0; 0x800]).is_ok() && ram_dump::decode(&[0xFF; 0x800]).is_ok());
}

#[test]
fn a_pad_script_may_be_saved_by_a_spreadsheet() {
    let saved = "Route;;\r\n\r\n\"Pad 2\";Frame;Pad 1\r\n'-;1;A + Up\r\n;;\r\nB;2;\r\n";
    let bytes: Vec<u8> = format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(pad_script::decode(&bytes), Ok(vec![[Pad::A | Pad::UP, Pad::NONE], [Pad::NONE, Pad::B]]));
    let skipping = pad_script::decode(b"frame,pad1,pad2\n\n1,A,-\n3,B,-");
    assert_eq!(skipping, Err(pad_script::ScriptError::Row { line: 4, frame: 2 }));
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let folder = TempDir::new().unwrap();
    let ines =
        |banks: u8, flags: u8, fill: u8| [b"NES\x1a".as_slice(), &[banks, 0, flags], &[0; 9], &[fill; 0x4000]].concat();
    let cases: [(&str, &[u8], &str); 12] = [
        ("--program", b"", "no iNES header"),
        ("--program", &ines(2, 0x41, 0), "mapper 4"),
        ("--program", &ines(0, 0, 0), "0 banks"),
        ("--program", &ines(2, 0, 0), "truncated"),
        ("--program", &ines(1, 0, 0xF2), "jammed the processor with opcode $F2 at $F2F2"),
        ("--program", &ines(1, 0, 0), "no NMI"),
        ("--ram", b"", "has 0 bytes"),
        ("--ram", &[0; 1000], "has 1000 bytes"),
        ("--ram", &ines(1, 0, 0), "a ROM, not a RAM dump"),
        ("--ram", &b"00 1F C2 7E\n".repeat(512), "text, not a RAM dump"),
        ("--inputs", b"A,B\n", "line 1"),
        ("--inputs", b"frame,pad1,pad2\n1,A,-\n2,Turbo,-\n", "line 3"),
    ];
    for (option, bytes, cause) in cases {
        let ran = run(&format!("flipull rng --frames 2 {option}"), &[&write(&folder, "bad.bin", bytes)]);
        assert!(ran.status == Some(1) && ran.err.contains("bad.bin: ") && ran.err.contains(cause), "{}", ran.err);
    }
    for usage in ["rng --frames 1 --counter 0x0800", "steer --seed 0x12345", "steer --seed 1 --preset none"] {
        assert_eq!(run(&format!("flipull {usage}"), &[]).status, Some(2), "{usage}");
    }
}
