//! The 2A03 against published cases, against another emulator, and against the rules of its interrupts.

use std::ops::Range;

use serde::Deserialize;
use stackcast::game::Pad;
use stackcast::nes::{
    Bus, Cartridge, Console, Cpu, CpuFlags, Halt, ListingLine, Registers, Setup, Step, SystemBus, Timing,
};
use tetanes_core::control_deck::{Config, ControlDeck};

use crate::support::{files_in, outside_data};

const START: u16 = 0x0200;
const NMI_HANDLER: u16 = 0x9000;
const IRQ_HANDLER: u16 = 0xA000;
const NOP: u8 = 0xEA;
const JAMS: [u8; 12] = [0x02, 0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x92, 0xB2, 0xD2, 0xF2];

/// 64 KiB of RAM that logs its accesses. Each line is asserted during a range of cycles.
struct Flat {
    ram: Vec<u8>,
    log: Vec<(u16, u8, &'static str)>,
    nmi: Range<usize>,
    irq: Range<usize>,
}

impl Flat {
    fn filled(byte: u8) -> Self {
        Self { ram: vec![byte; 0x1_0000], log: Vec::new(), nmi: 0..0, irq: 0..0 }
    }

    fn was_in(&self, cycles: &Range<usize>) -> bool {
        self.log.len().checked_sub(1).is_some_and(|latest| cycles.contains(&latest))
    }
}

impl Bus for Flat {
    fn read(&mut self, address: u16) -> u8 {
        self.log.push((address, self.ram[usize::from(address)], "read"));
        self.ram[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.log.push((address, value, "write"));
        self.ram[usize::from(address)] = value;
    }

    fn nmi(&self) -> bool {
        self.was_in(&self.nmi)
    }

    fn irq(&self) -> bool {
        self.was_in(&self.irq)
    }
}

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    r#final: State,
    cycles: Vec<(u16, u8, String)>,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    s: u8,
    a: u8,
    x: u8,
    y: u8,
    p: u8,
    ram: Vec<(usize, u8)>,
}

impl State {
    fn registers(&self) -> Registers {
        Registers { pc: self.pc, s: self.s, a: self.a, x: self.x, y: self.y, p: CpuFlags::from_bits(self.p) }
    }
}

#[test]
fn every_single_step_case_matches_with_its_bus_accesses() {
    let Some(folder) = outside_data("6502/singlestep") else { return };
    let mut count = 0;
    for path in files_in(&folder, ".json") {
        for case in serde_json::from_slice::<Vec<Case>>(&std::fs::read(path).unwrap()).unwrap() {
            let (mut cpu, mut bus) = (Cpu::new(case.initial.registers()), Flat::filled(0));
            case.initial.ram.iter().for_each(|&(address, value)| bus.ram[address] = value);

            assert_eq!(cpu.step(&mut bus), Step::Instruction, "{}", case.name);
            assert_eq!(cpu.registers, case.r#final.registers(), "{}", case.name);
            assert!(case.r#final.ram.iter().all(|&(address, value)| bus.ram[address] == value), "{}", case.name);
            let cycles: Vec<_> = case.cycles.iter().map(|(address, value, kind)| (*address, *value, &**kind)).collect();
            assert_eq!(bus.log, cycles, "{}", case.name);
            count += 1;
        }
    }
    assert_eq!(count, 6683);
}

/// Half the cases have the decimal flag set. The unstable opcodes agree too, though chips differ on them.
#[test]
fn every_opcode_agrees_with_tetanes_whatever_the_decimal_flag() {
    let mut random = fastrand::Rng::with_seed(1989);
    let prg: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(0x4000).collect();
    let file = [b"NES\x1a\x01\x01".as_slice(), &[0; 10], &prg, &[0; 0x2000]].concat();
    let mut deck = ControlDeck::with_config(Config::default().with_sram_dir(None));
    deck.load_rom("random", &mut file.as_slice()).unwrap();
    let mut bus = SystemBus::new(Cartridge::nrom(&prg), &Setup::new(Timing::HARDWARE, &[0]));
    bus.write(0x4017, 0x40);
    random.fill(&mut bus.ram);

    for opcode in (0..=u8::MAX).filter(|opcode| !JAMS.contains(opcode)) {
        // Where their pointers may lead without touching a register, which the two buses treat differently.
        let page = |random: &mut fastrand::Rng| random.u8(..0x1F);
        for _ in 0..200 {
            let [operand, s, a, x, y, p, low] = std::array::from_fn(|_| random.u8(..));
            let pc = random.u16(0x0300..0x0700);
            bus.ram[usize::from(pc)..][..3].copy_from_slice(&[opcode, operand, page(&mut random)]);
            bus.ram[usize::from(operand)] = low;
            if opcode & 0x0D == 0x01 {
                let pointer = if opcode & 0x10 == 0 { operand.wrapping_add(x) } else { operand };
                bus.ram[usize::from(pointer.wrapping_add(1))] = page(&mut random);
            }
            if opcode == 0x60 {
                bus.ram[0x100 + usize::from(s.wrapping_add(2))] = page(&mut random);
            }
            let before = Registers { pc, s, a, x, y, p: CpuFlags::from_bits(p) };
            *deck.wram_mut() = bus.ram;
            // Its sound chip would raise an IRQ once a frame.
            deck.bus_mut().write(0x4017, 0x40);
            let other = &mut deck.bus_mut().cpu;
            (other.pc, other.sp, other.acc, other.x, other.y) = (pc, s, a, x, y);
            other.status = tetanes_core::cpu::Status::from_bits_truncate(before.p.bits());
            let (other_began, began) = (other.cycle, bus.cycles());

            let mut cpu = Cpu::new(before);
            cpu.step(&mut bus);
            deck.clock_instr().unwrap();

            let other = &deck.bus().cpu;
            let p = CpuFlags::from_bits(other.status.bits());
            let expected = Registers { pc: other.pc, s: other.sp, a: other.acc, x: other.x, y: other.y, p };
            let case = || format!("${opcode:02X} ${operand:02X} from {before:02X?}");
            assert_eq!(cpu.registers, expected, "{}", case());
            assert_eq!(bus.cycles() - began, u64::from(other.cycle - other_began), "cycles of {}", case());
            assert!(bus.ram == *deck.wram(), "memory after {}", case());
        }
    }
}

/// `code` among `NOP`s, with `flags` set. The stack's top holds a status of 0 and the address `START + 1`.
fn machine(code: &[u8], flags: u8) -> (Cpu, Flat) {
    let mut bus = Flat::filled(NOP);
    bus.ram[START.into()..][..code.len()].copy_from_slice(code);
    bus.ram[0x01F1..=0x01F3].copy_from_slice(&[0x00, 0x01, 0x02]);
    bus.ram[0xFFFA..].copy_from_slice(&[NMI_HANDLER, START, IRQ_HANDLER].map(u16::to_le_bytes).concat());
    (Cpu::new(Registers { pc: START, s: 0xF0, a: 0, x: 0, y: 0, p: CpuFlags::from_bits(flags) }), bus)
}

/// The cycles at which handlers begin, within 20 steps.
fn entries(code: &[u8], flags: u8, nmi: Range<usize>, irq: Range<usize>) -> Vec<(Step, usize)> {
    let (mut cpu, bus) = machine(code, flags);
    let mut bus = Flat { nmi, irq, ..bus };
    let steps = std::iter::repeat_with(|| (cpu.step(&mut bus), bus.log.len()));
    steps.take(20).filter(|&(step, _)| step != Step::Instruction).collect()
}

const NEVER: Range<usize> = 0..0;
const HELD: usize = usize::MAX;

#[test]
fn an_interrupt_follows_the_first_instruction_whose_second_to_last_cycle_saw_it() {
    let load = [0xAD, 0x00, 0x03];
    for (edge, instruction_ends) in [(0, 4), (2, 4), (3, 6), (4, 6), (5, 8)] {
        assert_eq!(entries(&load, 0, edge..HELD, NEVER), [(Step::Nmi, instruction_ends + 7)]);
        assert_eq!(entries(&load, 0, NEVER, edge..HELD), [(Step::Irq, instruction_ends + 7)]);
    }
}

#[test]
fn an_nmi_is_an_edge_and_an_irq_a_maskable_level() {
    let load = [0xAD, 0x00, 0x03];
    assert_eq!(entries(&load, CpuFlags::NO_IRQ, 0..1, NEVER), [(Step::Nmi, 11)]);
    assert_eq!(entries(&load, 0, NEVER, 0..1), []);
    assert_eq!(entries(&load, CpuFlags::NO_IRQ, NEVER, 0..HELD), []);
}

#[test]
fn entry_pushes_the_return_address_and_the_flags_without_break() {
    let (mut cpu, bus) = machine(&[], CpuFlags::CARRY);
    let mut bus = Flat { nmi: 0..HELD, ..bus };
    assert_eq!([cpu.step(&mut bus), cpu.step(&mut bus)], [Step::Instruction, Step::Nmi]);

    let idle = (START + 1, NOP, "read");
    let pushes = [(0x01F0, 0x02, "write"), (0x01EF, 0x01, "write"), (0x01EE, 0x21, "write")];
    assert_eq!(bus.log[2..], [&[idle, idle], &pushes[..], &[(0xFFFA, 0x00, "read"), (0xFFFB, 0x90, "read")]].concat());
    assert!(cpu.registers.pc == NMI_HANDLER && cpu.registers.p.has(CpuFlags::NO_IRQ));
}

#[test]
fn cli_sei_and_plp_act_an_instruction_late_and_rti_at_once() {
    let irq_at = |opcode, flags| entries(&[opcode], flags, NEVER, 0..HELD);
    assert_eq!(irq_at(0x58, CpuFlags::NO_IRQ), [(Step::Irq, 2 + 2 + 7)]);
    assert_eq!(irq_at(0x78, 0), [(Step::Irq, 2 + 7)]);
    assert_eq!(irq_at(0x28, CpuFlags::NO_IRQ), [(Step::Irq, 4 + 2 + 7)]);
    assert_eq!(irq_at(0x40, CpuFlags::NO_IRQ), [(Step::Irq, 6 + 7)]);
}

#[test]
fn a_branch_within_its_page_holds_an_interrupt_back() {
    let (within, across) = ([0x90, 0x10], [0x90, 0x80]);
    assert_eq!(entries(&within, 0, 0..HELD, NEVER), [(Step::Nmi, 3 + 7)]);
    assert_eq!(entries(&within, 0, 1..HELD, NEVER), [(Step::Nmi, 3 + 2 + 7)]);
    assert_eq!(entries(&across, 0, 2..HELD, NEVER), [(Step::Nmi, 4 + 7)]);
}

#[test]
fn an_nmi_in_the_first_four_cycles_takes_over_a_brk_or_an_irq() {
    assert_eq!(entries(&[0x00], 0, 3..HELD, NEVER), [(Step::Nmi, 7)]);
    assert_eq!(entries(&[], 0, 2 + 3..HELD, 0..HELD), [(Step::Nmi, 2 + 7)]);
    // A later one waits for the handler's first instruction.
    assert_eq!(entries(&[0x00], 0, 4..HELD, NEVER), [(Step::Nmi, 7 + 2 + 7)]);
}

#[test]
fn a_jam_halts_for_good_while_time_goes_on() {
    for jam in JAMS {
        let steps = entries(&[jam], 0, 0..HELD, 0..HELD);
        assert_eq!(steps, (1..=20).map(|cycle| (Step::Jammed, cycle)).collect::<Vec<_>>());
    }
}

/// Runs `code` from $8000 and then spins. The NMI handler is a bare `RTI`.
fn console(code: &[u8]) -> Console {
    let mut prg = vec![0x40; 0x4000];
    let spin = [0x4C, code.len() as u8, 0x80];
    prg[..code.len() + 3].copy_from_slice(&[code, &spin].concat());
    prg[0x3FFA..=0x3FFD].copy_from_slice(&[NMI_HANDLER, 0x8000].map(u16::to_le_bytes).concat());
    Console::power_on(Cartridge::nrom(&prg), &Setup::new(Timing::WARM_HARDWARE, &[0]))
}

#[test]
fn frames_take_29780_and_two_thirds_cycles_or_a_half_when_rendering() {
    for (mask, cycles_in_600) in [(0x00, 17_868_400), (0x18, 17_868_300)] {
        let mut console = console(&[0xA9, mask, 0x8D, 0x01, 0x20, 0xA9, 0x80, 0x8D, 0x00, 0x20]);
        assert_eq!(console.bus.cycles(), 7);
        let mut entry = || console.run_to_nmi().map(|()| console.bus.cycles()).unwrap();
        let first = entry();
        let last = std::iter::repeat_with(entry).nth(599).unwrap();

        // The first edge is in cycle 27,394, and the `JMP` under way may have two more cycles to run.
        assert!((27_403..=27_405).contains(&first), "{first}");
        assert!((last - first).abs_diff(cycles_in_600) <= 2, "{}", last - first);
    }
}

#[test]
fn the_nmi_line_is_the_vblank_flag_and_its_enable_bit() {
    let mut bus = console(&[]).bus;
    bus.wait(27_395 - bus.cycles());
    assert!(!bus.nmi());
    bus.write(0x2000, 0x80);
    assert!(bus.nmi());
    assert_eq!([bus.read(0x2002), bus.read(0x2002)], [0x80, 0]);
    assert!(!bus.nmi());

    bus.wait(27_394 + 29_780 + 2270 - bus.cycles());
    assert!(bus.nmi());
    bus.wait(10);
    assert!(!bus.nmi(), "the flag falls after 20 scanlines");
}

#[test]
fn a_pad_is_read_a_button_at_a_time_as_it_was_when_latched() {
    let mut console = console(&[]);
    console.hold([Pad::A | Pad::UP, Pad::RIGHT].into());
    [1, 0].into_iter().for_each(|strobe| console.bus.write(0x4016, strobe));
    console.hold([Pad::NONE; 2].into());
    let bus = &mut console.bus;
    assert_eq!([0x4016; 9].map(|port| bus.read(port) & 1), [1, 0, 0, 0, 1, 0, 0, 0, 1]);
    assert_eq!([0x4017; 9].map(|port| bus.read(port) & 1), [0, 0, 0, 0, 0, 0, 0, 1, 1]);
}

#[test]
fn a_program_that_takes_no_nmi_is_given_up() {
    assert_eq!(console(&[]).run_to_nmi(), Err(Halt::NoNmi));
    assert_eq!(console(&[NOP, 0x12]).run_to_nmi(), Err(Halt::Jammed { opcode: 0x12, address: 0x8001 }));
}

#[test]
fn a_listing_reads_like_the_data_sheet() {
    for (code, text, length) in
        [([0xB5, 0x00, 0], "LDA $00,X", 2), ([0x6C, 0x34, 0x12], "JMP ($1234)", 3), ([0x90, 0xFC, 0], "BCC $FFFE", 2)]
    {
        assert_eq!(
            ListingLine::at(0, |at| code[usize::from(at)]),
            ListingLine { address: 0, text: text.to_owned(), next: length }
        );
    }
}
