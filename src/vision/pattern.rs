//! Templates, softened as the source softens its picture, and their correlation with what is seen.
//!
//! Correlation ignores brightness and contrast, so range and tint do not matter to it.

use super::font;
use super::layout::Area;
use super::sampler::{centres, mean};

/// Sums run in this many lanes, which the compiler turns into vector instructions.
const LANES: usize = 8;

/// The standard deviation of the source's blur, in NES pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Blur {
    pub across: f32,
    pub down: f32,
}

impl Blur {
    /// Near enough to any source for finding the game.
    pub const TYPICAL: Self = Self { across: 0.6, down: 0.5 };

    /// Chroma is blurred further than luma.
    pub fn of_chroma(self) -> Self {
        Self { across: self.across.hypot(1.2), down: self.down.hypot(0.6) }
    }
}

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        sums = [
            sums[0] + a[0] * b[0],
            sums[1] + a[1] * b[1],
            sums[2] + a[2] * b[2],
            sums[3] + a[3] * b[3],
            sums[4] + a[4] * b[4],
            sums[5] + a[5] * b[5],
            sums[6] + a[6] * b[6],
            sums[7] + a[7] * b[7],
        ];
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Values less their mean, scaled to length 1.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    values: Vec<f32>,
    /// Their length before the scaling.
    strength: f32,
}

impl Pattern {
    pub fn new(mut values: Vec<f32>) -> Self {
        let mean = mean(&values);
        values.iter_mut().for_each(|value| *value -= mean);
        let strength = dot(&values, &values).sqrt();
        let scale = 1.0 / strength.max(0.01);
        values.iter_mut().for_each(|value| *value *= scale);
        Self { values, strength }
    }

    /// `text` as it would be seen in `window`, whose place is measured from the text's corner.
    pub fn of_text(text: &str, window: Area, blur: Blur) -> Self {
        let (xs, ys) = (centres(window.x, window.width, 1), centres(window.y, window.height, 1));
        Self::new(soften(&font::ink(text), &xs, &ys, blur))
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// From -1 to 1.
    pub fn likeness(&self, seen: &Self) -> f32 {
        dot(&self.values, &seen.values)
    }

    /// How much brighter than its ground the ink of this template is in `seen`.
    pub fn contrast(&self, seen: &Self) -> f32 {
        self.likeness(seen) * seen.strength / self.strength.max(0.01)
    }
}

/// How much of the blurred `ink` lies at each of `xs` in each of `ys`.
pub(super) fn soften(ink: &[(usize, usize)], xs: &[f32], ys: &[f32], blur: Blur) -> Vec<f32> {
    let spread = |pixel: usize, places: &[f32], deviation: f32| -> Vec<f32> {
        // The logistic curve is within 1% of the normal distribution's.
        let below = |distance: f32| 1.0 / (1.0 + (-1.702 * distance / deviation).exp());
        let share = |offset: f32| if offset.abs() > 6.0 { 0.0 } else { below(offset) - below(offset - 1.0) };
        places.iter().map(|place| share(place - pixel as f32)).collect()
    };
    let (width, height) = ink.iter().fold((0, 0), |(width, height), &(x, y)| (width.max(x + 1), height.max(y + 1)));
    let columns: Vec<Vec<f32>> = (0..width).map(|x| spread(x, xs, blur.across)).collect();
    let mut rows = vec![vec![0.0; xs.len()]; height];
    for &(x, y) in ink {
        rows[y].iter_mut().zip(&columns[x]).for_each(|(sum, share)| *sum += share);
    }
    let mut values = vec![0.0; xs.len() * ys.len()];
    for (y, row) in rows.iter().enumerate() {
        for (line, share) in values.chunks_mut(xs.len().max(1)).zip(spread(y, ys, blur.down)) {
            line.iter_mut().zip(row).for_each(|(sum, value)| *sum += share * value);
        }
    }
    values
}
