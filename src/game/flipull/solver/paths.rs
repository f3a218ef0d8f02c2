//! A layout's throws, worked out once: the cells that each row reaches, and what stopping at each costs.

use super::board::{CELLS, Cells, SIDE, bit_of, column_cells};
use super::costs::{Frames, ROWS, RowSet};
use crate::game::flipull::{Layout, Row, throw_frames};

/// Rows whose throws pass the same cells.
#[derive(Clone, Copy, Default)]
pub struct Lane {
    pub cells: Cells,
    pub rows: RowSet,
}

pub struct Paths {
    /// Throws along a row of the pile, from the floor up.
    sideways: Vec<Lane>,
    /// Throws that fall into one of the columns B to F.
    drops: Vec<Lane>,
    /// The rows that fall into column A whatever the pile is.
    far_drop: RowSet,
    /// By row, and by the cell of the swap; the last entry is for a throw that reaches the floor.
    frames: [[Frames; CELLS + 1]; ROWS],
}

impl Paths {
    pub fn new(layout: &Layout) -> Self {
        let mut frames = [[0; CELLS + 1]; ROWS];
        let (mut sideways, mut drops) = (Vec::new(), [RowSet::default(); SIDE]);
        for row in Row::all().rev() {
            let index = usize::from(row.number() - 1);
            let path: Vec<_> = layout.path(row).collect();
            let Some(floor) = path.last() else { continue };
            let swaps = path[1..].iter().map(|&cell| bit_of(cell)).chain([CELLS]);
            for (&last, swap) in path.iter().zip(swaps) {
                frames[index][swap] = throw_frames(row, last) as Frames;
            }
            if row < Row::PILE_TOP {
                drops[usize::from(floor.column)].0 |= 1 << index;
            } else {
                let cells = path.iter().map(|&cell| 1 << bit_of(cell)).sum();
                sideways.push(Lane { cells, rows: RowSet(1 << index) });
            }
        }
        let lanes = (1..SIDE).map(|column| Lane { cells: column_cells(column), rows: drops[column] });
        Self { sideways, drops: lanes.filter(|lane| lane.rows.0 != 0).collect(), far_drop: drops[0], frames }
    }

    #[inline]
    pub fn frames(&self, row: usize, swap: Option<usize>) -> Frames {
        self.frames[row][swap.unwrap_or(CELLS)]
    }

    /// The distinct throws at `blocks` that hit one of `targets` first, each with the blocks on its path.
    #[inline]
    pub fn open(&self, blocks: Cells, targets: Cells, lanes: &mut [Lane; ROWS + 1]) -> usize {
        let mut count = 0;
        // Which lanes are open is too random for a branch, so each is written and only some are kept.
        let mut offer = |cells: Cells, rows: RowSet| {
            lanes[count] = Lane { cells, rows };
            count += usize::from(cells & targets > cells & !targets && rows.0 != 0);
        };
        let mut far = Lane { cells: blocks & column_cells(0), rows: self.far_drop };
        for lane in &self.sideways {
            let cells = lane.cells & blocks;
            let rows = if cells == far.cells { 0 } else { lane.rows.0 };
            far.rows.0 |= lane.rows.0 ^ rows;
            offer(cells, RowSet(rows));
        }
        offer(far.cells, far.rows);
        for lane in &self.drops {
            offer(lane.cells & blocks, lane.rows);
        }
        count
    }
}
