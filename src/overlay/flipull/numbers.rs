//! The nameplate, and the panels that show one thing each.

use egui::{Rect, Vec2, pos2, vec2};

use super::{FlipullScreen, block, latest, loss_text, optimum_text};
use crate::game::Millis;
use crate::game::flipull::stages::STAGES;
use crate::game::flipull::{Goal, Kind, Phase};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{Labelled, UNKNOWN, big_number, card, columns, or_unknown, padded, tile, underline};
use crate::overlay::panels::player::nameplate;
use crate::overlay::records;
use crate::view::{Advice, FlipullView, Stat};

const TIME_WARNING: u8 = 30;

pub fn player(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let is_over = FlipullScreen::of(view) == FlipullScreen::PostGame;
    let new_bests = records::tag(view.bests.as_deref()).filter(|_| is_over).map(|tag| format!("  ·  {tag}"));
    let bot = view.header.source.label().map(|label| format!("{}  ·  ", label.to_uppercase())).unwrap_or_default();
    let mode = if view.frame.seconds.is_some() { "NORMAL" } else { "ADVANCE" };
    let lost_at = latest(view).and_then(|(attempt, _)| attempt.result).filter(|_| view.frame.failure().is_some());
    let clock = lost_at.map_or(view.frame.time, |split| split.at);
    nameplate(
        canvas,
        rect,
        &view.header.player,
        &format!("{bot}FLIPULL  ·  {mode}{}", new_bests.unwrap_or_default()),
        Some(clock),
        None,
    );
}

pub fn stage(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    if view.frame.is_single {
        return tile(canvas, rect, "Stage", UNKNOWN, "one problem");
    }
    let value = format!("{:02}", u16::from(view.frame.stage) + 1);
    Labelled::new("Stage", value, format!("of {STAGES}")).colour(canvas.accent).draw_panel(canvas, rect);
}

/// The timer in Normal, and the throws left in Advance.
pub fn time(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    if let Goal::Advance { throws } = view.frame.position.goal {
        return tile(canvas, rect, "Throws", &throws.to_string(), "left");
    }
    let seconds = view.frame.seconds.unwrap_or(0);
    let is_short = seconds <= TIME_WARNING && view.frame.phase.is_timed();
    canvas.highlight(rect, canvas.theme.alarm, if is_short { 1.1 } else { 0.0 });
    let colour = if is_short { canvas.theme.alarm } else { canvas.theme.text };
    Labelled::new("Time", Millis(u32::from(seconds) * 1000), "left").colour(colour).draw(canvas, padded(rect));
}

pub fn blocks(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let (position, theme) = (&view.frame.position, canvas.theme);
    let (left, target) = (position.pile.count(), position.goal.target());
    let dealt = latest(view).map_or(left, |(attempt, _)| attempt.problem.pile.count());
    let (note, colour) = match left.checked_sub(target) {
        _ if dealt == 0 => (String::new(), theme.text),
        Some(over @ 1..) => (format!("{over} to go"), theme.text),
        Some(0) => ("on target".to_owned(), theme.good),
        None => (format!("{} under", target - left), theme.good),
    };
    canvas.highlight(rect, canvas.accent, 0.45);
    let value = or_unknown(Stat::BlocksLeft.of_flipull(view).filter(|_| dealt > 0));
    let halves = [
        Labelled::new(Stat::BlocksLeft.label(), value, note).colour(colour),
        Labelled::new("Target", target, "or fewer").colour(theme.label),
    ];
    for (labelled, half) in halves.iter().zip(columns(padded(rect), 2, 24.0)) {
        labelled.draw(canvas, half);
    }
    let done = f32::from(dealt.saturating_sub(left)) / f32::from(dealt.saturating_sub(target).max(1));
    canvas.bar(underline(rect), done, if left <= target { theme.good } else { canvas.accent });
}

pub fn held(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let kind = view.frame.position.held;
    let body = card(canvas, rect, "Held", kind.name());
    block(
        canvas,
        Rect::from_center_size(body.center() + vec2(0.0, 3.0), Vec2::splat(body.size().min_elem().min(104.0))),
        kind,
        0.0,
    );
}

pub fn lives(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    if view.frame.seconds.is_none() {
        return tile(canvas, rect, "Spares", UNKNOWN, "none in Advance");
    }
    let body = card(canvas, rect, "Spares", "");
    let side = (body.height() * 0.7).min(body.width() * 0.36);
    block(
        canvas,
        Rect::from_center_size(pos2(body.left() + side / 2.0, body.center().y), Vec2::splat(side)),
        Kind::Wild,
        0.0,
    );
    let count = Rect::from_x_y_ranges(
        body.left() + side + 14.0..=body.right(),
        body.center().y - side / 2.0..=body.center().y + side / 2.0,
    );
    big_number(canvas, count, &format!("×{}", view.frame.lives), canvas.theme.text);
}

pub fn score(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let body = card(canvas, rect, Stat::Score.label(), "");
    let score = or_unknown(Stat::Score.of_flipull(view));
    big_number(canvas, body.with_max_y(body.bottom() - 10.0), &score, canvas.theme.text);
}

pub fn frames(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let (theme, spent) = (canvas.theme, view.frame.spent);
    let advice = latest(view).map(|(_, advice)| advice);
    let optimum = advice.and_then(Advice::best).map(|best| best.cost);
    let is_over = optimum.is_some_and(|optimum| spent > optimum);
    let loss = optimum
        .filter(|_| is_over || matches!(view.frame.phase, Phase::Cleared | Phase::Won))
        .map(|optimum| loss_text(spent, optimum));
    let caption = match advice {
        Some(Advice::Pending) => "solving",
        Some(Advice::Unsolvable) if view.is_rng_safe => "none is RNG-safe",
        Some(Advice::Best(_)) if view.is_rng_safe => "RNG-safe",
        Some(Advice::Unsolvable) => "needs a miss",
        Some(Advice::Best(_)) => "for this deal",
        None => "",
    };
    canvas.panel(rect);
    let loss = loss.map_or("spent".to_owned(), |loss| format!("{loss} on the optimum"));
    let halves = [
        Labelled::new(Stat::Frames.label(), or_unknown(Stat::Frames.of_flipull(view)), loss),
        Labelled::new("Optimum", or_unknown(advice.map(optimum_text)), caption).colour(theme.gold),
    ];
    Labelled::draw_all(canvas, &halves, columns(padded(rect), 2, 24.0), 2.6);
    let share = optimum.map_or(0.0, |optimum| spent as f32 / optimum.max(1) as f32);
    canvas.bar(underline(rect), share, if is_over { theme.caution } else { canvas.accent });
}
