//! An NES ROM in the iNES format, or in NES 2.0.

use std::sync::Arc;

use crate::nes::{Cartridge, Mapper, Mirroring, Region};

pub const MAGIC: &[u8] = b"NES\x1a";
pub const HEADER_BYTES: usize = 16;
const TRAINER_BYTES: usize = 512;
const PRG_BANK: usize = 0x4000;
const CHR_BANK: usize = 0x2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InesError {
    #[error("this is not an NES ROM: it has no iNES header; if it is an archive, unpack it first")]
    Foreign,
    #[error("this ROM uses mapper {0}, and Stackcast runs only mappers 0 (NROM), 1 (MMC1) and 3 (CNROM)")]
    Mapper(u16),
    #[error("the header gives {0} banks of program, and this board has 1 to {1}")]
    Banks(usize, usize),
    #[error("the file is truncated: it has {found} bytes, and its header calls for {needed}")]
    Truncated { found: usize, needed: usize },
}

struct Header<'a>(&'a [u8; HEADER_BYTES]);

impl<'a> Header<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, InesError> {
        bytes.first_chunk().filter(|_| bytes.starts_with(MAGIC)).map(Self).ok_or(InesError::Foreign)
    }

    /// A byte that only NES 2.0 has. In older files it may hold rubbish.
    fn extended(&self, index: usize) -> Option<u8> {
        (self.0[7] & 0x0C == 8).then(|| self.0[index])
    }

    fn mapper(&self) -> u16 {
        // Old tools signed their dumps from byte 7 on, over the mapper's high half.
        let is_signed = self.0[7] & 0x0C == 4;
        let low = self.0[6] >> 4 | if is_signed { 0 } else { self.0[7] & 0xF0 };
        u16::from_le_bytes([low, self.extended(8).unwrap_or_default() & 15])
    }

    /// NES 2.0 can also give a size as a power of two times an odd number.
    fn size(&self, low: u8, high: u8, bank: usize) -> usize {
        if high == 15 {
            (1_usize << (low >> 2).min(28)) * usize::from(low % 4 * 2 + 1)
        } else {
            usize::from(u16::from_le_bytes([low, high])) * bank
        }
    }
}

/// The mapper's number, whether or not Stackcast runs it.
pub fn mapper(bytes: &[u8]) -> Result<u16, InesError> {
    Ok(Header::of(bytes)?.mapper())
}

pub fn decode(bytes: &[u8]) -> Result<Cartridge, InesError> {
    let header = Header::of(bytes)?;
    let &[_, _, _, _, prg_banks, chr_banks, flags, ..] = header.0;
    let (mapper, most_banks) = match (header.mapper(), header.extended(8).unwrap_or_default() >> 4) {
        (0, _) => (Mapper::Nrom, 2),
        (1, _) => (Mapper::Mmc1, 32),
        (3, submapper) => {
            (Mapper::Cnrom { has_bus_conflicts: matches!(submapper, 1 | 2).then_some(submapper == 2) }, 2)
        }
        (other, _) => return Err(InesError::Mapper(other)),
    };
    let high = header.extended(9).unwrap_or_default();
    let (prg, chr) = (header.size(prg_banks, high & 15, PRG_BANK), header.size(chr_banks, high >> 4, CHR_BANK));
    if !(1..=most_banks).contains(&(prg / PRG_BANK)) {
        return Err(InesError::Banks(prg / PRG_BANK, most_banks));
    }
    let prg_start = HEADER_BYTES + if flags & 4 != 0 { TRAINER_BYTES } else { 0 };
    let (chr_start, needed) = (prg_start + prg, prg_start + prg + chr);
    let part = |range| bytes.get(range).map(Arc::from).ok_or(InesError::Truncated { found: bytes.len(), needed });
    Ok(Cartridge {
        mapper,
        trainer: part(HEADER_BYTES..prg_start)?,
        prg: part(prg_start..chr_start)?,
        chr: part(chr_start..needed)?,
        mirroring: match flags & 9 {
            0 => Mirroring::Horizontal,
            1 => Mirroring::Vertical,
            _ => Mirroring::FourScreens,
        },
        // An older header cannot say, and emulators give every board RAM.
        has_ram: header.extended(10) != Some(0),
        has_battery: flags & 2 != 0,
        region: header.extended(12).map(|timing| if timing & 3 == 1 { Region::Pal } else { Region::Ntsc }),
    })
}

/// As [`decode`], for a bare program, whose file may end before the CHR that its header gives.
pub fn decode_program(bytes: &[u8]) -> Result<Cartridge, InesError> {
    decode(bytes).or_else(|error| {
        let mut without_chr = bytes.to_vec();
        *without_chr.get_mut(5).ok_or(error)? = 0;
        decode(&without_chr)
    })
}
