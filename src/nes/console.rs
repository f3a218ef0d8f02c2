//! The whole console, run an instruction, an NMI or a movie row at a time. A copy takes about 3 KiB.

use std::sync::Arc;

use super::{Cartridge, Controllers, Cpu, Input, RAM_BYTES, Region, Step, SystemBus, Timing};

/// Ten seconds of console time.
const NMI_TIMEOUT: u64 = 17_897_730;

/// Why no NMI came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("the program jammed the processor with opcode ${opcode:02X} at ${address:04X}")]
    Jammed { opcode: u8, address: u16 },
    #[error("the program took no NMI in ten seconds of console time; it must set bit 7 of $2000")]
    NoNmi,
}

/// Which console it is, and how it powers on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub timing: Timing,
    pub region: Region,
    pub controllers: Controllers,
    pub ram: Arc<[u8; RAM_BYTES]>,
}

impl Setup {
    /// What FCEUX and NesHawk fill RAM with, unless they are told otherwise.
    pub const USUAL_RAM: [u8; 8] = [0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF];

    /// NTSC with two pads. `pattern` is repeated over RAM.
    pub fn new(timing: Timing, pattern: &[u8]) -> Self {
        let mut bytes = pattern.iter().cycle();
        let ram = Arc::new(std::array::from_fn(|_| bytes.next().copied().unwrap_or_default()));
        Self { timing, region: Region::Ntsc, controllers: Controllers::TWO_PADS, ram }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Console {
    pub cpu: Cpu,
    pub bus: SystemBus,
    setup: Arc<Setup>,
}

impl Console {
    pub fn power_on(cartridge: Cartridge, setup: &Setup) -> Self {
        let mut console =
            Self { cpu: Cpu::POWER_ON, bus: SystemBus::new(cartridge, setup), setup: Arc::new(setup.clone()) };
        console.reset_processor();
        console
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn cartridge(&self) -> &Cartridge {
        &self.bus.board.cartridge
    }

    fn reset_processor(&mut self) {
        if self.bus.timing.is_atomic {
            self.cpu.restart_at(u16::from_le_bytes([0xFFFC, 0xFFFD].map(|address| self.bus.peek(address))));
        } else {
            self.cpu.reset(&mut self.bus);
            self.bus.catch_up();
        }
    }

    fn switch_off_and_on(&mut self) {
        let mut fresh = Self::power_on(self.cartridge().clone(), &self.setup);
        if self.cartridge().has_battery {
            fresh.bus.board.ram = Arc::clone(&self.bus.board.ram);
        }
        *self = fresh;
    }

    /// The buttons that are down.
    pub fn input(&self) -> Input {
        self.bus.ports.input
    }

    /// Changes the buttons at once. Reset and Power act only through [`Self::begin_row`].
    pub fn hold(&mut self, input: Input) {
        self.bus.ports.input = input;
    }

    /// Runs one instruction, or enters an interrupt handler.
    pub fn step(&mut self) -> Step {
        self.run(0, None)
    }

    /// Runs a step, and goes on until `cycles` have passed since power-on, the next instruction is at `breakpoint`, or
    /// the NMI handler is entered. It may stop sooner, and never passes the end of a row by more than one step.
    #[inline(never)]
    pub fn run(&mut self, cycles: u64, breakpoint: Option<u16>) -> Step {
        let bus = &mut self.bus;
        if bus.timing.is_atomic && !self.cpu.is_interrupt_due() {
            bus.begin_atomic_instruction(bus.peek(self.cpu.registers.pc));
        }
        let is_single = bus.stolen > 0 || bus.ppu.nmi_countdown.is_some();
        bus.stop = if is_single { 0 } else { cycles.min(bus.quiet_until()) };
        // A copy can stay in the host's registers.
        let mut cpu = self.cpu;
        let step = loop {
            let step = cpu.step(bus);
            if step == Step::Nmi || bus.cycles >= bus.stop || Some(cpu.registers.pc) == breakpoint {
                break step;
            }
        };
        self.cpu = cpu;
        bus.stop = 0;
        if bus.timing.is_atomic {
            bus.end_atomic_instruction();
        }
        bus.catch_up();
        if let Some(instructions) = bus.ppu.nmi_countdown {
            bus.ppu.nmi_countdown = instructions.checked_sub(1);
            if instructions == 0 {
                self.cpu.request_nmi();
            }
        }
        step
    }

    /// Stops just before the NMI handler's first instruction.
    pub fn run_to_nmi(&mut self) -> Result<(), Halt> {
        let limit = self.bus.cycles + NMI_TIMEOUT;
        while self.run(limit, None) != Step::Nmi {
            if let Some(jam) = self.jam() {
                return Err(jam);
            } else if self.bus.cycles >= limit {
                return Err(Halt::NoNmi);
            }
        }
        Ok(())
    }

    pub fn jam(&self) -> Option<Halt> {
        let address = self.cpu.registers.pc;
        self.cpu.is_jammed().then(|| Halt::Jammed { opcode: self.bus.peek(address), address })
    }

    /// Carries out Reset and Power, and presses the row's buttons.
    pub fn begin_row(&mut self, input: Input) {
        let commands = if self.bus.timing.has_late_commands { self.input() } else { input };
        if commands.power {
            self.switch_off_and_on();
        }
        let began = self.bus.ppu.row_end.take().unwrap_or_default();
        if commands.reset {
            self.bus.reset(began);
            self.reset_processor();
        }
        self.bus.ports.was_polled = false;
        self.hold(input);
    }

    /// Whether the row's last dot has been reached.
    pub fn is_row_over(&self) -> bool {
        self.bus.ppu.row_end.is_some()
    }

    /// Stops at the first instruction boundary at or after the row's last dot.
    pub fn run_row(&mut self, input: Input) {
        self.begin_row(input);
        while !self.is_row_over() {
            self.run(u64::MAX, None);
        }
    }

    /// Whether the program has not looked at the pads in this row.
    pub fn is_lagging(&self) -> bool {
        !self.bus.ports.was_polled
    }
}
