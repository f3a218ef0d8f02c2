//! What the engine says of a game: the last move, the accuracy, and how the game may end.

use egui::{Pos2, Rect, pos2, vec2};

use super::Subject;
use super::card::{Labelled, UNKNOWN, big_number, card, heading, padded, percent, tile, underline};
use crate::eval::Rating;
use crate::game::Millis;
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::graph::Graph;
use crate::view::{Insight, Stat};

/// How long a mistake lights its panel.
const GLOW: Millis = Millis(900);
const STRIP_HEIGHT: f32 = 44.0;
const STRIP_STEP: f32 = 14.0;
/// A game's first moments do not fill a graph's width.
const MIN_SPAN: Millis = Millis(60_000);

/// Under the rating, where the panel is tall enough, a bar for each of the latest moves.
pub fn last_move(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (theme, insight) = (canvas.theme, subject.view.insight.as_deref());
    let Some((insight, last)) = insight.and_then(|insight| Some((insight, insight.last_move?))) else {
        return tile(canvas, rect, Stat::LastMove.label(), UNKNOWN, "");
    };
    let colour = theme.rating(last.rating);
    let glow = if last.rating >= Rating::Mistake { 1.0 - canvas.motion(subject.view.now - last.at, GLOW) } else { 0.0 };
    let area = canvas.highlight(rect, colour, glow);
    let note = match last.error {
        Some(error) => format!("{} · −{}", error.name(), Score(last.points_lost)),
        None => String::new(),
    };
    let mut body = heading(canvas, area, Stat::LastMove.label(), &note);
    if body.height() >= 110.0 {
        strip(canvas, body.with_min_y(body.bottom() - STRIP_HEIGHT), insight);
        body.max.y -= STRIP_HEIGHT + 10.0;
    }
    if body.width() >= 320.0 {
        let cell = (body.height() / 2.4).min(26.0);
        canvas.piece(last.piece, pos2(body.right() - 2.0 * cell, body.center().y), cell);
        body.max.x -= 4.0 * cell + 16.0;
    }
    // Every rating is drawn at the size at which the longest fits.
    let size = vec2(body.width(), body.height().min(body.width() / 5.0).min(84.0));
    big_number(canvas, Rect::from_center_size(body.center(), size), last.rating.name(), colour);
}

/// The worse the move, the taller its bar, so that colour is not the only sign.
fn strip(canvas: &mut Canvas, area: Rect, insight: &Insight) {
    let slots = ((area.width() / STRIP_STEP) as usize).clamp(1, Insight::RECENT);
    let step = (area.width() + 4.0) / slots as f32;
    let mut ratings = insight.recent.iter().rev();
    for slot in (0..slots).rev() {
        let (height, colour) = match ratings.next() {
            Some(&rating) => (8.0 + (area.height() - 8.0) * f32::from(rating as u8) / 5.0, canvas.theme.rating(rating)),
            None => (4.0, canvas.theme.line),
        };
        let corner = pos2(area.left() + step * slot as f32, area.bottom() - height);
        canvas.fill(Rect::from_min_size(corner, vec2(step - 4.0, height)), colour, 2.0);
    }
}

pub fn accuracy(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let insight = subject.view.insight.as_deref().filter(|insight| insight.accuracy.is_some());
    let caption = insight.map(|insight| format!("for {}", insight.profile.hands)).unwrap_or_default();
    tile(canvas, rect, Stat::Accuracy.label(), &subject.stat(Stat::Accuracy), &caption);
}

pub fn expected_score(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let range = subject.view.forecast().filter(|_| subject.view.since_end().is_none()).map(|it| it.likely_range());
    let thousands = |score: Score| Score(score.plus(500).0 / 1000);
    let caption = range.map(|(low, high)| format!("likely {}k to {}k", thousands(low), thousands(high)));
    tile(canvas, rect, Stat::ExpectedScore.label(), &subject.stat(Stat::ExpectedScore), &caption.unwrap_or_default());
}

/// The number, and beside it its graph if the panel is wide enough.
pub fn max_out_chance(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (theme, label, text) = (canvas.theme, Stat::MaxOutChance.label(), subject.stat(Stat::MaxOutChance));
    let chance = subject.view.max_out_chance().map_or(0.0, |chance| chance.share as f32);
    let colour = if subject.stats.totals.score >= Score::CAP { theme.gold } else { theme.text };
    if rect.width() < 380.0 || rect.height() < 120.0 {
        canvas.panel(rect);
        Labelled::new(label, text, "").colour(colour).draw(canvas, padded(rect));
        return canvas.bar(underline(rect), chance, theme.gold);
    }
    let body = card(canvas, rect, label, "");
    let (number, area) = body.split_left_right_at_x(body.left() + (body.width() * 0.32).min(184.0));
    big_number(
        canvas,
        Rect::from_center_size(number.center(), vec2(number.width(), number.height().min(76.0))),
        &text,
        colour,
    );
    let graph = Graph::new(canvas, area.with_min_x(area.left() + 6.0), 1.0, |share| percent(Some(share.into())));
    let Some(forecasts) = subject.view.insight.as_ref().map(|insight| &insight.forecasts) else { return };
    let span = forecasts.last().map_or(MIN_SPAN, |&(at, _)| at.max(MIN_SPAN));
    let sampled = graph.sample(forecasts, 3.0);
    let points: Vec<Pos2> =
        sampled.map(|(at, it)| graph.point(at.seconds() / span.seconds(), it.max_out as f32)).collect();
    canvas.curve(&points, graph.plot.bottom(), theme.gold);
}
