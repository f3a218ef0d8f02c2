//! The part of a video frame that reading needs, so that the rest need not be handed over.

use super::fit::Fit;
use super::layout::READ;
use super::picture::Raster;

/// Of games that have at least `SHRINKS_FROM` samples to an NES pixel, this many are kept, across and down.
const KEPT_SCALE: f32 = 2.0;
const SHRINKS_FROM: f32 = 3.0;
/// Edges lie on multiples of this, so that neither the chroma nor the fields shift.
const STEP: usize = 4;

/// In source pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    /// The columns and rows that it is shrunk to.
    pub kept: (usize, usize),
    /// Each sample that is kept needs its own colour.
    pub has_full_chroma: bool,
}

impl Crop {
    /// None if nothing of the games lies in the frame. Woven fields need `keeps_rows`.
    pub(super) fn around(fits: &[Fit], raster: Raster, keeps_rows: bool) -> Option<Self> {
        if let [fit] = fits
            && fit.is_upright()
            && !keeps_rows
            && fit.scale().0.min(fit.scale().1) >= SHRINKS_FROM
        {
            return Self::on_pixels(fit, raster);
        }
        let corners = || fits.iter().flat_map(|fit| fit.corners(READ));
        let extent = |positions: Vec<f32>, side: usize| {
            let (least, most) =
                (positions.iter().copied().reduce(f32::min)?, positions.iter().copied().reduce(f32::max)?);
            let start = least as usize / STEP * STEP;
            let end = (most.min(side as f32).ceil() as usize).next_multiple_of(STEP).min(side / 2 * 2);
            (end > start).then(|| (start, end - start))
        };
        let (left, width) = extent(corners().map(|it| it.x).collect(), raster.width())?;
        let (top, height) = extent(corners().map(|it| it.y).collect(), raster.height())?;
        let (across, down) = fits.iter().map(Fit::scale).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        let shrunk = |length: usize, scale: f32| {
            if scale >= SHRINKS_FROM {
                ((length as f32 * KEPT_SCALE / scale) as usize + 1).next_multiple_of(2)
            } else {
                length
            }
        };
        let kept = (shrunk(width, across), if keeps_rows { height } else { shrunk(height, down) });
        Some(Self { left, top, width, height, kept, has_full_chroma: false })
    }

    /// Reading looks at the middles of NES pixels. So of a lone game, one sample from each middle is enough.
    fn on_pixels(fit: &Fit, raster: Raster) -> Option<Self> {
        // The start and length in the source, and the number of the NES pixels that lie wholly in the frame.
        let extent = |origin: f32, scale: f32, pixels: usize, side: usize| {
            let first = (-origin / scale).ceil().max(0.0);
            let last = ((side as f32 - origin) / scale).floor().min(pixels as f32);
            let [start, end] = [first, last].map(|pixel| ((origin + pixel * scale).round() as usize).min(side));
            (end > start).then(|| (start, end - start, (last - first) as usize))
        };
        let (origin, (across, down)) = (fit.place(READ.x, READ.y), fit.scale());
        let (left, width, columns) = extent(origin.x, across, READ.width, raster.width())?;
        let (top, height, rows) = extent(origin.y, down, READ.height, raster.height())?;
        Some(Self { left, top, width, height, kept: (columns, rows), has_full_chroma: true })
    }

    pub fn is_shrunk(self) -> bool {
        self.kept.0 < self.width && self.kept.1 < self.height
    }
}
