//! Between the two players of a match: the lead, the chase-down, and who has won.

use egui::{Color32, Rect, pos2, vec2};

use crate::game::Millis;
use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{columns, underline};
use crate::overlay::panels::lead::signed;
use crate::overlay::{Theme, celebration};
use crate::stats::Target;
use crate::tournament::{Chase, Side, Verdict};
use crate::view::{Contestant, MatchState, Pairing};

#[derive(Default)]
struct Headline {
    label: String,
    value: String,
    /// For a low panel. A tall one has the details in its place.
    caption: String,
    details: Vec<(&'static str, String)>,
    /// Whom it is about.
    side: Option<Side>,
    highlight: Option<Color32>,
    /// How near the chaser is, from 0 to 1.
    progress: Option<f32>,
}

fn game_name(pairing: &Pairing) -> Option<String> {
    (pairing.game > 0).then(|| format!("Game {}", pairing.game))
}

fn plain(label: Option<String>, value: &str) -> Headline {
    Headline { label: label.unwrap_or_else(|| "Match".to_owned()), value: value.to_owned(), ..Headline::default() }
}

fn lead(pair: &[Contestant; 2], pairing: &Pairing) -> Headline {
    let label = game_name(pairing).map_or_else(|| "Lead".to_owned(), |game| format!("{game} · Lead"));
    let Some(lead) = pair[Side::Left].lead.filter(|lead| lead.points != 0) else { return plain(Some(label), "Tied") };
    let side = if lead.points > 0 { Side::Left } else { Side::Right };
    let is_past_29 = pair.iter().all(|player| player.totals.level.0 >= 29);
    let target = if is_past_29 { Target::Level39 } else { Target::killscreen(pair[side].view.header.region) };
    let runway = |side: Side| pair[side].view.stats.open_runway(target).map(|runway| i64::from(runway.best.0));
    let runway_lead = runway(side).zip(runway(side.other())).map(|(own, other)| signed(own - other));
    let mut details = vec![("In tetrises", lead.tetrises_text())];
    details.extend(runway_lead.map(|lead| ("In runway", lead)));
    Headline {
        label,
        value: Score(lead.points.unsigned_abs() as u32).to_string(),
        caption: format!("{} tetrises", lead.tetrises_text()),
        details,
        side: Some(side),
        ..Headline::default()
    }
}

fn chase(pair: &[Contestant; 2], side: Side, theme: &Theme) -> Headline {
    let (chaser, ahead) = (&pair[side], &pair[side.other()]);
    let chase = Chase::of(chaser.totals, ahead.counted_score.score);
    let start = ahead.ended_at.and_then(|at| chaser.score_at(at)).unwrap_or_default().min(chaser.totals.score);
    let tetrises = chase.whole_tetrises();
    Headline {
        label: "Chase-down".to_owned(),
        value: format!("{} to go", chase.points),
        caption: format!("{tetrises} {} to beat {}", if tetrises == 1 { "tetris" } else { "tetrises" }, chase.target),
        details: vec![("Score to beat", chase.target.to_string()), ("Tetrises needed", tetrises.to_string())],
        side: Some(side),
        highlight: Some(theme.alarm),
        progress: Some(1.0 - chase.points.0 as f32 / chase.target.plus(1).0.saturating_sub(start.0).max(1) as f32),
    }
}

fn win(pair: &[Contestant; 2], side: Side, pairing: &Pairing, theme: &Theme) -> Headline {
    let (winner, loser) = (&pair[side], &pair[side.other()]);
    let outlived = |later: &Contestant, earlier: &Contestant| earlier.ended_at.is_some_and(|at| later.duration() > at);
    let was_behind = loser.ended_at.and_then(|at| winner.score_at(at)).is_some_and(|score| score <= loser.totals.score);
    let margin = winner.totals.score.0.checked_sub(loser.totals.score.0).filter(|&margin| margin > 0).map(Score);
    let how = match margin {
        Some(_) if outlived(winner, loser) && was_behind => Some("Chase-down won"),
        Some(_) if outlived(loser, winner) => Some("Chase-down falls short"),
        _ => None,
    };
    let what = match pairing.winner.filter(|&winner| winner == side) {
        Some(_) if pairing.is_final => "Champion".to_owned(),
        Some(_) => "Match winner".to_owned(),
        None => game_name(pairing).map_or_else(|| "Winner".to_owned(), |game| format!("{game} winner")),
    };
    let margin_text = margin.map(|margin| format!("by {margin}"));
    Headline {
        label: what,
        value: winner.name().to_owned(),
        caption: how.map(str::to_owned).into_iter().chain(margin_text).collect::<Vec<_>>().join(" "),
        details: margin.map(|margin| (how.unwrap_or("Ahead by"), signed(margin.0.into()))).into_iter().collect(),
        side: Some(side),
        highlight: Some(theme.gold),
        progress: None,
    }
}

/// The match was won `since` ago.
fn celebrate(canvas: &mut Canvas, rect: Rect, since: Millis) {
    let light = 1.0 - canvas.motion(since, celebration::LENGTH).powi(2);
    canvas.outline(rect, canvas.theme.corner_radius, canvas.theme.gold.gamma_multiply(light));
    for (wave, across) in [(0, 0.5), (600, -0.2), (1200, 1.2)].into_iter().filter(|&(wave, _)| since.0 >= wave) {
        let from = Rect::from_center_size(rect.lerp_inside(vec2(across, 1.5)), rect.size());
        canvas.confetti(from, since - Millis(wave));
    }
}

pub fn draw(canvas: &mut Canvas, rect: Rect, state: &MatchState) {
    let Some((pair, pairing)) = state.pair().zip(state.pairing.as_ref()) else { return };
    let theme = canvas.theme;
    let headline = match (state.verdict, pairing.winner) {
        (Some(Verdict::Won(side)), Some(winner)) if side != winner && pairing.counts.is_some() => {
            Headline { caption: String::new(), details: Vec::new(), ..win(pair, winner, pairing, theme) }
        }
        (Some(Verdict::Won(side)), _) => win(pair, side, pairing, theme),
        (_, Some(side)) if pairing.counts.is_some() => {
            Headline { caption: String::new(), details: Vec::new(), ..win(pair, side, pairing, theme) }
        }
        // After a restart, a game is unknown until its station is back.
        (Some(_), _) if !pair.iter().all(Contestant::has_game) => plain(game_name(pairing), "Back shortly"),
        (Some(Verdict::Open), _) => lead(pair, pairing),
        (Some(Verdict::Chasing(side)), _) => chase(pair, side, theme),
        (Some(Verdict::Tie), _) => plain(game_name(pairing), "A tie"),
        (Some(Verdict::Doubtful), _) => plain(game_name(pairing), "Under review"),
        (None, _) if let Some(left) = pair.iter().find_map(|player| player.context.countdown) => Headline {
            highlight: Some(theme.good),
            ..plain(game_name(pairing), if left.0 > 0 { "Get ready" } else { "Go!" })
        },
        (None, _) if pair.iter().any(|player| player.context.is_practice) => {
            plain(game_name(pairing).map(|game| format!("Before {game}")), "Warm-up")
        }
        (None, _) => plain(game_name(pairing), "Starting soon"),
    };
    let colour = headline.side.map_or(theme.label, |side| theme.sides[side]);
    let strength = if headline.highlight.is_some() { 1.1 } else { 0.3 };
    let area = canvas.highlight(rect, headline.highlight.unwrap_or(colour), strength);
    canvas.keep_clear(area);
    if let Some(since) = pairing.winner.and(pairing.won_for) {
        celebrate(canvas, rect, since);
    }
    let is_tall = area.height() >= 170.0;
    let label_ink =
        canvas.label().colour(headline.highlight.map_or(theme.label, |lit| lit.lerp_to_gamma(theme.text, 0.35)));
    let (label, top) = (headline.label.to_uppercase(), area.top() + 7.0);
    let mut body = area.with_min_y(area.top() + 24.0);
    if is_tall || headline.caption.is_empty() {
        let size = if is_tall { 22.0 } else { 16.0 };
        canvas.write(&label, label_ink.sized(size).centred().within(area.width()), pos2(area.center().x, top));
    } else {
        let taken = canvas.write(&label, label_ink.within(area.width() * 0.45), pos2(area.left(), top));
        let ink =
            canvas.caption().sized(19.0).colour(theme.text).right().within(area.width() - taken - 24.0).optional();
        canvas.write(&headline.caption, ink, pos2(area.right(), top));
    }
    if is_tall && !headline.details.is_empty() {
        let footer = area.with_min_y(area.bottom() - 84.0);
        body.max.y = footer.top();
        for ((label, value), cell) in headline.details.iter().zip(columns(footer, headline.details.len(), 16.0)) {
            let at = |y: f32| pos2(cell.center().x, cell.top() + y);
            canvas.write(&label.to_uppercase(), canvas.label().centred().within(cell.width()), at(12.0));
            canvas.write(value, canvas.display(46.0).centred().within(cell.width()), at(54.0));
        }
    }

    let size = body.height().min(88.0);
    let arrow = (size * 0.42).min(30.0);
    let ink = if headline.highlight.is_some() { theme.text } else { colour };
    let ink = canvas
        .display(size * if headline.value.is_ascii() { 0.95 } else { 0.8 })
        .colour(ink)
        .centred()
        .within(body.width() - arrow * 2.6);
    canvas.write_name(&headline.value, ink, body.center());
    if let Some(side) = headline.side {
        let (glyph, edge, inward) = [("◀", body.left_center(), 0.5), ("▶", body.right_center(), -0.5)][side];
        canvas.write(glyph, canvas.caption().sized(arrow).colour(colour).centred(), edge + vec2(arrow * inward, 0.0));
    }
    if let Some(progress) = headline.progress {
        canvas.bar(underline(rect), progress, theme.alarm);
    }
}
