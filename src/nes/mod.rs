//! The NES: its 2A03 processor, and all of the console that a program can observe. There is no picture or sound.
//!
//! [`Cpu`] makes one access to its [`Bus`] in every cycle, dummy accesses included, so a bus keeps time by counting
//! them. The other chips are not clocked. Each says when it next does something, and catches up then or when it is
//! accessed. `docs/console.md` lists what is modelled.

mod apu;
mod board;
mod bus;
mod cartridge;
mod console;
mod disassemble;
mod dma;
mod execute;
mod movie;
mod opcodes;
mod pad;
mod ports;
mod ppu;
mod processor;
mod region;
mod timing;

pub use bus::{RAM_BYTES, SystemBus};
pub use cartridge::{Cartridge, Mapper, Mirroring};
pub use console::{Console, Halt, Setup};
pub use disassemble::ListingLine;
pub use movie::{Input, Movie};
pub use pad::Pad;
pub use ports::Controllers;
pub use processor::{Cpu, CpuFlags, Registers, Step};
pub use region::Region;
pub use timing::{Alignment, Timing};

/// What the processor is wired to. Each read or write takes one cycle.
pub trait Bus {
    /// Called before each cycle, and before the interrupt lines are polled for it. `read` is the address if the cycle is
    /// a read, which DMA can hold up.
    fn prepare(&mut self, _read: Option<u16>) {}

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
