//! A cost for each row that the player may stand on.
//!
//! Throws from several rows often leave the same pile. Carrying all twelve costs at once makes them one position.

use crate::game::flipull::MOVE_FRAMES;

pub const ROWS: usize = 12;

/// Small, so that a whole [`Costs`] fits two vector registers.
pub type Frames = i16;

/// More than any line costs (36 throws, each after crossing the field), and little enough to add to itself.
pub const NEVER: Frames = 14_000;

/// Indexed from 0 for the top row.
pub type Costs = [Frames; ROWS];

/// The frames from one row to another.
pub const WALK: [Costs; ROWS] = {
    let mut walk = [[0; ROWS]; ROWS];
    let mut index = 0;
    while index < ROWS * ROWS {
        let (from, to) = (index / ROWS, index % ROWS);
        walk[from][to] = from.abs_diff(to) as Frames * MOVE_FRAMES as Frames;
        index += 1;
    }
    walk
};

/// Lowers `costs` to what they are for a player who is on `row` at `cost`, and walks on.
#[inline]
pub fn walk_from(costs: &mut Costs, row: usize, cost: Frames) {
    for (best, walk) in costs.iter_mut().zip(WALK[row]) {
        *best = (*best).min(cost + walk);
    }
}

/// A set of rows, with bit 0 for the top one. It yields their indices from the floor up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RowSet(pub u16);

impl Iterator for RowSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let row = self.0.checked_ilog2()?;
        self.0 ^= 1 << row;
        Some(row as usize)
    }
}
