//! Card 12's laser, which runs down the field and glances off one colour.

use super::{COLUMNS, Colour, FLOOR, Field};

/// v1.5 freezes when the beam is caught between two closed sides. Here it ends.
const MAX_SIDEWAYS: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laser {
    pub column: i8,
    pub mirror: Colour,
    /// Bit r says that the beam goes right, where it has a free choice in row r.
    pub choices: u32,
}

impl Laser {
    /// Fires it, with `goes_right` making each free choice.
    pub(super) fn aim(field: &Field, column: i8, mirror: Colour, mut goes_right: impl FnMut() -> bool) -> Self {
        let mut choices = 0;
        Self { column, mirror, choices }.trace(field, |row| {
            choices |= u32::from(goes_right()) << row;
            choices >> row & 1 == 1
        });
        Self { column, mirror, choices }
    }

    /// The cells that it passes, in order.
    pub fn path(self, field: &Field) -> Vec<(i8, i8)> {
        self.trace(field, |row| self.choices >> row & 1 == 1)
    }

    fn trace(self, field: &Field, mut goes_right: impl FnMut(i8) -> bool) -> Vec<(i8, i8)> {
        let is_closed = |column, row| !COLUMNS.contains(&column) || field.get(column, row) == Some(self.mirror);
        let (mut column, mut row, mut heading, mut sideways) = (self.column, 1, 0, 0);
        let mut path = Vec::new();
        while COLUMNS.contains(&column) {
            path.push((column, row));
            if row == FLOOR || sideways == MAX_SIDEWAYS {
                break;
            }
            if !is_closed(column, row + 1) {
                row += 1;
                heading = 0;
                sideways = 0;
                continue;
            }
            heading = match heading {
                _ if is_closed(column + 1, row) => -1,
                _ if is_closed(column - 1, row) => 1,
                0 if goes_right(row) => 1,
                0 => -1,
                heading => heading,
            };
            column += heading;
            sideways += 1;
        }
        path
    }
}
