//! The stack as ten column masks, and the rows in which a piece fits.

use crate::game::tetris::{COLUMNS, Orientation, Piece, Placement, ROWS, Shape};

/// The bits of the twenty rows. Bit 0 is the top row.
pub(super) const SCREEN: u32 = (1 << ROWS) - 1;

/// The settled blocks. Bit `r` of a column is row `r`, and every bit below the floor is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack(pub(super) [u32; COLUMNS]);

impl Stack {
    pub const EMPTY: Self = Self([!SCREEN; COLUMNS]);

    /// The stack with `placement` locked and its full rows gone, and their number. Blocks above the screen are lost.
    #[inline(always)]
    pub fn with(mut self, placement: Placement) -> (Self, u16) {
        for (column, row) in placement.cells() {
            if let Some(cells) = self.0.get_mut(column as usize) {
                *cells |= 1u32.checked_shl(row as u32).unwrap_or(0);
            }
        }
        let mut full = self.0.iter().fold(SCREEN, |full, cells| full & cells);
        let rows = full.count_ones() as u16;
        while full != 0 {
            let above = (1 << full.trailing_zeros()) - 1;
            self.0 = self.0.map(|cells| (cells & above) << 1 | cells & !(above << 1 | 1));
            full &= full - 1;
        }
        (self, rows)
    }

    #[inline(always)]
    pub fn heights(&self) -> [u8; COLUMNS] {
        self.0.map(|cells| (ROWS as u32 - cells.trailing_zeros()) as u8)
    }

    /// For each column, its empty cells that have a block above them.
    #[inline(always)]
    pub(super) fn holes(&self) -> [u32; COLUMNS] {
        self.0.map(|cells| cells.wrapping_neg() & !cells)
    }

    pub fn shape(&self) -> Shape {
        Shape(std::array::from_fn(|row| {
            (0..COLUMNS).map(|column| ((self.0[column] >> row & 1) as u16) << column).sum()
        }))
    }

    pub fn hole_count(&self) -> u32 {
        self.holes().iter().map(|holes| holes.count_ones()).sum()
    }
}

impl From<&Shape> for Stack {
    fn from(shape: &Shape) -> Self {
        let column =
            |column| (0..ROWS).fold(!SCREEN, |cells, row| cells | u32::from(shape.is_filled(column, row)) << row);
        Self(std::array::from_fn(column))
    }
}

/// A mask of pivot rows for each turn and pivot column. Column `x` is at index `x + 1`, between two empty masks.
pub(super) type RowMasks = [[u32; COLUMNS + 2]; 4];

/// Where one piece fits on a stack. Its turns are numbered clockwise from the way that it spawns.
#[derive(Clone, Debug)]
pub(super) struct Fits {
    pub rows: RowMasks,
    pub turns: usize,
    orientations: [Orientation; 4],
}

impl Fits {
    #[inline(always)]
    pub fn new(stack: &Stack, piece: Piece) -> Self {
        let mut orientations = [piece.spawn().orientation; 4];
        for turn in 1..4 {
            orientations[turn] = orientations[turn - 1].clockwise();
        }
        let turns = (1..4).find(|&turn| orientations[turn] == orientations[0]).unwrap_or(4);
        // Two columns of wall on each side, and two empty rows above the screen.
        let mut walled = [u32::MAX; COLUMNS + 4];
        for (padded, cells) in walled[2..].iter_mut().zip(stack.0) {
            *padded = cells << 2;
        }
        let mut rows = RowMasks::default();
        for (masks, orientation) in rows.iter_mut().zip(orientations).take(turns) {
            let masks = &mut masks[1..=COLUMNS];
            masks.fill(SCREEN);
            for (dx, dy) in orientation.cells() {
                for (mask, cells) in masks.iter_mut().zip(&walled[(dx + 2) as usize..]) {
                    *mask &= !(cells >> (dy + 2));
                }
            }
        }
        Self { rows, turns, orientations }
    }

    /// The turn and the column index of a placement of this piece.
    pub fn index(&self, placement: Placement) -> (usize, usize) {
        let turn = self.orientations.iter().position(|&orientation| orientation == placement.orientation);
        (turn.unwrap_or(0), placement.x.clamp(0, COLUMNS as i8 - 1) as usize + 1)
    }

    #[inline(always)]
    pub fn placement(&self, turn: usize, column: usize, row: u32) -> Placement {
        Placement { x: column as i8 - 1, y: row as i8, orientation: self.orientations[turn] }
    }

    #[inline(always)]
    pub fn clockwise(&self, turn: usize) -> usize {
        (turn + 1) & (self.turns - 1)
    }

    #[inline(always)]
    pub fn anticlockwise(&self, turn: usize) -> usize {
        (turn + 3) & (self.turns - 1)
    }
}

/// The rows through which a piece falls from any of `from`, which must be among the rows where it `fits`.
#[inline(always)]
pub(super) fn fall(from: u32, fits: u32) -> u32 {
    (from.wrapping_add(fits) ^ fits | from) & fits
}

/// The mask of one row, which is empty below the floor.
#[inline(always)]
pub(super) fn row_bit(row: u32) -> u32 {
    1u32.checked_shl(row).unwrap_or(0) & SCREEN
}
