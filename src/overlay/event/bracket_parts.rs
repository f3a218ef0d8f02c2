//! What every kind of bracket is drawn from: headings, matches, the lines between them, and the champion.

use egui::{Rect, pos2, vec2};

use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, highlighted, or_unknown, padded, rows};
use crate::render::Plate;
use crate::tournament::{MatchResult, Round, Side};

pub const HEADING: f32 = 40.0;
const NUMBER_WIDTH: f32 = 36.0;

/// At the top of `lane`.
pub fn heading(canvas: &mut Canvas, lane: Rect, round: Round) {
    let rect = lane.with_max_y(lane.top() + HEADING);
    canvas.panel(rect);
    canvas.write(&round.name().to_uppercase(), canvas.label().centred().within(rect.width() - 16.0), rect.center());
}

/// A line from a match to the next, with an elbow.
pub fn join(canvas: &mut Canvas, from: Rect, to: Rect, is_decided: bool) {
    let colour = if is_decided { canvas.accent } else { canvas.theme.faint };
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

/// Where the matches are numbered, a side with no player says whom it waits for.
pub fn match_box(canvas: &mut Canvas, rect: Rect, fixture: &MatchResult, are_numbered: bool) {
    let theme = canvas.theme;
    let (colour, strength) = match fixture.round {
        _ if fixture.live => (theme.good, 0.8),
        round if round.is_final() => (theme.gold, 0.6),
        _ => (canvas.accent, if fixture.bye { 0.0 } else { 0.25 }),
    };
    let radius = theme.corner_radius.min(rect.height() / 7.0);
    canvas.plate(Plate { radius, ..highlighted(canvas, rect, colour, strength) });
    let (middle, mut area) = (rect.center().y, rect.shrink2(vec2((rect.width() * 0.045).min(24.0), 1.0)));
    if are_numbered {
        let ink = canvas.muted(15.0).centred().within(NUMBER_WIDTH - 6.0);
        canvas.write(&fixture.id.to_string(), ink, pos2(rect.left() + NUMBER_WIDTH / 2.0, middle));
        area.min.x = rect.left() + NUMBER_WIDTH;
    }
    canvas.rule(area.x_range(), middle);
    for (side, row) in Side::BOTH.into_iter().zip(rows(area, 2)) {
        let size = (row.height() * 0.62).min(row.width() / 9.5).min(48.0);
        let name_at = pos2(row.left() + size * 1.25, row.center().y);
        let Some(player) = &fixture.players[side] else {
            let (text, size) = match &fixture.waits_for[side] {
                _ if fixture.bye => ("Bye", size),
                earlier if are_numbered => (earlier.as_str(), (size * 0.75).max(size.min(17.0))),
                _ => (UNKNOWN, size),
            };
            canvas.write(text, canvas.display(size).colour(theme.faint).within(row.right() - name_at.x), name_at);
            continue;
        };
        let (has_won, has_lost) = (fixture.winner == Some(side), fixture.winner == Some(side.other()));
        let ink = canvas.display(size).colour(if has_lost {
            theme.faint.lerp_to_gamma(theme.label, 0.5)
        } else {
            theme.text
        });
        canvas.write(&or_unknown(player.seed), ink.sized(size * 0.78).colour(theme.label), row.left_center());
        let result = fixture.score_text(side);
        let taken =
            canvas.write(&result, if has_won { ink.colour(theme.gold) } else { ink }.right(), row.right_center());
        canvas.write_name(&player.name, ink.within(row.right() - name_at.x - taken - size * 0.7), name_at);
    }
}

pub fn champion(canvas: &mut Canvas, rect: Rect, name: Option<&str>) {
    let (theme, area) = (canvas.theme, padded(rect));
    canvas.highlight(rect, theme.gold, if name.is_some() { 1.2 } else { 0.0 });
    let at = |share: f32| pos2(area.center().x, area.top() + area.height() * share);
    let colour = if name.is_some() { theme.gold } else { theme.faint };
    let scale = (area.height() / 170.0).min(1.0);
    canvas.write("★", canvas.caption().sized(52.0 * scale).colour(colour).centred(), at(0.15));
    canvas.write(
        "CHAMPION",
        canvas.label().sized(22.0 * scale).colour(colour).centred().within(area.width()),
        at(0.42),
    );
    let ink = canvas.display(if name.is_some() { 72.0 * scale } else { 40.0 * scale }).centred().within(area.width());
    canvas.write_name(
        name.unwrap_or("To be decided"),
        if name.is_some() { ink } else { ink.colour(theme.faint) },
        at(0.75),
    );
}
