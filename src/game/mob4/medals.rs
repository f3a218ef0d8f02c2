//! The five medals.

use strum::IntoStaticStr;

use super::{Kind, Lock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Medal {
    #[strum(serialize = "SKL")]
    Skill,
    #[strum(serialize = "SPN")]
    Spin,
    #[strum(serialize = "RFX")]
    Reflex,
    #[strum(serialize = "CMB")]
    Combo,
    #[strum(serialize = "CHN")]
    Chain,
}

impl Medal {
    pub const ALL: [Self; 5] = [Self::Skill, Self::Spin, Self::Reflex, Self::Combo, Self::Chain];
    pub const TIERS: u8 = 6;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The count that each tier needs.
    pub fn thresholds(self) -> [u32; Self::TIERS as usize] {
        match self {
            Self::Skill | Self::Spin => [4, 8, 12, 16, 20, 25],
            Self::Reflex => [1125, 2250, 3375, 4500, 5625, 6750],
            Self::Combo => [1, 3, 9, 27, 81, 243],
            Self::Chain => [1, 2, 4, 8, 16, 32],
        }
    }
}

/// The counts, in the order of [`Medal::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Medals(pub [u32; 5]);

impl Medals {
    /// 0 for none.
    pub fn tier(&self, medal: Medal) -> u8 {
        medal.thresholds().into_iter().filter(|&needed| self.0[medal as usize] >= needed).count() as u8
    }

    pub(super) fn add(&mut self, medal: Medal, count: u32) {
        self.0[medal as usize] = self.0[medal as usize].saturating_add(count);
    }

    pub(super) fn count_spin(&mut self, lock: Lock, rows: u8) {
        self.add(Medal::Spin, lock.spin.map_or(0, |kind| u32::from(rows) + 1 + u32::from(kind == Kind::O)));
    }

    pub(super) fn count_combo(&mut self, before: u16, after: u16) {
        let marks = [(5, 1), (7, 2), (9, 6), (11, 18), (13, 54), (15, 162)];
        let crossed = marks.into_iter().filter(|&(mark, _)| before < mark && mark <= after);
        self.add(Medal::Combo, crossed.map(|(_, count)| count).sum());
    }

    pub(super) fn count_chain(&mut self, chain: u16) {
        self.add(Medal::Chain, [0, 0, 0, 1, 1, 2, 4, 8, 16].get(usize::from(chain)).copied().unwrap_or(0));
    }
}
