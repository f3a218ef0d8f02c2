//! Where a game lies in a picture.
//!
//! There are two spaces. NES pixels count from the corner of the console's 256×240 picture, and source
//! pixels from the corner of the captured one. In both, the first pixel's centre is at (0.5, 0.5).

use super::crop::Crop;
use super::layout::{self, Area};

/// In source pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub(super) fn distance(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

/// Clockwise from the top left.
pub type Corners = [Point; 4];

/// A perspective mapping from NES pixels to source pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// The coefficients of x, y and 1 in the two numerators and in their denominator.
    x: [f32; 3],
    y: [f32; 3],
    depth: [f32; 3],
}

impl Fit {
    /// For a game that is neither turned nor slanted: `origin` is where NES pixel (0, 0) begins.
    pub fn upright(origin: Point, across: f32, down: f32) -> Self {
        Self { x: [across, 0.0, origin.x], y: [0.0, down, origin.y], depth: [0.0, 0.0, 1.0] }
    }

    /// None unless the board's corners go clockwise round a convex shape that is large enough to read.
    pub fn from_board(corners: Corners) -> Option<Self> {
        Self::from_corners(layout::BOARD, corners)
    }

    pub(super) fn from_corners(area: Area, corners: Corners) -> Option<Self> {
        /// The least source area of an NES pixel, and the most.
        const PIXEL_AREA: std::ops::RangeInclusive<f32> = 0.1..=10_000.0;
        let turns_right = |index: usize| {
            let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % 4]);
            let spanned = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
            PIXEL_AREA.contains(&(spanned / (area.width * area.height) as f32))
        };
        if !(0..4).all(turns_right) {
            return None;
        }
        // Heckbert's mapping of the unit square to a quadrilateral.
        let [a, b, c, d] = corners;
        let (bend_x, bend_y) = ((a.x - d.x) + (c.x - b.x), (a.y - b.y) + (c.y - d.y));
        let determinant = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
        let g = (bend_x * (d.y - c.y) - (d.x - c.x) * bend_y) / determinant;
        let h = ((b.x - c.x) * bend_y - bend_x * (b.y - c.y)) / determinant;
        let from_area = |[u, v, one]: [f32; 3]| {
            let (u, v) = (u / area.width as f32, v / area.height as f32);
            [u, v, one - u * area.x - v * area.y]
        };
        Some(Self {
            x: from_area([b.x - a.x + g * b.x, d.x - a.x + h * d.x, a.x]),
            y: from_area([b.y - a.y + g * b.y, d.y - a.y + h * d.y, a.y]),
            depth: from_area([g, h, 1.0]),
        })
    }

    /// The same place in a picture that holds only `crop` of the frame, or with none all of it.
    pub(super) fn within(&self, crop: Option<Crop>) -> Self {
        let Some(Crop { left, top, width, height, kept, .. }) = crop else { return *self };
        let moved = |numerator: [f32; 3], start: usize, share: f32| {
            [0, 1, 2].map(|index| (numerator[index] - start as f32 * self.depth[index]) * share)
        };
        let x = moved(self.x, left, kept.0 as f32 / width as f32);
        Self { x, y: moved(self.y, top, kept.1 as f32 / height as f32), depth: self.depth }
    }

    pub fn place(&self, x: f32, y: f32) -> Point {
        let at = |[a, b, c]: [f32; 3]| a * x + b * y + c;
        Point { x: at(self.x) / at(self.depth), y: at(self.y) / at(self.depth) }
    }

    /// Whether rows and columns of the game are rows and columns of the picture.
    pub fn is_upright(&self) -> bool {
        [self.x[1], self.y[0], self.depth[0], self.depth[1]] == [0.0; 4]
    }

    pub(super) fn corners(&self, area: Area) -> Corners {
        let (right, bottom) = (area.x + area.width as f32, area.y + area.height as f32);
        [(area.x, area.y), (right, area.y), (right, bottom), (area.x, bottom)].map(|(x, y)| self.place(x, y))
    }

    pub fn board(&self) -> Corners {
        self.corners(layout::BOARD)
    }

    /// The middle of a block in the board.
    pub fn cell(&self, column: usize, row: usize) -> Point {
        let middle = |cell: usize| (cell * layout::PITCH) as f32 + 3.5;
        self.place(layout::BOARD.x + middle(column), layout::BOARD.y + middle(row))
    }

    /// The boxes of the score, lines, level and next piece, for drawing over a preview.
    pub fn boxes(&self) -> [Corners; 4] {
        [layout::SCORE, layout::LINES, layout::LEVEL, layout::NEXT.area].map(|area| self.corners(area.grown(1, 1)))
    }

    /// Source pixels to one NES pixel, across and down.
    pub fn scale(&self) -> (f32, f32) {
        let [a, b, _, d] = self.board();
        (a.distance(b) / layout::BOARD.width as f32, a.distance(d) / layout::BOARD.height as f32)
    }

    /// Whether the two lie so that they cannot be two games.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let ([a, _, c, _], [e, _, g, _]) = (self.corners(layout::CORE), other.corners(layout::CORE));
        a.x.max(e.x) < c.x.min(g.x) && a.y.max(e.y) < c.y.min(g.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corners(points: [(f32, f32); 4]) -> Corners {
        points.map(|(x, y)| Point { x, y })
    }

    #[test]
    fn a_fit_gives_back_the_corners_that_made_it() {
        let slanted = corners([(210.0, 80.0), (420.0, 95.0), (400.0, 410.0), (220.0, 430.0)]);
        let fit = Fit::from_board(slanted).unwrap();
        assert!(fit.board().iter().zip(slanted).all(|(found, given)| found.distance(given) < 0.01));
        assert!(!fit.is_upright());
        assert!(Fit::from_board(corners([(9.5, 8.1), (99.3, 8.1), (99.3, 200.7), (9.5, 200.7)])).unwrap().is_upright());
    }

    #[test]
    fn crossed_tiny_and_undefined_corners_make_no_fit() {
        for points in [
            [(0.0, 0.0), (80.0, 160.0), (80.0, 0.0), (0.0, 160.0)],
            [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (0.0, 4.0)],
            [(f32::NAN, 0.0), (80.0, 0.0), (80.0, 160.0), (0.0, 160.0)],
        ] {
            assert_eq!(Fit::from_board(corners(points)), None);
        }
    }
}
