//! The network's inputs: a few dozen facts about a stack and its stage, each of which selects one row of weights.
//!
//! The network is told how far the hands reach, and not the level or the tap rate. So one network serves DAS, PAL,
//! low levels and double speed. Any change here needs new weights.

use super::course::{MOST_LINES_LOST, Stage};
use super::pace::Sight;
use super::stack::{SCREEN, Stack};
use crate::game::tetris::{COLUMNS, ROWS};

const HEIGHTS: usize = ROWS + 1;
const SPEED_CLASSES: usize = 8;
/// By the row of the fifth input.
const SPEED_CLASS: [usize; HEIGHTS] = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 7, 7, 7, 7, 7];
/// Three steps between neighbouring columns, each from −3 to 3.
const CONTOURS: usize = 7 * 7 * 7;
/// The rows that are described above the lowest column.
const WELL_ROWS: usize = 6;
/// Holes past this many are left out: such a stack is lost anyway.
const MOST_HOLES: usize = 12;

// The first row of each kind of input.
const PACE: usize = 0;
const LINES_LEFT: usize = PACE + HEIGHTS * 3;
const SPEED_CHANGE: usize = LINES_LEFT + 40;
const HEIGHT: usize = SPEED_CHANGE + 1 + 12 * SPEED_CLASSES;
const CONTOUR: usize = HEIGHT + SPEED_CLASSES * COLUMNS * HEIGHTS;
const STEP: usize = CONTOUR + (COLUMNS - 3) * CONTOURS;
const WELL: usize = STEP + (COLUMNS - 1) * 17;
const WELL_ROW: usize = WELL + COLUMNS * 5 * 6;
const HOLE_SHAPE: usize = WELL_ROW + WELL_ROWS * COLUMNS * 2;
const HOLE_DEPTH: usize = HOLE_SHAPE + COLUMNS * 4 * 3 * 9;
const DIGGING: usize = HOLE_DEPTH + 8 * 8 * 3;
pub(super) const FEATURES: usize = DIGGING + 6 * 24;

/// The inputs that the trainer adds, so that one speed or column learns from the others.
pub(super) const SHARED_FEATURES: usize = COLUMNS * HEIGHTS + CONTOURS + 4 * 3 * 9;

/// The shared input that goes with `feature`, counted from 0.
pub(super) fn shared_with(feature: usize) -> Option<usize> {
    match feature {
        HEIGHT..CONTOUR => Some((feature - HEIGHT) % (COLUMNS * HEIGHTS)),
        CONTOUR..STEP => Some(COLUMNS * HEIGHTS + (feature - CONTOUR) % CONTOURS),
        HOLE_SHAPE..HOLE_DEPTH => Some(COLUMNS * HEIGHTS + CONTOURS + (feature - HOLE_SHAPE) % (4 * 3 * 9)),
        _ => None,
    }
}

/// The active inputs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Features {
    rows: [u16; 64],
    count: usize,
}

impl Features {
    #[inline(always)]
    pub fn new(stack: &Stack, stage: &Stage) -> Self {
        let mut features = Self { rows: [0; 64], count: 0 };
        let heights = stack.heights().map(usize::from);
        features.add_stage(stage);
        features.add_surface(&heights, SPEED_CLASS[stage.pace.fifth_input_row()]);
        let (holes, gaps) = (stack.holes(), GapCounts::new(stack));
        let rows_with_holes = holes.iter().fold(0, |rows, holes| rows | holes);
        features.add_well(&heights, &gaps, rows_with_holes);
        if rows_with_holes != 0 {
            features.add_holes(stack, &holes, &heights, &gaps);
        }
        features
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.count]
    }

    #[inline(always)]
    fn add(&mut self, feature: usize) {
        self.rows[self.count % 64] = feature as u16;
        self.count += 1;
    }

    #[inline(always)]
    fn add_stage(&mut self, stage: &Stage) {
        let sight = match stage.pace.sight {
            Sight::AtOnce => 0,
            Sight::Late(_) => 1,
            Sight::Never => 2,
        };
        self.add(PACE + sight * HEIGHTS + stage.pace.fifth_input_row());
        let left = usize::from(stage.lines_left.min(MOST_LINES_LOST));
        self.add(LINES_LEFT + if left < 24 { left } else { 24 + (left - 24) / 8 });
        let change = stage.change.filter(|&(lines, _)| lines <= 24).map_or(0, |(lines, pace)| {
            let lines = usize::from(lines);
            let soon = if lines <= 8 { lines - 1 } else { 8 + (lines - 9) / 4 };
            1 + soon * SPEED_CLASSES + SPEED_CLASS[pace.fifth_input_row()]
        });
        self.add(SPEED_CHANGE + change);
    }

    #[inline(always)]
    fn add_surface(&mut self, heights: &[usize; COLUMNS], speed: usize) {
        for (column, height) in heights.iter().enumerate() {
            self.add(HEIGHT + (speed * COLUMNS + column) * HEIGHTS + height);
        }
        let mut contour = 0;
        for column in 0..COLUMNS - 1 {
            let step = heights[column + 1] as isize - heights[column] as isize;
            self.add(STEP + column * 17 + (step.clamp(-8, 8) + 8) as usize);
            contour = contour % 49 * 7 + (step.clamp(-3, 3) + 3) as usize;
            if column >= 2 {
                self.add(CONTOUR + (column - 2) * CONTOURS + contour);
            }
        }
    }

    /// The lowest column, and what the rows beside it lack.
    #[inline(always)]
    fn add_well(&mut self, heights: &[usize; COLUMNS], gaps: &GapCounts, rows_with_holes: u32) {
        let lowest = (0..COLUMNS).fold(usize::MAX, |lowest, column| lowest.min((heights[column] << 4) | (15 - column)));
        let (floor, well) = (lowest >> 4, 15 - (lowest & 15));
        let mut ready = 0;
        for above in 0..WELL_ROWS.min(ROWS - floor) {
            let row = ROWS - 1 - floor - above;
            let missing = gaps.in_row(row).max(1);
            ready += usize::from(missing == 1 && ready == above);
            self.add(WELL_ROW + (above * COLUMNS + missing - 1) * 2 + (rows_with_holes >> row & 1) as usize);
        }
        self.add(WELL + (well * 5 + ready.min(4)) * 6 + floor.min(5));
    }

    /// Each upright run of holes, and the work of digging out the highest.
    #[inline(always)]
    fn add_holes(&mut self, stack: &Stack, holes: &[u32; COLUMNS], heights: &[usize; COLUMNS], gaps: &GapCounts) {
        let floor = heights.iter().copied().min().unwrap_or(0);
        let (mut count, mut highest) = (0, (ROWS, 0));
        for (column, mut rest) in holes.iter().copied().enumerate() {
            while rest != 0 && count < MOST_HOLES {
                let top = rest.trailing_zeros() as usize;
                let length = (rest >> top).trailing_ones() as usize;
                rest &= u32::MAX << (top + length);
                let lid = stack.0[column] & ((1 << top) - 1);
                let (cover, height) = (lid.count_ones() as usize, ROWS - 1 - top);
                // The number of columns, up to two, that lie open beside the hole.
                let is_open = |beside: usize| heights.get(beside).is_some_and(|&other| other <= height);
                let open = |near: usize, far: usize| usize::from(is_open(near)) * (1 + usize::from(is_open(far)));
                let (left, right) =
                    (open(column.wrapping_sub(1), column.wrapping_sub(2)), open(column + 1, column + 2));
                let shape = ((cover.min(4) - 1) * 3 + length.min(3) - 1) * 9 + left * 3 + right;
                self.add(HOLE_SHAPE + column * 4 * 3 * 9 + shape);
                let above_well = (height + 2).saturating_sub(floor).min(7);
                self.add(HOLE_DEPTH + (above_well * 8 + cover.min(8) - 1) * 3 + left.max(right));
                highest = highest.min((top, lid));
                count += 1;
            }
        }
        let (_, lid) = highest;
        self.add(DIGGING + (lid.count_ones() as usize).min(5) * 24 + gaps.in_rows(lid).min(23));
    }
}

/// The number of empty cells in every row, as four masks that each hold one bit of the numbers.
struct GapCounts([u32; 4]);

impl GapCounts {
    #[inline(always)]
    fn new(stack: &Stack) -> Self {
        let mut bits = [0; 4];
        for cells in stack.0 {
            let mut carry = !cells & SCREEN;
            for bit in &mut bits {
                (*bit, carry) = (*bit ^ carry, *bit & carry);
            }
        }
        Self(bits)
    }

    #[inline(always)]
    fn in_row(&self, row: usize) -> usize {
        let [ones, twos, fours, eights] = self.0;
        ((ones >> row & 1) | (twos >> row & 1) << 1 | (fours >> row & 1) << 2 | (eights >> row & 1) << 3) as usize
    }

    #[inline(always)]
    fn in_rows(&self, rows: u32) -> usize {
        (0..4).map(|place| ((self.0[place] & rows).count_ones() as usize) << place).sum()
    }
}
