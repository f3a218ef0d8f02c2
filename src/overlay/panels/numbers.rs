//! Panels that show one number each.

use egui::Rect;

use super::card::{Labelled, PARTIAL, big_number, heading_in, lines_text, or_unknown, padded, tile, underline};
use super::{Subject, results};
use crate::game::Millis;
use crate::game::tetris::{Clear, Piece, Score};
use crate::overlay::canvas::Canvas;
use crate::stats::{ClearMark, DROUGHT_ALARM, Target};
use crate::timeline::Totals;
use crate::view::{Stat, TetrisView};

/// One breath of the drought alarm: slow enough never to read as a flash.
const PULSE: Millis = Millis(1600);
/// After a tetris, the score rolls up for the first of these, and its points are shown for the second.
const ROLL: Millis = Millis(550);
const POINTS_SHOWN: Millis = Millis(1800);

/// The score as it is written just now, and the points of a tetris that has just been made.
///
/// `totals` are the newest. The score rolls up to them after a tetris.
pub fn rolling_score(canvas: &mut Canvas, view: &TetrisView, totals: Totals) -> (Score, Option<String>) {
    let committed = view.stats.totals;
    // The roll begins once the tetris is committed, which may be a frame or two after it is read.
    if totals.lines == committed.lines.plus(4) && !canvas.presentation.reduces_motion && view.since_end().is_none() {
        return (committed.score.min(totals.score), None);
    }
    let history = view.stats.clears.history();
    let is_fresh = |mark: &&ClearMark| mark.clear == Clear::Tetris && view.now - mark.at < POINTS_SHOWN;
    let Some(mark) = history.last().filter(is_fresh).filter(|_| view.since_end().is_none()) else {
        return (totals.score, None);
    };
    let usual = Clear::Tetris.points(mark.after.level);
    let points = history
        .iter()
        .nth_back(1)
        .map_or(usual, |before| usual.min(mark.after.score.0.saturating_sub(before.after.score.0)));
    canvas.progress(view.now - mark.at, POINTS_SHOWN);
    let to_come = (1.0 - canvas.motion(view.now - mark.at, ROLL)).powi(2) * points as f32;
    (Score(totals.score.0.saturating_sub(to_come as u32 / 20 * 20)), Some(format!("+{}", Score(points))))
}

pub fn score(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (stats, theme) = (subject.stats, canvas.theme);
    let is_final = subject.view.is_post_game();
    let (score, gain) = subject.totals().map(|totals| rolling_score(canvas, subject.view, totals)).unzip();
    let (note, colour, size) = match (gain.flatten(), stats.maxout, stats.milestone(Target::Transition)) {
        _ if is_final => (results::against_best(subject).unwrap_or_default(), theme.label, 22.0),
        (Some(gain), ..) => (gain, theme.good, (rect.height() * 0.22).clamp(22.0, 36.0)),
        (_, Some((maxout, _)), _) => (format!("Max-out {}", maxout.level_lines()), theme.gold, 22.0),
        (_, None, Some(score)) => (format!("Transition {score}"), theme.label, 22.0),
        (_, None, None) => (String::new(), theme.label, 22.0),
    };
    canvas.highlight(rect, canvas.accent, 0.45);
    let label = if is_final { "Final score" } else { "Score" };
    let body = heading_in(canvas, padded(rect), label, &note, canvas.display(size).colour(colour));
    canvas.keep_clear(body);
    big_number(canvas, body, &or_unknown(score), theme.text);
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
    let alarm = if is_alarming { 1.1 + 0.3 * canvas.pulse(subject.view.now, PULSE) } else { 0.0 };
    canvas.highlight(rect, theme.alarm, alarm);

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
