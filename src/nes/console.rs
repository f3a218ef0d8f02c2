//! A processor on the minimal bus, run from one NMI to the next.

use super::{Cpu, Nrom, Step};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Console {
    pub cpu: Cpu,
    pub bus: Nrom,
}

impl Console {
    pub fn power_on(mut bus: Nrom) -> Self {
        Self { cpu: Cpu::power_on(&mut bus), bus }
    }

    pub fn step(&mut self) -> Step {
        self.cpu.step(&mut self.bus)
    }

    /// Stops just before the NMI handler's first instruction.
    pub fn run_to_nmi(&mut self) -> Result<(), Halt> {
        let limit = self.bus.cycles() + NMI_TIMEOUT;
        // A copy can stay in the host's registers.
        let mut cpu = self.cpu;
        let outcome = loop {
            match cpu.step(&mut self.bus) {
                Step::Nmi => break Ok(()),
                Step::Jammed => {
                    let address = cpu.registers.pc;
                    break Err(Halt::Jammed { opcode: self.bus.peek(address), address });
                }
                _ if self.bus.cycles() > limit => break Err(Halt::NoNmi),
                _ => {}
            }
        };
        self.cpu = cpu;
        outcome
    }
}
