//! A layout's throws, worked out once: the cells that each row reaches, and what stopping at each costs.

use super::board::{CELLS, Cells, FLOOR, SIDE, bit_of, column_cells};
use super::costs::{Frames, ROWS, RowSet};
use crate::game::flipull::{Layout, Row, throw_frames};

/// The blocks on a path, and the rows whose throws meet just those.
#[derive(Clone, Copy, Default)]
pub struct Lane {
    pub cells: Cells,
    pub rows: RowSet,
}

/// Lanes are numbered by height for a throw along a row, and from here on, in steps of a column, for one that falls.
const FIRST_DROP: usize = 2 * SIDE - 1;

pub struct Paths {
    /// The cells that each row reaches.
    pub cells: [Cells; ROWS],
    lanes: [Lane; CELLS + SIDE],
    /// The cells in the rows that have no wall or pipe.
    open_rows: Cells,
    /// The cells in the columns that can be reached from above the pile's area.
    open_columns: Cells,
    /// By row, and by the cell of the swap; the last entry is for a throw that reaches the floor.
    frames: [[Frames; CELLS + 1]; ROWS],
}

/// The blocks of a pile that a throw can hit first.
#[derive(Clone, Copy)]
pub struct Exposed {
    blocks: Cells,
    from_the_side: Cells,
    from_above: Cells,
    /// The rows that pass over the whole pile, and so fall on column A.
    overshooting: RowSet,
}

impl Paths {
    pub fn new(layout: &Layout) -> Self {
        let (cells, lanes, frames) = ([0; ROWS], [Lane::default(); CELLS + SIDE], [[0; CELLS + 1]; ROWS]);
        let mut paths = Self { cells, lanes, open_rows: 0, open_columns: 0, frames };
        for (index, row) in Row::all().enumerate() {
            let path: Vec<_> = layout.path(row).collect();
            let Some(floor) = path.last() else { continue };
            let swaps = path[1..].iter().map(|&cell| bit_of(cell)).chain([CELLS]);
            for (&last, swap) in path.iter().zip(swaps) {
                paths.frames[index][swap] = throw_frames(row, last) as Frames;
            }
            paths.cells[index] = path.iter().map(|&cell| 1 << bit_of(cell)).sum();
            let lane = if row < Row::PILE_TOP {
                paths.open_columns |= paths.cells[index];
                FIRST_DROP + SIDE * usize::from(floor.column)
            } else {
                let height = ROWS - 1 - index;
                paths.open_rows |= FLOOR << height;
                height
            };
            paths.lanes[lane].cells = paths.cells[index];
            paths.lanes[lane].rows.0 |= 1 << index;
        }
        paths.lanes[FIRST_DROP].cells = column_cells(0);
        paths
    }

    #[inline]
    pub fn frames(&self, row: usize, swap: Option<usize>) -> Frames {
        self.frames[row][swap.unwrap_or(CELLS)]
    }

    #[inline]
    pub fn exposed(&self, blocks: Cells) -> Exposed {
        let tops = blocks & !((blocks & !FLOOR) >> 1);
        let hidden = smear_left(blocks >> SIDE) | tops & column_cells(0);
        let overshooting = self.open_rows & column_cells(0) & !(smear_left(blocks >> SIDE) | blocks & !tops);
        let open_columns = self.open_columns | if overshooting == 0 { 0 } else { column_cells(0) };
        Exposed {
            blocks,
            from_the_side: blocks & !hidden & self.open_rows,
            from_above: tops & open_columns,
            overshooting: RowSet((overshooting as u16).reverse_bits() >> (16 - ROWS)),
        }
    }

    /// The distinct throws that hit one of `targets` first, from the floor up and then from left to right.
    #[inline]
    pub fn lanes(&self, exposed: Exposed, targets: Cells) -> impl Iterator<Item = Lane> {
        // A column has one top, and this sum carries it to the column's highest bit.
        let ceiling = FLOOR << (SIDE - 1);
        let drops = ((exposed.from_above & targets) + (ceiling - FLOOR)) & ceiling;
        let mut open = smear_left(exposed.from_the_side & targets) & column_cells(0) | drops << SIDE;
        std::iter::from_fn(move || {
            let index = open.trailing_zeros() as usize;
            let Lane { cells, rows } = *self.lanes.get(index)?;
            open &= open - 1;
            let joining = if index == FIRST_DROP { exposed.overshooting.0 } else { 0 };
            Some(Lane { cells: cells & exposed.blocks, rows: RowSet(rows.0 | joining) })
        })
    }
}

impl Exposed {
    #[inline]
    pub fn includes_any(&self, cells: Cells) -> bool {
        (self.from_the_side | self.from_above) & cells != 0
    }
}

/// `cells`, and every cell to the left of one.
#[inline]
fn smear_left(cells: Cells) -> Cells {
    [1, 2, 4].iter().fold(cells, |cells, columns| cells | cells >> (columns * SIDE))
}
