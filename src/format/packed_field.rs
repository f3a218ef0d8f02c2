//! The playfield as NestrisChamps and NESTrisOCR send it: 200 cells of two bits, top row first.
//!
//! They number the two solid styles the other way round from the game: 2 is J and S, 3 is Z and L.

use super::bytes::padded;
use crate::game::tetris::{COLUMNS, Field, Style};

pub const BYTES: usize = 50;

/// The style for a cell's number on the wire.
pub fn style(cell: u8) -> Option<Style> {
    Style::from_number(swapped(cell))
}

/// 2 for 3 and 3 for 2.
const fn swapped(cell: u8) -> u8 {
    cell ^ cell >> 1
}

/// For the ten bits of half a row: the low bits of its five styles from bit 0, and the high bits from bit 16.
const HALF_ROWS: [u32; 1024] = {
    let mut table = [0; 1024];
    let mut index = 0;
    while index < 1024 * 5 {
        let (bits, column) = (index / 5, index % 5);
        let style = swapped((bits >> (8 - 2 * column) & 3) as u8) as u32;
        table[bits] |= (style & 1 | (style >> 1) << 16) << column;
        index += 1;
    }
    table
};

/// Missing bytes count as empty cells.
pub fn decode(bytes: &[u8]) -> Field {
    let padded = padded::<BYTES>(bytes);
    let mut field = Field::default();
    for (pair, &[a, b, c, d, e]) in padded.as_chunks().0.iter().enumerate() {
        let bits = u64::from_be_bytes([0, 0, 0, a, b, c, d, e]);
        for (row, cells) in [(2 * pair, bits >> 20), (2 * pair + 1, bits)] {
            let styles = HALF_ROWS[(cells >> 10) as usize % 1024] | HALF_ROWS[cells as usize % 1024] << 5;
            field.set_row_bits(row, styles as u16, (styles >> 16) as u16);
        }
    }
    field
}

pub fn encode(field: &Field) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    for (column, row, style) in field.blocks() {
        let cell = row * COLUMNS + column;
        bytes[cell / 4] |= swapped(style as u8) << (6 - cell % 4 * 2);
    }
    bytes
}
