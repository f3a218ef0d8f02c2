//! The RNG loop on the console: in Stackcast's own program, or in a cartridge.

use super::pass::Rand;
use super::program::{self, MainLoop};
use super::ram::{self, GameRam, RAND0, RAND1};
use super::traps::{Trap, trap};
use crate::game::Pad;
use crate::game::flipull::Seed;
use crate::nes::{Alignment, Console, CpuFlags, Input, ListingLine, RAM_BYTES, Registers, Setup, Step, Timing};

/// Looking ahead ends after this many steps, which is over two frames. A cartridge need not come back to its loop.
const MOST_STEPS_AHEAD: usize = 30_000;

/// What the handler finds in frame 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub zero_page: [u8; 256],
    pub seed: Seed,
    /// The address of the main loop's counter. It wraps at the end of RAM.
    pub counter_address: u16,
}

impl Default for Start {
    fn default() -> Self {
        Self { zero_page: ram::BLANK, seed: Seed(0), counter_address: ram::COUNTER }
    }
}

impl Start {
    /// The buttons that the zero page has down.
    pub fn pads(&self) -> [Pad; 2] {
        [0, 1].map(|pad| Pad(self.zero_page[usize::from(ram::PADS.start() + pad)]))
    }
}

/// The real game's RNG at the end of a frame. The carry is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RngSnapshot {
    pub start: Start,
    /// The main loop's counter.
    pub passes: u8,
    pub frame: u32,
}

/// Between frames, the own program stands just before the handler's first instruction, where the game would deal. A
/// cartridge's frames are movie rows, and it stands where an emulator would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    console: Console,
    is_cartridge: bool,
    /// None for a program that does not have Flipull's.
    main_loop: Option<MainLoop>,
    counter_address: u16,
    frame: u64,
    /// `rand` at the end of the latest frame.
    seed: Seed,
    /// The cycle at which this frame began. None between frames.
    frame_start: Option<u64>,
}

impl Default for Machine {
    fn default() -> Self {
        Self::new(&Start::default())
    }
}

impl Machine {
    /// Stackcast's own program.
    pub fn new(start: &Start) -> Self {
        let counter_address = start.counter_address % RAM_BYTES as u16;
        let mut ram = [0; RAM_BYTES];
        ram[..256].copy_from_slice(&start.zero_page);
        ram[RAND0.into()..=RAND1.into()].copy_from_slice(&start.seed.0.to_be_bytes());
        // Started inside a vblank, the program takes its first NMI before the loop has stirred anything.
        let alignment = Alignment { first_vblank: 0, ..Timing::HARDWARE.alignment };
        let setup = Setup::new(Timing { alignment, ..Timing::WARM_HARDWARE }, &ram);
        let console = Console::power_on(program::build(counter_address), &setup);
        let main_loop = MainLoop::at(program::MAIN_LOOP, &console.bus);
        let mut machine = Self {
            console,
            is_cartridge: false,
            main_loop,
            counter_address,
            frame: 0,
            seed: start.seed,
            frame_start: None,
        };
        machine.run_frame(start.pads());
        Self { frame: 0, ..machine }
    }

    /// A console that has just been switched on. The counter's address is read from the program, unless it is given.
    pub fn of_cartridge(console: Console, counter_address: Option<u16>) -> Self {
        let counter_address = counter_address.or_else(|| program::find_counter(&console.cartridge().prg));
        let mut machine = Self {
            main_loop: MainLoop::find(&console.bus),
            counter_address: counter_address.unwrap_or(ram::COUNTER) % RAM_BYTES as u16,
            console,
            is_cartridge: true,
            frame: 0,
            seed: Seed(0),
            frame_start: None,
        };
        machine.seed = machine.rand().seed();
        machine
    }

    /// A machine that goes on from where the real game stood.
    pub fn resume(snapshot: &RngSnapshot) -> Self {
        let mut machine = Self { frame: snapshot.frame.into(), ..Self::new(&snapshot.start) };
        if machine.counter_address > RAND1 {
            machine.console.bus.ram[usize::from(machine.counter_address)] = snapshot.passes;
        }
        machine
    }

    /// Runs as [`Console::run`] does, within this frame.
    fn run(&mut self, input: Input, cycles: u64, breakpoint: Option<u16>) -> Step {
        if self.is_cartridge && self.is_between_frames() {
            self.console.begin_row(input);
        } else {
            self.console.hold(input);
        }
        self.frame_start.get_or_insert(self.console.bus.cycles());
        let step = self.console.run(cycles, breakpoint);
        let is_over = if self.is_cartridge { self.console.is_row_over() } else { step == Step::Nmi };
        if is_over {
            self.seed = self.rand().seed();
            self.frame += 1;
            self.frame_start = None;
        }
        step
    }

    /// Runs to the end of the frame: the handler reads the pads, and the main loop has the rest.
    pub fn run_frame(&mut self, input: impl Into<Input>) {
        let (input, frame) = (input.into(), self.frame);
        while self.frame == frame {
            self.run(input, u64::MAX, None);
        }
    }

    /// Runs one instruction, or enters the handler.
    pub fn step(&mut self, input: impl Into<Input>) -> Step {
        self.run(input.into(), 0, None)
    }

    /// Ends as [`Self::run_frame`] does, many times sooner: the passes that nothing can cut are plain arithmetic.
    pub fn skim_frame(&mut self, input: impl Into<Input>) {
        self.skim_frame_watching(input.into(), |_| {});
    }

    /// `watch` is shown the machine within the frame, and last just before the instruction that ends it.
    pub(super) fn skim_frame_watching(&mut self, input: Input, mut watch: impl FnMut(&Self)) {
        /// Longer than an instruction with a DMC fetch in it.
        const LAST_CYCLES: u64 = 16;
        let (frame, breakpoint) = (self.frame, self.main_loop.map(|main_loop| main_loop.address));
        loop {
            let bus = &self.console.bus;
            self.run(input, bus.cycles() + bus.quiet_cycles().saturating_sub(LAST_CYCLES), breakpoint);
            if self.frame != frame {
                return;
            }
            self.skip_passes();
            watch(self);
        }
    }

    fn skip_passes(&mut self) {
        let Console { cpu, bus, .. } = &mut self.console;
        let Some(main_loop) = self.main_loop.filter(|main_loop| main_loop.address == cpu.registers.pc) else { return };
        // The core runs the last whole pass, which sets the registers that arithmetic leaves out.
        let passes = (bus.quiet_cycles() / main_loop.cycles).saturating_sub(1);
        // A mapper may have put other code there.
        if passes == 0
            || cpu.has_interrupt_coming(bus)
            || !main_loop.is_arithmetic()
            || MainLoop::at(main_loop.address, bus) != Some(main_loop)
        {
            return;
        }
        let (mut rand, counter) = (self.rand(), usize::from(main_loop.counter) % RAM_BYTES);
        let ram = &mut self.console.bus.ram;
        for _ in 0..passes {
            rand = rand.after(ram[usize::from(rand.rand0)]);
            ram[counter] = ram[counter].wrapping_add(1);
        }
        ram[RAND0.into()..=RAND1.into()].copy_from_slice(&[rand.rand0, rand.rand1]);
        self.console.cpu.registers.p.set(CpuFlags::CARRY, rand.carry);
        self.console.bus.wait(passes * main_loop.cycles);
    }

    /// Writes the game's variables, as the cartridge's handler would in this frame.
    pub fn write_game(&mut self, game: &GameRam) {
        game.write(&mut self.console.bus.ram);
    }

    pub fn poke(&mut self, address: u8, value: u8) {
        self.console.bus.ram[usize::from(address)] = value;
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn is_cartridge(&self) -> bool {
        self.is_cartridge
    }

    pub fn main_loop(&self) -> Option<MainLoop> {
        self.main_loop
    }

    /// `rand` at the end of the latest frame.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Between frames, `rand` as the next frame's handler finds it, and so deals from. None if that frame has no NMI.
    pub fn seed_at_nmi(&self) -> Option<Seed> {
        if !self.is_cartridge {
            return Some(self.seed);
        }
        let mut ahead = self.clone();
        while ahead.frame == self.frame {
            if ahead.run(self.pads().into(), u64::MAX, None) == Step::Nmi {
                return Some(ahead.rand().seed());
            }
        }
        None
    }

    /// `rand` and the carry flag at this instruction.
    pub fn rand(&self) -> Rand {
        let [rand0, rand1] = [RAND0, RAND1].map(|address| self.console.bus.peek(address));
        Rand { rand0, rand1, carry: self.registers().p.has(CpuFlags::CARRY) }
    }

    /// The main loop's passes, modulo 256.
    pub fn counter(&self) -> u8 {
        self.console.bus.peek(self.counter_address)
    }

    /// rand0, rand1 and the counter.
    pub fn sample(&self) -> [u8; 3] {
        [RAND0, RAND1, self.counter_address].map(|address| self.console.bus.peek(address))
    }

    pub fn zero_page(&self) -> [u8; 256] {
        std::array::from_fn(|address| self.console.bus.ram[address])
    }

    /// The buttons that were down for the latest step or frame.
    pub fn pads(&self) -> [Pad; 2] {
        self.console.input().pads
    }

    /// How many frames have ended.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn is_between_frames(&self) -> bool {
        self.frame_start.is_none()
    }

    pub fn cycle_in_frame(&self) -> u64 {
        self.frame_start.map_or(0, |start| self.console.bus.cycles().saturating_sub(start))
    }

    pub fn registers(&self) -> Registers {
        self.console.cpu.registers
    }

    /// Just before the handler's first instruction, the address that it will return to.
    pub fn cut_at(&self) -> Option<u16> {
        let Registers { pc, s, .. } = self.registers();
        let word = |addresses: [u16; 2]| u16::from_le_bytes(addresses.map(|address| self.console.bus.peek(address)));
        (pc == word([0xFFFA, 0xFFFB])).then(|| word([2, 3].map(|depth| u16::from_le_bytes([s.wrapping_add(depth), 1]))))
    }

    /// Whether the next step enters the handler.
    pub fn is_nmi_due(&self) -> bool {
        self.console.cpu.is_interrupt_due()
    }

    /// Whether the next step begins a pass of the main loop.
    pub fn is_between_passes(&self) -> bool {
        self.main_loop.is_some_and(|main_loop| main_loop.address == self.registers().pc) && !self.is_nmi_due()
    }

    /// The program's instructions from `address` on.
    pub fn listing(&self, address: u16) -> impl Iterator<Item = ListingLine> {
        let line = |address| ListingLine::at(address, |address| self.console.bus.peek(address));
        std::iter::successors(Some(line(address)), move |last| Some(line(last.next)))
    }

    /// The state with which the next whole pass begins. The pass under way may have read a byte that has since changed.
    pub fn next_pass(&self) -> Rand {
        let mut ahead = self.clone();
        for _ in 0..MOST_STEPS_AHEAD {
            if ahead.is_between_passes() {
                break;
            }
            ahead.step(self.pads());
        }
        ahead.rand()
    }

    /// rand0 now, and at the start of each of the next `passes` passes with `pads` held.
    pub fn path(&self, pads: [Pad; 2], passes: usize) -> Vec<u8> {
        let (mut ahead, mut path) = (self.clone(), vec![self.rand().rand0]);
        for _ in 0..MOST_STEPS_AHEAD {
            if path.len() > passes {
                break;
            }
            ahead.step(pads);
            if ahead.is_between_passes() {
                path.push(ahead.rand().rand0);
            }
        }
        path
    }

    /// As [`trap`], and it also knows a state that maps to itself.
    pub fn trap(&self) -> Option<Trap> {
        let (zero_page, rand) = (self.zero_page(), self.next_pass());
        let is_frozen = rand.after(zero_page[usize::from(rand.rand0)]) == rand;
        if is_frozen { Some(Trap::Frozen { at: rand.rand0 }) } else { trap(&zero_page, rand.rand0) }
    }
}
