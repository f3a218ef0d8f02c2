//! The NES's 2A03 processor, and just enough of a console around it to time its interrupts.
//!
//! [`Cpu`] makes one access to its [`Bus`] in every cycle, dummy accesses included, so a bus keeps
//! time by counting them. [`Console`] joins it to RAM, an NROM program, two pads and the vblank clock.

mod console;
mod disassemble;
mod execute;
mod nrom;
mod opcodes;
mod pad;
mod processor;
mod vblank;

pub use console::{Console, Halt};
pub use disassemble::ListingLine;
pub use nrom::{Nrom, Prg, RAM_BYTES};
pub use pad::Pad;
pub use processor::{Cpu, CpuFlags, Registers, Step};

/// What the processor is wired to. Each read or write takes one cycle.
pub trait Bus {
    fn read(&mut self, address: u16) -> u8;

    fn write(&mut self, address: u16, value: u8);

    /// Whether the NMI line is asserted at the end of the latest cycle. The processor finds the edge.
    fn nmi(&self) -> bool {
        false
    }

    /// Whether the IRQ line is asserted at the end of the latest cycle.
    fn irq(&self) -> bool {
        false
    }
}
