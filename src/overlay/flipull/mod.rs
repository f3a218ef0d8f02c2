//! Flipull's panels.

mod field;
mod flight;
mod lines;
mod numbers;
mod rng;
mod splits;

use egui::{Color32, Rect};

use super::canvas::Canvas;
use super::game_panel::game_panels;
use super::panels::card::or_unknown;
use crate::game::Millis;
use crate::game::flipull::{Kind, Phase};
use crate::render::BlockMark;
use crate::stats::{Attempt, StageResult};
use crate::view::{Advice, FlipullView, Player, Stat};

/// How long a lost position stays on screen.
const FINAL_HOLD: Millis = Millis(2400);

game_panels! {
    Flipull, FlipullView, [Field, Comparison, Player, Time, Blocks, Held, Score];
    Field => field::draw,
    Player => numbers::player,
    Stage => numbers::stage,
    Time => numbers::time,
    Blocks => numbers::blocks,
    Held => numbers::held,
    Lives => numbers::lives,
    Score => numbers::score,
    Frames => numbers::frames,
    Line => lines::so_far,
    Rng => rng::state,
    Flags => rng::flags,
    Comparison => lines::comparison,
    Totals => splits::totals,
    Splits => splits::table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FlipullScreen {
    Live,
    PostStage,
    PostGame,
}

impl FlipullScreen {
    pub fn of(view: &FlipullView) -> Self {
        let attempts = view.run.attempts().len();
        let ended_at = view.run.attempts().last().and_then(|attempt| attempt.result).map(|split| split.at);
        match view.frame.phase {
            Phase::Failed | Phase::Over if ended_at.is_some_and(|at| view.now - at < FINAL_HOLD) => Self::Live,
            // A stage that was joined late has no line to compare.
            Phase::Cleared if attempts == 0 => Self::Live,
            // A run of one stage has no splits to speak of, so it ends on the two lines.
            Phase::Won if attempts == 1 => Self::PostStage,
            Phase::Cleared if !view.is_spent || attempts == 1 => Self::PostStage,
            Phase::Cleared | Phase::Failed | Phase::Over | Phase::Won => Self::PostGame,
            _ if view.is_spent && attempts > 1 => Self::PostGame,
            _ => Self::Live,
        }
    }
}

/// The attempt in play or just finished, with what the solver says of its deal.
fn latest(view: &FlipullView) -> Option<(&Attempt, &Advice)> {
    let attempts = view.run.attempts();
    Some((attempts.last()?, view.optimums.get(attempts.len() - 1).unwrap_or(&Advice::Pending)))
}

fn optimum_text(advice: &Advice) -> String {
    match advice {
        Advice::Pending => "…".to_owned(),
        _ => or_unknown(advice.best().map(|best| best.cost)),
    }
}

/// Frames over the optimum: `+48`, or `±0`.
fn loss_text(frames: u32, optimum: u32) -> String {
    match frames.checked_sub(optimum) {
        Some(0) => "±0".to_owned(),
        Some(over) => format!("+{over}"),
        // A miss brings a wildcard that the optimum does without.
        None => format!("−{}", optimum - frames),
    }
}

fn verdict_colour(canvas: &Canvas, verdict: StageResult) -> Color32 {
    match verdict {
        StageResult::Clear => canvas.theme.good,
        StageResult::Just => canvas.theme.caution,
        StageResult::Perfect => canvas.theme.gold,
        StageResult::Failed => canvas.theme.alarm,
    }
}

/// The four kinds differ in shape as well as in colour.
fn block(canvas: &mut Canvas, rect: Rect, kind: Kind, flash: f32) {
    let mark = [BlockMark::Circle, BlockMark::Cross, BlockMark::Triangle, BlockMark::Square, BlockMark::LetterS]
        [kind as usize - 1];
    let ink = if kind == Kind::Wild { canvas.theme.ground } else { Color32::WHITE };
    canvas.marked_block(rect, mark, [canvas.theme.kind(kind), ink], flash);
}
