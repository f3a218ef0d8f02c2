//! A minimal NES bus: RAM, an NROM program, two pads, and the three PPU registers that bear on NMIs.
//!
//! There is no picture, sound, DMA or IRQ. Other addresses read as 0 and ignore writes.

use std::fmt;
use std::sync::Arc;

use super::vblank::Vblank;
use super::{Bus, Pad};

pub const RAM_BYTES: usize = 0x800;
const PRG_BYTES: usize = 0x8000;

/// The program at $8000-$FFFF. Clones share it.
#[derive(Clone, PartialEq, Eq)]
pub struct Prg(Arc<[u8; PRG_BYTES]>);

impl Prg {
    /// Repeats `bytes` through the 32 KiB, as a 16 KiB cartridge is mirrored.
    pub fn mirrored(bytes: &[u8]) -> Self {
        let mut prg = [0; PRG_BYTES];
        prg.iter_mut().zip(bytes.iter().cycle()).for_each(|(to, from)| *to = *from);
        Self(Arc::new(prg))
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_slice()
    }
}

impl fmt::Debug for Prg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prg").finish_non_exhaustive()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nrom {
    pub ram: [u8; RAM_BYTES],
    /// The buttons that are down now.
    pub pads: [Pad; 2],
    prg: Prg,
    vblank: Vblank,
    is_strobing: bool,
    /// The buttons still to be read from each pad, from bit 7 down.
    shifters: [u8; 2],
}

impl Nrom {
    pub fn new(prg: Prg) -> Self {
        let (ram, pads) = ([0; RAM_BYTES], [Pad::NONE; 2]);
        Self { ram, pads, prg, vblank: Vblank::POWER_ON, is_strobing: false, shifters: [0; 2] }
    }

    /// Cycles since power-on.
    pub fn cycles(&self) -> u64 {
        self.vblank.cycles()
    }

    /// Cycles that are sure to pass before the one in which the next vblank begins.
    pub fn cycles_to_vblank(&self) -> u64 {
        self.vblank.cycles_to_rise()
    }

    /// Lets time pass with the processor standing still.
    pub fn wait(&mut self, cycles: u64) {
        self.vblank.advance(cycles);
    }

    /// Reads memory, taking no time and touching no register.
    #[inline(always)]
    pub fn peek(&self, address: u16) -> u8 {
        match address {
            0x8000.. => self.prg.0[usize::from(address) % PRG_BYTES],
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES],
            _ => 0,
        }
    }

    #[cold]
    fn read_register(&mut self, address: u16) -> u8 {
        match address {
            ..0x4000 if address % 8 == 2 => self.vblank.read_status(),
            0x4016 | 0x4017 => {
                self.latch_pads();
                let shifter = &mut self.shifters[usize::from(address % 2)];
                let button = *shifter >> 7;
                *shifter = *shifter << 1 | 1;
                // Bit 6 is left on the bus by the address's high byte.
                0x40 | button
            }
            _ => 0,
        }
    }

    #[cold]
    fn write_register(&mut self, address: u16, value: u8) {
        match address {
            ..0x4000 if address.is_multiple_of(8) => self.vblank.write_control(value),
            ..0x4000 if address % 8 == 1 => self.vblank.write_mask(value),
            0x4016 => {
                self.latch_pads();
                self.is_strobing = value & 1 != 0;
            }
            _ => {}
        }
    }

    fn latch_pads(&mut self) {
        if self.is_strobing {
            self.shifters = self.pads.map(|pad| pad.0);
        }
    }
}

impl Bus for Nrom {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.vblank.advance(1);
        match address {
            0x8000.. | ..0x2000 => self.peek(address),
            _ => self.read_register(address),
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.vblank.advance(1);
        match address {
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES] = value,
            _ => self.write_register(address, value),
        }
    }

    #[inline(always)]
    fn nmi(&self) -> bool {
        self.vblank.nmi()
    }
}
