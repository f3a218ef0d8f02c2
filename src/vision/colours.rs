//! Tells the three styles of block apart by their colours.
//!
//! No two cards agree on those, so the level's palette is only a start: it is fitted to the picture's strength of
//! colour, and then moved to the blocks that are really there.

use super::board::{Tones, in_cells};
use super::layout::{BOARD, NEXT};
use super::picture::{Channel, ycbcr};
use super::piece_box::block_corners;
use super::sampler::{Sampler, mean};
use crate::game::Region;
use crate::game::tetris::{COLUMNS, Field, Level, Palette, Piece, ROWS, Shape, Style};

/// Luma and the two chromas, where black is 0 and white's luma is 1.
type Ycbcr = [f32; 3];

/// From a block's corner: clear of the glint, and still inside a framed block's white.
const BODY: (f32, f32) = (4.0, 3.5);
/// The palette counts as this many blocks of each style.
const PALETTE_WEIGHT: f32 = 1.5;

fn distance(a: &Ycbcr, b: &Ycbcr) -> f32 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)
}

/// The index of the nearest of `references`, and how far it is.
fn nearest(colour: &Ycbcr, references: &[Ycbcr; 3]) -> (usize, f32) {
    let distances = references.iter().map(|reference| distance(colour, reference)).enumerate();
    distances.fold((0, f32::MAX), |best, it| if it.1 < best.1 { it } else { best })
}

/// In the order of [`Style::ALL`], as a capture tends to show them: paler than an emulator's, and the white tinted.
fn references(level: Level) -> [Ycbcr; 3] {
    let Palette { light, second, third } = Palette::of(level, Region::Ntsc);
    let [light, second, third] = [light, second, third].map(|rgb| {
        let [luma, blue, red] = ycbcr(rgb).map(|value| value / 252.0);
        [0.92 * luma, 0.8 * blue, 0.8 * red]
    });
    [std::array::from_fn(|channel| 0.88 * light[channel] + 0.12 * third[channel]), second, third]
}

/// The colour of each block in view.
#[derive(Clone, Debug, Default)]
pub(super) struct Swatches {
    /// With their columns and rows.
    blocks: Vec<(usize, usize, Ycbcr)>,
    /// The next piece's, whose style is known: an index into [`Style::ALL`].
    next: Option<(usize, Ycbcr)>,
}

impl Swatches {
    pub fn measure(sampler: &Sampler, tones: &Tones, shape: Shape, next: Option<Piece>) -> Self {
        let top = shape.0.iter().position(|&row| row != 0).unwrap_or(ROWS);
        let (xs, ys) = (in_cells(BOARD.x, COLUMNS, &[BODY.0]), in_cells(BOARD.y, ROWS, &[BODY.1]));
        let planes = Channel::ALL.map(|channel| tones.grid(sampler, channel, &xs, &ys[top..]));
        let cells = (0..planes[0].len()).map(|index| (index % COLUMNS, top + index / COLUMNS, index));
        let blocks = cells.filter(|&(column, row, _)| shape.is_filled(column, row));
        let next = next.map(|piece| {
            let corners = block_corners(piece, NEXT).map(|(x, y)| (NEXT.area.x + x as f32, NEXT.area.y + y as f32));
            let body =
                |channel| mean(&corners.map(|(x, y)| tones.grid(sampler, channel, &[x + BODY.0], &[y + BODY.1])[0]));
            (piece.style() as usize - 1, Channel::ALL.map(body))
        });
        Self {
            blocks: blocks.map(|(column, row, at)| (column, row, planes.each_ref().map(|it| it[at]))).collect(),
            next,
        }
    }

    /// How badly the blocks go with a level's palette.
    pub fn misfit(&self, level: Level) -> f32 {
        let references = references(level);
        let next = self.next.map_or(0.0, |(style, colour)| 4.0 * distance(&colour, &references[style]));
        next + self.blocks.iter().map(|(_, _, colour)| nearest(colour, &references).1).sum::<f32>()
    }

    /// The level from 0 to 9 whose palette goes best with the blocks.
    pub fn likeliest(&self) -> Level {
        let misfits = (0..10).map(Level).map(|level| (level, self.misfit(level)));
        misfits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(level, _)| level).unwrap_or_default()
    }

    /// The blocks in their styles.
    pub fn field(&self, level: Level) -> Field {
        let palette = references(level);
        let mut references = palette;
        for _ in 0..2 {
            let mut sums = palette.map(|colour| (colour.map(|value| value * PALETTE_WEIGHT), PALETTE_WEIGHT));
            let sorted = self.blocks.iter().map(|(_, _, colour)| (nearest(colour, &references).0, *colour));
            for (style, colour) in sorted.chain(self.next.into_iter().flat_map(|next| [next; 4])) {
                let (sum, count) = &mut sums[style];
                *sum = std::array::from_fn(|channel| sum[channel] + colour[channel]);
                *count += 1.0;
            }
            references = sums.map(|(sum, count)| sum.map(|value| value / count));
        }
        let mut field = Field::default();
        for (column, row, colour) in &self.blocks {
            field.set(*column, *row, Some(Style::ALL[nearest(colour, &references).0]));
        }
        field
    }
}
