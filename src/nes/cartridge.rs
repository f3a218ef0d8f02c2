//! A cartridge as its file describes it. Consoles share one; what changes is in [`super::board`].

use std::fmt;
use std::sync::Arc;

use super::Region;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapper {
    Nrom,
    Mmc1,
    /// Whether it has bus conflicts is none where the header does not say.
    Cnrom {
        has_bus_conflicts: Option<bool>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirroring {
    Horizontal,
    Vertical,
    FirstScreen,
    SecondScreen,
    FourScreens,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Cartridge {
    pub mapper: Mapper,
    pub prg: Arc<[u8]>,
    /// Empty on a board with 8 KiB of CHR RAM.
    pub chr: Arc<[u8]>,
    pub mirroring: Mirroring,
    /// Whether there is RAM at $6000-$7FFF, and whether it outlasts the power switch.
    pub has_ram: bool,
    pub has_battery: bool,
    /// Loaded at $7000.
    pub trainer: Arc<[u8]>,
    /// Few headers say.
    pub region: Option<Region>,
}

impl Cartridge {
    /// A program of 16 or 32 KiB on the simplest board.
    pub fn nrom(prg: &[u8]) -> Self {
        Self {
            mapper: Mapper::Nrom,
            prg: prg.into(),
            chr: Arc::default(),
            mirroring: Mirroring::Horizontal,
            has_ram: false,
            has_battery: false,
            trainer: Arc::default(),
            region: None,
        }
    }
}

impl fmt::Debug for Cartridge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cartridge").field("mapper", &self.mapper).finish_non_exhaustive()
    }
}
