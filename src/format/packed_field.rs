//! The playfield as NestrisChamps and NESTrisOCR send it: 200 cells of two bits, top row first.
//!
//! They number the two solid styles the other way round from the game: 2 is J and S, 3 is Z and L.

use crate::game::tetris::{COLUMNS, Field, ROWS, Style};

pub const BYTES: usize = 50;

/// The style for a cell's number on the wire.
pub fn style(cell: u8) -> Option<Style> {
    Style::from_number(swapped(cell))
}

/// 2 for 3 and 3 for 2.
fn swapped(cell: u8) -> u8 {
    cell ^ cell >> 1
}

/// Missing bytes count as empty cells.
pub fn decode(bytes: &[u8]) -> Field {
    // Gathers every second bit of a row's twenty, and puts the leftmost cell in bit 0.
    let plane = |row: u64| {
        let mut bits = row & 0x5_5555;
        for (shift, mask) in [(1, 0x3333_3333), (2, 0x0F0F_0F0F), (4, 0x00FF_00FF), (8, 0xFFFF)] {
            bits = (bits | bits >> shift) & mask;
        }
        (bits as u16).reverse_bits() >> (16 - COLUMNS)
    };
    let mut field = Field::default();
    for (pair, chunk) in bytes.chunks(5).take(ROWS / 2).enumerate() {
        let bits = (0..5).fold(0, |bits, index| bits << 8 | u64::from(*chunk.get(index).unwrap_or(&0)));
        for (row, cells) in [(2 * pair, bits >> 20), (2 * pair + 1, bits)] {
            let (low, high) = (plane(cells), plane(cells >> 1));
            field.set_row_bits(row, low ^ high, high);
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
