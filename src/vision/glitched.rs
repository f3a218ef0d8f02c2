//! Reads the board and the next piece in the glitched palettes, from level 138.
//!
//! There a glint may be black, or be all that shows of a block. So each cell is compared with the palette's three
//! blocks as they would look, and with an empty cell.

use super::block_art::Shares;
use super::board::{CURTAIN_GAP, Tones, in_cells};
use super::layout::{BOARD, NEXT};
use super::pattern::{Blur, dot};
use super::picture::{Channel, ycbcr};
use super::piece_box::block_corners;
use super::sampler::Sampler;
use crate::game::Region;
use crate::game::tetris::{COLUMNS, Field, Level, Lines, Palette, Piece, ROWS, Style};

const FIRST_GLITCHED: Level = Level(138);
/// A start on level 29 stays this many levels ahead of a tenth of its lines.
const MOST_LEVELS_AHEAD: u16 = 10;
/// Level 235 lasts this many tens of lines more than other levels.
const LONG_LEVEL: (u16, u16) = (235, 80);

/// Where a cell's luma is sampled, across and down. Chroma smears too far for any place but the middle.
const PLACES: [f32; 5] = [0.5, 1.5, 3.5, 5.5, 6.5];
const MIDDLE: f32 = 3.5;
const GAP: f32 = 7.5;
const LUMAS: usize = PLACES.len() * PLACES.len();
/// Chroma's weight beside one sample of luma.
const CHROMA_WEIGHT: f32 = 2.5;
/// How much weaker or stronger than in the palette's table a source may show a block.
const GAINS: (f32, f32) = (0.7, 1.2);
/// The faintest curtain has this mean luma, where white has 1.
const FAINTEST_CURTAIN: f32 = 0.05;

/// The lumas of a cell, and then its two chromas.
type Samples = [f32; LUMAS + 2];

pub(super) fn is_glitched(level: Level) -> bool {
    Palette::of(level, Region::Ntsc) != Palette::of(Level(level.0 % 10), Region::Ntsc)
}

/// The levels that a game can be on at these lines, if any of them is glitched.
pub(super) fn levels_at(lines: Lines) -> Vec<Level> {
    let (long, delay) = LONG_LEVEL;
    let level = |steps: u16| if steps <= long { steps } else { steps.saturating_sub(delay).max(long) };
    let steps = lines.0 / 10..=lines.0 / 10 + MOST_LEVELS_AHEAD;
    let levels: Vec<Level> = steps.map(|steps| Level((level(steps) % 256) as u8)).collect();
    if levels.iter().any(|&level| level >= FIRST_GLITCHED) { levels } else { Vec::new() }
}

/// A palette's blocks, in the order of [`Style::ALL`].
struct Blocks([Samples; 3]);

impl Blocks {
    /// How much better a block of this style explains `seen` than an empty cell does.
    fn evidence(&self, style: usize, seen: &Samples) -> f32 {
        let block = &self.0[style];
        let (shared, energy) = (dot(block, seen), dot(block, block).max(f32::EPSILON));
        let gain = (shared / energy).clamp(GAINS.0, GAINS.1);
        gain * (2.0 * shared - gain * energy)
    }

    /// The block that a cell holds, and the evidence for it.
    fn best(&self, seen: &Samples) -> Option<(Style, f32)> {
        let styles = Style::ALL.into_iter().enumerate().map(|(index, style)| (style, self.evidence(index, seen)));
        styles.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, evidence)| evidence > 0.0)
    }

    /// The piece whose four blocks are all there, and the evidence for it.
    fn best_piece(&self, seen: &[[Samples; 4]; 7]) -> Option<(Piece, f32)> {
        let evidence = |(piece, cells): (Piece, &[Samples; 4])| {
            let each = cells.each_ref().map(|cell| self.evidence(piece.style() as usize - 1, cell));
            each.iter().all(|&evidence| evidence > 0.0).then(|| (piece, each.iter().sum::<f32>()))
        };
        Piece::ALL.into_iter().zip(seen).filter_map(evidence).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GlitchedBoard {
    /// The level whose palette goes best with the picture. It need not be a glitched one.
    pub level: Level,
    /// The blocks that the curtain leaves in view.
    pub field: Field,
    /// The rows from the top that the curtain covers.
    pub curtain: usize,
    pub next: Option<Piece>,
}

#[derive(Clone, Debug)]
pub(super) struct GlitchedReader {
    /// In the order of [`Style::ALL`].
    lumas: [Shares; 3],
    chromas: [Shares; 3],
}

impl GlitchedReader {
    pub fn new(blur: Blur) -> Self {
        Self {
            lumas: Style::ALL.map(|style| Shares::new(style, &PLACES, &PLACES, blur)),
            chromas: Style::ALL.map(|style| Shares::new(style, &[MIDDLE], &[MIDDLE], blur.of_chroma())),
        }
    }

    fn blocks(&self, palette: Palette) -> Blocks {
        let colour = |rgb| ycbcr(rgb).map(|value| value / 252.0);
        let light = colour(palette.light);
        Blocks(std::array::from_fn(|index| {
            let body = colour(if Style::ALL[index] == Style::Second { palette.second } else { palette.third });
            let chromas = (1..3).flat_map(|channel| self.chromas[index].mix(light[channel], body[channel]));
            let mut values = self.lumas[index].mix(light[0], body[0]).chain(chromas.map(|it| CHROMA_WEIGHT * it));
            std::array::from_fn(|_| values.next().unwrap_or_default())
        }))
    }

    /// Reads the picture in the palette that fits it best, of those of `levels`. Of equally good ones the first wins.
    pub fn read(&self, sampler: &Sampler, tones: &Tones, levels: &[Level]) -> Option<GlitchedBoard> {
        if !levels.iter().any(|&level| is_glitched(level)) {
            return None;
        }
        let curtain = curtain(sampler, tones);
        let cells = sample(sampler, tones, (BOARD.x, BOARD.y), COLUMNS, ROWS);
        let next_cell = |(x, y)| sample(sampler, tones, (NEXT.area.x + x as f32, NEXT.area.y + y as f32), 1, 1)[0];
        let next_cells = Piece::ALL.map(|piece| block_corners(piece, NEXT).map(next_cell));

        let mut palettes: Vec<(Level, Palette)> =
            levels.iter().flat_map(|&level| Region::ALL.map(|region| (level, Palette::of(level, region)))).collect();
        palettes.dedup();
        let read = |(level, palette)| {
            let blocks = self.blocks(palette);
            let next = blocks.best_piece(&next_cells);
            let mut total = next.map_or(0.0, |(_, evidence)| evidence);
            let mut field = Field::default();
            for (index, seen) in cells.iter().enumerate().skip(curtain * COLUMNS) {
                if let Some((style, evidence)) = blocks.best(seen) {
                    field.set(index % COLUMNS, index / COLUMNS, Some(style));
                    total += evidence;
                }
            }
            (GlitchedBoard { level, field, curtain, next: next.map(|(piece, _)| piece) }, total)
        };
        palettes.into_iter().rev().map(read).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(board, _)| board)
    }
}

/// The cells of a grid that begins at `corner`, row by row.
fn sample(sampler: &Sampler, tones: &Tones, corner: (f32, f32), columns: usize, rows: usize) -> Vec<Samples> {
    let grid = |channel, places: &[f32]| {
        tones.grid(sampler, channel, &in_cells(corner.0, columns, places), &in_cells(corner.1, rows, places))
    };
    let (lumas, side) = (grid(Channel::Luma, &PLACES), PLACES.len());
    let chromas = [Channel::Blue, Channel::Red].map(|channel| grid(channel, &[MIDDLE]));
    let cell = |index: usize| {
        let first = (index / columns * side * columns + index % columns) * side;
        std::array::from_fn(|at| match at {
            ..LUMAS => lumas[first + at / side * side * columns + at % side],
            _ => CHROMA_WEIGHT * chromas[at - LUMAS][index],
        })
    };
    (0..columns * rows).map(cell).collect()
}

/// The rows from the top whose stripes run across every gap between two cells.
fn curtain(sampler: &Sampler, tones: &Tones) -> usize {
    let xs = in_cells(BOARD.x, COLUMNS - 1, &[1.5, MIDDLE, 6.5, GAP]);
    let is_striped = |row: &usize| {
        let ys = &in_cells(BOARD.y, ROWS, &PLACES)[row * PLACES.len()..][..PLACES.len()];
        let (mut sums, mut faintest) = ([0.0; 4], f32::MAX);
        let lumas = tones.grid(sampler, Channel::Luma, &xs, ys);
        let down = |x: usize| lumas.iter().skip(x).step_by(xs.len()).sum::<f32>() / ys.len() as f32;
        for x in 0..xs.len() {
            sums[x % 4] += down(x);
            faintest = faintest.min(down(x));
        }
        let [glints, middles, rims, gaps] = sums;
        faintest > FAINTEST_CURTAIN && gaps > CURTAIN_GAP * glints.max(middles).max(rims)
    };
    (0..ROWS).take_while(is_striped).count()
}
