//! Flipull's panels.

mod field;
mod flight;
mod lines;
mod numbers;
mod rng;
mod splits;

use egui::{Color32, Rect};
use serde::{Deserialize, Serialize};

use super::canvas::Canvas;
use super::panels::card::{or_unknown, stat_tile};
use crate::game::Millis;
use crate::game::flipull::{Kind, Phase};
use crate::render::BlockMark;
use crate::stats::{Attempt, StageResult};
use crate::view::{Advice, FlipullView, Player, Stat};

/// How long a lost position stays on screen.
const FINAL_HOLD: Millis = Millis(2400);

/// The names that layout files use. A released name stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, strum::EnumIter)]
pub enum Panel {
    Field,
    Player,
    Stage,
    Time,
    Blocks,
    Held,
    Lives,
    Score,
    Frames,
    Line,
    Rng,
    Flags,
    Comparison,
    Totals,
    Splits,
    Bests,
    Today,
    Camera,
    #[strum(disabled)]
    Stat(Stat),
}

impl Panel {
    pub(super) fn draw(self, canvas: &mut Canvas, rect: Rect, view: &FlipullView, player: Player) {
        let draw = match self {
            Self::Field => field::draw,
            Self::Player => numbers::player,
            Self::Stage => numbers::stage,
            Self::Time => numbers::time,
            Self::Blocks => numbers::blocks,
            Self::Held => numbers::held,
            Self::Lives => numbers::lives,
            Self::Score => numbers::score,
            Self::Frames => numbers::frames,
            Self::Line => lines::so_far,
            Self::Rng => rng::state,
            Self::Flags => rng::flags,
            Self::Comparison => lines::comparison,
            Self::Totals => splits::totals,
            Self::Splits => splits::table,
            Self::Bests => return super::records::bests(canvas, rect, player.view.bests()),
            Self::Today => return super::records::today(canvas, rect, player.view.bests()),
            Self::Camera => return super::panels::camera_frame(canvas, rect),
            Self::Stat(stat) => return stat_tile(canvas, rect, stat, player),
        };
        draw(canvas, rect, view);
    }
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
