//! A contestant's numbers: the counted score, the vitals, and where they stand in qualifying.

use egui::{Rect, pos2, vec2};

use crate::game::tetris::Score;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::Subject;
use crate::overlay::panels::card::{big_number, card, cells, heading_in, or_unknown, tile};
use crate::overlay::panels::lead::signed;
use crate::overlay::panels::numbers::rolling_score;
use crate::tournament::Progress;
use crate::view::{Contestant, MatchContext, MatchState, Stat};

/// Opposite the label stands the true score where that differs, or else the runway or the gap.
pub fn score(canvas: &mut Canvas, rect: Rect, state: &MatchState, player: &Contestant, with_runway: bool) {
    let (theme, stats, score) = (canvas.theme, &player.view.stats, player.totals.score);
    let is_over = player.counted_score.progress != Progress::Playing;
    let true_score = player.view.shown.map(|shown| shown.totals.score);
    let is_capped = player.level_39.ends_at(player.totals.level) && true_score > Some(score);
    let runway = stats.coming_runway(player.view.header.region);
    let runway = runway.filter(|_| player.has_game() && !is_over && !state.is_qualifying);
    let (rolling, gain) = if is_over { (score, None) } else { rolling_score(canvas, &player.view, player.totals) };
    let has_gain = gain.is_some();
    let (note, colour) = match (runway.filter(|_| with_runway), player.lead.filter(|_| !with_runway)) {
        _ if is_capped => (format!("True {}", or_unknown(true_score)), theme.label),
        _ if let Some(gain) = gain => (if rect.width() > 340.0 { format!("Tetris {gain}") } else { gain }, theme.text),
        (Some(runway), _) => (format!("Runway {}", runway.best), theme.label),
        (_, Some(lead)) if lead.points != 0 => {
            (signed(lead.points), if lead.points > 0 { theme.good } else { theme.alarm })
        }
        _ => (String::new(), theme.label),
    };
    let is_maxed = stats.totals.score.min(score) >= Score::CAP || (is_over && score >= Score::CAP);
    let label = match stats.maxout.filter(|_| is_maxed && rect.width() > 400.0) {
        _ if is_capped => "Counted".to_owned(),
        _ if is_over && rect.width() > 400.0 => "Final score".to_owned(),
        Some((maxout, _)) => format!("Max-out {}", maxout.level_lines()),
        None => "Score".to_owned(),
    };
    let area = canvas
        .highlight(rect, if is_maxed { theme.gold } else { canvas.accent }, if has_gain { 1.2 } else { 0.55 })
        .expand2(vec2(if rect.width() < 300.0 { 9.0 } else { 0.0 }, 0.0));
    let note_ink = canvas.display(if rect.width() < 300.0 { 16.0 } else { 22.0 }).colour(colour);
    let body = heading_in(canvas, area, &label, &note, note_ink);
    canvas.keep_clear(body);
    big_number(canvas, body, &or_unknown(player.has_game().then_some(rolling)), theme.text);
}

/// The next piece and five numbers: in a column if the panel is tall, else three by two.
pub fn vitals(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (theme, stats, totals) = (canvas.theme, subject.stats, subject.totals());
    let is_alarming = stats.is_drought_alarming();
    let values = [
        ("NEXT", String::new(), theme.text),
        ("LINES", or_unknown(totals.map(|totals| totals.lines)), theme.text),
        ("LEVEL", or_unknown(totals.map(|totals| totals.level)), canvas.accent),
        ("TRT", subject.stat(Stat::TetrisRate), theme.text),
        ("DROUGHT", subject.stat(Stat::Drought), if is_alarming { theme.alarm } else { theme.text }),
        ("BURN", subject.stat(Stat::Burn), theme.text),
    ];
    canvas.highlight(rect, theme.alarm, if is_alarming { 0.6 } else { 0.0 });
    let across = if rect.height() > rect.width() * 2.0 { 1 } else { 3 };
    for ((label, value, colour), cell) in
        values.into_iter().zip(cells(rect.shrink(6.0), across, 6 / across, vec2(0.0, 0.0)))
    {
        let (small, large) = ((cell.height() * 0.2).min(15.0), (cell.height() * 0.5).min(44.0));
        let at = |share: f32| pos2(cell.center().x, cell.top() + cell.height() * share);
        canvas.write(label, canvas.label().sized(small).centred().within(cell.width() - 4.0), at(0.22));
        canvas.write(&value, canvas.display(large).colour(colour).centred().within(cell.width() - 8.0), at(0.63));
        if let Some(piece) = subject.view.shown.and_then(|shown| shown.next).filter(|_| value.is_empty()) {
            canvas.piece(piece, at(0.65), (cell.width() / 4.6).min(cell.height() / 4.0));
        }
    }
}

/// The player's qualifying result so far.
pub fn standing(canvas: &mut Canvas, rect: Rect, match_context: &MatchContext, player: &Contestant) {
    let Some((results, _)) = &match_context.event else { return };
    let ([first, second], standing) = (results.format.headings(), player.standing.as_ref());
    let values = [standing.map(|standing| Score(standing.result)), standing.map(|standing| standing.tie_break)];
    if rect.width() < 200.0 {
        return tile(canvas, rect, first, &or_unknown(values[0]), "");
    }
    let area = canvas.panel(rect).expand2(vec2(9.0, 0.0));
    let (label, number_area) = (canvas.label().sized(15.0), canvas.display(32.0));
    let (label, number_area) = (label.within(area.width() * 0.52), number_area.within(area.width() * 0.47));
    let (top, middle) = (area.top() + 7.0, area.center().y + 13.0);
    canvas.write(&first.to_uppercase(), label, pos2(area.left(), top));
    canvas.write(&second.to_uppercase(), label.right(), pos2(area.right(), top));
    let taken = canvas.write(&or_unknown(values[0]), number_area, pos2(area.left(), middle));
    canvas.write(
        &or_unknown(values[1]),
        number_area.right().within(area.width() - taken - 12.0),
        pos2(area.right(), middle),
    );
}

pub fn best_games(canvas: &mut Canvas, rect: Rect, player: &Contestant) {
    let scores = player.standing.as_ref().map_or(&[][..], |standing| &standing.scores);
    let body = card(canvas, rect, "Best", &format!("of {} played", scores.len()));
    for (place, cell) in cells(body, 2, 2, vec2(10.0, 0.0)).enumerate() {
        let score = scores.get(place).copied();
        let colour = match score {
            Some(score) if score >= Score::CAP => canvas.theme.gold,
            Some(_) => canvas.theme.text,
            None => canvas.theme.faint,
        };
        let ink = canvas.display((cell.height() * 0.85).min(28.0)).colour(colour).within(cell.width());
        canvas.write(&or_unknown(score), ink, cell.left_center());
    }
}
