//! The visible playfield, as bit masks: bit `c` of a row is column `c`, and row 0 is the top.

use strum::FromRepr;

use super::{Orientation, Piece, Placement};

pub const COLUMNS: usize = 10;
pub const ROWS: usize = 20;
const FULL_ROW: u16 = (1 << COLUMNS) - 1;

/// The three looks of a block, numbered as in the game's RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Style {
    /// T, O and I: a white centre in a frame of the palette's third colour.
    Framed = 1,
    /// Z and L: solid in the palette's second colour.
    Second = 2,
    /// J and S: solid in the palette's third colour.
    Third = 3,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Framed, Self::Second, Self::Third];

    /// 0 and anything above 3 is no block.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::from_repr(number)
    }
}

/// A set of rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rows(u32);

impl Rows {
    pub fn matching(mut test: impl FnMut(usize) -> bool) -> Self {
        Self((0..ROWS).fold(0, |set, row| set | u32::from(test(row)) << row))
    }

    pub fn contains(self, row: usize) -> bool {
        self.0 >> row & 1 == 1
    }

    pub fn count(self) -> u16 {
        self.0.count_ones() as u16
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..ROWS).filter(move |&row| self.contains(row))
    }
}

/// Which cells are filled, whatever their colour. All game logic works on this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(pub [u16; ROWS]);

impl Shape {
    pub const FULL_ROW: u16 = FULL_ROW;

    pub fn is_filled(&self, column: usize, row: usize) -> bool {
        self.0[row] >> column & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn count(&self) -> u32 {
        // Most targets have no instruction for counting bits, so they are summed in pairs, fours and bytes, four rows at a time.
        let per_byte = |&[a, b, c, d]: &[u16; 4]| {
            let bits = u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48;
            let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
            let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
            (fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
        };
        let bytes: u64 = self.0.as_chunks().0.iter().map(per_byte).sum();
        (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
    }

    pub fn full_rows(&self) -> Rows {
        Rows::matching(|row| self.0[row] == FULL_ROW)
    }

    /// Whether there is a block in every row, as there is after a top-out.
    pub fn reaches_top(&self) -> bool {
        !self.0.contains(&0)
    }

    /// Whether there is a block in the cell of the top row that every piece covers when it spawns.
    pub fn covers_spawn_cell(&self) -> bool {
        self.is_filled(5, 0)
    }

    /// The cells that are filled here and not in `other`.
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// The rows below the lowest empty one, which leaves out a falling piece.
    pub fn stack(&self) -> Self {
        let mut stack = *self;
        stack.0[..ROWS - self.height()].fill(0);
        stack
    }

    /// The number of rows in [`Self::stack`].
    pub fn height(&self) -> usize {
        self.0.iter().rev().take_while(|&&row| row != 0).count()
    }

    /// For each column, the number of rows from the floor up to its highest block.
    pub fn column_heights(&self) -> [u8; COLUMNS] {
        let mut heights = [0; COLUMNS];
        let mut seen = 0;
        for (row, &cells) in self.0.iter().enumerate() {
            let mut first = cells & !seen;
            seen |= cells;
            while first != 0 {
                heights[first.trailing_zeros() as usize] = (ROWS - row) as u8;
                first &= first - 1;
            }
        }
        heights
    }

    /// The empty cells that have a block somewhere above them.
    pub fn holes(&self) -> Self {
        let mut covered = 0;
        Self(self.0.map(|cells| {
            covered |= cells;
            covered & !cells
        }))
    }

    /// Whether the piece is inside the walls and floor, and on no block.
    pub fn fits(&self, placement: Placement) -> bool {
        placement.cells().into_iter().all(|(column, row)| {
            (0..COLUMNS as i8).contains(&column)
                && row < ROWS as i8
                && (row < 0 || !self.is_filled(column as usize, row as usize))
        })
    }

    /// The shape with the piece's visible blocks added.
    pub fn with(mut self, placement: Placement) -> Self {
        for (column, row) in placement.cells().into_iter().filter_map(visible) {
            self.0[row] |= 1 << column;
        }
        self
    }

    /// The shape once `rows` are gone and everything above them has sunk.
    pub fn collapsed(&self, rows: Rows) -> Self {
        let mut shape = *self;
        for row in rows.iter() {
            shape.0.copy_within(..row, 1);
            shape.0[0] = 0;
        }
        shape
    }

    /// The piece that these cells form, if they are exactly one.
    pub fn as_piece(&self) -> Option<Piece> {
        if self.count() != 4 {
            return None;
        }
        let row = self.0.iter().position(|&cells| cells != 0)?;
        let column = self.0[row].trailing_zeros() as i8;
        let covers = |orientation: &Orientation| {
            let (dx, dy) = orientation.cells()[0];
            let placement = Placement { x: column - dx, y: row as i8 - dy, orientation: *orientation };
            placement.cells().into_iter().all(|cell| visible(cell).is_some_and(|(c, r)| self.is_filled(c, r)))
        };
        Orientation::all().find(covers).map(Orientation::piece)
    }
}

/// A cell's column and row, if it is on the screen.
pub(super) fn visible((column, row): (i8, i8)) -> Option<(usize, usize)> {
    let (column, row) = (usize::try_from(column).ok()?, usize::try_from(row).ok()?);
    (column < COLUMNS && row < ROWS).then_some((column, row))
}

/// The playfield with each block's [`Style`], held as the two bits of its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    low: Shape,
    high: Shape,
}

impl Field {
    /// From the styles of the 200 cells, in reading order.
    pub fn from_cells(cells: impl IntoIterator<Item = Option<Style>>) -> Self {
        let mut field = Self::default();
        for (cell, style) in (0..ROWS * COLUMNS).zip(cells) {
            field.set(cell % COLUMNS, cell / COLUMNS, style);
        }
        field
    }

    /// Blocks of unknown style.
    pub fn plain(shape: Shape) -> Self {
        Self { low: shape, high: Shape::default() }
    }

    pub fn get(&self, column: usize, row: usize) -> Option<Style> {
        Style::from_number(u8::from(self.high.is_filled(column, row)) << 1 | u8::from(self.low.is_filled(column, row)))
    }

    pub fn set(&mut self, column: usize, row: usize, style: Option<Style>) {
        let number = style.map_or(0, |style| style as u16);
        let (low, high) = self.row_bits(row);
        let put = |bits: u16, bit: u16| bits & !(1 << column) | bit << column;
        self.set_row_bits(row, put(low, number & 1), put(high, number >> 1));
    }

    /// The low and the high bit of each style number in a row.
    pub fn row_bits(&self, row: usize) -> (u16, u16) {
        (self.low.0[row], self.high.0[row])
    }

    pub fn set_row_bits(&mut self, row: usize, low: u16, high: u16) {
        self.low.0[row] = low & FULL_ROW;
        self.high.0[row] = high & FULL_ROW;
    }

    pub fn shape(&self) -> Shape {
        Shape(std::array::from_fn(|row| self.low.0[row] | self.high.0[row]))
    }

    /// Every block as (column, row, style).
    pub fn blocks(&self) -> impl Iterator<Item = (usize, usize, Style)> {
        (0..ROWS * COLUMNS).filter_map(|cell| {
            let (column, row) = (cell % COLUMNS, cell / COLUMNS);
            Some((column, row, self.get(column, row)?))
        })
    }

    /// Draws the piece's visible blocks.
    pub fn draw(&mut self, placement: Placement) {
        for (column, row) in placement.cells().into_iter().filter_map(visible) {
            self.set(column, row, Some(placement.orientation.piece().style()));
        }
    }

    /// After `steps` of the five that open the full rows from the centre. The game leaves the top row alone.
    pub fn wiped(mut self, steps: u8) -> Self {
        let (full, half) = (self.shape().full_rows(), COLUMNS / 2);
        let reach = usize::from(steps).min(half);
        for row in full.iter().filter(|&row| row > 0) {
            (half - reach..half + reach).for_each(|column| self.set(column, row, None));
        }
        self
    }

    pub fn collapsed(&self, rows: Rows) -> Self {
        Self { low: self.low.collapsed(rows), high: self.high.collapsed(rows) }
    }

    /// Only the blocks that are in `cells`.
    pub fn within(&self, cells: &Shape) -> Self {
        let outside = self.shape().without(cells);
        Self { low: self.low.without(&outside), high: self.high.without(&outside) }
    }

    /// This field's blocks, in the styles of `other` wherever that has a block too.
    pub fn styled_like(&self, other: &Self) -> Self {
        let (own, theirs) = (self.shape(), other.shape());
        let mix = |own_bits: &Shape, their_bits: &Shape| {
            Shape(std::array::from_fn(|row| {
                let shared = own.0[row] & theirs.0[row];
                own_bits.0[row] & !shared | their_bits.0[row] & shared
            }))
        };
        Self { low: mix(&self.low, &other.low), high: mix(&self.high, &other.high) }
    }

    /// The rows from the highest block down, joined by `/`, with `.` or a style number per cell.
    pub fn to_text(&self) -> String {
        let top = self.shape().0.iter().position(|&cells| cells != 0).unwrap_or(ROWS);
        let cell = |column, row| self.get(column, row).map_or('.', |style| char::from(b'0' + style as u8));
        let rows = (top..ROWS).map(|row| (0..COLUMNS).map(|column| cell(column, row)).collect::<String>());
        rows.collect::<Vec<_>>().join("/")
    }

    /// Reads what [`Self::to_text`] writes. `#` is a block of unknown style.
    pub fn from_text(text: &str) -> Option<Self> {
        let mut field = Self::default();
        for (above_floor, cells) in text.split_terminator('/').rev().enumerate() {
            let row = (ROWS - 1).checked_sub(above_floor)?;
            if cells.len() != COLUMNS {
                return None;
            }
            for (column, cell) in cells.bytes().enumerate() {
                let style = match cell {
                    b'.' => None,
                    b'#' => Some(Style::Framed),
                    digit => Some(Style::from_number(digit.wrapping_sub(b'0'))?),
                };
                field.set(column, row, style);
            }
        }
        Some(field)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_orientation_is_recognised_by_its_cells() {
        for orientation in Orientation::all() {
            let mut field = Field::default();
            field.draw(Placement { x: 4, y: 7, orientation });
            assert_eq!(field.shape().as_piece(), Some(orientation.piece()));
        }
        assert_eq!(Field::from_text("11..11....").unwrap().shape().as_piece(), None);
    }

    #[test]
    fn collapsing_keeps_the_styles_of_the_rows_that_stay() {
        let field = Field::from_text("2........./1111111111/.3......../1111111111").unwrap();
        assert_eq!(field.collapsed(field.shape().full_rows()).to_text(), "2........./.3........");
    }
}
