//! Each player's chance of winning the game, and how that has swung.

use egui::{Rect, lerp, pos2};

use super::lead_graph::{BAR_STEP, MIN_SPAN, lag, side_bar};
use crate::game::Millis;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::or_unknown;
use crate::tournament::Side;
use crate::view::{Chance, Contestant, MatchState, Stat};

const GAUGE_HEIGHT: f32 = 10.0;

/// The graph is drawn where the panel is tall enough.
pub fn draw(canvas: &mut Canvas, rect: Rect, state: &MatchState) {
    let (theme, area, chance) = (canvas.theme, canvas.panel(rect), state.win_chance());
    let size = (area.height() - 22.0).min(area.width() / 6.5).min(64.0);
    let y = area.top() + size * 0.4;
    let label = canvas.label().centred().within(area.width() - 4.4 * size);
    canvas.write(&Stat::WinChance.label().to_uppercase(), label, pos2(area.center().x, y));
    let ink =
        |side: Side| canvas.display(size).colour(chance.map_or(theme.faint, |_| theme.sides[side])).within(2.1 * size);
    canvas.write(&or_unknown(chance), ink(Side::Left), pos2(area.left(), y));
    canvas.write(&or_unknown(chance.map(Chance::opposite)), ink(Side::Right).right(), pos2(area.right(), y));

    let top = area.top() + size * 0.8 + 14.0;
    let gauge = Rect::from_x_y_ranges(area.x_range(), top..=top + GAUGE_HEIGHT);
    let Some((chance, pair)) = chance.zip(state.pair()) else { return canvas.pill(gauge, theme.line) };
    let split = lerp(gauge.x_range(), chance.share as f32);
    for (side, part) in [(Side::Left, gauge.with_max_x(split - 1.5)), (Side::Right, gauge.with_min_x(split + 1.5))] {
        if part.width() > 0.0 {
            canvas.pill(part, theme.sides[side]);
        }
    }
    let plot = area.with_min_y(gauge.bottom() + 18.0);
    if plot.height() >= 50.0 {
        graph(canvas, plot, state, pair);
    }
}

/// The left player's chance is above the line of even chances, and the right player's below it.
fn graph(canvas: &mut Canvas, plot: Rect, state: &MatchState, pair: &[Contestant; 2]) {
    let (theme, even) = (canvas.theme, plot.center().y);
    canvas.rule(plot.x_range(), plot.top());
    canvas.rule(plot.x_range(), plot.bottom());
    canvas.fill(Rect::from_x_y_ranges(plot.x_range(), even - 0.5..=even + 0.5), theme.faint, 0.0);
    let lags = pair.each_ref().map(|player| lag(pair, player));
    let length = (pair[0].duration() + lags[0]).max(pair[1].duration() + lags[1]);
    let bars = (plot.width() / BAR_STEP) as u64;
    for bar in 0..bars {
        let time = Millis((u64::from(length.max(MIN_SPAN).0) * (bar + 1) / bars) as u32);
        let Some(share) = state.win_chance_at(lags.map(|lag| time - lag)).filter(|_| time <= length) else { continue };
        let root = pos2(plot.left() + plot.width() * bar as f32 / bars as f32, even);
        side_bar(canvas, root, (share as f32 - 0.5) * plot.height(), theme.sides);
    }
}
