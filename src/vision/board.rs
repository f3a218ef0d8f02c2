//! Which of the board's cells hold a block.
//!
//! Every block is bright near its top left, even in level 7's dark red. So this needs only luma, which neither
//! smears into the next cell nor crosses between fields. The glitched palettes have a reader of their own.

use std::sync::LazyLock;

use super::font;
use super::layout::{self, Area, BOARD, GYM_PAUSE, PITCH};
use super::pattern::Pattern;
use super::picture::Channel;
use super::sampler::{Sampler, mean};
use crate::game::tetris::{COLUMNS, ROWS, Shape};

/// Where a cell is sampled, from its corner: the glint, the body, and across also the gap to the next cell.
const XS: [f32; 5] = [1.5, 2.5, 4.0, 5.0, 7.5];
const YS: [f32; 4] = [1.5, 2.5, 3.5, 4.5];
/// A block's glint is at least this bright, where black is 0 and white 1.
const GLINT: f32 = 0.22;
/// TetrisGYM's ghost piece is evenly dim. A real block this dim has a glint that stands out from its body.
const GHOST: f32 = 0.4;
const STANDS_OUT: f32 = 0.05;
/// In the curtain, the gaps between cells are nearly as bright as the cells.
pub(super) const CURTAIN_GAP: f32 = 0.88;
/// The cells that TetrisGYM's PAUSE lies over.
const PAUSE_ROW: usize = 5;
const PAUSE_COLUMNS: std::ops::RangeInclusive<usize> = 2..=7;

/// The source's own black, and the step from there to white.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tones {
    black: [f32; 3],
    contrast: f32,
}

impl Tones {
    pub fn measure(sampler: &Sampler, contrast: f32) -> Self {
        let colour = |area| Channel::ALL.map(|channel| mean(&sampler.area(channel, area)));
        let [first, second] = layout::BLACKS.map(colour);
        Self { black: if first[0] < second[0] { first } else { second }, contrast }
    }

    /// The values at `xs` in `ys`, on a scale where black is 0 and white's luma is 1.
    pub fn grid(&self, sampler: &Sampler, channel: Channel, xs: &[f32], ys: &[f32]) -> Vec<f32> {
        let (mut values, black, scale) =
            (sampler.grid(channel, xs, ys), self.black[channel as usize], 1.0 / self.contrast);
        values.iter_mut().for_each(|value| *value = (*value - black) * scale);
        values
    }

    /// The same for [`strength`].
    pub fn strengths(&self, sampler: &Sampler, xs: &[f32], ys: &[f32]) -> Vec<f32> {
        let [lumas, blues, reds] = Channel::ALL.map(|it| self.grid(sampler, it, xs, ys));
        lumas.into_iter().zip(blues).zip(reds).map(|((luma, blue), red)| strength([luma, blue, red])).collect()
    }
}

/// How far a colour stands out from black. Dark ones do so mostly by their chroma.
fn strength([luma, blue, red]: [f32; 3]) -> f32 {
    luma + 0.7 * (blue * blue + red * red).sqrt()
}

/// The same places in each of `cells` cells from `start` on.
pub(super) fn in_cells(start: f32, cells: usize, places: &[f32]) -> Vec<f32> {
    (0..cells).flat_map(|cell| places.iter().map(move |place| start + (cell * PITCH) as f32 + place)).collect()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BoardCells {
    /// The blocks that the curtain leaves in view.
    pub blocks: Shape,
    /// The rows from the top that the curtain covers.
    pub curtain: usize,
}

impl BoardCells {
    pub fn measure(sampler: &Sampler, tones: &Tones) -> Self {
        let (xs, ys) = (in_cells(BOARD.x, COLUMNS, &XS), in_cells(BOARD.y, ROWS, &YS));
        let values = tones.grid(sampler, Channel::Luma, &xs, &ys);
        let mut cells = Self { blocks: Shape::default(), curtain: 0 };
        for (row, lines) in values.chunks_exact(xs.len() * YS.len()).enumerate() {
            let (mut bodies, mut gaps) = (0.0, 0.0);
            for column in 0..COLUMNS {
                let at = |x: usize, y: usize| lines[y * xs.len() + column * XS.len() + x];
                let glint = (at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1)) / 4.0;
                let body = (at(2, 2) + at(3, 2) + at(2, 3) + at(3, 3)) / 4.0;
                let is_block = glint > GHOST || (glint > GLINT && glint > body + STANDS_OUT);
                cells.blocks.0[row] |= u16::from(is_block) << column;
                if column + 1 < COLUMNS {
                    bodies += at(2, 2);
                    gaps += at(4, 2);
                }
            }
            if cells.curtain == row && cells.blocks.0[row] == Shape::FULL_ROW && gaps > CURTAIN_GAP * bodies {
                cells.curtain += 1;
            }
        }
        cells.blocks.0[..cells.curtain].fill(0);
        cells
    }

    /// Detects PAUSE in front of a tall stack: the feet of its letters stand in the black between two rows of blocks.
    pub fn shows_pause_in_gaps(&self, sampler: &Sampler, tones: &Tones) -> bool {
        const FEET: Area = Area { y: GYM_PAUSE.area.y + 6.0, height: 1, ..GYM_PAUSE.area };
        static PATTERN: LazyLock<Pattern> = LazyLock::new(|| {
            let ink = font::ink(GYM_PAUSE.text);
            Pattern::new((0..FEET.width).map(|x| f32::from(ink.contains(&(x, 6)))).collect())
        });
        if self.blocks.0[PAUSE_ROW] == 0 {
            return false;
        }
        let seen = sampler.pattern(FEET);
        PATTERN.likeness(&seen) > 0.75 && PATTERN.contrast(&seen) > 0.15 * tones.contrast
    }

    /// Takes PAUSE off the board. A block behind it shows in the row of pixels above the letters.
    pub fn uncover(&mut self, sampler: &Sampler, tones: &Tones) {
        let xs = in_cells(BOARD.x, COLUMNS, &[0.5, 1.5, 3.5, 5.5]);
        let above = tones.grid(sampler, Channel::Luma, &xs, &[GYM_PAUSE.area.y - 0.6]);
        for (column, values) in above.chunks(4).enumerate().filter(|(column, _)| PAUSE_COLUMNS.contains(column)) {
            let is_held_up = self.blocks.0[PAUSE_ROW + 1] >> (column - 1) & 0b111 != 0;
            if mean(values) < GLINT || !is_held_up {
                self.blocks.0[PAUSE_ROW] &= !(1 << column);
            }
        }
    }
}
