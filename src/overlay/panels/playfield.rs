//! The playfield, with its wipes, glow and curtain.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::Subject;
use crate::game::Millis;
use crate::game::tetris::{COLUMNS, Field, ROWS};
use crate::overlay::canvas::Canvas;
use crate::overlay::fit;
use crate::render::Plate;
use crate::timeline::{Ending, Wipe};

const PADDING: f32 = 12.0;
/// Four frames, as on the console.
const WIPE_STEP: Millis = Millis(67);
const CLEAR_GLOW: Millis = Millis(1100);
const CURTAIN_FALL: Millis = Millis(1200);

/// The area of the cells.
#[derive(Clone, Copy)]
pub struct BoardGrid(pub Rect);

impl BoardGrid {
    pub fn inside(rect: Rect) -> Self {
        Self(fit(rect.shrink(PADDING), vec2(COLUMNS as f32, ROWS as f32)))
    }

    pub fn side(self) -> f32 {
        self.0.width() / COLUMNS as f32
    }

    pub fn cell(self, column: usize, row: usize) -> Rect {
        Rect::from_min_size(self.0.min + vec2(column as f32, row as f32) * self.side(), Vec2::splat(self.side()))
    }

    pub fn row(self, row: usize) -> Rect {
        self.cell(0, row).union(self.cell(COLUMNS - 1, row))
    }
}

pub fn live(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (view, shown) = (subject.view, subject.view.shown.unwrap_or_default());
    let tetris = shown.wipe.filter(|wipe| wipe.rows.count() == 4);
    let grid = well(canvas, rect, tetris.map(|wipe| view.now - wipe.started));
    blocks(canvas, grid, &shown.field, shown.wipe, view.now);

    let message = match (view.since_end(), subject.stats.end) {
        (Some(since), Some((ending, _))) => {
            let fallen = canvas.progress(since, CURTAIN_FALL);
            curtain(canvas, grid, fallen, false);
            (fallen > 0.55).then_some(match ending {
                Ending::TopOut => "GAME OVER",
                Ending::Won => "SUCCESS",
                Ending::Abandoned => "UNFINISHED",
            })
        }
        _ if view.is_waiting => Some("READY"),
        _ => shown.paused.then_some("PAUSED"),
    };
    if let Some(message) = message {
        announce(canvas, grid, message);
    }
}

/// Writes a word across the middle of the board.
pub fn announce(canvas: &Canvas, grid: BoardGrid, message: &str) {
    let band = grid.row(8).union(grid.row(10));
    canvas.veil(band, 6.0, canvas.theme.ground.gamma_multiply(0.9));
    canvas.write(message, canvas.display(grid.side() * 1.2).centred().within(band.width() * 0.9), band.center());
}

/// The board as the game ended, with no curtain.
pub fn final_board(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let grid = well(canvas, rect, None);
    blocks(canvas, grid, &subject.view.shown.unwrap_or_default().field, None, Millis(0));
}

/// It glows for a moment after a big clear, which was `since_clear` ago.
pub fn well(canvas: &mut Canvas, rect: Rect, since_clear: Option<Millis>) -> BoardGrid {
    let progress = since_clear.map_or(1.0, |since| canvas.progress(since, CLEAR_GLOW));
    let glow = (progress * 8.0).min(1.0) * (1.0 - progress);
    canvas.well(rect, glow);
    let grid = BoardGrid::inside(rect);
    let rule = canvas.theme.line.gamma_multiply(0.45);
    for x in (1..COLUMNS).map(|column| grid.cell(column, 0).left()) {
        canvas.fill(Rect::from_x_y_ranges(x - 0.5..=x + 0.5, grid.0.y_range()), rule, 0.0);
    }
    for y in (1..ROWS).map(|row| grid.cell(0, row).top()) {
        canvas.fill(Rect::from_x_y_ranges(grid.0.x_range(), y - 0.5..=y + 0.5), rule, 0.0);
    }
    grid
}

fn blocks(canvas: &mut Canvas, grid: BoardGrid, field: &Field, wipe: Option<Wipe>, now: Millis) {
    // The pairs of columns gone, with the next pair's going as a fraction.
    let wiping = wipe.and_then(|wipe| Some((wipe.rows, wipe.step?)));
    let wiping = wiping.map(|(rows, (step, at))| (rows, f32::from(step) + canvas.progress(now - at, WIPE_STEP) * 0.8));
    canvas.is_moving |= wiping.is_some();
    if let Some((rows, gone)) = wiping {
        for row in rows.iter() {
            let gap = Rect::from_center_size(grid.row(row).center(), vec2(gone * 2.0, 0.08) * grid.side());
            let colour = canvas.accent.lerp_to_gamma(Color32::WHITE, 0.5).gamma_multiply(0.85 - gone * 0.13);
            canvas.plate(Plate { blur: grid.side() * 0.5, ..Plate::flat(gap, colour, 2.0) });
        }
    }
    for (column, row, style) in field.blocks() {
        let cell = grid.cell(column, row);
        match wiping.filter(|(rows, _)| rows.contains(row)) {
            None => canvas.block(cell, style, 0.0),
            Some((_, gone)) => {
                let ahead = (column as f32 - 4.5).abs() + 0.5 - gone;
                if ahead > 0.0 {
                    let flash = (1.1 - ahead * 0.35).clamp(0.12, 0.9);
                    canvas.block(cell.scale_from_center(ahead.min(1.0)), style, flash);
                }
            }
        }
    }
}

/// Slats that close from the top, or from the floor; the last board shows through them.
pub fn curtain(canvas: &Canvas, grid: BoardGrid, fallen: f32, rises: bool) {
    let slat = canvas.theme.panel_top.lerp_to_gamma(canvas.accent, 0.12).gamma_multiply(0.86);
    for row in 0..ROWS {
        let closed = (fallen * ROWS as f32 - row as f32).min(1.0);
        if closed > 0.0 {
            let rect = grid.row(if rises { ROWS - 1 - row } else { row });
            canvas.veil(
                Rect::from_min_max(rect.min, pos2(rect.right(), rect.top() + (rect.height() - 2.0) * closed)),
                3.0,
                slat,
            );
        }
    }
}
