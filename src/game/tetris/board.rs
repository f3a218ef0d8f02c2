//! The playfield as the cartridge stores it: 256 cells, of which 200 are on screen.
//!
//! The two rows above the screen wrap round to the end, so a block locked there stays solid.

use super::rng::Rng;
use super::{COLUMNS, Field, Placement, ROWS, Rules, Style};

#[derive(Clone, Debug)]
pub struct Board([Option<Style>; 256]);

fn index((column, row): (i8, i8)) -> usize {
    usize::from((row as u8).wrapping_mul(10).wrapping_add(column as u8))
}

impl Board {
    pub fn from_field(field: &Field) -> Self {
        let mut cells = [None; 256];
        for (column, row, style) in field.blocks() {
            cells[row * COLUMNS + column] = Some(style);
        }
        Self(cells)
    }

    /// The B-type garbage. All twelve rows are dealt whatever the height, which moves `rng` on.
    pub(super) fn with_garbage(height: u8, rng: &mut Rng) -> Self {
        const STYLES: [u8; 8] = [0, 1, 0, 2, 3, 3, 0, 0];
        let mut cells = [None; 256];
        for row in cells[8 * COLUMNS..ROWS * COLUMNS].chunks_mut(COLUMNS) {
            rng.step();
            for cell in row.iter_mut().rev() {
                *cell = Style::from_number(STYLES[usize::from(rng.step() % 8)]);
            }
            let gap = std::iter::repeat_with(|| usize::from(rng.step() % 16)).find(|&column| column < COLUMNS);
            row[gap.unwrap_or(0)] = None;
        }
        // The cartridge empties one cell too many: the first of the highest row kept.
        let kept = Rules::GARBAGE_ROWS[usize::from(height.min(Rules::MAX_HEIGHT))];
        cells[..=(ROWS - kept) * COLUMNS].fill(None);
        Self(cells)
    }

    pub fn field(&self) -> Field {
        let mut field = Field::default();
        for (row, cells) in self.0.chunks(COLUMNS).take(ROWS).enumerate() {
            let numbers = cells.iter().rev().map(|cell| cell.map_or(0, |style| style as u16));
            let (low, high) =
                numbers.fold((0, 0), |(low, high), number| (low << 1 | number & 1, high << 1 | number >> 1));
            field.set_row_bits(row, low, high);
        }
        field
    }

    pub(super) fn fits(&self, placement: Placement) -> bool {
        placement.cells().into_iter().all(|cell @ (column, row)| {
            (0..COLUMNS as i8).contains(&column) && row < ROWS as i8 && self.0[index(cell)].is_none()
        })
    }

    pub(super) fn lock(&mut self, placement: Placement) {
        for cell in placement.cells() {
            self.0[index(cell)] = Some(placement.orientation.piece().style());
        }
    }

    /// Removes `row` if it is full, and returns the number of rows removed.
    ///
    /// For row 0 the cartridge's loop runs over all 256 cells, so the whole board sinks.
    pub(super) fn remove_if_full(&mut self, row: usize) -> u16 {
        let start = row * COLUMNS;
        if self.0[start..start + COLUMNS].contains(&None) {
            return 0;
        }
        let above = if row == 0 { self.0.len() - COLUMNS } else { start };
        self.0.copy_within(..above, COLUMNS);
        self.0[..COLUMNS].fill(None);
        1
    }
}
