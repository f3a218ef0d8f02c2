//! Where a thrown block is in each frame of its throw. Positions are in cells, from the top left.
//!
//! Only a throw's total length is known from the cartridge; how it is shared out is Stackcast's.

use egui::{Pos2, pos2};

use crate::game::flipull::{COLUMNS, Cell, Problem, Row};

/// The centre of the held block, just right of column H.
const HAND: f32 = COLUMNS as f32 + 0.55;

pub fn centre(cell: Cell) -> Pos2 {
    pos2(f32::from(cell.column) + 0.5, row_centre(cell.row))
}

pub fn row_centre(row: Row) -> f32 {
    f32::from(row.number()) - 0.5
}

pub fn hand(y: f32) -> Pos2 {
    pos2(HAND, y)
}

/// The cells that a block passes, one step apart, from the hand on.
pub struct Flight(pub Vec<Pos2>);

impl Flight {
    /// Up to and including `end`, or as far as the block can go.
    pub fn to(position: &Problem, end: Option<Cell>) -> Self {
        let mut points = vec![hand(row_centre(position.row))];
        for cell in position.layout.flight(position.row) {
            points.push(centre(cell));
            if Some(cell) == end {
                break;
            }
        }
        Self(points)
    }

    /// Up to the cell before the first block.
    pub fn to_first_block(position: &Problem) -> Self {
        let first = position.layout.path(position.row).find(|&cell| position.pile.get(cell).is_some());
        let mut flight = Self::to(position, first);
        flight.0.truncate(flight.0.len() - usize::from(first.is_some()));
        flight
    }

    pub fn steps(&self) -> f32 {
        self.0.len().saturating_sub(1) as f32
    }

    /// The number of steps to `cell`.
    pub fn steps_to(&self, cell: Cell) -> f32 {
        self.0.iter().position(|&point| point == centre(cell)).map_or(self.steps(), |steps| steps as f32)
    }

    pub fn after(&self, steps: f32) -> Pos2 {
        let point = |index: usize| self.0.get(index).or(self.0.last()).copied().unwrap_or_default();
        point(steps as usize).lerp(point(steps as usize + 1), steps.fract())
    }

    /// The way back: an arc from the end to the hand, `along` from 0 to 1.
    pub fn returning(&self, along: f32) -> Pos2 {
        let (from, to) = (self.after(self.steps()), self.after(0.0));
        let on_line = from.lerp(to, along);
        let lift = (from.distance(to) * 0.3).min(2.2) * 4.0 * along * (1.0 - along);
        pos2(on_line.x, (on_line.y - lift).max(0.5))
    }
}
