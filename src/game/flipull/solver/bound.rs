//! A lower bound on the frames still to come: the exact cost of an easier game.
//!
//! In that game kinds do not matter. A throw erases as many blocks along its path as the player likes, and the
//! stage ends whenever few enough are left. Only the heights of the columns remain, so it fits in a table.

use super::Rules;
use super::board::{CELLS, Cells, SIDE, column_cells, first_of};
use super::costs::{Costs, NEVER, ROWS, walk_from};
use super::paths::Paths;

/// What a block adds to the number of a [`Shape`], by its cell.
const WEIGHT: [u32; CELLS] = {
    let mut weight = [0; CELLS];
    let mut bit = 0;
    while bit < CELLS {
        weight[bit] = (SIDE as u32 + 1).pow((bit / SIDE) as u32);
        bit += 1;
    }
    weight
};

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

/// The heights of the columns.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// With a digit in base 7 for each column.
    number: u32,
    pub count: u8,
}

impl Shape {
    pub fn of(blocks: Cells) -> Self {
        let height = |column| (blocks & column_cells(column)).count_ones();
        let number = (0..SIDE).map(|column| height(column) * WEIGHT[column * SIDE]).sum();
        Self { number, count: blocks.count_ones() as u8 }
    }

    #[inline]
    pub fn without(self, erased: Cells) -> Self {
        let mut after = self;
        for (column, weight) in WEIGHT.iter().step_by(SIDE).enumerate() {
            let lost = BLOCKS_IN[(erased >> (column * SIDE) & column_cells(0)) as usize];
            after = Self { number: after.number - weight * u32::from(lost), count: after.count - lost };
        }
        after
    }
}

pub struct Bound {
    pub rules: Rules,
    pub paths: Paths,
    /// By shape and the player's row, with at least one throw to come. All zero until worked out.
    table: Vec<Costs>,
}

impl Bound {
    pub fn new(rules: Rules, paths: Paths) -> Self {
        Self { rules, paths, table: Vec::new() }
    }

    /// `shape` must have been prepared.
    #[inline]
    pub fn of(&self, shape: Shape) -> &Costs {
        &self.table[shape.number as usize]
    }

    /// Works out the bound for the settled pile `blocks`, and for every shape that can come of it.
    pub fn prepare(&mut self, blocks: Cells) {
        let number = Shape::of(blocks).number as usize;
        if self.table.len() <= number {
            self.table.resize(number + 1, [0; ROWS]);
        }
        if self.table[number][0] == 0 {
            self.fill(blocks, SIDE, 0, Shape::default());
        }
    }

    /// Builds on `blocks` in the first `columns` columns, up to `outline`. Each shape comes after all those within it.
    fn fill(&mut self, outline: Cells, columns: usize, mut blocks: Cells, mut shape: Shape) {
        let Some(column) = columns.checked_sub(1) else {
            self.table[shape.number as usize] = self.work_out(blocks, shape);
            return;
        };
        self.fill(outline, column, blocks, shape);
        for bit in (column * SIDE..columns * SIDE).take_while(|bit| outline >> bit & 1 == 1) {
            blocks |= 1 << bit;
            shape = Shape { number: shape.number + WEIGHT[bit], count: shape.count + 1 };
            self.fill(outline, column, blocks, shape);
        }
    }

    #[inline]
    fn work_out(&self, blocks: Cells, shape: Shape) -> Costs {
        let mut costs = [NEVER; ROWS];
        let fewest = shape.count.saturating_sub(self.rules.most_erased);
        for (row, path) in self.paths.cells.iter().enumerate() {
            let (mut ahead, mut after, mut cheapest) = (path & blocks, shape, NEVER);
            let mut next = first_of(ahead);
            while let Some(bit) = next.filter(|_| after.count > fewest) {
                ahead ^= 1 << bit;
                next = first_of(ahead);
                after = Shape { number: after.number - WEIGHT[bit], count: after.count - 1 };
                let frames = self.paths.frames(row, next);
                cheapest = cheapest.min(frames + self.of(after)[row]);
                if self.rules.clears(after.count) {
                    cheapest = cheapest.min(self.rules.ending(frames, after.count));
                }
            }
            walk_from(&mut costs, row, cheapest);
        }
        costs
    }
}
