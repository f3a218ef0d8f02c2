//! Brackets that run from left to right: double elimination, with the winners over the losers, and parts of large ones.

use egui::{Rect, pos2, vec2};

use super::bracket_parts::{HEADING, champion, heading, join, match_box};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{columns, notice};
use crate::tournament::{Diagram, DiagramBox};

/// Between two rounds.
const GAP: f32 = 28.0;
const UNDER_HEADING: f32 = 8.0;
const BETWEEN_DIAGRAMS: f32 = 16.0;
const MAX_BOX: f32 = 132.0;
const MAX_LANE: f32 = 560.0;

fn has_final(diagram: &Diagram) -> bool {
    diagram.columns.iter().any(|round| round.is_final())
}

pub fn draw(canvas: &mut Canvas, rect: Rect, diagrams: &[Diagram], winner: Option<&str>) {
    let lanes = |diagram: &Diagram| diagram.columns.len() + usize::from(has_final(diagram));
    let Some(count) = diagrams.iter().map(lanes).max() else {
        return notice(canvas, rect, "Every player here has a bye");
    };
    let width = rect.width().min(count as f32 * (MAX_LANE + GAP));
    let mut area = Rect::from_center_size(rect.center(), vec2(width, rect.height()));
    let rows: usize = diagrams.iter().map(|diagram| diagram.rows).sum();
    let headings = diagrams.len() as f32 * (HEADING + UNDER_HEADING + BETWEEN_DIAGRAMS) - BETWEEN_DIAGRAMS;
    let pitch = (rect.height() - headings) / rows as f32;
    for diagram in diagrams {
        let own = area.with_max_y(area.top() + HEADING + UNDER_HEADING + pitch * diagram.rows as f32);
        draw_diagram(canvas, &columns(own, count, GAP).collect::<Vec<_>>(), pitch, diagram, winner);
        area.min.y = own.bottom() + BETWEEN_DIAGRAMS;
    }
}

fn draw_diagram(canvas: &mut Canvas, lanes: &[Rect], pitch: f32, diagram: &Diagram, winner: Option<&str>) {
    let place = |column: usize, row: f32| {
        let lane = lanes[column];
        let centre = pos2(lane.center().x, lane.top() + HEADING + UNDER_HEADING + pitch * (row + 0.5));
        Rect::from_center_size(centre, vec2(lane.width(), (pitch - 6.0).min(MAX_BOX).min(lane.width() * 0.4)))
    };
    let rect_of = |placed: &DiagramBox| place(placed.column, placed.row);
    for (&lane, &round) in lanes.iter().zip(&diagram.columns) {
        heading(canvas, lane, round);
    }
    for placed in &diagram.boxes {
        let own = rect_of(placed);
        if let Some(next) = placed.next {
            join(canvas, own, rect_of(&diagram.boxes[next]), placed.result.winner.is_some());
        }
        match_box(canvas, own, placed.result, true);
    }
    if let Some(last) = diagram.boxes.last().filter(|_| has_final(diagram)) {
        let (next, lane) = (place(diagram.columns.len(), last.row), lanes[diagram.columns.len()]);
        let room = (next.center().y - lane.top()).min(lane.bottom() - next.center().y) * 2.0;
        let plate = Rect::from_center_size(next.center(), vec2(next.width(), room.min(220.0)));
        join(canvas, rect_of(last), plate, winner.is_some());
        champion(canvas, plate, winner);
    }
}
