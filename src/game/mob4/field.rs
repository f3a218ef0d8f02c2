//! The 10×23 cells of locked blocks.

use std::ops::RangeInclusive;

use super::{Colour, Placed};

pub const COLUMNS: RangeInclusive<i8> = 1..=10;
/// The highest of the three hidden rows. Above it is solid.
pub const TOP: i8 = -2;
pub const FLOOR: i8 = 20;
const HEIGHT: usize = 23;
/// The lowest bit of each cell of a row.
const EACH_CELL: u32 = 0o1_111_111_111;

/// A set of rows. Bit 0 is the row [`TOP`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rows(pub u32);

impl Rows {
    pub fn contains(self, row: i8) -> bool {
        index(row).is_some_and(|index| self.0 >> index & 1 == 1)
    }

    /// From the top down.
    pub fn iter(self) -> impl Iterator<Item = i8> {
        (TOP..=FLOOR).filter(move |&row| self.contains(row))
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }
}

impl FromIterator<i8> for Rows {
    fn from_iter<I: IntoIterator<Item = i8>>(rows: I) -> Self {
        Self(rows.into_iter().filter_map(index).fold(0, |bits, index| bits | 1 << index))
    }
}

fn index(row: i8) -> Option<usize> {
    (TOP..=FLOOR).contains(&row).then(|| (row - TOP) as usize)
}

/// A row is ten colour numbers of three bits, with column 1 lowest and 0 for an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field(pub [u32; HEIGHT]);

impl Field {
    fn row(&self, row: i8) -> u32 {
        index(row).map_or(0, |index| self.0[index])
    }

    /// None for an empty cell, and outside the field.
    pub fn get(&self, column: i8, row: i8) -> Option<Colour> {
        COLUMNS.contains(&column).then(|| Colour::new((self.row(row) >> (3 * (column - 1)) & 7) as u8)).flatten()
    }

    pub fn set(&mut self, column: i8, row: i8, colour: Option<Colour>) {
        if let Some(index) = index(row).filter(|_| COLUMNS.contains(&column)) {
            let shift = 3 * (column - 1);
            self.0[index] = self.0[index] & !(7 << shift) | u32::from(colour.map_or(0, Colour::number)) << shift;
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = (i8, i8, Colour)> {
        let in_row = move |row| COLUMNS.filter_map(move |column| Some((column, row, self.get(column, row)?)));
        (TOP..=FLOOR).filter(|&row| !self.is_row_empty(row)).flat_map(in_row)
    }

    pub fn is_row_empty(&self, row: i8) -> bool {
        self.row(row) == 0
    }

    /// Rows from the floor to the highest block.
    pub fn height(&self) -> u8 {
        (HEIGHT - self.0.iter().take_while(|&&row| row == 0).count()) as u8
    }

    pub fn fits(&self, placed: Placed) -> bool {
        placed.cells().all(|(column, row)| {
            COLUMNS.contains(&column) && index(row).is_some_and(|index| self.0[index] >> (3 * (column - 1)) & 7 == 0)
        })
    }

    pub fn is_grounded(&self, placed: Placed) -> bool {
        !self.fits(placed.moved(0, 1))
    }

    /// Where the piece lands.
    pub fn dropped(&self, mut placed: Placed) -> Placed {
        while !self.is_grounded(placed) {
            placed = placed.moved(0, 1);
        }
        placed
    }

    pub fn put(&mut self, placed: Placed) {
        placed.cells().for_each(|(column, row)| self.set(column, row, Some(placed.piece.colour())));
    }

    pub fn full_rows(&self) -> Rows {
        let is_full = |cells: u32| (cells | cells >> 1 | cells >> 2) & EACH_CELL == EACH_CELL;
        (TOP..=FLOOR).filter(|&row| is_full(self.row(row))).collect()
    }

    /// The rows above move down.
    pub fn remove(&mut self, rows: Rows) {
        for index in rows.iter().filter_map(index) {
            self.0.copy_within(..index, 1);
            self.0[0] = 0;
        }
    }

    /// Moves everything up a row, which loses the top one, and leaves the floor row empty.
    pub fn lift(&mut self) {
        self.0.copy_within(1.., 0);
        self.0[HEIGHT - 1] = 0;
    }

    /// Empties the hidden rows, and turns the others upside down.
    pub fn flip(&mut self) {
        let (hidden, visible) = self.0.split_at_mut(HEIGHT - FLOOR as usize);
        hidden.fill(0);
        visible.reverse();
    }

    /// The rows from the highest block down, joined by `/`, with `.` or a colour number for each cell.
    pub fn to_text(&self) -> String {
        let cell = |column, row| self.get(column, row).map_or('.', |colour| char::from(b'0' + colour.number()));
        let rows =
            (FLOOR + 1 - self.height() as i8..=FLOOR).map(|row| COLUMNS.map(|column| cell(column, row)).collect());
        rows.collect::<Vec<String>>().join("/")
    }
}
