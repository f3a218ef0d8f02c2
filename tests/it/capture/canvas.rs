//! An RGB picture, and what cards, scalers and encoders do to one.

use stackcast::vision::Picture;

use super::screen::{HEIGHT, Screen, WIDTH};

pub type Rgb = [f32; 3];

#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: Rgb) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    pub fn of_bytes(width: usize, height: usize, pixels: &[[u8; 3]]) -> Self {
        Self { width, height, pixels: pixels.iter().map(|&[r, g, b]| [r.into(), g.into(), b.into()]).collect() }
    }

    pub fn of(screen: &Screen) -> Self {
        Self::of_bytes(WIDTH, HEIGHT, &screen.0)
    }

    /// Without blur.
    pub fn scaled(&self, across: f32, down: f32) -> Self {
        self.resampled((across, down), (0.0, 0.0), (0.0, 0.0))
    }

    pub fn bytes(&self) -> Vec<[u8; 3]> {
        self.pixels.iter().map(|&[r, g, b]| [(r + 0.5) as u8, (g + 0.5) as u8, (b + 0.5) as u8]).collect()
    }

    pub fn picture(&self) -> Picture {
        Picture::from_rgb(self.width, self.height, &self.bytes()).unwrap()
    }

    pub fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: Rgb) {
        for row in self.pixels.chunks_mut(self.width).skip(y).take(height) {
            row[x.min(self.width)..(x + width).min(self.width)].fill(colour);
        }
    }

    pub fn cut(&self, x: usize, y: usize, width: usize, height: usize) -> Self {
        let rows = self.pixels.chunks(self.width).skip(y).take(height);
        Self { width, height, pixels: rows.flat_map(|row| &row[x..x + width]).copied().collect() }
    }

    pub fn paste(&mut self, other: &Self, x: usize, y: usize) {
        for (row, source) in self.pixels.chunks_mut(self.width).skip(y).zip(other.pixels.chunks(other.width)) {
            let width = other.width.min(self.width - x);
            row[x..x + width].copy_from_slice(&source[..width]);
        }
    }

    /// About its middle, by the nearest pixel.
    pub fn rotated(&self, degrees: f32) -> Self {
        let ((sin, cos), middle) =
            (degrees.to_radians().sin_cos(), (self.width as f32 / 2.0, self.height as f32 / 2.0));
        let source = |index: usize| {
            let (x, y) = ((index % self.width) as f32 + 0.5 - middle.0, (index / self.width) as f32 + 0.5 - middle.1);
            let (x, y) = ((middle.0 + x * cos + y * sin) as usize, (middle.1 + y * cos - x * sin) as usize);
            self.pixels[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
        };
        Self { pixels: (0..self.pixels.len()).map(source).collect(), ..*self }
    }

    /// Scaled by `scale`, moved by a part of a pixel, and blurred by `blur` source pixels; each is across and down.
    pub fn resampled(&self, scale: (f32, f32), shift: (f32, f32), blur: (f32, f32)) -> Self {
        self.turned(scale.0, shift.0, blur.0).turned(scale.1, shift.1, blur.1)
    }

    /// Resamples the rows, and makes them columns.
    fn turned(&self, scale: f32, shift: f32, blur: f32) -> Self {
        let deviation = blur.hypot(0.3 / scale).max(0.05);
        let below = |distance: f32| 1.0 / (1.0 + (-1.702 * distance / deviation).exp());
        let mut turned = Self::new(self.height, (self.width as f32 * scale) as usize, [0.0; 3]);
        for (x, column) in turned.pixels.chunks_mut(self.height).enumerate() {
            let centre = ((x as f32 + 0.5 - shift) / scale).max(0.0);
            let taps = (centre - 3.0 * deviation) as usize..((centre + 3.0 * deviation) as usize + 1).min(self.width);
            let mut weights: Vec<f32> =
                taps.clone().map(|tap| below(centre - tap as f32) - below(centre - tap as f32 - 1.0)).collect();
            let total: f32 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
            for (sum, row) in column.iter_mut().zip(self.pixels.chunks(self.width)) {
                for (&[r, g, b], weight) in row[taps.clone()].iter().zip(&weights) {
                    *sum = [sum[0] + r * weight, sum[1] + g * weight, sum[2] + b * weight];
                }
            }
        }
        turned
    }
}
