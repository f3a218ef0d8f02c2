//! Clears and points by type.

use egui::{Color32, Rect, pos2};

use super::Subject;
use super::card::{PARTIAL, card, lines_text, or_unknown, percent, rows};
use crate::game::tetris::{Clear, Score};
use crate::overlay::canvas::Canvas;
use crate::stats::share;

struct ShareRow {
    name: &'static str,
    colour: Color32,
    value: String,
    /// A second, quieter value.
    aside: String,
    share: Option<f64>,
}

pub fn clears(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let clears = &subject.stats.clears;
    let table = Clear::ALL.map(|clear| ShareRow {
        name: clear.plural(),
        colour: canvas.theme.clear(clear),
        value: or_unknown(subject.known(clears.count(clear))),
        aside: subject.known(lines_text(clears.lines_from(clear))).unwrap_or_default(),
        share: share(clears.lines_from(clear), clears.lines()),
    });
    draw(canvas, rect, subject, "Clears", "share of lines", &table);
}

pub fn points(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let clears = &subject.stats.clears;
    let by_clear = Clear::ALL.map(|clear| (clear.plural(), canvas.theme.clear(clear), clears.points(clear)));
    let all = || by_clear.into_iter().chain([("Drops", canvas.theme.faint, clears.drop_points())]);
    let total = all().fold(0, |total: u32, (_, _, points)| total.saturating_add(points));
    let row = |(name, colour, points)| ShareRow {
        name,
        colour,
        value: or_unknown(subject.known(Score(points))),
        aside: String::new(),
        share: share(points, total),
    };
    let table: Vec<ShareRow> = all().map(row).collect();
    draw(canvas, rect, subject, "Points", "share of score", &table);
}

fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject, label: &str, note: &str, table: &[ShareRow]) {
    let body = card(canvas, rect, label, if subject.stats.clears_are_partial() { PARTIAL } else { note });
    let x = |along: f32| body.left() + body.width() * along;
    for (row, area) in table.iter().zip(rows(body.with_max_y(body.bottom() + 4.0), table.len())) {
        let (y, size) = (area.center().y, (area.height() * 0.74).min(30.0));
        canvas.write(
            row.name,
            canvas.caption().sized(20.0).colour(canvas.theme.text).within(body.width() * 0.19),
            pos2(x(0.0), y),
        );
        let value_end = if row.aside.is_empty() { 0.5 } else { 0.31 };
        canvas.write(&row.value, canvas.display(size).right().within(x(value_end) - x(0.21)), pos2(x(value_end), y));
        let quiet = canvas.muted(size.min(20.0)).right();
        canvas.write(&row.aside, quiet.within(body.width() * 0.17), pos2(x(0.5), y));
        canvas.bar(
            Rect::from_x_y_ranges(x(0.54)..=x(0.87), y - 4.0..=y + 4.0),
            row.share.unwrap_or(0.0) as f32,
            row.colour,
        );
        canvas.write(&percent(row.share), quiet.colour(canvas.theme.text).within(body.width() * 0.11), pos2(x(1.0), y));
    }
}
