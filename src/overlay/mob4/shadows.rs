//! Shadows: one colourless line round blocks that touch, and nothing inside it.

use std::collections::HashSet;

use egui::{Color32, Rect, vec2};

use crate::overlay::canvas::Canvas;

/// `cells` are of one size, on one grid.
pub fn outline(canvas: &mut Canvas, cells: &[Rect], colour: Color32) {
    let Some(first) = cells.first() else { return };
    let place = |cell: &Rect| {
        let offset = ((cell.min - first.min) / first.width()).round();
        (offset.x as i32, offset.y as i32)
    };
    let (taken, width): (HashSet<_>, f32) = (cells.iter().map(place).collect(), (first.width() * 0.09).max(2.0));
    for cell in cells {
        let (x, y) = place(cell);
        for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            if !taken.contains(&(x + dx, y + dy)) {
                let outwards = vec2(dx as f32, dy as f32);
                let size = outwards.rot90().abs() * cell.width() + vec2(width, width);
                canvas.fill(Rect::from_center_size(cell.center() + outwards * cell.width() / 2.0, size), colour, 0.0);
            }
        }
    }
}
