//! Runway and projection, to the next level that matters. When none lies ahead, the score at the last one reached.

use egui::{Rect, vec2};

use super::Subject;
use super::card::{Labelled, cells, lines_text, or_unknown};
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::stats::{Runway, Target};

fn ahead(runway: Option<Runway>) -> [Labelled<'static>; 2] {
    let target = runway.map(|runway| format!("at {}", runway.target.name().to_lowercase()));
    let distance = runway.and_then(|runway| runway.lines_to_go).map(|lines| format!("in {}", lines_text(lines.0)));
    [
        Labelled::new("Runway", or_unknown(runway.map(|runway| runway.best)), target.unwrap_or_default()),
        Labelled::new(
            "Projection",
            or_unknown(runway.and_then(|runway| runway.projection)),
            distance.unwrap_or_default(),
        ),
    ]
}

/// The score at the latest milestone, and the points since.
fn behind(subject: &Subject) -> Option<[Labelled<'static>; 2]> {
    let reached = Target::ALL.into_iter().filter_map(|target| Some((target, subject.stats.milestone(target)?)));
    let (target, score) = reached.max_by_key(|&(_, score)| score)?;
    let since = Score(subject.totals()?.score.0.saturating_sub(score.0));
    Some([Labelled::new(target.name(), score, "score when reached"), Labelled::new("Since then", since, "")])
}

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let runway = subject.known(()).and_then(|()| subject.stats.coming_runway(subject.view.header.region));
    let [first, second] = if runway.is_some() { ahead(runway) } else { behind(subject).unwrap_or_else(|| ahead(None)) };
    let area = canvas.panel(rect);
    let (across, down) = if area.height() > area.width() * 0.6 { (1, 2) } else { (2, 1) };
    // Sized for seven digits, so that the two numbers match whatever their lengths.
    Labelled::draw_all(
        canvas,
        &[first, second.colour(canvas.accent)],
        cells(area, across, down, vec2(28.0, 14.0)),
        5.0,
    );
}
