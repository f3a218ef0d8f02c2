//! A page of a bracket. In single elimination its two halves meet at the final, under the champion.

use egui::{Rect, pos2, vec2};

use super::bracket_parts::{HEADING, champion, heading, join, match_box};
use super::bracket_tree;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{columns, notice, or_unknown, padded, rows};
use crate::tournament::{BracketPage, MatchResult, Results, Round, Side};

const MAX_BOX: f32 = 168.0;
const THIRD_PLACE_BOX: f32 = 104.0;

pub fn draw(canvas: &mut Canvas, rect: Rect, results: &Results, page: BracketPage) {
    let Some(division) = results.divisions.get(page.division) else {
        return notice(canvas, rect, "The bracket is drawn after qualifying");
    };
    let (third_place, fixtures): (Vec<_>, Vec<_>) =
        results.matches_on(page).partition(|fixture| fixture.round == Round::ThirdPlace);
    if fixtures.last().is_some_and(|last| last.round == Round::FINAL) {
        let third_place = third_place.first().copied().filter(|fixture| !fixture.bye);
        two_halves(canvas, rect, &fixtures, third_place, division.champion.as_deref());
    } else {
        bracket_tree::draw(canvas, rect, &results.diagrams(page), division.champion.as_deref());
    }
}

/// `fixtures` ends with the final.
fn two_halves(
    canvas: &mut Canvas,
    rect: Rect,
    fixtures: &[&MatchResult],
    third_place: Option<&MatchResult>,
    winner: Option<&str>,
) {
    let rounds: Vec<&[&MatchResult]> = fixtures.chunk_by(|a, b| a.round == b.round).collect();
    let depth = rounds.len().saturating_sub(1);
    let gap = [0.0, 56.0, 36.0, 24.0].get(depth).copied().unwrap_or(16.0);
    let lanes: Vec<Rect> = columns(rect, depth * 2 + 1, gap).collect();
    let body = rect.with_min_y(rect.top() + HEADING + 8.0);
    // The box of a round's `index`th match. The first half of each round is on the left.
    let place = |round: usize, index: usize| {
        let per_side = (1_usize << (depth - round)).div_ceil(2);
        let lane = lanes.get(if index < per_side { round } else { depth * 2 - round }).copied().unwrap_or(rect);
        let pitch = body.height() / per_side as f32;
        let size = vec2(lane.width().min(900.0), (pitch - 5.0).min(MAX_BOX).min(lane.width() * 0.46));
        Rect::from_center_size(pos2(lane.center().x, body.top() + pitch * ((index % per_side) as f32 + 0.5)), size)
    };
    for (lane, area) in lanes.iter().enumerate() {
        let Some(fixture) = rounds.get(lane.min(depth * 2 - lane)).and_then(|round| round.first()) else { continue };
        heading(canvas, *area, fixture.round);
    }
    for (round, fixtures) in rounds.iter().enumerate() {
        for (index, fixture) in fixtures.iter().enumerate() {
            let own = place(round, index);
            if round < depth {
                join(canvas, own, place(round + 1, index / 2), fixture.winner.is_some());
            }
            match_box(canvas, own, fixture, false);
        }
    }
    let (last, width) = (place(depth, 0), (place(depth, 0).width() * 3.0).clamp(440.0, 700.0));
    let around = |top: f32, bottom: f32| {
        Rect::from_x_y_ranges(last.center().x - width / 2.0..=last.center().x + width / 2.0, top..=bottom)
    };
    champion(canvas, around(body.top() + 40.0, body.center().y - MAX_BOX / 2.0 - 100.0), winner);
    let mut below = around(body.center().y + MAX_BOX / 2.0 + 100.0, body.bottom() - 40.0);
    if let Some(fixture) = third_place {
        let own = around(body.bottom() - THIRD_PLACE_BOX, body.bottom()).shrink2(vec2((width - 440.0) / 2.0, 0.0));
        heading(canvas, own.translate(vec2(0.0, -HEADING - 6.0)), fixture.round);
        match_box(canvas, own, fixture, false);
        below = around(body.center().y + MAX_BOX / 2.0 + 20.0, own.top() - HEADING - 26.0);
    }
    if let Some(decider) = fixtures.last().filter(|fixture| fixture.winner.is_none() || !fixture.games.is_empty()) {
        final_games(canvas, below, decider);
    }
}

/// The final's scores, with a line for each game that it may take.
fn final_games(canvas: &mut Canvas, rect: Rect, decider: &MatchResult) {
    let (theme, area) = (canvas.theme, padded(rect));
    canvas.panel(rect);
    let games = decider.games.get(decider.games.len().saturating_sub(9)..).unwrap_or_default();
    let count = if decider.winner.is_some() { games.len().max(1) } else { games.len().max(decider.best_of.into()) };
    for (index, row) in rows(area, count).enumerate() {
        let scores = games.get(index).copied().unwrap_or_default();
        let size = (row.height() * 0.7).min(row.width() / 15.0);
        let label = format!("FINAL · GAME {}", index + 1);
        canvas.write(&label, canvas.label().sized(size.min(16.0)).centred().within(row.width() * 0.3), row.center());
        let ink = |side: Side| {
            let colour = if scores[side] > scores[side.other()] { theme.text } else { theme.label };
            canvas.display(size).colour(colour).within(row.width() * 0.33)
        };
        canvas.write(&or_unknown(scores[Side::Left]), ink(Side::Left), row.left_center());
        canvas.write(&or_unknown(scores[Side::Right]), ink(Side::Right).right(), row.right_center());
    }
}
