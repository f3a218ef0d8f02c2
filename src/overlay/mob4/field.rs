//! The playfield: stack, active piece, ghost, clears and curtain.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::effects::Effect;
use super::pieces::{BlockPaint, MORPHS_ACTIVE};
use super::shadows;
use crate::game::Millis;
use crate::game::mob4::{Active, Ending, Phase, Placed, Speed, Ticks};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::playfield::{BoardGrid, announce, curtain, danger, well};
use crate::render::Plate;
use crate::stats::mob4::Cause;
use crate::view::Mob4View;

const LOCK_FLASH: Millis = Millis(110);
const CURTAIN_RISE: Millis = Millis(1900);
/// Rows count from 1 at the top.
const HIGHEST_SAFE_ROW: i8 = 8;
const STACK_BRIGHTNESS: f32 = 0.84;

/// The place of a cell that may be between rows. None while it is mostly outside the visible field.
pub fn cell(grid: BoardGrid, column: i8, row: f32) -> Option<Rect> {
    let corner = grid.0.min + vec2(f32::from(column) - 1.0, row - 1.0) * grid.side();
    (0.75..=20.25).contains(&row).then(|| Rect::from_min_size(corner, Vec2::splat(grid.side())))
}

pub fn live(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let frame = view.frame();
    let hard_clear = view.stats.caption.filter(|caption| caption.lock.lines > 0 && caption.lock.is_hard());
    let grid = well(canvas, rect, hard_clear.map(|caption| view.now - caption.at));
    if view.since_end().is_none() {
        let highest_row = frame.field.blocks().map(|(_, row, _)| row).min().unwrap_or(i8::MAX);
        danger(canvas, rect, usize::try_from(HIGHEST_SAFE_ROW.saturating_sub(highest_row)).unwrap_or(0), view.now);
    }
    stack(canvas, grid, view);
    if let Some(active) = frame.active {
        piece(canvas, grid, view, active);
    }
    let message = match view.since_end() {
        Some(since) => {
            let risen = canvas.progress(since, CURTAIN_RISE);
            curtain(canvas, grid, risen, true);
            (risen > 0.55).then_some(match frame.ending() {
                Some(Ending::Cleared) => "CLEARED",
                Some(Ending::TopOut) => "GAME OVER",
                None => "UNFINISHED",
            })
        }
        None if view.is_paused => Some("PAUSED"),
        None => (frame.phase == Phase::Ready).then_some("READY"),
    };
    if let Some(message) = message {
        announce(canvas, grid, message);
    }
}

pub fn final_board(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let grid = well(canvas, rect, None);
    for (column, row, colour) in view.frame().field.blocks() {
        if let Some(rect) = cell(grid, column, row.into()) {
            BlockPaint::of(view).block(canvas, rect, colour, 0.0);
        }
    }
}

fn stack(canvas: &mut Canvas, grid: BoardGrid, view: &Mob4View) {
    let (frame, paint) = (view.frame(), BlockPaint::of(view).dimmed(STACK_BRIGHTNESS));
    let lock = view.stats.change.filter(|change| change.cause == Cause::Lock);
    let since_lock = lock.map_or(Millis::MAX, |change| view.now - change.at);
    let fresh = 1.0 - canvas.progress(since_lock, LOCK_FLASH);
    let line_clear = Speed::of(view.rules(), frame).line_clear;
    let gone = canvas.progress(since_lock, Ticks(u32::from(line_clear) + 1).millis());
    let effect = Effect::of(canvas, view);
    let mut shadow = Vec::new();
    for (column, row, colour) in frame.field.blocks() {
        let Some(rect) = cell(grid, column, effect.row(row)) else { continue };
        if paint.has_shadows {
            shadow.extend((!frame.clearing.contains(row)).then_some(rect));
        } else if frame.clearing.contains(row) {
            // The rows melt from the middle outwards.
            let left = (1.0 + (f32::from(column) - 5.5).abs() * 0.12 - gone * 1.5).min(1.0);
            if left > 0.0 {
                paint.block(canvas, rect.scale_from_center(left), colour, 0.3 + 0.5 * gone);
            }
        } else {
            let is_fresh = lock.is_some_and(|change| change.before.get(column, row).is_none());
            paint.block(canvas, rect, colour, effect.flash(column, row).max(if is_fresh { fresh * 0.6 } else { 0.0 }));
        }
    }
    shadows::outline(canvas, &shadow, canvas.theme.text);
    for row in frame.clearing.iter().filter_map(|row| cell(grid, 1, row.into())) {
        let beam =
            Rect::from_center_size(pos2(grid.0.center().x, row.center().y), vec2(gone * 9.6, 0.08) * grid.side());
        let colour = canvas.accent.lerp_to_gamma(Color32::WHITE, 0.5).gamma_multiply(0.8 * (1.0 - gone));
        canvas.plate(Plate { blur: grid.side() * 0.5, ..Plate::flat(beam, colour, 2.0) });
    }
    effect.draw_over(canvas, grid, paint);
}

/// It darkens as its lock timer runs down, and its glint reddens as its resets are spent.
fn piece(canvas: &mut Canvas, grid: BoardGrid, view: &Mob4View, active: Active) {
    let (rules, frame) = (view.rules(), view.frame());
    let shown = |placed: Placed| {
        if rules.polymorphs(frame.level) >= MORPHS_ACTIVE {
            Placed { piece: placed.piece.disguised(), ..placed }
        } else {
            placed
        }
    };
    let allowance = f32::from(active.allowance.max(1));
    let resets_left = active.budget.map_or(1.0, |budget| f32::from(budget) / allowance / f32::from(Active::RESETS));
    let mut paint = BlockPaint::of(view).dimmed(0.55 + 0.45 * (f32::from(active.timer) / allowance).min(1.0));
    paint.glint = canvas.theme.alarm.lerp_to_gamma(Color32::WHITE, resets_left.min(1.0));
    let ghost =
        rules.has_ghost(frame.level).then(|| (frame.field.dropped(active.placed), paint.outlined().dimmed(0.55)));
    for (placed, paint) in ghost.into_iter().chain([(active.placed, paint)]) {
        let cells = shown(placed).cells().filter_map(|(column, row)| cell(grid, column.clamp(1, 10), row.into()));
        paint.blocks(canvas, &cells.collect::<Vec<_>>(), active.placed.piece.colour());
    }
}
