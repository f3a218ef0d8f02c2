//! Panels that show one number each.

use egui::Rect;

use super::Subject;
use super::card::{Labelled, PARTIAL, big_number, heading_in, lines_text, or_unknown, padded, tile, underline};
use crate::game::Millis;
use crate::game::tetris::Piece;
use crate::overlay::canvas::Canvas;
use crate::stats::{DROUGHT_ALARM, Target};
use crate::view::Stat;

/// One breath of the drought alarm: slow enough never to read as a flash.
const PULSE: Millis = Millis(1600);

pub fn score(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (stats, theme) = (subject.stats, canvas.theme);
    let is_final = subject.view.is_post_game();
    let (note, colour) = match (stats.maxout, stats.milestone(Target::Transition)) {
        _ if is_final => (String::new(), theme.label),
        (Some((maxout, _)), _) => (format!("Max-out {}", maxout.level_lines()), theme.gold),
        (None, Some(score)) => (format!("Transition {score}"), theme.label),
        (None, None) => (String::new(), theme.label),
    };
    canvas.highlight(rect, canvas.accent, 0.45);
    let label = if is_final { "Final score" } else { "Score" };
    let body = heading_in(canvas, padded(rect), label, &note, canvas.display(22.0).colour(colour));
    big_number(canvas, body, &or_unknown(subject.totals().map(|totals| totals.score)), theme.text);
}

pub fn lines(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let totals = subject.totals();
    if let Some(left) = totals.and_then(|totals| subject.stats.lines_left(totals)) {
        return tile(canvas, rect, "Lines left", &left.to_string(), "B-type");
    }
    let caption = subject.known(format!("piece {}", subject.stats.pieces.total())).unwrap_or_default();
    tile(canvas, rect, "Lines", &or_unknown(totals.map(|totals| format!("{:03}", totals.lines.0))), &caption);
}

pub fn level(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let totals = subject.totals();
    let to_go = totals.and_then(|totals| subject.stats.lines_to_level_up(totals));
    let caption = to_go.map(|lines| format!("{} to go", lines_text(lines.0))).unwrap_or_default();
    let value = or_unknown(totals.map(|totals| format!("{:02}", totals.level.0)));
    Labelled::new(Stat::Level.label(), value, caption).colour(canvas.accent).draw_panel(canvas, rect);
}

/// A stat of the clears, whose caption says if some were not seen.
fn clears_tile(canvas: &mut Canvas, rect: Rect, subject: &Subject, stat: Stat, caption: &str) {
    let caption = if subject.stats.clears_are_partial() { &format!("{caption}, {PARTIAL}") } else { caption };
    tile(canvas, rect, stat.label(), &subject.stat(stat), subject.known(caption).unwrap_or_default());
}

pub fn burn(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    clears_tile(canvas, rect, subject, Stat::Burn, &format!("{} in all", subject.stat(Stat::TotalBurn)));
}

pub fn efficiency(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    clears_tile(canvas, rect, subject, Stat::Efficiency, "of 300");
}

pub fn drought(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (pieces, theme) = (&subject.stats.pieces, canvas.theme);
    let drought = pieces.drought(Piece::I);
    let is_alarming = subject.stats.is_drought_alarming();
    let breath = (subject.view.now.0 % PULSE.0) as f32 / PULSE.0 as f32 * std::f32::consts::TAU;
    canvas.is_moving |= is_alarming;
    canvas.highlight(rect, theme.alarm, if is_alarming { 1.1 + 0.3 * breath.sin() } else { 0.0 });

    let caption = if pieces.is_partial() {
        format!("max {}, {PARTIAL}", drought.max)
    } else {
        format!("last {} · max {}", drought.last, drought.max)
    };
    let (area, colour) = (padded(rect), if is_alarming { theme.alarm } else { theme.text });
    let (value, caption) = (subject.stat(Stat::Drought), subject.known(caption).unwrap_or_default());
    Labelled::new(Stat::Drought.label(), value, caption).colour(colour).draw(canvas, area);
    canvas.bar(
        underline(rect),
        drought.current as f32 / DROUGHT_ALARM as f32,
        if is_alarming { theme.alarm } else { canvas.accent },
    );
}
