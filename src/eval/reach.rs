//! The quick search for placements, for pieces that have not spawned yet.
//!
//! It follows every turn and column at once, as masks of rows. It times inputs by the row and not by the frame, so a
//! late tuck can be off by a frame. `routes` is exact.

use super::pace::{INPUTS, InputRows};
use super::stack::{Fits, RowMasks, fall, row_bit};
use crate::game::tetris::{COLUMNS, Placement};

/// The rows in which the piece can come to rest, for each turn and column.
pub(super) struct Reach(RowMasks);

impl Reach {
    /// From the turn and the column of `start`, with inputs no sooner than `inputs` and only in `input_rows`.
    #[inline(always)]
    pub fn new(fits: &Fits, start: Placement, inputs: &InputRows, input_rows: u32) -> Self {
        let (turn, column) = fits.index(start);
        let (mut reached, mut ready) = (RowMasks::default(), RowMasks::default());
        let start_fits = fits.rows[turn][column];
        reached[turn][column] = fall(row_bit(start.y as u32) & start_fits, start_fits);
        ready[turn][column] = reached[turn][column] & u32::MAX << inputs[0] & input_rows;
        for input in 0..INPUTS {
            let mut shifted = RowMasks::default();
            for turn in 0..fits.turns {
                for column in 1..=COLUMNS {
                    let from = ready[turn][column - 1] | ready[turn][column] | ready[turn][column + 1];
                    shifted[turn][column] = from & fits.rows[turn][column];
                }
            }
            let wait = inputs.get(input + 1).map_or(0, |next| next - inputs[input]);
            for turn in 0..fits.turns {
                let (left, right) = (&shifted[fits.clockwise(turn)], &shifted[fits.anticlockwise(turn)]);
                for column in 1..=COLUMNS {
                    let fit = fits.rows[turn][column];
                    let falling = fall((shifted[turn][column] | left[column] | right[column]) & fit, fit);
                    reached[turn][column] |= falling;
                    ready[turn][column] = falling & falling << wait & input_rows;
                }
            }
        }
        for (reached, fits) in reached.as_flattened_mut().iter_mut().zip(fits.rows.as_flattened()) {
            *reached &= !(fits >> 1);
        }
        Self(reached)
    }

    pub fn contains(&self, fits: &Fits, placement: Placement) -> bool {
        let (turn, column) = fits.index(placement);
        self.0[turn][column] & row_bit(placement.y as u32) != 0
    }

    #[inline(always)]
    pub fn placements(&self, fits: &Fits) -> Vec<Placement> {
        let mut placements = Vec::with_capacity(48);
        for turn in 0..fits.turns {
            for column in 1..=COLUMNS {
                let mut rows = self.0[turn][column];
                while rows != 0 {
                    placements.push(fits.placement(turn, column, rows.trailing_zeros()));
                    rows &= rows - 1;
                }
            }
        }
        placements
    }
}
