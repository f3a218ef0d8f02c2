//! Tells blocks from other bright things in the board, such as the letters and arrows of TetrisGYM's trainers.
//!
//! Only cells in the air and in the top rows are looked at. They are few, and that is where lettering is drawn.

use super::block_art::Shares;
use super::layout::{Area, BOARD, PITCH};
use super::pattern::{Blur, Pattern};
use super::sampler::{Sampler, centres, mean};
use crate::game::tetris::{COLUMNS, ROWS, Shape, Style};

/// A cell holds a block if it correlates this well with one.
const LIKENESS: f32 = 0.58;
/// In a row that has lettering, a cell must do better. One stroke of a letter can pass for a dark block's glint.
const LIKENESS_IN_TEXT: f32 = 0.75;
const TOP_ROWS: usize = 3;
/// The lumas of the blocks' own colours that are tried, where the glint has 1.
const BODIES: [f32; 3] = [0.15, 0.4, 0.75];

#[derive(Clone, Debug)]
pub(super) struct Lettering {
    /// A block with the gaps all round it, for each way that a block can look.
    blocks: Vec<Pattern>,
}

impl Lettering {
    pub fn new(blur: Blur) -> Self {
        let places = centres(-1.0, PITCH + 1, 1);
        let styles = [Style::Framed, Style::Second].map(|style| Shares::new(style, &places, &places, blur));
        let patterns = |shares: &Shares| BODIES.map(|body| Pattern::new(shares.mix(1.0, body).collect()));
        Self { blocks: styles.iter().flat_map(patterns).collect() }
    }

    /// Those of the `bright` cells that are lettering.
    pub fn find(&self, sampler: &Sampler, bright: Shape) -> Shape {
        let mut stack = grounded(bright);
        stack.0[..TOP_ROWS].fill(0);
        let doubtful = bright.without(&stack);
        let (mut lettering, mut likenesses) = (Shape::default(), Vec::new());
        for row in 0..ROWS {
            let columns = (0..COLUMNS).filter(|&column| doubtful.is_filled(column, row));
            let cells: Vec<(usize, f32)> =
                columns.map(|column| (column, self.likeness(sampler, column, row))).collect();
            let has_lettering = cells.iter().any(|&(_, likeness)| likeness < LIKENESS);
            for (column, likeness) in cells {
                lettering.0[row] |= u16::from(has_lettering && likeness < LIKENESS_IN_TEXT) << column;
                likenesses.push(likeness);
            }
        }
        // A whole piece is judged as one, so that a smeared block of it is kept.
        let is_piece = doubtful.as_piece().is_some() && mean(&likenesses) > LIKENESS;
        if is_piece { Shape::default() } else { lettering }
    }

    fn likeness(&self, sampler: &Sampler, column: usize, row: usize) -> f32 {
        let (x, y) = (BOARD.x + (column * PITCH) as f32, BOARD.y + (row * PITCH) as f32);
        let seen = sampler.pattern(Area { x, y, width: PITCH - 1, height: PITCH - 1 }.grown(1, 1));
        self.blocks.iter().map(|block| block.likeness(&seen)).fold(-1.0, f32::max)
    }
}

/// The cells that are joined to the floor by their sides, going up.
fn grounded(cells: Shape) -> Shape {
    let mut grounded = Shape::default();
    let mut below = Shape::FULL_ROW;
    for row in (0..ROWS).rev() {
        let mut joined = cells.0[row] & below;
        for _ in 1..COLUMNS {
            joined |= (joined << 1 | joined >> 1) & cells.0[row];
        }
        grounded.0[row] = joined;
        below = joined;
    }
    grounded
}
