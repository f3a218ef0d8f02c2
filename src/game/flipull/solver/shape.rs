//! The heights of a pile's columns, as a number.

use super::board::{Cells, SIDE, column_cells};

/// What a block adds to [`Heights::rest`], by its column.
const WEIGHT: [u16; SIDE] = [0, 1, 7, 49, 343, 2401];

/// By the cells of one column. Quicker than `count_ones` on a target that has no instruction for it.
const BLOCKS_IN: [u8; 1 << SIDE] = {
    let mut blocks = [0; 1 << SIDE];
    let mut cells = 0;
    while cells < blocks.len() {
        blocks[cells] = cells.count_ones() as u8;
        cells += 1;
    }
    blocks
};

#[derive(Clone, Copy, Default)]
pub struct Heights {
    /// The heights of columns B to F, as digits in base 7.
    pub rest: u16,
    /// The height of column A.
    pub far: u8,
    pub count: u8,
}

impl Heights {
    #[inline]
    pub fn of(blocks: Cells) -> Self {
        let height = |column| BLOCKS_IN[(blocks >> (column * SIDE) & column_cells(0)) as usize];
        let rest = (1..SIDE).map(|column| WEIGHT[column] * u16::from(height(column))).sum();
        Self { rest, far: height(0), count: (0..SIDE).map(height).sum() }
    }

    #[inline]
    pub fn without(self, erased: Cells) -> Self {
        let lost = Self::of(erased);
        Self { rest: self.rest - lost.rest, far: self.far - lost.far, count: self.count - lost.count }
    }

    /// `column` is not A.
    #[inline]
    pub fn without_one(self, column: usize) -> Self {
        Self { rest: self.rest - WEIGHT[column], count: self.count - 1, ..self }
    }
}
