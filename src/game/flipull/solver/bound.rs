//! A lower bound on the frames still to come: the exact cost of an easier game.
//!
//! In that game kinds do not matter. A throw erases as many blocks along its path as the player likes, and the
//! stage ends whenever few enough are left. Only the heights of the columns remain, so it fits in a table.

use super::Rules;
use super::board::{CELLS, Cells, SIDE, column_cells, first_of};
use super::costs::{Costs, NEVER, ROWS, walk_from};
use super::paths::{Lane, Paths};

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
    pub fn without(mut self, mut erased: Cells) -> Self {
        while erased != 0 {
            self.number -= WEIGHT[erased.trailing_zeros() as usize];
            self.count -= 1;
            erased &= erased - 1;
        }
        self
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
        let shape = Shape::of(blocks);
        if self.table.len() <= shape.number as usize {
            self.table.resize(shape.number as usize + 1, [0; ROWS]);
        }
        if self.of(shape)[0] == 0 {
            self.fill(blocks, shape);
        }
    }

    fn fill(&mut self, blocks: Cells, shape: Shape) {
        let mut costs = [NEVER; ROWS];
        let mut lanes = [Lane::default(); ROWS + 1];
        let open = self.paths.open(blocks, blocks, &mut lanes);
        for lane in &lanes[..open] {
            let (mut ahead, mut left, mut after) = (lane.cells, blocks, shape);
            let mut cheapest = [NEVER; ROWS];
            while let Some(bit) = first_of(ahead).filter(|_| shape.count - after.count < self.rules.most_erased) {
                ahead ^= 1 << bit;
                left ^= 1 << first_of(left & column_cells(bit / SIDE)).unwrap_or(bit);
                after = after.without(1 << bit);
                if self.of(after)[0] == 0 {
                    self.fill(left, after);
                }
                for row in lane.rows {
                    let frames = self.paths.frames(row, first_of(ahead));
                    cheapest[row] = cheapest[row].min(frames + self.of(after)[row]);
                    if self.rules.clears(after.count) {
                        cheapest[row] = cheapest[row].min(self.rules.ending(frames, after.count));
                    }
                }
            }
            lane.rows.for_each(|row| walk_from(&mut costs, row, cheapest[row]));
        }
        self.table[shape.number as usize] = costs;
    }
}
