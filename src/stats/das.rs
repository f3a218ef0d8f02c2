//! How well the player keeps the auto-shift charged from piece to piece.

use super::share;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DasGrade {
    Great,
    Ok,
    Bad,
}

impl DasGrade {
    pub const ALL: [Self; 3] = [Self::Great, Self::Ok, Self::Bad];

    pub fn of(charge: u8) -> Self {
        match charge {
            0..=9 => Self::Bad,
            10..=14 => Self::Ok,
            _ => Self::Great,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Das {
    graded: [u32; 3],
    total_charge: u32,
    losses: u32,
    auto_shifts: u32,
    is_used: bool,
}

impl Das {
    pub(super) fn spawn(&mut self, charge: u8) {
        self.graded[DasGrade::of(charge) as usize] += 1;
        self.total_charge = self.total_charge.saturating_add(charge.into());
    }

    pub(super) fn lose(&mut self) {
        self.losses += 1;
    }

    pub(super) fn auto_shift(&mut self) {
        self.auto_shifts += 1;
        self.is_used |= self.auto_shifts >= 3 && 4 * self.auto_shifts >= self.graded.iter().sum();
    }

    /// Whether the auto-shift has moved a quarter of the pieces, and at least three. Once true, it stays so.
    ///
    /// It is false for a player who taps or rolls, and for a source that sends a charge which never changes.
    pub fn is_used(&self) -> bool {
        self.is_used
    }

    pub fn count(&self, grade: DasGrade) -> u32 {
        self.graded[grade as usize]
    }

    /// The mean charge at spawn; none for a source with no DAS.
    pub fn mean(&self) -> Option<f64> {
        share(self.total_charge, self.graded.iter().sum())
    }

    /// Pieces during which the charge read zero.
    pub fn losses(&self) -> u32 {
        self.losses
    }
}
