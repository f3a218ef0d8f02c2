//! Runway and projection, to the next level that matters.

use egui::Rect;

use super::Subject;
use super::card::{Labelled, columns, lines_text, or_unknown, padded, rows};
use crate::overlay::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let runway = subject.known(()).and_then(|()| subject.stats.coming_runway());
    let target = runway.map(|runway| format!("at {}", runway.target.name().to_lowercase())).unwrap_or_default();
    let distance = runway.and_then(|runway| runway.lines_to_go).map(|lines| format!("in {}", lines_text(lines.0)));
    canvas.plate(canvas.panel(rect));
    let area = padded(rect);
    let halves: Vec<Rect> = match area.height() > area.width() * 0.6 {
        true => {
            rows(area.with_max_y(area.bottom() + 14.0), 2).map(|half| half.with_max_y(half.bottom() - 14.0)).collect()
        }
        false => columns(area, 2, 28.0).collect(),
    };
    let figures = [
        ("Runway", runway.map(|runway| runway.best), canvas.theme.text, target),
        ("Projection", runway.and_then(|runway| runway.projection), canvas.accent, distance.unwrap_or_default()),
    ];
    for (half, (label, score, colour, caption)) in halves.into_iter().zip(figures) {
        // Sized for seven digits, so that the two figures match whatever their lengths.
        Labelled { label, value: &or_unknown(score), caption: &caption, colour, max_size: half.width() / 5.0 }
            .draw(canvas, half);
    }
}
