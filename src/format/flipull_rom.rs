//! The stages in a Flipull ROM: an iNES file for mapper 3, with the stage data in its CHR banks.
//!
//! The offsets are those of version 1.0.

use super::ines::{self, HEADER_BYTES};
use crate::game::flipull::stages::{AdvanceStage, NormalStage, Stages};
use crate::game::flipull::{Kind, Layout, Pile};
use crate::nes::Cartridge;

const PRG_BYTES: usize = 0x8000;
const BANK_BYTES: usize = 0x2000;
const FILE_BYTES: usize = HEADER_BYTES + PRG_BYTES + 4 * BANK_BYTES;
const MAPPER: u16 = 3;
/// CRC-32 without the header, as cartridge databases give it.
const FIRST_RELEASE: u32 = 0x1773_F76D;
const REVISION_1: u32 = 0x69FE_ECB2;

/// In PRG, a byte for each Normal layout.
const TARGETS: usize = 0x298D;
/// Each mode's pointers are in two tables, given as (bank, offset). The first has this many stages.
const FIRST_TABLE_STAGES: u8 = 25;
const NORMAL_TABLES: [(usize, usize); 2] = [(2, 0x0C00), (0, 0x1C00)];
const ADVANCE_TABLES: [(usize, usize); 2] = [(0, 0x0A00), (2, 0x1A00)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RomError {
    #[error("this is not an NES ROM: it has no iNES header; if it is an archive, unpack it first")]
    Foreign,
    #[error("this is not Flipull: the ROM uses mapper {0}, and Flipull uses mapper {MAPPER}")]
    Mapper(u16),
    #[error("this is not Flipull: the file has {0} bytes, and Flipull's has {FILE_BYTES}")]
    Size(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RomWarning {
    #[error("this is Flipull Rev 1 by its checksum, and Stackcast knows only v1.0; stages and deals may be wrong")]
    Revision1,
    #[error("the checksum is {0:08X}, and Flipull v1.0 has {FIRST_RELEASE:08X}; stages and deals may be wrong")]
    Checksum(u32),
}

/// Whether it is either release of the game.
pub fn is_known(cartridge: &Cartridge) -> bool {
    [FIRST_RELEASE, REVISION_1].contains(&crc32fast::hash(&[&cartridge.prg[..], &cartridge.chr].concat()))
}

pub fn decode(bytes: &[u8]) -> Result<(Stages, Option<RomWarning>), RomError> {
    let mapper = ines::mapper(bytes).map_err(|_| RomError::Foreign)?;
    let body = bytes.get(HEADER_BYTES..).unwrap_or_default();
    if mapper != MAPPER {
        return Err(RomError::Mapper(mapper));
    }
    let table = body.first_chunk().filter(|_| bytes.len() == FILE_BYTES).ok_or(RomError::Size(bytes.len()))?;
    let (prg, chr) = body.split_at(PRG_BYTES);
    let normal = |stage| {
        let [layout] = records(chr, NORMAL_TABLES, stage);
        Some(NormalStage { layout: read_layout(layout?)?, target: prg[TARGETS + usize::from(stage)] })
    };
    let advance = |stage| {
        let [pile, layout] = records(chr, ADVANCE_TABLES, stage);
        let (pile, rest) = pile?.split_first_chunk()?;
        let &[throws, held] = rest.first_chunk()?;
        let (layout, held) = (read_layout(layout?)?, Kind::from_number(held)?);
        Some(AdvanceStage { layout, pile: Pile::from_bytes(pile)?, held, throws })
    };
    let warning = match crc32fast::hash(body) {
        FIRST_RELEASE => None,
        REVISION_1 => Some(RomWarning::Revision1),
        other => Some(RomWarning::Checksum(other)),
    };
    Ok((Stages::from_rom(table, normal, advance), warning))
}

/// Follows each of a stage's `N` pointers, to the bytes from there to the end of the bank.
fn records<const N: usize>(chr: &[u8], tables: [(usize, usize); 2], stage: u8) -> [Option<&[u8]>; N] {
    let (bank, table) = tables[usize::from(stage >= FIRST_TABLE_STAGES)];
    let bank = &chr[bank * BANK_BYTES..][..BANK_BYTES];
    std::array::from_fn(|index| {
        let at = table + 2 * (N * usize::from(stage % FIRST_TABLE_STAGES) + index);
        bank.get(usize::from(u16::from_le_bytes([bank[at], bank[at + 1]]) & 0x3FFF)..)
    })
}

fn read_layout(bytes: &[u8]) -> Option<Layout> {
    let (walls, rest) = bytes.split_first_chunk::<12>()?;
    let pipes: [u8; 12] = *rest.first_chunk()?;
    Some(Layout { walls: std::array::from_fn(|row| walls[row] & !pipes[row]), pipes })
}
