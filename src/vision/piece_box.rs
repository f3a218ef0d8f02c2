//! Reads the piece in a box by its outline: the next piece, and DAS Trainer's piece in play.

use super::board::Tones;
use super::layout::PieceBox;
use super::pattern::{Blur, Pattern, soften};
use super::sampler::{Sampler, centres};
use crate::game::tetris::Piece;

const LIKENESS: f32 = 0.5;
/// The darkest blocks stand out from black by more than this, where white does by 1.
const CONTRAST: f32 = 0.1;

/// The top left of each block, from the box's corner.
pub(super) fn block_corners(piece: Piece, place: PieceBox) -> [(usize, usize); 4] {
    let (left, top, half_pitches) = match piece {
        Piece::I => (-2, 1, 0),
        Piece::O => (-1, 0, 2),
        _ => (-1, 0, 1),
    };
    piece.spawn().orientation.cells().map(|(x, y)| {
        ((2 * (x - left) + half_pitches) as usize * place.pitch / 2, (2 * y + top) as usize * place.pitch / 2)
    })
}

#[derive(Clone, Debug)]
pub(super) struct PieceReader {
    xs: Vec<f32>,
    ys: Vec<f32>,
    /// In the order of [`Piece::ALL`].
    outlines: [Pattern; 7],
}

impl PieceReader {
    pub fn new(place: PieceBox, blur: Blur) -> Self {
        let every_other = |pixels: usize| centres(0.0, pixels, 1).into_iter().skip(1).step_by(2).collect::<Vec<_>>();
        let (xs, ys, side) = (every_other(place.area.width), every_other(place.area.height), place.pitch - 1);
        let outlines = Piece::ALL.map(|piece| {
            let square = |(x, y): (usize, usize)| (0..side * side).map(move |at| (x + at % side, y + at / side));
            let ink: Vec<_> = block_corners(piece, place).into_iter().flat_map(square).collect();
            Pattern::new(soften(&ink, &xs, &ys, blur))
        });
        let from = |start: f32, places: Vec<f32>| places.into_iter().map(|place| start + place).collect();
        Self { xs: from(place.area.x, xs), ys: from(place.area.y, ys), outlines }
    }

    pub fn read(&self, sampler: &Sampler, tones: &Tones) -> Option<Piece> {
        // The limit keeps the glints from outweighing a dark block's body.
        let seen =
            Pattern::new(tones.strengths(sampler, &self.xs, &self.ys).into_iter().map(|it| it.min(0.6)).collect());
        let rated = Piece::ALL.into_iter().zip(&self.outlines).map(|(piece, it)| (piece, it, it.likeness(&seen)));
        let (piece, outline, likeness) = rated.max_by(|a, b| a.2.total_cmp(&b.2))?;
        (likeness > LIKENESS && outline.contrast(&seen) > CONTRAST).then_some(piece)
    }
}
