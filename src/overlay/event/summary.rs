//! After a game: its stats, and in a match both players' side by side.

use egui::{Rect, pos2, vec2};

use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, padded, percent};
use crate::tournament::{GameStats, Side};
use crate::view::{Contestant, MatchState};

const MIN_ROW: f32 = 27.0;
/// The max-out's row is this many times as high as the others.
const HEADLINE: f32 = 1.6;

/// A number's text, and a key to rank by where one game can be said to beat another.
type SummaryValue = Option<(String, Option<i64>)>;
type ReadValue = fn(&GameStats, &Contestant) -> SummaryValue;

fn points(score: Option<Score>) -> SummaryValue {
    score.map(|score| (score.to_string(), Some(score.0.into())))
}

fn plain(value: impl ToString) -> SummaryValue {
    Some((value.to_string(), None))
}

/// The most telling come first. Those marked are left out when no player has them.
const ROWS: [(&str, bool, ReadValue); 13] = [
    ("Max-out", false, |stats, _| {
        stats.maxout.as_ref().map(|maxout| (maxout.level_lines.clone(), Some(-(maxout.microlines as i64))))
    }),
    ("True score", true, |stats, player| plain(stats.score).filter(|_| stats.score != player.totals.score)),
    ("Lines", false, |stats, _| points(Some(Score(stats.lines.0.into())))),
    ("Tetris rate", false, |stats, _| {
        stats.tetris_rate().map(|rate| (percent(Some(rate)), Some((rate * 100.0).round() as i64)))
    }),
    ("Accuracy", true, |_, player| {
        let accuracy = player.view.insight.as_ref()?.accuracy?;
        Some((percent(Some(accuracy)), Some((accuracy * 100.0).round() as i64)))
    }),
    ("Transition", false, |stats, _| points(stats.transition)),
    ("At level 29", false, |stats, _| points(stats.level_29)),
    ("At level 39", true, |stats, _| points(stats.level_39)),
    ("Max drought", false, |stats, _| plain(stats.max_drought)),
    ("Level", false, |stats, _| plain(stats.level)),
    ("Tetrises", false, |stats, _| points(Some(Score(stats.tetrises)))),
    ("Shown score", true, |stats, _| {
        plain(stats.shown.filter(|&shown| shown != stats.score && stats.score >= Score::CAP)?)
    }),
    ("Burn", false, |stats, _| plain(stats.burn)),
];

pub fn draw(canvas: &mut Canvas, rect: Rect, state: &MatchState, index: usize) {
    let players =
        if state.pairing.is_some() { &state.players } else { state.players.get(index..=index).unwrap_or_default() };
    let games: Vec<GameStats> = players.iter().map(Contestant::game_stats).collect();
    let (theme, area) = (canvas.theme, padded(rect));
    let area = area.expand2(vec2(if rect.width() < 300.0 { 9.0 } else { 0.0 }, 6.0));
    let rows = ROWS.iter().map(|&(label, is_optional, measure)| {
        (
            label,
            is_optional,
            games.iter().zip(players).map(|(stats, player)| measure(stats, player)).collect::<Vec<_>>(),
        )
    });
    let rows = rows.filter(|(_, is_optional, cells)| !is_optional || cells.iter().any(Option::is_some));
    let room = (area.height() / MIN_ROW.max(area.width() / 22.0) - HEADLINE + 1.0).max(1.0);
    let rows: Vec<_> = rows.take(room as usize).collect();
    let step = area.height() / (rows.len() as f32 + HEADLINE - 1.0);
    canvas.panel(rect);
    let mut top = area.top();
    for (row, (label, _, cells)) in rows.iter().enumerate() {
        let height = if row == 0 { step * HEADLINE } else { step };
        let (y, size) = (top + height / 2.0, (height * 0.72).min(if row == 0 { 60.0 } else { 38.0 }));
        if row > 0 {
            canvas.rule(area.x_range(), top);
        }
        top += height;
        let rank_key = |index: usize| cells.get(index)?.as_ref()?.1;
        for (index, cell) in cells.iter().enumerate() {
            let colour = match cell {
                None => theme.faint,
                Some(_) if row == 0 => theme.gold,
                Some(_) if rank_key(index) < rank_key(index ^ 1) => theme.label,
                Some(_) => theme.text,
            };
            let ink =
                canvas.display(size).colour(colour).within(area.width() * if cells.len() == 1 { 0.5 } else { 0.3 });
            let text = cell.as_ref().map_or(UNKNOWN, |(text, _)| text);
            match state.side(index) {
                Some(Side::Left) => canvas.write(text, ink, pos2(area.left(), y)),
                _ => canvas.write(text, ink.right(), pos2(area.right(), y)),
            };
        }
        let ink = canvas.label().sized((step * 0.45).min(18.0));
        // Large text cannot shrink to fit, and capitals are wider.
        let is_narrow = canvas.has_large_text && area.width() < 500.0;
        let label = if is_narrow { (*label).to_owned() } else { label.to_uppercase() };
        match cells.len() {
            1 => canvas.write(&label, ink.within(area.width() * 0.48), pos2(area.left(), y)),
            _ => canvas.write(
                &label,
                ink.centred().within(area.width() * if canvas.has_large_text { 0.39 } else { 0.34 }),
                pos2(area.center().x, y),
            ),
        };
    }
}
