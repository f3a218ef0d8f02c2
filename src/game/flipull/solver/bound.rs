//! A lower bound on the frames still to come: the exact cost of an easier game.
//!
//! In that game kinds do not matter. A throw erases as many blocks along its path as the player likes, and the
//! stage ends whenever few enough are left. Only the heights of the columns remain, so it fits in a table. Every
//! path meets column A last, so all of that column's heights are worked out at once, as a vector.

use std::array::from_fn;

use super::SearchRules;
use super::board::{CELLS, Cells, SIDE, column_cells, first_of};
use super::costs::{Frames, NEVER, ROWS, RowSet, WALK};
use super::paths::Paths;
use super::shape::Heights;

/// Column A's seven heights, and one to fill the vector.
const LANES: usize = 8;
/// Takes any throw down to the floor of one frame, which is what the last stage's final throw costs.
const REFUND: Frames = -200;

/// A cost for each height of column A.
type ByHeight = [Frames; LANES];

pub struct Bound {
    pub rules: SearchRules,
    pub paths: Paths,
    /// By [`Heights::rest`] and the player's row, with at least one throw to come. All zero until worked out.
    table: Vec<[ByHeight; ROWS]>,
    /// What ending the stage adds to the final throw, by the blocks left.
    endings: [Frames; CELLS + LANES],
    /// The frames of a throw that nothing stops before column A: by row, and by the blocks that it erases there.
    far_throws: [Vec<ByHeight>; ROWS],
}

impl Bound {
    pub fn new(rules: SearchRules, paths: Paths) -> Self {
        let endings = from_fn(|left| match (rules.clears(left as u8), rules.last_stage) {
            (true, true) => REFUND,
            (true, false) => rules.goal.clear_frames(left as u8) as Frames,
            (false, _) => NEVER,
        });
        let far_throws = from_fn(|row| {
            let reach = (paths.cells[row] & column_cells(0)).count_ones() as usize;
            let frames = |under: usize| paths.frames(row, under.checked_sub(1));
            let erasing = |count| from_fn(|height| height.min(reach).checked_sub(count).map_or(NEVER, frames));
            (0..=reach).map(erasing).collect()
        });
        Self { rules, paths, table: Vec::new(), endings, far_throws }
    }

    /// `shape` must have been prepared.
    #[inline]
    pub fn of(&self, shape: Heights, row: usize) -> Frames {
        self.table[usize::from(shape.rest)][row][usize::from(shape.far) % LANES]
    }

    /// Works out the bound for the settled pile `blocks`, and for every shape that can come of it.
    pub fn prepare(&mut self, blocks: Cells) {
        let rest = usize::from(Heights::of(blocks).rest);
        if self.table.len() <= rest {
            self.table.resize(rest + 1, [[0; LANES]; ROWS]);
        }
        if self.table[rest][0][0] == 0 {
            self.fill(blocks, SIDE - 1, 0);
        }
    }

    /// Builds on `blocks` from `column` down to B, up to `outline`. Each shape comes after all those within it.
    fn fill(&mut self, outline: Cells, column: usize, mut blocks: Cells) {
        if column == 0 {
            let shape = Heights::of(blocks);
            self.table[usize::from(shape.rest)] = self.work_out(blocks, shape);
            return;
        }
        self.fill(outline, column - 1, blocks);
        for bit in (column * SIDE..).take(SIDE).take_while(|bit| outline >> bit & 1 == 1) {
            blocks |= 1 << bit;
            self.fill(outline, column - 1, blocks);
        }
    }

    /// `blocks` and `shape` have nothing in column A.
    fn work_out(&self, blocks: Cells, shape: Heights) -> [ByHeight; ROWS] {
        let mut costs = from_fn(|row| self.hitting_first(self.paths.cells[row] & blocks, shape, row));
        let goes_far = |&row: &usize| self.paths.cells[row] & blocks == 0 && self.far_throws[row].len() > 1;
        let far_rows = RowSet((0..ROWS).filter(goes_far).map(|row| 1 << row).sum());
        walk_anywhere(&mut costs);
        // A throw that hits only column A leads to a lower lane of this same entry, so these go one by one.
        for (height, row) in (1..=SIDE).flat_map(|height| far_rows.map(move |row| (height, row))) {
            let mut cheapest = NEVER;
            let most = height.min(self.rules.most_erased.into());
            for (left, frames) in (height - most..height).rev().zip(&self.far_throws[row][1..]) {
                let onward = costs[row][left].min(self.endings[usize::from(shape.count) + left]);
                cheapest = cheapest.min(frames[height] + onward).max(1);
            }
            for other in far_rows {
                costs[other][height] = costs[other][height].min(cheapest + WALK[row][other]);
            }
        }
        walk_anywhere(&mut costs);
        costs
    }

    /// The cost of the best line whose first throw is from `row`, and hits the first of the blocks `ahead`.
    #[inline]
    fn hitting_first(&self, mut ahead: Cells, mut shape: Heights, row: usize) -> ByHeight {
        let (mut cheapest, mut spare) = ([NEVER; LANES], usize::from(self.rules.most_erased));
        let mut offer = |frames: &ByHeight, onward: &[Frames]| {
            let onward = &onward[..LANES];
            cheapest = from_fn(|height| cheapest[height].min(frames[height] + onward[height]).max(1));
        };
        while let Some(bit) = first_of(ahead).filter(|_| spare > 0) {
            ahead ^= 1 << bit;
            shape = shape.without_one(bit / SIDE);
            spare -= 1;
            let playing_on = &self.table[usize::from(shape.rest)][row];
            let ending = &self.endings[usize::from(shape.count)..][..LANES];
            let onward: ByHeight = from_fn(|height| playing_on[height].min(ending[height]));
            if ahead != 0 {
                offer(&[self.paths.frames(row, first_of(ahead)); LANES], &onward);
                continue;
            }
            let padded = [[NEVER; LANES], onward];
            for (erased, frames) in self.far_throws[row].iter().enumerate().take(spare + 1) {
                offer(frames, &padded.as_flattened()[LANES - erased..]);
            }
        }
        cheapest
    }
}

/// Lets the player walk to the best row first.
fn walk_anywhere(costs: &mut [ByHeight; ROWS]) {
    let mut step = |from: usize, to: usize| {
        costs[to] = from_fn(|height| costs[to][height].min(costs[from][height] + WALK[0][1]));
    };
    (1..ROWS).for_each(|row| step(row - 1, row));
    (1..ROWS).rev().for_each(|row| step(row, row - 1));
}
