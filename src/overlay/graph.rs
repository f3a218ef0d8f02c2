//! Axes and sampling for the graphs. A graph costs the same to draw however long the game is.

use egui::{Pos2, Rect, lerp, pos2};

use super::canvas::Canvas;

/// The room kept for the labels of the vertical axis.
pub const AXIS_WIDTH: f32 = 54.0;
pub const AXIS_TEXT: f32 = 15.0;

pub struct Graph {
    pub plot: Rect,
    top: f32,
}

impl Graph {
    /// Draws rules at 0, half of `top` and `top`, labelled by `text`.
    pub fn new(canvas: &mut Canvas, area: Rect, top: f32, text: impl Fn(f32) -> String) -> Self {
        let plot = Rect::from_min_max(
            pos2(area.left() + AXIS_WIDTH, area.top() + 6.0),
            pos2(area.right() - 4.0, area.bottom() - 4.0),
        );
        let graph = Self { plot, top };
        for value in [0.0, top / 2.0, top] {
            let y = graph.point(0.0, value).y;
            canvas.rule(plot.x_range(), y);
            let ink = canvas.muted(AXIS_TEXT).right().within(AXIS_WIDTH - 10.0);
            canvas.write(&text(value), ink, pos2(plot.left() - 10.0, y));
        }
        graph
    }

    /// `along` runs from 0 at the left to 1 at the right.
    pub fn point(&self, along: f32, value: f32) -> Pos2 {
        let height = (value / self.top).clamp(0.0, 1.0);
        pos2(lerp(self.plot.x_range(), along.clamp(0.0, 1.0)), lerp(self.plot.bottom()..=self.plot.top(), height))
    }

    /// Evenly chosen `items`, the first and the last among them, about `spacing` apart on the plot.
    pub fn sample<'a, T>(&self, items: &'a [T], spacing: f32) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let count = items.len().min((self.plot.width() / spacing) as usize + 2);
        (0..count).map(move |index| &items[index * (items.len() - 1) / (count - 1).max(1)])
    }
}
