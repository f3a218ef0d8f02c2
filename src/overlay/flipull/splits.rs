//! After a run: its totals, and a row for each stage.

use egui::{Rect, vec2};

use super::{loss_text, optimum_text, verdict_colour};
use crate::game::flipull::Phase;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{Labelled, UNKNOWN, along, card, columns, or_unknown, rows};
use crate::stats::{Attempt, StageResult};
use crate::view::{Advice, FlipullView};

const HEADS: [&str; 8] = ["STAGE", "RESULT", "SEED", "THROWS", "FRAMES", "OPTIMUM", "LOST", "AT"];
/// Where each column's text ends, but for the first three, where it starts.
const STOPS: [f32; 8] = [0.015, 0.1, 0.26, 0.48, 0.61, 0.75, 0.87, 0.985];
const ROWS_PER_COLUMN: usize = 25;

fn attempts(view: &FlipullView) -> impl Iterator<Item = (&Attempt, &Advice)> + Clone {
    view.run.attempts().iter().zip(view.optimums.iter().chain(std::iter::repeat(&Advice::Pending)))
}

pub fn totals(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let theme = canvas.theme;
    let cleared = attempts(view)
        .filter_map(|(attempt, advice)| Some((attempt.clear_frames()?, advice.best().map(|best| best.cost))));
    let sum = |frames: &dyn Fn((u32, Option<u32>)) -> u32| cleared.clone().map(frames).fold(0, u32::saturating_add);
    let (frames, optimum) = (sum(&|(frames, _)| frames), sum(&|(frames, optimum)| optimum.unwrap_or(frames)));
    let perfects = attempts(view)
        .filter(|(attempt, _)| attempt.result.is_some_and(|split| split.verdict == StageResult::Perfect))
        .count();
    let (ending, colour) = match view.frame.phase {
        Phase::Won => ("All clear", theme.gold),
        Phase::Failed | Phase::Over => ("Game over", theme.alarm),
        _ => ("Unfinished", theme.label),
    };
    let stage = u16::from(view.frame.stage) + 1;
    let place = view.frame.failure().map_or(format!("on stage {stage}"), |reason| format!("{reason} on stage {stage}"));
    let count = cleared.clone().count();
    let (loss, against) = if count == 0 {
        (UNKNOWN.to_owned(), String::new())
    } else {
        (
            loss_text(frames, optimum),
            format!("on an {}optimum of {optimum}", if view.is_rng_safe { "RNG-safe " } else { "" }),
        )
    };
    let perfects = view.frame.seconds.map(|_| format!("{perfects} perfect")).unwrap_or_default();
    let totals = [
        Labelled::new("Run", ending, place).colour(colour),
        Labelled::new("Cleared", count, perfects),
        Labelled::new("Frames", frames, "in cleared stages"),
        Labelled::new("Lost", loss, against).colour(canvas.accent),
    ];
    let area = canvas.panel(rect);
    Labelled::draw_all(canvas, &totals, columns(area, 4, 28.0), 5.6);
}

/// In two columns where one is not enough. A run with more attempts than fit shows its latest.
pub fn table(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let count = view.run.attempts().len();
    let body = card(canvas, rect, "Splits", "");
    let per_column = ((body.height() / 25.0) as usize).saturating_sub(1).clamp(1, ROWS_PER_COLUMN);
    let across = if count > per_column && body.width() > 1400.0 { 2 } else { 1 };
    let down = count.div_ceil(across).clamp(per_column.min(12), per_column);
    let mut shown = attempts(view).skip(count.saturating_sub(across * down));
    for column in columns(body, across, 32.0) {
        let mut lines = rows(column, down + 1);
        let room = column.width() * 0.095;
        if let Some(row) = lines.next() {
            for (index, head) in HEADS.into_iter().enumerate() {
                let ink = canvas.label().sized(14.0).within(room * 0.82);
                canvas.write(head, if index < 3 { ink } else { ink.right() }, along(row, STOPS[index]));
            }
        }
        for row in lines {
            let entry = shown.next();
            canvas.fill(
                row.shrink2(vec2(0.0, 1.5)),
                canvas.theme.line.gamma_multiply(if entry.is_some() { 0.6 } else { 0.18 }),
                5.0,
            );
            let Some((attempt, advice)) = entry else { continue };
            let (theme, result) = (canvas.theme, attempt.result);
            let loss = attempt.clear_frames().zip(advice.best()).map(|(frames, best)| loss_text(frames, best.cost));
            let cells = [
                ((u16::from(attempt.stage) + 1).to_string(), theme.text),
                result.map_or(("Unfinished".to_owned(), theme.label), |split| {
                    (split.verdict.name().to_owned(), verdict_colour(canvas, split.verdict))
                }),
                (or_unknown(attempt.seed), theme.label),
                (attempt.throws.len().to_string(), theme.label),
                (or_unknown(result.map(|split| split.frames)), theme.text),
                (optimum_text(advice), theme.gold),
                (or_unknown(loss), canvas.accent),
                (or_unknown(result.map(|split| split.at)), theme.label),
            ];
            for (index, (text, colour)) in cells.into_iter().enumerate() {
                let ink = canvas.display((row.height() * 0.72).min(28.0)).colour(colour).within(if index == 1 {
                    room * 1.5
                } else {
                    room
                });
                canvas.write(&text, if index < 3 { ink } else { ink.right() }, along(row, STOPS[index]));
            }
        }
    }
}
