//! The stack's height, and lamps for what commentators look for in it.

use egui::{Rect, pos2};

use super::Subject;
use super::card::{Labelled, rows};
use crate::game::tetris::ROWS;
use crate::overlay::canvas::Canvas;
use crate::overlay::graph::Graph;
use crate::view::Stat;

/// From this height a piece may no longer reach the sides.
const DANGER: u8 = 14;
const LAMPS_WIDTH: f32 = 150.0;
/// The spawns that the graph reaches back.
const RECENT: usize = 60;

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (stacks, theme) = (&subject.stats.stacks, canvas.theme);
    let state = stacks.current;
    let area = canvas.panel(rect);
    let (rest, lamps) = area.split_left_right_at_x(area.right() - LAMPS_WIDTH);
    let (number_area, graph) = rest.split_left_right_at_x(rest.left() + 100.0);

    let colour = if state.height >= DANGER { theme.caution } else { theme.text };
    Labelled::new(Stat::Height.label(), subject.stat(Stat::Height), "").colour(colour).draw(canvas, number_area);
    if graph.width() > 160.0 {
        let graph = Graph::new(canvas, graph.with_max_x(graph.right() - 26.0), ROWS as f32, |rows| rows.to_string());
        let recent = &stacks.heights()[stacks.heights().len().saturating_sub(RECENT)..];
        let point =
            |(index, &(_, height)): (usize, &(_, u8))| graph.point(index as f32 / (RECENT - 1) as f32, height.into());
        canvas.curve(&recent.iter().enumerate().map(point).collect::<Vec<_>>(), graph.plot.bottom(), canvas.accent);
    }
    let states =
        [("Tetris ready", state.tetris_ready), ("Clean slope", state.clean_slope), ("Double well", state.double_well)];
    for ((name, is_on), row) in states.into_iter().zip(rows(lamps, 3)) {
        canvas.dot(pos2(row.left() + 7.0, row.center().y), 6.0, if is_on { theme.good } else { theme.line });
        let ink = canvas.caption().colour(if is_on { theme.text } else { theme.faint }).within(LAMPS_WIDTH - 24.0);
        canvas.write(name, ink, pos2(row.left() + 24.0, row.center().y));
    }
}
