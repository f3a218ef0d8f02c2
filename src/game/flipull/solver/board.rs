//! The pile as bitboards.
//!
//! Bit `6 * column + height` stands for a cell, with height 0 on the floor. A throw runs leftwards and then down,
//! so it always meets its cells from the highest bit to the lowest.

use crate::game::flipull::{Cell, Kind, PILE_SIDE, Pile, Row};

pub const SIDE: usize = PILE_SIDE as usize;
pub const CELLS: usize = SIDE * SIDE;
/// The index of a held wildcard, after those of the four ordinary kinds.
pub const WILD: usize = 4;

pub type Cells = u64;

/// The lowest cell of every column.
pub const FLOOR: Cells = ((1 << CELLS) - 1) / column_cells(0);

pub const fn column_cells(column: usize) -> Cells {
    ((1 << SIDE) - 1) << (SIDE * column)
}

/// `cell` must lie in the pile's area.
pub fn bit_of(cell: Cell) -> usize {
    SIDE * usize::from(cell.column) + usize::from(Row::FLOOR.number() - cell.row.number())
}

/// The first of `cells` that a throw meets, or none of none.
#[inline]
pub fn first_of(cells: Cells) -> Option<usize> {
    cells.checked_ilog2().map(|bit| bit as usize)
}

/// For each cell, itself and the cells above it.
const UPWARDS: [Cells; CELLS] = {
    let mut upwards = [0; CELLS];
    let mut bit = 0;
    while bit < CELLS {
        upwards[bit] = column_cells(bit / SIDE) >> bit << bit;
        bit += 1;
    }
    upwards
};

#[derive(Clone, Copy, Default)]
pub struct Bitboard {
    /// The blocks that each ordinary kind erases. A wildcard is in all four.
    pub planes: [Cells; 4],
    /// The index of a plane, or [`WILD`].
    pub held: usize,
}

impl Bitboard {
    pub fn new(pile: &Pile, held: Kind) -> Self {
        let index = |kind| kind as usize - 1;
        let mut planes = [0; 4];
        for (cell, kind) in pile.blocks() {
            match planes.get_mut(index(kind)) {
                Some(plane) => *plane |= 1 << bit_of(cell),
                None => planes = planes.map(|plane| plane | 1 << bit_of(cell)),
            }
        }
        Self { planes, held: index(held) }
    }

    #[inline]
    pub fn blocks(&self) -> Cells {
        self.planes[0] | self.planes[1] | self.planes[2] | self.planes[3]
    }

    #[inline]
    pub fn wildcards(&self) -> Cells {
        self.planes[0] & self.planes[1]
    }

    /// The blocks that the held one may hit first.
    #[inline]
    pub fn targets(&self) -> Cells {
        if self.held < WILD { self.planes[self.held] } else { self.blocks() }
    }

    /// The kind of an ordinary block.
    #[inline]
    pub fn kind_at(&self, bit: usize) -> usize {
        let [_, second, third, fourth] = self.planes;
        (((second | fourth) >> bit & 1) | ((third | fourth) >> bit & 1) << 1) as usize
    }

    /// The board after a block that flies as `kind` erases `erased`, which is not empty, and changes places with `swap`.
    #[inline(always)]
    pub fn after(mut self, kind: usize, erased: Cells, swap: Option<usize>) -> Self {
        self.held = kind;
        if let Some(bit) = swap {
            self.held = self.kind_at(bit);
            for (index, plane) in self.planes.iter_mut().enumerate() {
                *plane = *plane & !(1 << bit) | Cells::from(index == kind) << bit;
            }
        }
        // The last column hit loses a run of blocks. Each column before it loses one, all at the same height.
        let falling = UPWARDS[erased.trailing_zeros() as usize];
        let (run, singles) = (erased & falling, erased & !falling);
        let length = (run | 1).ilog2() + 1 - run.trailing_zeros();
        let stepping = (singles << (SIDE - (erased | 1).ilog2() as usize % SIDE)) - singles;
        for plane in &mut self.planes {
            let settled = (*plane & (falling ^ run)) >> length | (*plane & (stepping ^ singles)) >> 1;
            *plane = *plane & !(falling | stepping) | settled;
        }
        self
    }

    /// Tells all boards apart, in the low [`Self::KEY_BITS`].
    #[inline]
    pub fn key(&self) -> u128 {
        let [first, second, third, fourth] = self.planes;
        let [a, b, c] = [first | fourth, second | fourth, third].map(u128::from);
        a | b << CELLS | c << (2 * CELLS) | (self.held as u128) << (3 * CELLS)
    }

    pub const KEY_BITS: usize = 3 * CELLS + 3;
}
