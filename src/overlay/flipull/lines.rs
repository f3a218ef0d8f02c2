//! Lines of throws: the player's so far, and after a stage, beside the best one.

use egui::{Color32, Rect, pos2, vec2};

use super::{latest, loss_text, optimum_text, verdict_colour};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{Labelled, card, cells, columns, heading, rows};
use crate::stats::PlayedThrow;
use crate::view::{Advice, FlipullView};

/// A throw's colour says what it did: nothing, a usual erase, or five and more.
fn throw_colour(canvas: &Canvas, throw: PlayedThrow) -> Color32 {
    match throw.erased {
        0 => canvas.theme.alarm,
        1..5 => canvas.theme.text,
        _ => canvas.theme.caution,
    }
}

fn erased_text(throw: PlayedThrow) -> String {
    if throw.erased == 0 { "bounce".to_owned() } else { format!("−{}", throw.erased) }
}

/// The latest throws as chips: the row, and under it the blocks erased.
pub fn so_far(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let throws = latest(view).map_or(&[][..], |(attempt, _)| &attempt.throws);
    let body = card(canvas, rect, "Throws", "row, and blocks erased");
    let (across, down) = ((body.width() / 62.0).max(1.0) as usize, (body.height() / 66.0).max(1.0) as usize);
    let hidden = throws.len().saturating_sub(across * down).next_multiple_of(across);
    for (index, chip) in cells(body, across, down, vec2(6.0, 6.0)).enumerate() {
        let throw = throws.get(hidden + index).copied();
        canvas.fill(chip, canvas.theme.line.gamma_multiply(if throw.is_some() { 1.2 } else { 0.3 }), 8.0);
        if let Some(throw) = throw {
            let colour = throw_colour(canvas, throw);
            canvas.write(
                &throw.row.to_string(),
                canvas.display(28.0).colour(colour).centred(),
                chip.center() - vec2(0.0, 10.0),
            );
            let ink = canvas.muted(17.0).centred().within(chip.width() - 6.0);
            canvas.write(&erased_text(throw), ink, chip.center() + vec2(0.0, 17.0));
        }
    }
}

pub fn comparison(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let theme = canvas.theme;
    let Some((attempt, advice)) = latest(view) else {
        canvas.panel(rect);
        return;
    };
    let verdict = attempt.result.map(|split| split.verdict);
    let colour = verdict.map_or(theme.label, |verdict| verdict_colour(canvas, verdict));
    let area = canvas.highlight(rect, colour, 0.35).shrink2(vec2(8.0, 4.0));
    let (title, area) = area.split_top_bottom_at_y(area.top() + 100.0);
    let loss = advice.best().map(|best| format!("{} frames", loss_text(view.frame.spent, best.cost)));
    let name =
        if view.frame.is_single { "Problem".to_owned() } else { format!("Stage {}", u16::from(attempt.stage) + 1) };
    let title = heading(canvas, title, &name, "");
    let ink = canvas.display(60.0).within(title.width() * 0.48);
    canvas.write(
        &verdict.map_or("In play", |verdict| verdict.name()).to_uppercase(),
        ink.colour(colour),
        title.left_center() - vec2(0.0, 8.0),
    );
    canvas.write(&loss.unwrap_or_default(), ink.sized(44.0).right(), title.right_center() - vec2(0.0, 8.0));

    let best = advice.best().map(|best| PlayedThrow::line(attempt.problem, &best.rows)).unwrap_or_default();
    let best_caption = match advice {
        Advice::Pending => "solving".to_owned(),
        Advice::Unsolvable if view.is_rng_safe => "none is RNG-safe".to_owned(),
        Advice::Unsolvable => "none without a miss".to_owned(),
        Advice::Best(_) => format!("frames, {} throws", best.len()),
    };
    let played = Labelled::new("Played", view.frame.spent, format!("frames, {} throws", attempt.throws.len()));
    let sides = [
        (played, theme.text, &attempt.throws),
        (
            Labelled::new(
                if view.is_rng_safe { "Best RNG-safe line" } else { "Best line" },
                optimum_text(advice),
                best_caption,
            ),
            theme.gold,
            &best,
        ),
    ];
    let shared = attempt.throws.iter().zip(&best).take_while(|(played, best)| played == best).count();
    let longest = attempt.throws.len().max(best.len());
    for ((labelled, colour, line), half) in sides.into_iter().zip(columns(area, 2, 40.0)) {
        let (head, list) = half.split_top_bottom_at_y(half.top() + 140.0);
        labelled.colour(colour).draw_at_most(canvas, head.with_max_y(head.bottom() - 16.0), 64.0);
        list_throws(canvas, list, line, longest, shared, colour);
    }
}

/// The first `shared` throws, in which the two lines agree, are marked in the accent.
fn list_throws(canvas: &mut Canvas, area: Rect, line: &[PlayedThrow], longest: usize, shared: usize, colour: Color32) {
    const LOWEST_ROW: f32 = 22.0;
    let room = (area.height() / LOWEST_ROW).max(2.0) as usize;
    let shown = if line.len() > room { room - 1 } else { line.len() };
    for (index, row) in rows(area, longest.clamp(room.min(12), room)).enumerate().take(line.len()) {
        let (y, size) = (row.center().y, (row.height() * 0.7).min(28.0));
        let quiet = canvas.muted(size * 0.8);
        if index == shown {
            canvas.write(&format!("and {} more", line.len() - shown), quiet, row.left_center());
            break;
        }
        let (throw, x) = (line[index], |along: f32| row.left() + row.width() * along);
        canvas.fill(row.shrink2(vec2(0.0, 2.0)), canvas.theme.line.gamma_multiply(0.6), 6.0);
        canvas.write(&(index + 1).to_string(), quiet.right(), pos2(x(0.1), y));
        canvas.write(
            &format!("Row {}", throw.row),
            canvas.display(size).colour(throw_colour(canvas, throw)).within(row.width() * 0.28),
            pos2(x(0.16), y),
        );
        let fill = if index < shared { canvas.accent } else { colour };
        for pip in 0..throw.erased.min(8) {
            let side = row.width() * 0.034;
            canvas.fill(Rect::from_center_size(pos2(x(0.49 + 0.044 * f32::from(pip)), y), vec2(side, side)), fill, 3.0);
        }
        canvas.write(
            &erased_text(throw),
            quiet.right().within(row.width() * if throw.erased == 0 { 0.4 } else { 0.14 }),
            pos2(x(0.97), y),
        );
    }
}
