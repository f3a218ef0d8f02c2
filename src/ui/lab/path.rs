//! The map's geometry, and rand0's path drawn over it.

use std::collections::BTreeSet;

use egui::epaint::QuadraticBezierShape;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

/// A hop of up to this many addresses follows the rows. A longer one flies across them.
const SHORT_HOP: u8 = 8;
/// How far down a cell the track runs, clear of its digits.
const TRACK: f32 = 0.82;

/// Sixteen rows of sixteen addresses.
#[derive(Clone, Copy)]
pub struct Grid(pub Rect);

impl Grid {
    pub fn cell_size(self) -> Vec2 {
        self.0.size() / 16.0
    }

    pub fn cell(self, address: u8) -> Rect {
        let place = vec2((address % 16).into(), (address / 16).into());
        Rect::from_min_size(self.0.min + place * self.cell_size(), self.cell_size())
    }

    pub fn address_at(self, point: Pos2) -> u8 {
        let place = (point - self.0.min) / self.cell_size();
        (place.y as u8).min(15) * 16 + (place.x as u8).min(15)
    }

    fn stop(self, address: u8) -> Pos2 {
        self.cell(address).lerp_inside(vec2(0.5, TRACK))
    }
}

pub fn draw(painter: &Painter, grid: Grid, path: &[u8], colour: Color32) {
    let hops: BTreeSet<(u8, u8)> = path.iter().copied().zip(path.iter().copied().skip(1)).collect();
    let stroke = Stroke::new(1.4, colour.gamma_multiply(0.8));
    for (from, to) in hops {
        // A step back, as between the bytes `00 FF`, shares its line with the step forward.
        let (from, to) = if from == to.wrapping_add(1) { (to, from) } else { (from, to) };
        let (start, end, length) = (grid.stop(from), grid.stop(to), to.wrapping_sub(from));
        match length {
            0 => {}
            1..=SHORT_HOP if from / 16 != to / 16 => {
                hop(painter, start, pos2(grid.0.right(), start.y), length, stroke);
                hop(painter, pos2(grid.0.left(), end.y), end, length, stroke);
            }
            1..=SHORT_HOP => hop(painter, start, end, length, stroke),
            _ => fly(painter, grid, start, end, Stroke::new(1.8, colour)),
        }
    }
    for &address in BTreeSet::from_iter(path) {
        painter.circle_filled(grid.stop(address), 2.3, colour);
    }
}

/// A step to the next address is straight, and one that skips some dips under them.
fn hop(painter: &Painter, start: Pos2, end: Pos2, length: u8, stroke: Stroke) {
    let dip = if length == 1 { 0.0 } else { 8.0 + f32::from(length) };
    curve(painter, [start, start.lerp(end, 0.5) + vec2(0.0, dip), end], stroke);
}

fn fly(painter: &Painter, grid: Grid, start: Pos2, end: Pos2, stroke: Stroke) {
    let bow = (end - start).rot90().normalized() * (start.distance(end) * 0.15).min(grid.cell_size().y);
    let bend = grid.0.clamp(start.lerp(end, 0.5) + bow);
    curve(painter, [start, bend, end], stroke);
    let back = (bend - end).normalized() * 11.0;
    let head = vec![end, end + back + back.rot90() * 0.4, end + back - back.rot90() * 0.4];
    painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
}

fn curve(painter: &Painter, points: [Pos2; 3], stroke: Stroke) {
    painter.add(QuadraticBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
}
