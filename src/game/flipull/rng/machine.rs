//! The RNG program, running on the console.

use super::pass::Rand;
use super::program::{self, MAIN_LOOP};
use super::ram::{self, GameRam, RAND0, RAND1};
use super::traps::{Trap, trap};
use crate::game::Pad;
use crate::game::flipull::Seed;
use crate::nes::{Console, CpuFlags, ListingLine, Nrom, RAM_BYTES, Registers, Step};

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

/// Between frames it stands just before the handler's first instruction, where the game would deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    console: Console,
    counter_address: u16,
    frame: u64,
    /// `rand` at the latest NMI.
    seed: Seed,
    /// The cycle at which the handler last began.
    frame_start: u64,
}

impl Default for Machine {
    fn default() -> Self {
        Self::new(&Start::default())
    }
}

impl Machine {
    pub fn new(start: &Start) -> Self {
        let counter_address = start.counter_address % RAM_BYTES as u16;
        let mut bus = Nrom::new(program::build(counter_address));
        bus.ram[..256].copy_from_slice(&start.zero_page);
        bus.ram[RAND0.into()..=RAND1.into()].copy_from_slice(&start.seed.0.to_be_bytes());
        // Started inside a vblank, the program takes its first NMI before the loop has stirred anything.
        bus.wait(bus.cycles_to_vblank());
        let mut machine =
            Self { console: Console::power_on(bus), counter_address, frame: 0, seed: start.seed, frame_start: 0 };
        machine.run_frame(start.pads());
        Self { frame: 0, ..machine }
    }

    /// A machine that goes on from where the real game stood.
    pub fn resume(snapshot: &RngSnapshot) -> Self {
        let mut machine = Self { frame: snapshot.frame.into(), ..Self::new(&snapshot.start) };
        if machine.counter_address > RAND1 {
            machine.console.bus.ram[usize::from(machine.counter_address)] = snapshot.passes;
        }
        machine
    }

    /// Runs to the next NMI: the handler reads `pads`, and the main loop has the rest of the frame.
    pub fn run_frame(&mut self, pads: [Pad; 2]) {
        self.console.bus.pads = pads;
        // The program is in ROM, and neither jams nor turns the NMI off.
        if self.console.run_to_nmi().is_ok() {
            self.begin_frame();
        }
    }

    /// Runs one instruction, or enters the handler.
    pub fn step(&mut self, pads: [Pad; 2]) -> Step {
        self.console.bus.pads = pads;
        let step = self.console.step();
        if step == Step::Nmi {
            self.begin_frame();
        }
        step
    }

    /// Ends as [`Self::run_frame`] does, many times sooner: the passes that no NMI can cut are plain arithmetic.
    pub fn skim_frame(&mut self, pads: [Pad; 2]) {
        while !self.is_between_passes() {
            if self.step(pads) == Step::Nmi {
                return;
            }
        }
        let cycles_per_pass = program::cycles_per_pass(self.counter_address);
        // The core runs the last whole pass, which sets the registers that arithmetic leaves out.
        let passes = (self.console.bus.cycles_to_vblank() / cycles_per_pass).saturating_sub(1);
        let (mut rand, counter) = (self.rand(), usize::from(self.counter_address));
        // With the flag just up the next vblank is a frame away, and yet its NMI is still to be taken.
        let is_clear = !self.console.cpu.has_nmi_coming(&self.console.bus);
        if is_clear && ![RAND0, RAND1].contains(&self.counter_address) {
            let ram = &mut self.console.bus.ram;
            for _ in 0..passes {
                rand = rand.after(ram[usize::from(rand.rand0)]);
                ram[counter] = ram[counter].wrapping_add(1);
            }
            ram[RAND0.into()..=RAND1.into()].copy_from_slice(&[rand.rand0, rand.rand1]);
            self.console.cpu.registers.p.set(CpuFlags::CARRY, rand.carry);
            self.console.bus.wait(passes * cycles_per_pass);
        }
        self.run_frame(pads);
    }

    fn begin_frame(&mut self) {
        let Rand { rand0, rand1, .. } = self.rand();
        self.seed = Seed(u16::from_be_bytes([rand0, rand1]));
        self.frame += 1;
        self.frame_start = self.console.bus.cycles();
    }

    /// Writes the game's variables, as the cartridge's handler would in this frame.
    pub fn write_game(&mut self, game: &GameRam) {
        game.write(&mut self.console.bus.ram);
    }

    pub fn poke(&mut self, address: u8, value: u8) {
        self.console.bus.ram[usize::from(address)] = value;
    }

    /// `rand` as the handler saw it at the latest NMI.
    pub fn seed(&self) -> Seed {
        self.seed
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

    pub fn zero_page(&self) -> [u8; 256] {
        std::array::from_fn(|address| self.console.bus.ram[address])
    }

    /// The buttons that were down for the latest step or frame.
    pub fn pads(&self) -> [Pad; 2] {
        self.console.bus.pads
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Cycles since the handler last began.
    pub fn cycle_in_frame(&self) -> u64 {
        self.console.bus.cycles() - self.frame_start
    }

    pub fn registers(&self) -> Registers {
        self.console.cpu.registers
    }

    /// Just before the handler's first instruction, the address in the main loop that it will return to.
    pub fn cut_at(&self) -> Option<u16> {
        let Registers { pc, s, .. } = self.registers();
        let stacked = |depth: u8| self.console.bus.peek(u16::from_le_bytes([s.wrapping_add(depth), 1]));
        (pc == program::HANDLER).then(|| u16::from_le_bytes([stacked(2), stacked(3)]))
    }

    /// Whether the next step enters the handler.
    pub fn is_nmi_due(&self) -> bool {
        self.console.cpu.is_interrupt_due()
    }

    /// Whether the next step begins a pass of the main loop.
    pub fn is_between_passes(&self) -> bool {
        self.registers().pc == MAIN_LOOP && !self.is_nmi_due()
    }

    /// The program's instructions from `address` on.
    pub fn listing(&self, address: u16) -> impl Iterator<Item = ListingLine> {
        let line = |address| ListingLine::at(address, |address| self.console.bus.peek(address));
        std::iter::successors(Some(line(address)), move |last| Some(line(last.next)))
    }

    /// The state with which the next whole pass begins. The pass under way may have read a byte that has since changed.
    pub fn next_pass(&self) -> Rand {
        let mut ahead = self.clone();
        while !ahead.is_between_passes() {
            ahead.step(self.pads());
        }
        ahead.rand()
    }

    /// rand0 now, and at the start of each of the next `passes` passes with `pads` held.
    pub fn path(&self, pads: [Pad; 2], passes: usize) -> Vec<u8> {
        let (mut ahead, mut path) = (self.clone(), vec![self.rand().rand0]);
        while path.len() <= passes {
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
