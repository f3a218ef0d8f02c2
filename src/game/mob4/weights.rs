//! How the bot rates a stack. It prefers a flat, clean stack with the rightmost column kept open for tetrises.

use crate::game::tetris::{COLUMNS, Shape};

const WELL: usize = COLUMNS - 1;

/// What each feature costs or earns. Only their ratios matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    hole: i32,
    /// Per row that has a hole, since each takes a burn to reach.
    spoilt_row: i32,
    /// Per piece of O, S and Z that has no clean place to go.
    misfit: i32,
    /// Per block that lies above a hole.
    cover: i32,
    /// Per row of difference between neighbouring columns.
    bump: i32,
    /// Per row of a step beyond two, which only an I fills.
    cliff: i32,
    /// Per row of the well's column.
    blocked_well: i32,
    /// Per complete row beside the well, up to four.
    ready_row: i32,
    /// Per square of each column's height above `safe_height`.
    danger: i32,
    safe_height: i32,
    /// Per row by which a column stands above those to its left, walling them off.
    wall: i32,
    burn: i32,
    tetris: i32,
}

impl Weights {
    /// `height` is the stack's, in rows.
    pub fn new(frames_per_row: u32, height: usize) -> Self {
        let calm = Self {
            hole: 540,
            spoilt_row: 160,
            misfit: 90,
            cover: 62,
            bump: 18,
            cliff: 60,
            blocked_well: 48,
            ready_row: 55,
            danger: 5,
            safe_height: 9,
            wall: 34,
            burn: 40,
            tetris: 1200,
        };
        let weights = match frames_per_row {
            1 => Self { safe_height: 4, burn: 25, blocked_well: 32, ..calm },
            2 => Self { safe_height: 8, burn: 43, ..calm },
            _ => calm,
        };
        // High up, surviving comes first: burns are free, and the well may be filled.
        if height as i32 > weights.safe_height + 2 {
            Self { burn: 0, blocked_well: 0, ready_row: 0, danger: 10, ..weights }
        } else {
            weights
        }
    }

    pub fn clear(&self, rows: u16) -> i32 {
        if rows == 4 { self.tetris } else { -self.burn * i32::from(rows) }
    }

    pub fn stack(&self, stack: &Shape) -> i32 {
        let heights = stack.column_heights().map(i32::from);
        let holes = stack.holes();
        let mut cost = self.hole * holes.count() as i32 + self.blocked_well * heights[WELL];

        let mut holes_below = 0;
        for (cells, holes) in stack.0.iter().zip(holes.0).rev() {
            cost += self.cover * (cells & holes_below).count_ones() as i32;
            cost += self.spoilt_row * i32::from(holes != 0);
            holes_below |= holes;
        }
        let mut lowest = heights[0];
        for pair in heights[..WELL].windows(2) {
            let step = (pair[0] - pair[1]).abs();
            cost += self.bump * step + self.cliff * (step - 2).max(0) + self.wall * (pair[1] - lowest).max(0);
            lowest = lowest.min(pair[1]);
        }
        cost += heights.iter().map(|height| self.danger * (height - self.safe_height).max(0).pow(2)).sum::<i32>();

        let steps: [i32; WELL - 1] = std::array::from_fn(|column| heights[column + 1] - heights[column]);
        let has = |contour: &[i32]| steps.windows(contour.len()).any(|window| window == contour);
        let fits = [has(&[0]), has(&[-1]) || has(&[0, 1]), has(&[1]) || has(&[-1, 0])];
        cost += self.misfit * fits.into_iter().filter(|fits| !fits).count() as i32;

        let beside_well = stack.0.iter().rev().skip(heights[WELL] as usize).take(4);
        let ready = beside_well.take_while(|&&cells| cells == Shape::FULL_ROW >> 1).count();
        self.ready_row * ready as i32 - cost
    }
}
