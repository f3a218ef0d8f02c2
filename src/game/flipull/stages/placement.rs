//! Where walls, pipes and blocks may lie.

use crate::game::flipull::{Cell, Layout, Obstacle, PILE_SIDE, Pile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cell} {fault}")]
pub struct Misplaced {
    pub cell: Cell,
    fault: &'static str,
}

/// Finds the first thing out of place, in reading order.
pub fn check_placement(layout: &Layout, pile: &Pile) -> Result<(), Misplaced> {
    let fault = |cell: Cell| {
        let (obstacle, is_block) = (layout.obstacle(cell), pile.get(cell).is_some());
        let hangs = cell.row.above().is_none_or(|row| layout.obstacle(Cell { row, ..cell }) == Some(Obstacle::Wall));
        let rests = cell.row.below().is_none_or(|row| pile.get(Cell { row, ..cell }).is_some());
        match obstacle {
            Some(_) if cell.is_in_pile_area() && cell.column < PILE_SIDE - 1 => {
                Some("has a wall or a pipe, and columns A to E of rows 7 to 12 are for blocks")
            }
            Some(_) if is_block => Some("has a wall or a pipe as well as a block"),
            Some(Obstacle::Wall) if !hangs => Some("has a wall with no wall above it"),
            None if is_block && !rests => Some("has a block with no block under it"),
            _ => None,
        }
    };
    Cell::all().try_for_each(|cell| fault(cell).map_or(Ok(()), |fault| Err(Misplaced { cell, fault })))
}
