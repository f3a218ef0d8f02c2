//! Several numbers in one small panel, for layouts that give their room to cameras.

use egui::{Rect, pos2, vec2};

use super::Subject;
use super::card::{highlighted, or_unknown, rows};
use crate::game::Millis;
use crate::game::tetris::Clear;
use crate::overlay::canvas::Canvas;
use crate::render::Plate;
use crate::view::Stat;

/// The tetris rate steps forward for this long after a tetris.
const AFTER_TETRIS: Millis = Millis(2500);
/// The runway does so from this many lines before its target.
const LAST_LINES: u16 = 20;

/// The next piece, the lines and the level.
pub fn counters(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    canvas.panel(rect);
    let (area, totals) = (rect.shrink2(vec2(10.0, 8.0)), subject.totals());
    let at = |across: f32, down: f32| area.lerp_inside(vec2(across, down));
    if let Some(piece) = subject.view.shown.and_then(|shown| shown.next) {
        canvas.piece(piece, at(0.19, 0.5), (area.width() / 11.5).min(area.height() / 2.2));
    }
    for (label, value, colour, across) in [
        ("LINES", or_unknown(totals.map(|totals| totals.lines)), canvas.theme.text, 0.55),
        ("LEVEL", or_unknown(totals.map(|totals| totals.level)), canvas.accent, 0.86),
    ] {
        let width = area.width() * 0.29;
        canvas.write(label, canvas.label().centred().within(width), at(across, 0.17));
        canvas.write(
            &value,
            canvas.display(area.height() * 0.66).colour(colour).centred().within(width),
            at(across, 0.72),
        );
    }
}

/// Tetris rate, drought and runway. Each is small and grey until it matters. After the game they sum it up.
pub fn key_stats(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (theme, view, stats) = (canvas.theme, subject.view, subject.stats);
    let is_running = view.shown.is_some() && view.since_end().is_none();
    let has_scored =
        stats.clears.history().last().is_some_and(|it| it.clear == Clear::Tetris && view.now - it.at < AFTER_TETRIS);
    let runway = stats.coming_runway(view.header.region).filter(|_| is_running);
    let is_chasing = subject.rivals.len() == 2 && subject.rivals.iter().any(|rival| rival.since_end().is_some());
    let is_near = runway.is_some_and(|it| is_chasing || it.lines_to_go.is_some_and(|lines| lines.0 <= LAST_LINES));
    let mut stats = [
        ("Tetris rate", subject.stat(Stat::TetrisRate), 1.0, has_scored.then_some(theme.good)),
        ("Drought", subject.stat(Stat::Drought), 0.85, stats.is_drought_alarming().then_some(theme.alarm)),
        ("Runway", or_unknown(runway.map(|runway| runway.best)), 1.6, is_near.then_some(theme.caution)),
    ];
    if view.since_end().is_some() {
        stats[1] = ("Max drought", subject.stat(Stat::MaxDrought), 1.15, None);
        stats[2] = ("Transition", subject.stat(Stat::Transition), 1.3, None);
    }
    canvas.panel(rect);
    let (area, is_wide) = (rect.shrink(6.0), rect.width() >= 460.0);
    let (whole, mut left) = (stats.iter().map(|stat| stat.2).sum::<f32>(), area.left());
    for ((label, value, width, colour), row) in stats.into_iter().zip(rows(area, 3)) {
        let column = area.with_min_x(left).with_max_x(left + area.width() * width / whole);
        left = column.right();
        let (cell, colour) = (if is_wide { column } else { row }.shrink(2.0), colour.filter(|_| is_running));
        if let Some(colour) = colour {
            let lit = highlighted(canvas, cell, colour, 1.3);
            canvas.plate(Plate { border_width: 0.0, radius: lit.radius * 0.6, ..lit });
        }
        let (label_ink, growth) =
            (canvas.caption().colour(colour.map_or(theme.label, |_| theme.text)), colour.map_or(1.0, |_| 1.55));
        let ink = canvas
            .muted((cell.height() * if is_wide { 0.32 } else { 0.56 }).min(40.0) * growth)
            .colour(colour.unwrap_or(theme.label));
        if is_wide {
            let at = |down: f32| pos2(cell.center().x, cell.top() + cell.height() * down);
            canvas.write(label, label_ink.centred().within(cell.width() - 8.0), at(0.22));
            canvas.write(&value, ink.centred().within(cell.width() - 16.0), at(0.66));
        } else {
            let cell = cell.shrink2(vec2(10.0, 0.0));
            let taken = canvas.write(label, label_ink.within(cell.width() * 0.6), cell.left_center());
            canvas.write(&value, ink.right().within(cell.width() - taken - 10.0), cell.right_center());
        }
    }
}
