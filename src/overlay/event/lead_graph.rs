//! The lead over the whole game, as bars above and below a tie.

use egui::{Color32, Pos2, Rect, pos2, vec2};

use crate::game::Millis;
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{card, padded};
use crate::render::Plate;
use crate::tournament::Side;
use crate::view::{Contestant, MatchState};

pub(super) const BAR_STEP: f32 = 6.0;
/// A game's first moments do not fill the width.
pub(super) const MIN_SPAN: Millis = Millis(30_000);
/// Nor does a lead of less than a tetris fill the height.
const MIN_RANGE: i64 = 22_800;

/// How far the clock of a game that was joined late is behind the others'.
pub(super) fn lag(players: &[Contestant], player: &Contestant) -> Millis {
    let seen_whole = players.iter().filter(|player| !player.view.stats.clears_are_partial());
    let clock = seen_whole.map(|player| player.view.now).max().unwrap_or_default();
    if player.view.stats.clears_are_partial() { clock - player.view.now } else { Millis(0) }
}

/// A bar that rises from `root` in the first colour, or for a negative `height` hangs from it in the second.
pub(super) fn side_bar(canvas: &mut Canvas, root: Pos2, height: f32, colours: [Color32; 2]) {
    let rect = Rect::from_two_pos(root, root + vec2(BAR_STEP - 2.0, -height));
    let tip = colours[usize::from(height < 0.0)];
    let (top, bottom) = if height > 0.0 { (tip, tip.gamma_multiply(0.4)) } else { (tip.gamma_multiply(0.4), tip) };
    canvas.plate(Plate { bottom, ..Plate::flat(rect, top, 1.0) });
}

/// Each bar's lead for `index` over the best of the others, where that is known.
fn leads(players: &[Contestant], index: usize, bars: usize) -> Vec<Option<i64>> {
    let lag = |player: &Contestant| lag(players, player);
    let playing = || players.iter().enumerate().filter(|(_, player)| player.has_game());
    let length = playing().map(|(_, player)| player.duration() + lag(player)).max().unwrap_or_default();
    let lead = |bar: usize| {
        let time = Millis((u64::from(length.max(MIN_SPAN).0) * bar as u64 / bars as u64) as u32);
        let score = |player: &Contestant| player.score_at(time - lag(player)).map(|score| i64::from(score.0));
        let others = playing().filter(|&(other, _)| other != index).map(|(_, player)| score(player));
        let best = others.reduce(|best, score| Some(best?.max(score?)))??;
        Some(score(players.get(index).filter(|player| player.has_game())?)? - best).filter(|_| time <= length)
    };
    (1..=bars).map(lead).collect()
}

/// The greatest lead that `side` has had. It may have come and gone between two bars.
fn greatest_lead(pair: &[Contestant; 2], side: Side) -> i64 {
    let lead = |time| Some(i64::from(pair[side].score_at(time)?.0) - i64::from(pair[side.other()].score_at(time)?.0));
    let times = pair[side].view.stats.clears.history().iter().map(|mark| mark.at);
    times.chain([Millis::MAX]).filter_map(lead).max().unwrap_or(0)
}

pub fn draw(canvas: &mut Canvas, rect: Rect, state: &MatchState, index: usize) {
    let (theme, pair) = (canvas.theme, state.pair());
    let bars = (padded(rect).width() / BAR_STEP) as usize;
    let is_contest = pair.is_none() || state.verdict.is_some();
    let leads = if is_contest { leads(&state.players, index, bars) } else { Vec::new() };
    let most = |sign: i64| leads.iter().flatten().map(|lead| lead * sign).max().unwrap_or(0).max(0);
    let (above, below) = (most(1), most(-1));
    let label = if rect.width() < 300.0 { "Lead graph" } else { "Lead over the game" };
    let mut plot = card(canvas, rect, label, "");
    let colours = if pair.is_some() { Side::BOTH.map(|side| theme.sides[side]) } else { [theme.good, theme.alarm] };
    if let Some(pair) = pair.filter(|_| plot.height() >= 120.0) {
        for (side, y, most) in [(Side::Left, plot.top() + 12.0, above), (Side::Right, plot.bottom() - 8.0, below)] {
            let are_in_step = is_contest && pair.iter().all(|player| !player.view.stats.clears_are_partial());
            let most = if are_in_step { greatest_lead(pair, side).max(most) } else { most };
            let ink = canvas.display(20.0).colour(colours[side]);
            canvas.write_name(pair[side].name(), ink.within(plot.width() * 0.5), pos2(plot.left(), y));
            if most > 0 {
                let text = format!("up to +{}", Score(most as u32));
                canvas.write(&text, ink.right().within(plot.width() * 0.45), pos2(plot.right(), y));
            }
        }
        plot = plot.shrink2(vec2(0.0, 30.0));
    }
    // The tie lies where both sides' greatest leads just fit.
    let (above, below) = (above.max(MIN_RANGE) as f32, below.max(MIN_RANGE) as f32);
    let scale = plot.height() / (above + below);
    let tie = plot.top() + above * scale;
    canvas.fill(Rect::from_x_y_ranges(plot.x_range(), tie - 0.5..=tie + 0.5), theme.faint, 0.0);
    for (bar, lead) in leads.iter().enumerate() {
        let Some(lead) = lead.filter(|&lead| lead != 0) else { continue };
        let left = plot.left() + plot.width() * bar as f32 / bars as f32;
        side_bar(canvas, pos2(left, tie), lead as f32 * scale, colours);
    }
}
