//! Runway and projection, to the next level that matters. When none lies ahead, the score at the last one reached.

use egui::Rect;

use super::Subject;
use super::card::{Labelled, columns, lines_text, or_unknown, padded, rows};
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::stats::{Runway, Target};

/// A label, a score and a caption.
type Half = (&'static str, Option<Score>, String);

fn ahead(runway: Option<Runway>) -> [Half; 2] {
    let target = runway.map(|runway| format!("at {}", runway.target.name().to_lowercase()));
    let distance = runway.and_then(|runway| runway.lines_to_go).map(|lines| format!("in {}", lines_text(lines.0)));
    [
        ("Runway", runway.map(|runway| runway.best), target.unwrap_or_default()),
        ("Projection", runway.and_then(|runway| runway.projection), distance.unwrap_or_default()),
    ]
}

/// The score at the latest milestone, and the points since.
fn behind(subject: &Subject) -> Option<[Half; 2]> {
    let reached = Target::ALL.into_iter().filter_map(|target| Some((target, subject.stats.milestone(target)?)));
    let (target, score) = reached.max_by_key(|&(_, score)| score)?;
    let since = Score(subject.totals()?.score.0.saturating_sub(score.0));
    Some([(target.name(), Some(score), "score when reached".to_owned()), ("Since then", Some(since), String::new())])
}

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let runway = subject.known(()).and_then(|()| subject.stats.coming_runway(subject.view.header.region));
    let values = if runway.is_some() { ahead(runway) } else { behind(subject).unwrap_or_else(|| ahead(None)) };
    canvas.plate(canvas.panel(rect));
    let area = padded(rect);
    let halves: Vec<Rect> = if area.height() > area.width() * 0.6 {
        rows(area.with_max_y(area.bottom() + 14.0), 2).map(|half| half.with_max_y(half.bottom() - 14.0)).collect()
    } else {
        columns(area, 2, 28.0).collect()
    };
    let colours = [canvas.theme.text, canvas.accent];
    for ((half, (label, score, caption)), colour) in halves.into_iter().zip(values).zip(colours) {
        // Sized for seven digits, so that the two numbers match whatever their lengths.
        Labelled { label, value: &or_unknown(score), caption: &caption, colour, max_size: half.width() / 5.0 }
            .draw(canvas, half);
    }
}
