//! A board's corners as a user has placed them.

use serde::{Deserialize, Serialize};

use crate::vision::{Corners, Fit, Point, Raster};

const WHOLE: f32 = 10_000.0;

/// Clockwise from the top left, in ten-thousandths of the picture's sides, so that it holds at any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin([(u16, u16); 4]);

impl Pin {
    pub fn new(corners: Corners, raster: Raster) -> Self {
        let part = |position: f32, side: usize| (position / side as f32 * WHOLE).round() as u16;
        Self(corners.map(|Point { x, y }| (part(x, raster.width()), part(y, raster.height()))))
    }

    /// None if the corners cross, or lie too close together.
    pub fn fit(self, raster: Raster) -> Option<Fit> {
        let position = |part: u16, side: usize| f32::from(part) / WHOLE * side as f32;
        Fit::from_board(self.0.map(|(x, y)| Point { x: position(x, raster.width()), y: position(y, raster.height()) }))
    }
}
