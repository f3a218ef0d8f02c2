//! The gap to the nearest rival: in points, in tetrises and in projection.

use egui::Rect;

use super::Subject;
use super::card::{Labelled, UNKNOWN};
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::stats::{Lead, Runway, Target};
use crate::timeline::Totals;

pub fn signed(points: i64) -> String {
    let sign = ["−", "", "+"][(points.signum() + 1) as usize];
    format!("{sign}{}", Score(points.unsigned_abs() as u32))
}

/// The lead if every player is taken at their runway or projection to the killscreen, or at their final score.
/// None once somebody plays on past it.
fn outlook(subject: &Subject, score: fn(Runway) -> Option<Score>) -> Option<Lead> {
    let target = Target::killscreen(subject.view.header.region);
    let totals = subject.rivals.iter().map(|rival| match rival.stats.end {
        Some(_) => Some(rival.stats.totals),
        None => Some(Totals { score: score(rival.stats.open_runway(target)?)?, ..rival.stats.totals }),
    });
    Lead::of(subject.index, &totals.collect::<Option<Vec<_>>>()?)
}

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let theme = canvas.theme;
    let area = canvas.panel(rect);
    let Some(lead) = subject.lead else { return Labelled::new("Lead", UNKNOWN, "").draw(canvas, area) };
    let (label, colour) = match lead.points {
        ..0 => ("Behind", theme.alarm),
        0 => ("Tied", theme.text),
        1.. => ("Lead", theme.good),
    };
    let tetrises = format!("{} tetrises", lead.tetrises_text());
    let is_open = subject.stats.end.is_none();
    let outlooks = outlook(subject, |runway| Some(runway.best)).zip(outlook(subject, |runway| runway.projection));
    let outlooks = outlooks.filter(|_| is_open && area.height() >= 105.0);
    let (area, footer) = area.split_top_bottom_at_y(area.bottom() - if outlooks.is_some() { 26.0 } else { 0.0 });
    Labelled::new(label, signed(lead.points), tetrises).colour(colour).draw(canvas, area);
    if let Some((runway, projection)) = outlooks {
        let text = format!("Runway {} · projection {}", signed(runway.points), signed(projection.points));
        canvas.write(&text, canvas.caption().within(footer.width()), egui::pos2(footer.left(), footer.bottom() - 7.0));
    }
}
