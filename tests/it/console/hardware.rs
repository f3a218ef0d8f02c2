//! The console against another emulator, against test ROMs, and against the rules of each timing profile.

use stackcast::format::ines::{self, InesError};
use stackcast::nes::{
    Alignment, Bus, Cartridge, Console, Controllers, Input, Mapper, Pad, Region, Setup, Step, Timing,
};
use tetanes_core::common::NesRegion;
use tetanes_core::control_deck::{Config, ControlDeck};
use tetanes_core::input::{JoypadBtnState, Player};
use tetanes_core::memory::RamState;

use super::programs::Feature::{self, *};
use super::programs::program;
use super::{Folder, path_from, random_rows};
use crate::support::outside_data;

fn assert_matches_tetanes(seed: u64, mapper: u8, region: Region, features: &[Feature]) {
    let file = program(seed, mapper, features);
    let mut config = Config::default().with_sram_dir(None);
    config.ram_state = RamState::AllZeros;
    config.region = if region == Region::Pal { NesRegion::Pal } else { NesRegion::Ntsc };
    config.concurrent_dpad = true;
    let mut deck = ControlDeck::with_config(config);
    deck.load_rom("seeded", &mut file.as_slice()).unwrap();
    let setup = Setup { region, ..Setup::new(Timing::HARDWARE, &[0]) };
    let mut console = Console::power_on(ines::decode(&file).unwrap(), &setup);

    for (frame, row) in random_rows(60).into_iter().enumerate() {
        for (player, pad) in [Player::One, Player::Two].into_iter().zip(row.pads) {
            deck.joypad_mut(player).buttons = JoypadBtnState::from_bits_truncate(pad.0.reverse_bits().into());
        }
        console.run_row(row);
        let _ = deck.clock_frame().unwrap();
        // The two may end a frame an instruction apart.
        let (mut ours, cycles) = (console.clone(), u64::from(deck.bus().cpu.cycle));
        if ours.bus.cycles() < cycles {
            ours.step();
        }
        let case = format!("frame {frame} of seed {seed}, mapper {mapper}, {region:?}, {features:?}");
        assert_eq!((ours.bus.cycles(), ours.cpu.registers.pc), (cycles, deck.bus().cpu.pc), "{case}");
        assert!(ours.bus.ram == *deck.wram(), "RAM in {case}");
    }
}

/// Two mixtures are left out, since tetanes-core differs from the documented hardware in them: an NMI during a taken
/// branch, which needs a handler that overruns while it polls, and open bus after a DMC fetch.
#[test]
fn seeded_programs_match_tetanes_frame_by_frame() {
    let mixtures: [&[Feature]; 4] = [
        &[OamDma, Pads, VideoMemory, Banks, Lengths, FrameIrq, Samples],
        &[OamDma, Banks, SpriteZero],
        &[OamDma, Pads, VideoMemory, Banks, OpenBus, Blanking],
        &[Samples, Pads, OamDma, SpriteZero],
    ];
    for (seed, mapper) in (0..).zip([0, 1, 3]) {
        for features in mixtures {
            assert_matches_tetanes(seed, mapper, Region::Ntsc, features);
            assert_matches_tetanes(seed + 10, mapper, Region::Pal, features);
        }
    }
    assert!(Feature::ALL.iter().all(|feature| mixtures.concat().contains(feature)));
}

#[test]
fn the_listed_test_roms_pass() {
    let (Some(data), Some(roms)) = (outside_data("console"), path_from("STACKCAST_TEST_ROMS")) else { return };
    let (list, folder) = (std::fs::read_to_string(data.join("test-roms.csv")).unwrap(), Folder::new());
    assert_eq!(list.lines().count(), 1 + 51);
    for line in list.lines().skip(1) {
        let [path, _, frames, address, pass, _] = line.split(',').collect::<Vec<_>>().try_into().unwrap();
        folder.copy(&roms.join(path), "test.nes");
        let command = format!("cartridge test.nes --frames {}", frames.parse::<u32>().unwrap() + 30);
        if address == "nametable" {
            let text = folder.output(&format!("{command} --text"));
            assert!(pass.split(" or ").any(|pass| text.contains(pass)), "{path}: {text}");
        } else {
            // Without its signature, a 0 at $6000 would only mean that the test has not begun.
            let signature = if address == "0x6000" { "0xDE" } else { "0x00" };
            let expected = format!("{address} 0x{:02X}\n0x6001 {signature}\n", pass.parse::<u8>().unwrap());
            assert_eq!(folder.output(&format!("{command} --peek {address} --peek 0x6001")), expected, "{path}");
        }
    }
}

/// Runs `code` from $8000 and then spins. The NMI handler is a bare `RTI`.
fn cartridge(code: &[u8]) -> Cartridge {
    let mut prg = vec![0x40; 0x4000];
    prg[..code.len() + 3].copy_from_slice(&[code, &[0x4C, code.len() as u8, 0x80]].concat());
    prg[0x3FFA..=0x3FFD].copy_from_slice(&[0x00, 0x90, 0x00, 0x80]);
    Cartridge::nrom(&prg)
}

fn console(timing: Timing, code: &[u8]) -> Console {
    Console::power_on(cartridge(code), &Setup::new(timing, &Setup::USUAL_RAM))
}

const NMI_AND_RENDERING_ON: [u8; 10] = [0xA9, 0x18, 0x8D, 0x01, 0x20, 0xA9, 0x80, 0x8D, 0x00, 0x20];

#[test]
fn each_profile_takes_its_nmis_where_its_rule_says() {
    let neshawk = |k: u64| (82_176 + 89_342 * k - k / 2) / 3 + 2;
    let fceux = |k: u64| (179_037 + 89_342 * k - k / 2).div_ceil(3);
    for (timing, earliest) in [(Timing::NESHAWK, neshawk as fn(u64) -> u64), (Timing::FCEUX, fceux)] {
        let mut console = console(timing, &NMI_AND_RENDERING_ON);
        for k in 0..40 {
            console.run_to_nmi().unwrap();
            // The `JMP` that is under way has up to two more cycles to run, and entry takes seven.
            let waited = console.bus.cycles() - 7 - earliest(k);
            assert!(waited <= 2, "{}: NMI {k} is {waited} cycles late", timing.name);
        }
    }
}

#[test]
fn reading_2002_around_the_flag_races_with_it() {
    // The flag that is read, and whether the NMI comes, for a read on the flag's dot less one, on it, and so on.
    let racing = [(false, true), (false, false), (true, false), (true, false), (true, true)];
    for timing in [Timing::WARM_HARDWARE, Timing::NESHAWK] {
        let outcomes = [0, 1, 2, 3, 4].map(|late| {
            // The read is in cycle 200, on dot 602.
            let alignment = Alignment { first_vblank: 603 - late, ..timing.alignment };
            let mut console = console(Timing { alignment, ..timing }, &[]);
            console.bus.write(0x2000, 0x80);
            console.bus.wait(200 - console.bus.cycles());
            let was_raised = console.bus.nmi();
            let flag = console.bus.read(0x2002) & 0x80 != 0;
            console.bus.wait(1);
            (flag, was_raised || console.bus.nmi())
        });
        assert_eq!(outcomes, racing, "{}", timing.name);
    }
}

#[test]
fn the_first_vblank_is_in_row_1_or_on_fceux_in_row_2() {
    for (timing, expected) in [(Timing::WARM_HARDWARE, 1), (Timing::NESHAWK, 1), (Timing::FCEUX, 2)] {
        let mut console = console(timing, &NMI_AND_RENDERING_ON);
        let has_nmi = |_: &u32| {
            console.begin_row(Input::default());
            std::iter::from_fn(|| (!console.is_row_over()).then(|| console.step()))
                .filter(|&step| step == Step::Nmi)
                .count()
                > 0
        };
        assert_eq!((0..4).find(has_nmi), Some(expected), "{}", timing.name);
    }
}

#[test]
fn the_hardware_ignores_the_nmi_switch_while_it_warms_up() {
    assert!(console(Timing::HARDWARE, &NMI_AND_RENDERING_ON).run_to_nmi().is_err());
}

#[test]
fn oam_dma_goes_by_the_cycles_parity_but_not_on_fceux() {
    let (store, three_cycles) = ([0x8D, 0x14, 0x40], [0x24, 0x00]);
    // On NesHawk the first write is in cycle 10, and the second in cycle 13.
    for (timing, stalls) in [(Timing::NESHAWK, [513, 514]), (Timing::FCEUX, [512, 512])] {
        let stall = |before: &[u8]| {
            let mut console = console(timing, &[before, &store].concat());
            before.chunks(2).for_each(|_| _ = console.step());
            let began = console.bus.cycles();
            console.step();
            console.step();
            console.bus.cycles() - began - 4 - 3
        };
        assert_eq!([stall(&[]), stall(&three_cycles)], stalls, "{}", timing.name);
    }
}

#[test]
fn reset_keeps_ram_and_acts_a_row_late_on_neshawk() {
    let (reset, power) = (Input { reset: true, ..Input::default() }, Input { power: true, ..Input::default() });
    let rows = [Input::default(), reset, Input::default(), Input::default(), power, Input::default()];
    for (timing, starts) in [(Timing::FCEUX, [1, 2, 2, 2, 1, 1]), (Timing::NESHAWK, [1, 1, 2, 2, 2, 1])] {
        let mut console = console(timing, &[0xE6, 0x00]);
        let counted = rows.map(|row| {
            console.run_row(row);
            console.bus.peek(0)
        });
        assert_eq!(counted, starts, "{}", timing.name);
    }
}

#[test]
fn each_port_gives_what_is_plugged_into_it() {
    let input = Input { pads: [Pad::A, Pad::START | Pad::B], more_pads: [Pad::RIGHT, Pad::UP], ..Input::default() };
    for (controllers, expected) in [
        (Controllers::Pads([true, false]), [0x80_FFFF, 0]),
        (Controllers::Famicom, [0x80_FFFF, 0x40_FFFF]),
        (Controllers::FourScore, [0x80_0110, 0x50_0820]),
    ] {
        let mut console =
            Console::power_on(cartridge(&[]), &Setup { controllers, ..Setup::new(Timing::NESHAWK, &[0]) });
        console.begin_row(input);
        assert!(console.is_lagging());
        [1, 0].into_iter().for_each(|strobe| console.bus.write(0x4016, strobe));
        let bits =
            [0x4016, 0x4017].map(|port| (0..24).fold(0, |bits, _| bits << 1 | u32::from(console.bus.read(port) & 1)));
        assert_eq!((bits, console.is_lagging()), (expected, false), "{controllers:?}");
    }
}

#[test]
fn cnrom_has_bus_conflicts_except_on_fceux() {
    let chr: Vec<u8> = (0..4).flat_map(|bank| [bank; 0x2000]).collect();
    let cartridge =
        Cartridge { mapper: Mapper::Cnrom { has_bus_conflicts: None }, chr: chr.into(), ..cartridge(&[0x01]) };
    for (timing, bank) in [(Timing::NESHAWK, 1), (Timing::FCEUX, 3)] {
        let mut console = Console::power_on(cartridge.clone(), &Setup::new(timing, &[0]));
        console.bus.write(0x8000, 3);
        assert_eq!(console.bus.peek_video(0x1234), bank);
    }
}

#[test]
fn a_copy_of_a_console_goes_its_own_way() {
    let mut first =
        Console::power_on(ines::decode(&program(1, 1, &Feature::ALL)).unwrap(), &Setup::new(Timing::NESHAWK, &[0]));
    random_rows(20).into_iter().for_each(|row| first.run_row(row));
    let (mut second, kept) = (first.clone(), first.clone());
    first.bus.write(0x6000, 9);
    random_rows(20).into_iter().for_each(|row| first.run_row(row));
    assert!(second == kept && second.bus.peek(0x6000) == 0);
    second.bus.write(0x6000, 9);
    random_rows(20).into_iter().for_each(|row| second.run_row(row));
    assert!(second == first && size_of::<Console>() < 3200);
}

/// Random bytes reach every register in every order.
#[test]
fn no_program_and_no_header_makes_the_console_panic() {
    let mut random = fastrand::Rng::with_seed(6502);
    for round in 0..120 {
        let mut file = vec![0; 16 + 512 + 0x1_0000];
        random.fill(&mut file);
        // Stores to the registers, and few jams.
        for code in file[16..].chunks_exact_mut(3).filter(|_| round % 2 == 0) {
            let (opcode, page) =
                ([0x8D, 0xAD, 0xEE, 0x6D][random.usize(..4)], [0x20, 0x40, 0x40, 0x80][random.usize(..4)]);
            code.copy_from_slice(&[opcode, random.u8(..0x18), page]);
        }
        let flags = [0x00, 0x10, 0x30][round % 3] | random.u8(..16);
        file[..10].copy_from_slice(&[
            b'N',
            b'E',
            b'S',
            0x1A,
            random.u8(1..3),
            random.u8(..5),
            flags,
            8 * random.u8(..2),
            0,
            0,
        ]);
        let timing = [Timing::HARDWARE, Timing::NESHAWK, Timing::FCEUX, Timing::FCEUX_NEW_PPU][round / 2 % 4];
        let setup = Setup { region: Region::ALL[round / 8 % 2], ..Setup::new(timing, &[0xEA]) };
        let mut console = Console::power_on(ines::decode(&file).unwrap(), &setup);
        for row in 0..8 {
            console.run_row(Input { reset: row == 4, power: row == 6, ..Input::default() });
            assert!(console.is_row_over());
        }
    }
}

#[test]
fn a_header_is_read_in_both_versions_and_with_rubbish_in_it() {
    let file = |header: &[u8]| [b"NES\x1a", header, &vec![0; 12 - header.len()], &[0; 0x1_0000]].concat();
    let signed = ines::decode(&file(b"\x02\x04\x31DiskDude!")).unwrap();
    assert_eq!(
        (signed.mapper, signed.chr.len(), signed.has_ram),
        (Mapper::Cnrom { has_bus_conflicts: None }, 0x8000, true)
    );
    let new = ines::decode(&file(&[15 << 2, 1, 0x30, 0x08, 0x20, 0x0F, 0, 0, 1])).unwrap();
    let conflicts = Mapper::Cnrom { has_bus_conflicts: Some(true) };
    assert_eq!((new.mapper, new.prg.len(), new.has_ram, new.region), (conflicts, 0x8000, false, Some(Region::Pal)));
    assert_eq!(ines::decode(&file(&[2, 1, 0x10, 0x08, 0x01])), Err(InesError::Mapper(257)));
    assert_eq!(
        ines::decode(&file(&[2, 255, 0x10, 0x08, 0, 0xF0])).map_err(|error| error.to_string().contains("truncated")),
        Err(true)
    );
}

#[test]
fn the_cartridge_command_prints_bytes_and_names_a_jam() {
    let folder = Folder::new();
    let file = |code: &[u8]| [b"NES\x1a\x01\x00".as_slice(), &[0; 10], &cartridge(code).prg].concat();
    folder.write("store.nes", file(&[0xA9, 0x5A, 0x8D, 0x00, 0x60]));
    assert_eq!(
        folder.output("cartridge store.nes --frames 2 --peek 0x6000 --peek $8000"),
        "0x6000 0x5A\n0x8000 0xA9\n"
    );
    folder.assert_fails("cartridge store.nes --frames 2 --out game.stackcast", "store.nes: no game of NES Tetris");
    folder.write("jam.nes", file(&[0xEA, 0x02]));
    folder.assert_fails(
        "cartridge jam.nes --frames 2",
        "jam.nes: the program jammed the processor with opcode $02 at $8001",
    );
}
