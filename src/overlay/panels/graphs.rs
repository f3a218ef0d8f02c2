//! Graphs of tetris rate, score and stack height.

use egui::{Pos2, Rect, pos2, vec2};

use super::Subject;
use super::card::{PARTIAL, big_number, card, percent};
use crate::game::Millis;
use crate::game::tetris::{ROWS, Score};
use crate::overlay::canvas::Canvas;
use crate::overlay::graph::{AXIS_TEXT, AXIS_WIDTH, Graph};
use crate::stats::{ClearMark, share};
use crate::view::Stat;

/// The live graph shows the latest clears, this far apart.
const LIVE_SPACING: f32 = 10.0;
/// Room under a whole game's graph for its times.
const TIME_AXIS: f32 = 20.0;

fn rate_axes(canvas: &mut Canvas, area: Rect) -> Graph {
    Graph::new(canvas, area, 1.0, |rate| percent(Some(rate.into())))
}

/// A curve with a dot for each clear, coloured by its type.
fn rate_curve<'a>(canvas: &Canvas, graph: &Graph, marks: impl Iterator<Item = (f32, &'a ClearMark)>, radius: f32) {
    let (points, clears): (Vec<Pos2>, Vec<_>) =
        marks.map(|(along, mark)| (graph.point(along, mark.tetris_rate), mark.clear)).unzip();
    canvas.curve(&points, graph.plot.bottom(), canvas.accent);
    for (point, clear) in points.into_iter().zip(clears) {
        canvas.dot(point, radius, canvas.theme.clear(clear));
    }
}

/// The number, and beside it the graph if the panel is wide enough.
pub fn tetris_rate(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let clears = &subject.stats.clears;
    let label = if rect.width() < 170.0 { "TRT" } else { Stat::TetrisRate.label() };
    let body = card(canvas, rect, label, if subject.stats.clears_are_partial() { PARTIAL } else { "" });
    let rate = subject.stat(Stat::TetrisRate);
    if rect.width() < 380.0 || rect.height() < 120.0 {
        return big_number(canvas, body, &rate, canvas.theme.text);
    }
    let (number_area, area) = body.split_left_right_at_x(body.left() + (body.width() * 0.32).min(184.0));
    big_number(
        canvas,
        Rect::from_center_size(number_area.center(), vec2(number_area.width(), number_area.height().min(76.0))),
        &rate,
        canvas.theme.text,
    );
    let graph = rate_axes(canvas, area.with_min_x(area.left() + 6.0));
    let slots = (graph.plot.width() / LIVE_SPACING).max(2.0) as usize;
    let latest = &clears.history()[clears.history().len().saturating_sub(slots)..];
    // The first few clears spread out, so that the graph is never a stub in a corner.
    let along = |index: usize| index as f32 / (latest.len().max(slots / 3).max(2) - 1) as f32;
    rate_curve(canvas, &graph, latest.iter().enumerate().map(|(index, mark)| (along(index), mark)), 3.6);
}

/// Draws the card and the time axis. Returns the room for the plot, and each time's place along it.
fn whole_game(
    canvas: &mut Canvas,
    rect: Rect,
    subject: &Subject,
    label: &str,
    note: &str,
) -> (Rect, impl Fn(Millis) -> f32 + use<>) {
    let body = card(canvas, rect, label, note);
    let length = subject.stats.end.map_or(subject.view.now, |(_, at)| at).max(Millis(1000));
    let ink = canvas.muted(AXIS_TEXT);
    canvas.write(&Millis(0).to_string(), ink, pos2(body.left() + AXIS_WIDTH, body.bottom() - 3.0));
    canvas.write(&length.to_string(), ink.right(), pos2(body.right() - 4.0, body.bottom() - 3.0));
    (body.with_max_y(body.bottom() - TIME_AXIS), move |at: Millis| at.seconds() / length.seconds())
}

pub fn whole_game_rate(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let clears = &subject.stats.clears;
    let (area, along) = whole_game(canvas, rect, subject, Stat::TetrisRate.label(), &subject.stat(Stat::TetrisRate));
    let graph = rate_axes(canvas, area);
    rate_curve(canvas, &graph, graph.sample(clears.history(), 2.5).map(|mark| (along(mark.at), mark)), 2.4);
}

/// A round number at or above `value` whose half is round too.
fn axis_top(value: f32) -> f32 {
    let magnitude = 10_f32.powi(value.max(100.0).log10() as i32);
    [1.0, 1.2, 1.6, 2.0, 3.0, 4.0, 6.0, 8.0]
        .into_iter()
        .map(|step| step * magnitude)
        .find(|&top| top >= value)
        .unwrap_or(magnitude * 10.0)
}

fn short_score(points: f32) -> String {
    match points.round() {
        points @ 1e6.. => format!("{}M", points / 1e6),
        points @ 1e3.. => format!("{}k", points / 1e3),
        points => points.to_string(),
    }
}

pub fn score(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let stats = subject.stats;
    let note = stats.maxout.map(|(_, at)| format!("max-out at {at}")).unwrap_or_default();
    let (area, along) = whole_game(canvas, rect, subject, "Score", &note);
    let graph = Graph::new(canvas, area, axis_top(stats.totals.score.0 as f32), short_score);
    let start = (!stats.clears_are_partial()).then(|| graph.point(0.0, 0.0));
    let clears =
        graph.sample(stats.clears.history(), 2.5).map(|mark| graph.point(along(mark.at), mark.after.score.0 as f32));
    let points: Vec<Pos2> =
        start.into_iter().chain(clears).chain([graph.point(1.0, stats.totals.score.0 as f32)]).collect();
    canvas.curve(&points, graph.plot.bottom(), canvas.accent);
    if let Some((_, at)) = stats.maxout {
        canvas.dot(graph.point(along(at), Score::CAP.0 as f32), 6.0, canvas.theme.gold);
    }
}

pub fn height(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let stacks = &subject.stats.stacks;
    let ready = percent(share(stacks.tetris_ready, stacks.heights().len() as u32));
    let (area, along) = whole_game(canvas, rect, subject, "Stack height", &format!("tetris ready {ready}"));
    let graph = Graph::new(canvas, area, ROWS as f32, |rows| rows.to_string());
    let points: Vec<Pos2> =
        graph.sample(stacks.heights(), 2.5).map(|&(at, height)| graph.point(along(at), height.into())).collect();
    canvas.curve(&points, graph.plot.bottom(), canvas.accent);
}
