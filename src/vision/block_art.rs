//! The two ways in which a block is drawn, as a source's blur shows them.

use super::layout::PITCH;
use super::pattern::{Blur, soften};
use crate::game::tetris::Style;

/// How much of each sample of a cell has the level's light colour, and how much the block's own.
#[derive(Clone, Debug)]
pub(super) struct Shares {
    pub light: Vec<f32>,
    pub body: Vec<f32>,
}

impl Shares {
    /// The samples are each of `xs` in each of `ys`, from the cell's corner.
    pub fn new(style: Style, xs: &[f32], ys: &[f32], blur: Blur) -> Self {
        let is_light = |&(x, y): &(usize, usize)| match style {
            Style::Framed => (x, y) == (0, 0) || ((1..=5).contains(&x) && (1..=5).contains(&y)),
            Style::Second | Style::Third => matches!((x, y), (0, 0) | (1, 1) | (2, 1) | (1, 2)),
        };
        let pixels = (0..PITCH - 1).flat_map(|y| (0..PITCH - 1).map(move |x| (x, y)));
        let (light, body): (Vec<_>, Vec<_>) = pixels.partition(is_light);
        Self { light: soften(&light, xs, ys, blur), body: soften(&body, xs, ys, blur) }
    }

    /// The samples of one channel, in which the two colours have these values.
    pub fn mix(&self, light: f32, body: f32) -> impl Iterator<Item = f32> {
        self.light.iter().zip(&self.body).map(move |(of_light, of_body)| of_light * light + of_body * body)
    }
}
