//! Tables of players in order: the standings, and whatever fills the room that the players leave.

use egui::{Rect, Vec2, pos2, vec2};

use super::entrant::chip;
use super::records;
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, columns, notice, padded, percent, rows};
use crate::overlay::panels::player::flag;
use crate::tournament::Results;
use crate::view::{Contestant, MatchContext};

const ROWS_IN_COLUMN: usize = 16;
const PAGE: usize = 2 * ROWS_IN_COLUMN;
/// Up to this many players get the whole width.
const ONE_COLUMN: usize = 12;
const MIN_ROW: f32 = 46.0;
const BEST_GAMES: usize = 4;

struct RankingRow<'a> {
    rank: Option<usize>,
    name: &'a str,
    values: [String; 2],
    /// Shown if the table is wide enough.
    games: &'a [Score],
    /// Below the last place that qualifies.
    is_out: bool,
    /// The division, or nothing.
    note: &'a str,
}

pub fn standings_pages(results: &Results) -> usize {
    results.standings.len().div_ceil(PAGE).max(1)
}

fn standing_rows(results: &Results) -> Vec<RankingRow<'_>> {
    let rows = results.standings.iter().map(|standing| {
        let has_played = !standing.scores.is_empty();
        let text = |score: Score| if has_played { score.to_string() } else { UNKNOWN.to_owned() };
        RankingRow {
            rank: has_played.then_some(standing.rank),
            name: &standing.name,
            values: [Score(standing.result), standing.tie_break].map(text),
            games: &standing.scores,
            is_out: !standing.qualifies,
            note: standing.division.as_deref().unwrap_or_default(),
        }
    });
    rows.collect()
}

pub fn standings(canvas: &mut Canvas, rect: Rect, results: &Results, page: usize) {
    let (all, headings) = (standing_rows(results), results.format.headings());
    if all.is_empty() {
        return notice(canvas, rect, "The players are announced soon");
    }
    if all.len() <= ONE_COLUMN {
        return table(canvas, rect, "Player", headings, &all, all.len().max(8));
    }
    let shown = all.chunks(PAGE).nth(page % standings_pages(results)).unwrap_or_default();
    let slots = all.len().min(PAGE).div_ceil(2);
    let (left, right) = shown.split_at(slots.min(shown.len()));
    for (half, rows) in columns(rect, 2, 12.0).zip([left, right]) {
        table(canvas, half, "Player", headings, rows, slots);
    }
}

/// Fills the room beside the players with the top of the standings, the records, or the order on air.
pub fn fill(canvas: &mut Canvas, rect: Rect, match_context: &MatchContext, players: &[Contestant]) {
    let slots =
        |count: usize| count.max((rect.height() / 130.0) as usize).min(((rect.height() - 60.0) / MIN_ROW) as usize);
    match &match_context.event {
        Some((results, _)) if match_context.is_qualifying => {
            let rows = standing_rows(results);
            let title = if results.divisions.is_empty() { "Standings" } else { "Qualifying" };
            table(canvas, rect, title, results.format.headings(), &rows, slots(rows.len()));
        }
        Some((results, _)) => records::draw(canvas, rect, results.records.get(..2).unwrap_or_default()),
        None => {
            let rows = players.iter().map(|player| RankingRow {
                rank: Some(player.place),
                name: player.name(),
                values: [percent(player.view.stats.clears.tetris_rate()), player.totals.score.to_string()],
                games: &[],
                is_out: false,
                note: "",
            });
            let mut rows: Vec<RankingRow> = rows.collect();
            rows.sort_by_key(|row| row.rank);
            table(canvas, rect, "Ranking", ["TRT", "Score"], &rows, slots(rows.len()));
        }
    }
}

fn table(canvas: &mut Canvas, rect: Rect, title: &str, headings: [&str; 2], lines: &[RankingRow], slots: usize) {
    let (theme, area) = (canvas.theme, padded(rect));
    let body = area.with_min_y(area.top() + 30.0).expand2(vec2(8.0, 0.0));
    let size = (body.height() / slots.max(1) as f32 * 0.5).min(area.width() / 19.0).min(46.0);
    let is_wide = area.width() > 1300.0 && lines.iter().any(|row| !row.games.is_empty());
    let longest = |column: usize| lines.iter().map(|row| row.values[column].len()).max().unwrap_or(0) as f32;
    let widths = [0, 1].map(|column| (size * (longest(column) * 0.58 + 1.0)).max(area.width() * 0.13));
    let rights = [area.right() - widths[1], area.right()];
    let (name_left, game_width) = (area.left() + size * 1.5 + 16.0, 150.0);
    let name_right = rights[0] - widths[0] - if is_wide { game_width * BEST_GAMES as f32 + 20.0 } else { 0.0 };

    canvas.panel(rect);
    let top = area.top() + 7.0;
    canvas.write(&title.to_uppercase(), canvas.label().within(name_right - area.left()), pos2(area.left(), top));
    for ((heading, right), width) in headings.into_iter().zip(rights).zip(widths) {
        canvas.write(&heading.to_uppercase(), canvas.label().right().within(width - 8.0), pos2(right, top));
    }
    if is_wide {
        canvas.write("BEST GAMES", canvas.label(), pos2(name_right + 20.0, top));
    }
    for (index, slot) in rows(body, slots).enumerate() {
        let (stripe, y) = (slot.shrink2(vec2(0.0, 2.0)), slot.center().y);
        let row = lines.get(index);
        let is_first = row.is_some_and(|row| row.rank == Some(1));
        let wash = if is_first { theme.gold.gamma_multiply(0.1) } else { theme.line.gamma_multiply(0.4) };
        canvas.fill(stripe, wash.gamma_multiply(if row.is_some() { 1.0 } else { 0.4 }), 8.0);
        let Some(row) = row else { continue };
        let (ink, mark) = if row.is_out {
            (theme.label, theme.faint)
        } else {
            (theme.text, if is_first { theme.gold } else { canvas.accent })
        };
        let square = Rect::from_center_size(pos2(area.left() + size * 0.75, y), Vec2::new(size * 1.5, size * 1.35));
        chip(canvas, square, &row.rank.map_or_else(|| UNKNOWN.to_owned(), |rank| rank.to_string()), mark);
        let note_ink = canvas.label().right().within((name_right - name_left) * 0.3);
        let note_room = canvas.write(&row.note.to_uppercase(), note_ink, pos2(name_right - 8.0, y));
        let left = name_left + flag(canvas, row.name, pos2(name_left, y), size * 0.7, false);
        let room = name_right - left - if row.note.is_empty() { 0.0 } else { note_room + 20.0 };
        canvas.write_name(row.name, canvas.display(size).colour(ink).within(room), pos2(left, y));
        for ((value, right), width) in row.values.iter().zip(rights).zip(widths) {
            canvas.write(value, canvas.display(size).colour(ink).right().within(width - 8.0), pos2(right, y));
        }
        for (place, &score) in row.games.iter().take(if is_wide { BEST_GAMES } else { 0 }).enumerate() {
            let colour = if score >= Score::CAP { theme.gold } else { theme.label };
            let ink = canvas.display(27.0).colour(colour).within(game_width - 12.0);
            canvas.write(&score.to_string(), ink, pos2(name_right + 20.0 + game_width * place as f32, y));
        }
    }
}
