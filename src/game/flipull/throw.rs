//! One throw: what it erases, what comes back, and how many frames it takes.

use super::{Cell, Kind, Layout, Pile, Row};

/// Frames to move the player by one row.
pub const MOVE_FRAMES: u32 = 16;

/// Frames from the press of A to the next accepted input, for a throw whose last cell is `last`.
pub fn throw_frames(from: Row, last: Cell) -> u32 {
    let (start, column, row) = (u32::from(from.number()), u32::from(last.column), u32::from(last.row.number()));
    let early_stop = if from >= Row::PILE_TOP && column > 0 {
        2
    } else if last.row == Row::FLOOR {
        5
    } else {
        0
    };
    (69 + 6 * row + u32::from((2..=5).contains(&start))).saturating_sub(4 * start + 4 * column + early_stop)
}

/// A legal throw, worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    pub from: Row,
    /// The kind that it flies as. A wildcard takes that of the first ordinary block that it hits.
    pub kind: Kind,
    /// In the order hit.
    pub erased: Vec<Cell>,
    /// The block of another kind that it changes places with.
    pub swap: Option<Cell>,
    /// The last cell of its path before the swap, or the floor.
    pub last: Cell,
    /// The pile afterwards, settled, and the block that comes back.
    pub pile: Pile,
    pub held: Kind,
}

impl Throw {
    /// None if the throw is not legal.
    pub fn new(layout: &Layout, before: &Pile, held: Kind, from: Row) -> Option<Self> {
        let blocks = || layout.path(from).filter_map(|cell| before.get(cell));
        let first = blocks().next()?;
        let kind = match held {
            Kind::Wild => blocks().find(|&kind| kind != Kind::Wild).unwrap_or(Kind::Wild),
            _ if first == held || first == Kind::Wild => held,
            _ => return None,
        };
        let (mut pile, mut erased, mut swap, mut last, mut held) = (*before, Vec::new(), None, None, kind);
        for cell in layout.path(from) {
            match before.get(cell) {
                Some(other) if other != kind && other != Kind::Wild => {
                    pile.set(cell, Some(kind));
                    swap = Some(cell);
                    held = other;
                    break;
                }
                Some(_) => {
                    pile.set(cell, None);
                    erased.push(cell);
                }
                None => {}
            }
            last = Some(cell);
        }
        pile.settle();
        Some(Self { from, kind, erased, swap, last: last?, pile, held })
    }

    pub fn frames(&self) -> u32 {
        throw_frames(self.from, self.last)
    }
}

/// Whether no legal throw hits an ordinary block first. On the NES, wildcard hits alone do not save the player.
pub fn is_stuck(layout: &Layout, pile: &Pile, held: Kind) -> bool {
    let first_block = |row| layout.path(row).find_map(|cell| pile.get(cell));
    !Row::all().filter_map(first_block).any(|first| first != Kind::Wild && (first == held || held == Kind::Wild))
}
