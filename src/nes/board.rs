//! A cartridge in a console: its banks and RAM, and the nametables that it wires.
//!
//! Copies share each memory until one of them writes to it.

use std::sync::Arc;

use super::{Cartridge, Mapper, Mirroring, Timing};

const PRG_BANK: usize = 0x4000;
const CHR_BANK: usize = 0x1000;
const NAMETABLE: usize = 0x400;
/// Of the RAM at $6000, and of CHR RAM.
const RAM_BYTES: usize = 0x2000;
const TRAINER_OFFSET: usize = 0x1000;

/// The MMC1's registers, which are loaded a bit at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mmc1 {
    /// The bits so far, above a 1 that reaches bit 0 when four have come.
    shifter: u8,
    /// Control, the two CHR banks and the PRG bank.
    registers: [u8; 4],
    last_write_cycle: u64,
}

impl Mmc1 {
    const EMPTY: u8 = 0x10;
    const LAST_BANK_FIXED: u8 = 0x0C;

    fn write(&mut self, address: u16, value: u8, cycle: u64) {
        // Of the two writes of an instruction such as INC, only the first counts.
        if std::mem::replace(&mut self.last_write_cycle, cycle) + 1 == cycle {
            return;
        }
        let shifted = self.shifter >> 1 | (value & 1) << 4;
        if value & 0x80 != 0 {
            self.shifter = Self::EMPTY;
            self.registers[0] |= Self::LAST_BANK_FIXED;
        } else if self.shifter & 1 != 0 {
            self.shifter = Self::EMPTY;
            self.registers[usize::from(address >> 13 & 3)] = shifted;
        } else {
            self.shifter = shifted;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub cartridge: Cartridge,
    /// Where the two halves of $8000-$FFFF begin in PRG, and those of PPU $0000-$1FFF in CHR.
    prg_offsets: [usize; 2],
    chr_offsets: [usize; 2],
    mirroring: Mirroring,
    has_bus_conflicts: bool,
    mmc1: Mmc1,
    is_ram_enabled: bool,
    pub ram: Arc<[u8; RAM_BYTES]>,
    chr_ram: Arc<[u8; RAM_BYTES]>,
    nametables: Arc<[u8; 4 * NAMETABLE]>,
}

impl Board {
    pub fn new(cartridge: Cartridge, timing: &Timing) -> Self {
        let mut ram = [0; RAM_BYTES];
        for (to, from) in ram[TRAINER_OFFSET..].iter_mut().zip(cartridge.trainer.iter()) {
            *to = *from;
        }
        let mut board = Self {
            prg_offsets: [0; 2],
            chr_offsets: [0; 2],
            mirroring: cartridge.mirroring,
            has_bus_conflicts: match cartridge.mapper {
                Mapper::Cnrom { has_bus_conflicts } => has_bus_conflicts.unwrap_or(timing.has_bus_conflicts),
                _ => false,
            },
            mmc1: Mmc1 { shifter: Mmc1::EMPTY, registers: [Mmc1::LAST_BANK_FIXED, 0, 0, 0], last_write_cycle: 0 },
            is_ram_enabled: cartridge.has_ram,
            ram: Arc::new(ram),
            chr_ram: Arc::new([0; RAM_BYTES]),
            nametables: Arc::new([0; 4 * NAMETABLE]),
            cartridge,
        };
        board.select_prg([0, 1]);
        board.select_chr([0, 1]);
        if board.cartridge.mapper == Mapper::Mmc1 {
            board.apply_mmc1();
        }
        board
    }

    fn select_prg(&mut self, banks: [usize; 2]) {
        self.prg_offsets = banks.map(|bank| bank * PRG_BANK % self.cartridge.prg.len().max(1));
    }

    fn select_chr(&mut self, banks: [usize; 2]) {
        self.chr_offsets = banks.map(|bank| bank * CHR_BANK % self.cartridge.chr.len().max(RAM_BYTES));
    }

    fn apply_mmc1(&mut self) {
        let [control, chr_low, chr_high, prg] = self.mmc1.registers.map(usize::from);
        self.mirroring =
            [Mirroring::FirstScreen, Mirroring::SecondScreen, Mirroring::Vertical, Mirroring::Horizontal][control & 3];
        self.select_chr(if control & 0x10 != 0 { [chr_low, chr_high] } else { [chr_low & !1, chr_low | 1] });
        let bank = prg & 15;
        let banks = match control >> 2 & 3 {
            2 => [0, bank],
            3 => [bank, (self.cartridge.prg.len() / PRG_BANK).clamp(1, 16) - 1],
            _ => [bank & !1, bank | 1],
        };
        // On a board of 512 KiB, a CHR line chooses the half.
        let half = if self.cartridge.prg.len() > 16 * PRG_BANK { chr_low & 0x10 } else { 0 };
        self.select_prg(banks.map(|bank| half | bank));
        self.is_ram_enabled = self.cartridge.has_ram && prg & 0x10 == 0;
    }

    /// $8000-$FFFF.
    #[inline(always)]
    pub fn read_prg(&self, address: u16) -> u8 {
        let offset = self.prg_offsets[usize::from(address >> 14 & 1)] + usize::from(address) % PRG_BANK;
        self.cartridge.prg.get(offset).copied().unwrap_or_default()
    }

    /// $6000-$7FFF. None where nothing answers.
    pub fn read_ram(&self, address: u16) -> Option<u8> {
        self.is_ram_enabled.then(|| self.ram[usize::from(address) % RAM_BYTES])
    }

    pub fn write_ram(&mut self, address: u16, value: u8) {
        if self.is_ram_enabled {
            Arc::make_mut(&mut self.ram)[usize::from(address) % RAM_BYTES] = value;
        }
    }

    /// $8000-$FFFF.
    pub fn write_register(&mut self, address: u16, value: u8, cycle: u64) {
        match self.cartridge.mapper {
            Mapper::Nrom => {}
            Mapper::Mmc1 => {
                self.mmc1.write(address, value, cycle);
                self.apply_mmc1();
            }
            Mapper::Cnrom { .. } => {
                let bank = usize::from(if self.has_bus_conflicts { value & self.read_prg(address) } else { value });
                self.select_chr([2 * bank, 2 * bank + 1]);
            }
        }
    }

    /// PPU $0000-$3FFF, where the nametables also lie under the palette.
    pub fn read_video(&self, address: u16) -> u8 {
        if address & 0x2000 != 0 {
            self.nametables[self.nametable_offset(address)]
        } else {
            let offset = self.chr_offset(address);
            self.cartridge.chr.get(offset).copied().unwrap_or_else(|| self.chr_ram[offset % RAM_BYTES])
        }
    }

    pub fn write_video(&mut self, address: u16, value: u8) {
        if address & 0x2000 != 0 {
            let offset = self.nametable_offset(address);
            Arc::make_mut(&mut self.nametables)[offset] = value;
        } else if self.cartridge.chr.is_empty() {
            let offset = self.chr_offset(address);
            Arc::make_mut(&mut self.chr_ram)[offset % RAM_BYTES] = value;
        }
    }

    fn chr_offset(&self, address: u16) -> usize {
        self.chr_offsets[usize::from(address >> 12 & 1)] + usize::from(address) % CHR_BANK
    }

    fn nametable_offset(&self, address: u16) -> usize {
        let quadrant = usize::from(address >> 10 & 3);
        let table = match self.mirroring {
            Mirroring::Horizontal => quadrant / 2,
            Mirroring::Vertical => quadrant % 2,
            Mirroring::FirstScreen => 0,
            Mirroring::SecondScreen => 1,
            Mirroring::FourScreens => quadrant,
        };
        table * NAMETABLE + usize::from(address) % NAMETABLE
    }
}
