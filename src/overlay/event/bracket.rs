//! The bracket: its two halves meet at the final, under the champion.

use egui::{Color32, Rect, pos2, vec2};

use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, columns, highlighted, notice, or_unknown, padded, rows};
use crate::render::Plate;
use crate::tournament::{MatchResult, Results, Round, Side};

const HEADING: f32 = 40.0;
const MAX_BOX: f32 = 168.0;

pub fn draw(canvas: &mut Canvas, rect: Rect, results: &Results) {
    let fixtures: Vec<&MatchResult> = results.bracket().collect();
    let rounds: Vec<&[&MatchResult]> = fixtures.chunk_by(|a, b| a.round == b.round).collect();
    let Some(depth) = rounds.len().checked_sub(1) else {
        return notice(canvas, rect, "The bracket is drawn after qualifying");
    };
    let gap = [0.0, 56.0, 36.0, 24.0, 16.0, 12.0].get(depth).copied().unwrap_or(12.0);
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
        let heading = area.with_max_y(area.top() + HEADING);
        canvas.panel(heading);
        let ink = canvas.label().centred().within(heading.width() - 16.0);
        canvas.write(&fixture.round.name().to_uppercase(), ink, heading.center());
    }
    for (round, fixtures) in rounds.iter().enumerate() {
        for (index, fixture) in fixtures.iter().enumerate() {
            let own = place(round, index);
            if round < depth {
                let colour = if fixture.winner.is_some() { canvas.accent } else { canvas.theme.faint };
                join(canvas, own, place(round + 1, index / 2), colour);
            }
            match_box(canvas, own, fixture);
        }
    }
    let (last, width) =
        (place(depth, 0), (place(depth, 0).width() * 3.0).clamp(440.0, if depth < 5 { 700.0 } else { 480.0 }));
    let around = |top: f32, bottom: f32| {
        Rect::from_x_y_ranges(last.center().x - width / 2.0..=last.center().x + width / 2.0, top..=bottom)
    };
    champion(canvas, around(body.top() + 40.0, body.center().y - MAX_BOX / 2.0 - 100.0), results.champion.as_deref());
    if let Some(decider) = fixtures.last().filter(|fixture| fixture.winner.is_none() || !fixture.games.is_empty()) {
        final_games(canvas, around(body.center().y + MAX_BOX / 2.0 + 100.0, body.bottom() - 40.0), decider);
    }
}

/// A line from a match to the next, with an elbow.
fn join(canvas: &mut Canvas, from: Rect, to: Rect, colour: Color32) {
    let (start, end) = if from.center().x < to.center().x {
        (from.right_center(), to.left_center())
    } else {
        (from.left_center(), to.right_center())
    };
    let elbow = (start.x + end.x) / 2.0;
    for pair in [start, pos2(elbow, start.y), pos2(elbow, end.y), end].windows(2) {
        canvas.fill(Rect::from_points(pair).expand(1.0), colour, 0.0);
    }
}

fn match_box(canvas: &mut Canvas, rect: Rect, fixture: &MatchResult) {
    let theme = canvas.theme;
    let (colour, strength) = match fixture.round {
        _ if fixture.live => (theme.good, 0.8),
        Round::FINAL => (theme.gold, 0.6),
        _ => (canvas.accent, if fixture.bye { 0.0 } else { 0.25 }),
    };
    let radius = theme.corner_radius.min(rect.height() / 7.0);
    canvas.plate(Plate { radius, ..highlighted(canvas, rect, colour, strength) });
    let (middle, area) = (rect.center().y, rect.shrink2(vec2((rect.width() * 0.045).min(24.0), 1.0)));
    canvas.rule(area.x_range(), middle);
    for (side, row) in Side::BOTH.into_iter().zip(rows(area, 2)) {
        let size = (row.height() * 0.62).min(row.width() / 9.5).min(48.0);
        let name_at = pos2(row.left() + size * 1.25, row.center().y);
        let Some(player) = &fixture.players[side] else {
            canvas.write(if fixture.bye { "Bye" } else { UNKNOWN }, canvas.display(size).colour(theme.faint), name_at);
            continue;
        };
        let (has_won, has_lost) = (fixture.winner == Some(side), fixture.winner == Some(side.other()));
        let ink = canvas.display(size).colour(if has_lost {
            theme.faint.lerp_to_gamma(theme.label, 0.5)
        } else {
            theme.text
        });
        canvas.write(&or_unknown(player.seed), ink.sized(size * 0.78).colour(theme.label), row.left_center());
        let has_begun = fixture.live || fixture.players.iter().flatten().any(|player| player.hearts > 0);
        let result = if fixture.walkover && has_won {
            "W".to_owned()
        } else if !fixture.walkover && has_begun {
            player.hearts.to_string()
        } else {
            String::new()
        };
        let taken =
            canvas.write(&result, if has_won { ink.colour(theme.gold) } else { ink }.right(), row.right_center());
        canvas.write_name(&player.name, ink.within(row.right() - name_at.x - taken - size * 0.7), name_at);
    }
}

fn champion(canvas: &mut Canvas, rect: Rect, name: Option<&str>) {
    let (theme, area) = (canvas.theme, padded(rect));
    canvas.highlight(rect, theme.gold, if name.is_some() { 1.2 } else { 0.0 });
    let at = |share: f32| pos2(area.center().x, area.top() + area.height() * share);
    let colour = if name.is_some() { theme.gold } else { theme.faint };
    canvas.write("★", canvas.caption().sized(52.0).colour(colour).centred(), at(0.15));
    canvas.write("CHAMPION", canvas.label().sized(22.0).colour(colour).centred(), at(0.42));
    let ink = canvas.display(if name.is_some() { 72.0 } else { 40.0 }).centred().within(area.width());
    canvas.write_name(
        name.unwrap_or("To be decided"),
        if name.is_some() { ink } else { ink.colour(theme.faint) },
        at(0.75),
    );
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
