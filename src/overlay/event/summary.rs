//! After a game: its figures, and in a match both players' side by side.

use egui::{Rect, pos2, vec2};

use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, padded, percent};
use crate::render::Plate;
use crate::tournament::{GameStats, Side};
use crate::view::{Contestant, MatchState};

const MIN_ROW: f32 = 27.0;
/// The max-out's row is this many times as high as the others.
const HEADLINE: f32 = 1.6;

/// A figure's text, and its merit where one game can be said to beat another.
type Cell = Option<(String, Option<i64>)>;
type Measure = fn(&GameStats, &Contestant) -> Cell;

fn points(score: Option<Score>) -> Cell {
    score.map(|score| (score.to_string(), Some(score.0.into())))
}

fn plain(value: impl ToString) -> Cell {
    Some((value.to_string(), None))
}

/// The most telling come first. Those marked are left out when no player has them.
const ROWS: [(&str, bool, Measure); 12] = [
    ("Max-out", false, |figures, _| {
        figures.maxout.as_ref().map(|maxout| (maxout.level_lines.clone(), Some(-(maxout.microlines as i64))))
    }),
    ("True score", true, |figures, player| plain(figures.score).filter(|_| figures.score != player.totals.score)),
    ("Lines", false, |figures, _| points(Some(Score(figures.lines.0.into())))),
    ("Tetris rate", false, |figures, _| {
        figures.tetris_rate().map(|rate| (percent(Some(rate)), Some((rate * 100.0).round() as i64)))
    }),
    ("Transition", false, |figures, _| points(figures.transition)),
    ("At level 29", false, |figures, _| points(figures.level_29)),
    ("At level 39", true, |figures, _| points(figures.level_39)),
    ("Max drought", false, |figures, _| plain(figures.max_drought)),
    ("Level", false, |figures, _| plain(figures.level)),
    ("Tetrises", false, |figures, _| points(Some(Score(figures.tetrises)))),
    ("Shown score", true, |figures, _| {
        plain(figures.shown.filter(|&shown| shown != figures.score && figures.score >= Score::CAP)?)
    }),
    ("Burn", false, |figures, _| plain(figures.burn)),
];

pub fn draw(canvas: &mut Canvas, rect: Rect, state: &MatchState, index: usize) {
    let players =
        if state.pairing.is_some() { &state.players } else { state.players.get(index..=index).unwrap_or_default() };
    let figures: Vec<GameStats> = players.iter().map(Contestant::game_stats).collect();
    let (theme, area) = (canvas.theme, padded(rect));
    let area = area.expand2(vec2(if rect.width() < 300.0 { 9.0 } else { 0.0 }, 6.0));
    let rows = ROWS.iter().map(|&(label, is_optional, measure)| {
        (
            label,
            is_optional,
            figures.iter().zip(players).map(|(figures, player)| measure(figures, player)).collect::<Vec<_>>(),
        )
    });
    let rows = rows.filter(|(_, is_optional, cells)| !is_optional || cells.iter().any(Option::is_some));
    let room = (area.height() / MIN_ROW.max(area.width() / 22.0) - HEADLINE + 1.0).max(1.0);
    let rows: Vec<_> = rows.take(room as usize).collect();
    let step = area.height() / (rows.len() as f32 + HEADLINE - 1.0);
    canvas.plate(canvas.panel(rect));
    let mut top = area.top();
    for (row, (label, _, cells)) in rows.iter().enumerate() {
        let height = if row == 0 { step * HEADLINE } else { step };
        let (y, size) = (top + height / 2.0, (height * 0.72).min(if row == 0 { 60.0 } else { 38.0 }));
        if row > 0 {
            canvas.plate(Plate::flat(Rect::from_x_y_ranges(area.x_range(), top..=top + 1.0), theme.line, 0.0));
        }
        top += height;
        let merit = |index: usize| cells.get(index)?.as_ref()?.1;
        for (index, cell) in cells.iter().enumerate() {
            let colour = match cell {
                None => theme.faint,
                Some(_) if row == 0 => theme.gold,
                Some(_) if merit(index) < merit(index ^ 1) => theme.label,
                Some(_) => theme.text,
            };
            let ink =
                canvas.figure(size).colour(colour).within(area.width() * if cells.len() == 1 { 0.5 } else { 0.32 });
            let text = cell.as_ref().map_or(UNKNOWN, |(text, _)| text);
            match state.side(index) {
                Some(Side::Left) => canvas.write(text, ink, pos2(area.left(), y)),
                _ => canvas.write(text, ink.right(), pos2(area.right(), y)),
            };
        }
        let ink = canvas.label().sized((step * 0.45).min(18.0));
        match cells.len() {
            1 => canvas.write(&label.to_uppercase(), ink.within(area.width() * 0.48), pos2(area.left(), y)),
            _ => {
                canvas.write(&label.to_uppercase(), ink.centred().within(area.width() * 0.34), pos2(area.center().x, y))
            }
        };
    }
}
