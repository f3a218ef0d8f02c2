//! An iNES file with mapper 0, of which only the program is used.

use crate::nes::Prg;

pub const MAGIC: &[u8] = b"NES\x1a";
pub(super) const HEADER_BYTES: usize = 16;
const TRAINER_BYTES: usize = 512;
const BANK_BYTES: usize = 0x4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgramError {
    #[error("this is not an NES program: it has no iNES header")]
    Foreign,
    #[error("this program uses mapper {0}; the core runs only mapper 0 (NROM), so it cannot run Flipull's cartridge")]
    Mapper(u8),
    #[error("the header gives {0} banks of program, and NROM has 1 or 2")]
    Banks(u8),
    #[error("the file is truncated: it has {found} bytes, and its header calls for {needed}")]
    Truncated { found: usize, needed: usize },
}

pub fn decode(bytes: &[u8]) -> Result<Prg, ProgramError> {
    let header = bytes.first_chunk::<HEADER_BYTES>().filter(|header| header.starts_with(MAGIC));
    let &[_, _, _, _, banks, _, flags6, flags7, ..] = header.ok_or(ProgramError::Foreign)?;
    let mapper = flags7 & 0xF0 | flags6 >> 4;
    if mapper != 0 {
        return Err(ProgramError::Mapper(mapper));
    }
    if !(1..=2).contains(&banks) {
        return Err(ProgramError::Banks(banks));
    }
    let start = HEADER_BYTES + if flags6 & 4 != 0 { TRAINER_BYTES } else { 0 };
    let needed = start + usize::from(banks) * BANK_BYTES;
    bytes.get(start..needed).map(Prg::mirrored).ok_or(ProgramError::Truncated { found: bytes.len(), needed })
}
