//! The panels about a player's own past: bests, today's games, and the pace against the best.

use egui::{Color32, Rect, vec2};
use jiff::tz::TimeZone;

use super::short_name;
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::Subject;
use crate::overlay::panels::card::{
    UNKNOWN, along, big_number, card, columns, heading, lines_text, or_unknown, padded, percent, rows, tile,
};
use crate::records::{Contest, Entry, Table};
use crate::stats::counted;
use crate::view::BestsView;

const GAME_ROW: f32 = 38.0;
const SUMMARY_HEIGHT: f32 = 78.0;

fn labelled_cell(canvas: &Canvas, cell: Rect, label: &str, value: &str, colour: Color32) {
    canvas.write(label, canvas.caption().within(cell.width()), cell.left_top() + vec2(0.0, 9.0));
    let height = (cell.height() - 46.0).clamp(8.0, (cell.width() / 5.4).max(8.0));
    big_number(canvas, Rect::from_min_size(cell.min + vec2(0.0, 25.0), vec2(cell.width(), height)), value, colour);
}

/// A best that the game on air has beaten shows its new value, in gold.
pub fn bests(canvas: &mut Canvas, rect: Rect, bests: Option<&BestsView>) {
    let area = card(canvas, rect, "Personal bests", &bests.map(|bests| bests.category.to_string()).unwrap_or_default());
    let tables = bests.map_or(&[Table::Score][..], |bests| Table::of(&bests.category));
    let tables: Vec<Table> = tables.iter().copied().filter(|&table| table != Table::StageBests).collect();
    let is_wide = area.height() < 130.0;
    let across = if is_wide { tables.len() } else { tables.len().min(2) }.max(1);
    let area = area.with_min_y(area.top() + 6.0).with_max_y(area.bottom() + 10.0);
    let cells = rows(area, tables.len().div_ceil(across).max(1)).flat_map(|row| columns(row, across, 24.0));
    for (&table, cell) in tables.iter().zip(cells) {
        let is_new = bests.is_some_and(|bests| bests.new_bests.iter().any(|new_best| new_best.table == table));
        let stats = bests.and_then(|bests| {
            if is_new { Some(&bests.stats) } else { bests.personal.bests.get(table).map(|entry| &entry.record.figures) }
        });
        let value = or_unknown(stats.and_then(|stats| table.value_text(stats)));
        labelled_cell(
            canvas,
            cell,
            &short_name(table),
            &value,
            if is_new { canvas.theme.gold } else { canvas.theme.text },
        );
    }
}

/// The session's stats, and under them as many of the day's games as fit, the newest first.
pub fn today(canvas: &mut Canvas, rect: Rect, bests: Option<&BestsView>) {
    let games = bests.map_or(&[][..], |bests| &bests.personal.today);
    let best_ever = bests.and_then(BestsView::main_best).map(|best| format!("personal best {best}"));
    let notes = [(!games.is_empty()).then(|| counted(games.len(), "game")), best_ever];
    let area = card(canvas, rect, "Today", &notes.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    let held = bests.iter().flat_map(|bests| &bests.personal.bests.tables);
    let to_beat = held.filter_map(|(_, entry)| entry.result()).max().unwrap_or(0).max(1);
    let (summary, list) = area.split_top_bottom_at_y((area.top() + SUMMARY_HEIGHT).min(area.bottom()));
    let session = bests.and_then(|bests| bests.personal.session.as_ref());
    let results = [session.map(|it| it.best), session.map(|it| it.mean), session.map(|it| it.median)];
    let labels = ["Session best", "Mean", "Median"];
    for ((label, value), cell) in labels.into_iter().zip(results).zip(columns(summary, 3, 20.0)) {
        let cell = cell.translate(vec2(0.0, 3.0));
        labelled_cell(canvas, cell, label, &or_unknown(value.map(Score)), canvas.theme.text);
    }
    let count = (list.height() / GAME_ROW) as usize;
    let (best, zone) =
        (games.iter().filter(|game| game.counts()).filter_map(|game| game.result()).max(), TimeZone::system());
    if games.is_empty() && count > 0 {
        canvas.write("No finished game yet today", canvas.caption().centred().within(list.width()), list.center());
        return;
    }
    let mut games = games.iter().rev();
    for row in rows(list, count) {
        let game = games.next();
        let fill = canvas.theme.line.gamma_multiply(if game.is_some() { 0.6 } else { 0.2 });
        canvas.fill(row.shrink2(vec2(0.0, 2.0)), fill, 6.0);
        let Some(game) = game else { continue };
        // The row fills as far as the game came towards the personal best.
        let share = (game.result().unwrap_or(0) as f32 / to_beat as f32).clamp(0.03, 1.0);
        let bar = row.shrink2(vec2(0.0, 2.0)).with_max_x(row.left() + row.width() * share);
        canvas.fill(bar, canvas.accent.gamma_multiply(if game.counts() { 0.16 } else { 0.05 }), 6.0);
        let ink = canvas.muted(22.0).within(row.width() * 0.2);
        let began = game.record.date.map(|date| zone.to_datetime(date).strftime("%H:%M").to_string());
        canvas.write(&began.unwrap_or_default(), ink, along(row, 0.02));
        let [result, middle, last] = cells(game);
        let colour = match game.result() {
            _ if !game.counts() => canvas.theme.label,
            result if result == best => canvas.theme.gold,
            _ => canvas.theme.text,
        };
        canvas.write(&result, ink.sized(26.0).colour(colour).right().within(row.width() * 0.26), along(row, 0.5));
        canvas.write(&middle, ink.right().within(row.width() * 0.24), along(row, 0.76));
        canvas.write(&last, ink.right(), along(row, 0.98));
    }
}

fn cells(game: &Entry) -> [String; 3] {
    let stats = &game.record.figures;
    let value = |table: Table| or_unknown(table.value_text(stats));
    match game.record.category.contest {
        Contest::Tetris { .. } => [
            value(Table::Score),
            or_unknown(stats.lines.map(|lines| lines_text(lines.0))),
            if game.counts() { percent(stats.tetris_rate) } else { "practice".to_owned() },
        ],
        Contest::Flipull(_) => [value(Table::Score), format!("{} cleared", stats.stages.len()), or_unknown(stats.time)],
        Contest::Mob4 { .. } => [value(Table::Level), value(Table::Grade), value(Table::Time)],
    }
}

/// The score against that of the best game when it had as many lines. Past its last line, against its final score.
pub fn pace(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let personal = subject.view.bests.as_ref().map(|bests| &bests.personal);
    let (totals, theme) = (subject.stats.totals, canvas.theme);
    let is_practice = subject.stats.practice().is_some();
    let chased = personal.and_then(|it| it.pace.as_ref().zip(it.before.score())).filter(|_| !is_practice);
    let Some((pace, best)) = chased else {
        let caption = if is_practice { "not kept in practice" } else { "no best to chase yet" };
        return tile(canvas, rect, "Pace", UNKNOWN, caption);
    };
    // Drop points since the last clear are left out on both sides.
    let score = subject.stats.clears.history().last().map_or(Score(0), |mark| mark.after.score);
    let (score, mark, caption) = match pace.score_at(totals.lines) {
        Some(mark) if totals.lines.0 == 0 => (score, mark, format!("chasing {best}")),
        Some(mark) => (score, mark, format!("the best had {mark} at {}", lines_text(totals.lines.0))),
        None => (totals.score, best, format!("the best ended on {best}")),
    };
    let (sign, colour) = match score.cmp(&mark) {
        std::cmp::Ordering::Less => ("−", theme.alarm),
        std::cmp::Ordering::Equal => ("±", theme.text),
        std::cmp::Ordering::Greater => ("+", theme.good),
    };
    canvas.highlight(rect, colour, if score == mark { 0.0 } else { 0.35 });
    let area = heading(canvas, padded(rect), "Pace", &caption);
    let value = format!("{sign}{}", Score(score.0.abs_diff(mark.0)));
    big_number(canvas, area.with_max_y(area.bottom() - 6.0), &value, colour);
}
