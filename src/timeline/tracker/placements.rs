//! Works out where each piece was put, from the stack at its spawn and the stack at the next one.

use crate::game::tetris::{COLUMNS, Orientation, Piece, Placement, ROWS, Rows, Shape};
use crate::timeline::{Event, PlacedPiece, Totals};

#[derive(Clone, Debug, Default)]
pub(super) struct PlacementDetector {
    /// The piece in play, with the stack and the totals at its spawn.
    in_play: Option<(Piece, Shape, Totals)>,
    /// The latest full rows on screen since then. They tell apart two placements that leave the same stack.
    full_rows: Option<Rows>,
    saw_next: bool,
}

impl PlacementDetector {
    pub fn observe(&mut self, shape: &Shape, next: Option<Piece>) {
        self.saw_next |= next.is_some();
        if shape.0.contains(&Shape::FULL_ROW) {
            self.full_rows = Some(shape.full_rows());
        }
    }

    /// Call when a spawn has just been added to `events`. Puts the previous piece's placement before it.
    pub fn observe_spawn(&mut self, totals: Totals, events: &mut Vec<Event>) {
        let Some(&Event::Spawn { piece: next, stack: after }) = events.last() else { return };
        let (full_rows, saw_next) = (self.full_rows.take(), std::mem::take(&mut self.saw_next));
        let Some((piece, stack, before)) = self.in_play.replace((next, after, totals)) else { return };
        let mut found = placements(piece, &stack, &after);
        if found.len() > 1 {
            found.retain(|&placement| Some(stack.with(placement).full_rows()) == full_rows);
        }
        if let [placement] = found[..] {
            let placed = PlacedPiece { stack, placement, next, saw_next, before, after: totals };
            events.insert(events.len() - 1, Event::Placement(placed));
        }
    }
}

/// Each resting place of `piece` that turns `before` into `after`.
fn placements(piece: Piece, before: &Shape, after: &Shape) -> Vec<Placement> {
    let mut found = Vec::new();
    for (column, row) in candidate_cells(before, after) {
        for orientation in Orientation::all().filter(|orientation| orientation.piece() == piece) {
            for (dx, dy) in orientation.cells() {
                let placement = Placement { x: column - dx, y: row - dy, orientation };
                if !before.fits(placement) || before.fits(placement.moved(0, 1)) {
                    continue;
                }
                let locked = before.with(placement);
                if locked.collapsed(locked.full_rows()) == *after && !found.contains(&placement) {
                    found.push(placement);
                }
            }
        }
    }
    found
}

/// Cells of which the piece must have covered at least one: a new block, or a gap in a row that it could complete.
fn candidate_cells(before: &Shape, after: &Shape) -> Vec<(i8, i8)> {
    let first_cell = |row: usize, cells: u16| (cells.trailing_zeros() as i8, row as i8);
    if after.count() > before.count() {
        let added = after.without(before).0;
        return (0..ROWS).filter(|&row| added[row] != 0).map(|row| first_cell(row, added[row])).take(1).collect();
    }
    let can_be_completed = |row: &usize| before.0[*row].count_ones() as usize + 4 >= COLUMNS;
    (0..ROWS).filter(can_be_completed).map(|row| first_cell(row, !before.0[row])).collect()
}
