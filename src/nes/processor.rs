//! The processor's state, its bus cycles and its interrupts.
//!
//! The interrupt lines are polled before each cycle, and an instruction's last poll decides. So an
//! interrupt follows the first instruction whose second-to-last cycle saw it.

use super::Bus;
use super::opcodes::OPCODES;

const STACK: u16 = 0x0100;
const NMI_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;

/// The flags. Bit 5 is always set and bit 4 always clear: they exist only on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuFlags(u8);

impl CpuFlags {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const NO_IRQ: u8 = 0x04;
    /// Can be set and cleared, but the 2A03 has no decimal arithmetic.
    pub const DECIMAL: u8 = 0x08;
    pub const BREAK: u8 = 0x10;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;

    pub fn from_bits(bits: u8) -> Self {
        Self(bits & !Self::BREAK | 0x20)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flag: u8, is_set: bool) {
        self.0 = self.0 & !flag | if is_set { flag } else { 0 };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers {
    pub pc: u16,
    pub s: u8,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub p: CpuFlags,
}

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Instruction,
    /// Entered the NMI handler, and stands before its first instruction.
    Nmi,
    /// Entered the IRQ handler for the IRQ line. A `BRK` is an instruction.
    Irq,
    /// Stands on a jam opcode, for good. Time passes, and no interrupt is taken.
    Jammed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    pub registers: Registers,
    nmi_line: bool,
    /// An edge has been seen and not yet served.
    nmi_edge: bool,
    /// The latest poll's answer.
    pub(super) interrupt_due: bool,
    is_jammed: bool,
}

impl Cpu {
    pub const POWER_ON: Self = Self::new(Registers { pc: 0, s: 0, a: 0, x: 0, y: 0, p: CpuFlags(0x20) });

    pub const fn new(registers: Registers) -> Self {
        Self { registers, nmi_line: false, nmi_edge: false, interrupt_due: false, is_jammed: false }
    }

    /// Runs the seven cycles of reset: an interrupt whose pushes are reads.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        *self = Self::new(self.registers);
        self.registers.p.set(CpuFlags::NO_IRQ, true);
        self.idle(bus);
        self.idle(bus);
        for _ in 0..3 {
            self.touch_stack(bus);
            self.registers.s = self.registers.s.wrapping_sub(1);
        }
        self.jump_through(bus, RESET_VECTOR);
    }

    /// Reset as FCEUX has it: it takes no time, and moves the stack pointer only at power-on.
    pub(super) fn restart_at(&mut self, pc: u16) {
        let s = if *self == Self::POWER_ON { 0xFD } else { self.registers.s };
        *self = Self::new(Registers { pc, s, p: CpuFlags::from_bits(CpuFlags::NO_IRQ), ..self.registers });
    }

    /// Makes the next step enter the NMI handler, whatever the line does.
    pub(super) fn request_nmi(&mut self) {
        self.nmi_edge = true;
        self.interrupt_due = true;
    }

    pub fn is_jammed(&self) -> bool {
        self.is_jammed
    }

    /// Whether the next step enters an interrupt handler.
    pub fn is_interrupt_due(&self) -> bool {
        self.interrupt_due && !self.is_jammed
    }

    /// Whether an interrupt has been raised that is yet to be taken.
    pub fn has_interrupt_coming(&self, bus: &impl Bus) -> bool {
        let irq = bus.irq() && !self.registers.p.has(CpuFlags::NO_IRQ);
        self.interrupt_due || self.nmi_edge || bus.nmi() && !self.nmi_line || irq
    }

    /// Runs one instruction, or enters an interrupt handler.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) -> Step {
        if self.is_jammed {
            bus.read(0xFFFF);
            return Step::Jammed;
        }
        if self.interrupt_due {
            self.idle(bus);
            self.idle(bus);
            return self.enter_handler(bus, 0).unwrap_or(Step::Irq);
        }
        // An arm of its own for each opcode that waiting loops and Flipull's loop use lets the compiler work its addressing out.
        macro_rules! dispatch {
            ($($opcode:literal)*) => {
                match self.fetch(bus) {
                    $($opcode => self.execute(bus, OPCODES[$opcode].0, OPCODES[$opcode].1),)*
                    other => self.execute(bus, OPCODES[usize::from(other)].0, OPCODES[usize::from(other)].1),
                }
            };
        }
        dispatch!(
            0x10 0x2C 0x4C 0x50 0x6D 0x70 0x85 0x88 0x8D 0xA5 0xA9 0xAA 0xAD 0xB5 0xCA 0xD0 0xE8 0xE9 0xEE 0xF0
        )
    }

    /// The last five cycles of an interrupt or a `BRK`. An NMI that has come by then takes it over.
    #[inline(always)]
    pub(super) fn enter_handler(&mut self, bus: &mut impl Bus, pushed_flags: u8) -> Option<Step> {
        self.push_pc(bus);
        self.push(bus, self.registers.p.bits() | pushed_flags);
        self.registers.p.set(CpuFlags::NO_IRQ, true);
        let is_nmi = std::mem::take(&mut self.nmi_edge);
        self.jump_through(bus, if is_nmi { NMI_VECTOR } else { IRQ_VECTOR });
        // A handler's first instruction always runs.
        self.interrupt_due = false;
        is_nmi.then_some(Step::Nmi)
    }

    #[inline(always)]
    pub(super) fn jam(&mut self) -> Step {
        self.registers.pc = self.registers.pc.wrapping_sub(1);
        self.is_jammed = true;
        Step::Jammed
    }

    /// The pointer's high byte comes from the same page as its low one.
    #[inline(always)]
    pub(super) fn jump_through(&mut self, bus: &mut impl Bus, pointer: u16) {
        let low = self.read(bus, pointer);
        let high = self.read(bus, pointer & 0xFF00 | pointer.wrapping_add(1) & 0x00FF);
        self.registers.pc = u16::from_le_bytes([low, high]);
    }

    #[inline(always)]
    fn poll(&mut self, bus: &impl Bus) {
        let line = bus.nmi();
        self.nmi_edge |= line & !self.nmi_line;
        self.nmi_line = line;
        self.interrupt_due = self.nmi_edge | (bus.irq() & !self.registers.p.has(CpuFlags::NO_IRQ));
    }

    #[inline(always)]
    pub(super) fn read(&mut self, bus: &mut impl Bus, address: u16) -> u8 {
        bus.prepare(Some(address));
        self.poll(bus);
        bus.read(address)
    }

    #[inline(always)]
    pub(super) fn write(&mut self, bus: &mut impl Bus, address: u16, value: u8) {
        bus.prepare(None);
        self.poll(bus);
        bus.write(address, value);
    }

    /// A cycle with nothing to fetch still reads the next byte.
    #[inline(always)]
    pub(super) fn idle(&mut self, bus: &mut impl Bus) {
        self.read(bus, self.registers.pc);
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let byte = self.read(bus, self.registers.pc);
        self.registers.pc = self.registers.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }

    #[inline(always)]
    pub(super) fn touch_stack(&mut self, bus: &mut impl Bus) -> u8 {
        self.read(bus, STACK | u16::from(self.registers.s))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bus: &mut impl Bus, value: u8) {
        self.write(bus, STACK | u16::from(self.registers.s), value);
        self.registers.s = self.registers.s.wrapping_sub(1);
    }

    #[inline(always)]
    pub(super) fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.registers.s = self.registers.s.wrapping_add(1);
        self.touch_stack(bus)
    }

    #[inline(always)]
    pub(super) fn push_pc(&mut self, bus: &mut impl Bus) {
        let [low, high] = self.registers.pc.to_le_bytes();
        self.push(bus, high);
        self.push(bus, low);
    }

    #[inline(always)]
    pub(super) fn pull_pc(&mut self, bus: &mut impl Bus) {
        self.registers.pc = u16::from_le_bytes([self.pull(bus), self.pull(bus)]);
    }
}
