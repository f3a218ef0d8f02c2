//! The playfield, with its wipes, glow, danger, change of colours and curtain.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::Subject;
use crate::game::Millis;
use crate::game::tetris::{COLUMNS, Field, GymMode, Palette, ROWS, Shape, gravity};
use crate::overlay::canvas::Canvas;
use crate::overlay::fit;
use crate::render::Plate;
use crate::timeline::{Ending, Practice, Wipe};
use crate::view::PlayerContext;

const PADDING: f32 = 12.0;
/// Four frames, as on the console.
const WIPE_STEP: Millis = Millis(67);
const CLEAR_GLOW: Millis = Millis(1100);
const SWEEP: Millis = Millis(700);
/// Slow enough never to read as a flash.
const DANGER_BEAT: Millis = Millis(1100);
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
    let is_invisible = canvas.presentation.keeps_invisible
        && subject.stats.practice() == Some(Practice::Trainer(GymMode::Invisible))
        && view.since_end().is_none();
    let grid = well(canvas, rect, tetris.map(|wipe| view.now - wipe.started));
    if view.since_end().is_none() && !is_invisible {
        // The faster the pieces fall, the lower the stack that they can still be moved over.
        let safe_height = [8, 10, 12][usize::from(gravity(view.header.region, shown.totals.level).clamp(1, 3) - 1)];
        danger(canvas, rect, subject.stats.stacks.settled.height().saturating_sub(safe_height), view.now);
    }
    let field = if is_invisible { falling_piece(&shown.field, &subject.stats.stacks.settled) } else { shown.field };
    let sweep = level_sweep(canvas, grid, subject);
    blocks(canvas, grid, &field, shown.wipe, sweep, view.now);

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
    match (subject.player.context, message) {
        (Some(&PlayerContext { countdown: Some(left), .. }), _) => countdown(canvas, grid, left),
        (_, Some(message)) => announce(canvas, grid, message),
        (Some(context), None) if context.is_practice => {
            let faint = canvas.theme.caution.gamma_multiply(0.55);
            let ink = canvas.display(grid.side() * 1.4).colour(faint).centred().within(grid.0.width() * 0.9);
            canvas.write("WARM-UP", ink, grid.row(5).center());
        }
        _ => {}
    }
}

/// The seconds to an armed game, over a bar that runs out with each.
fn countdown(canvas: &mut Canvas, grid: BoardGrid, left: Millis) {
    let (text, colour) = match left.0.div_ceil(1000) {
        0 => ("GO".to_owned(), canvas.theme.good),
        seconds => (seconds.to_string(), canvas.theme.text),
    };
    let ink = canvas.display(grid.side() * 6.0).colour(colour).centred().within(grid.0.width() * 0.8);
    canvas.write(&text, ink, grid.row(9).center());
    if left.0 > 0 {
        canvas.is_moving = true;
        let bar = Rect::from_center_size(grid.row(13).center(), vec2(6.0, 0.3) * grid.side());
        canvas.bar(bar, ((left.0 - 1) % 1000) as f32 / 1000.0, canvas.theme.good);
    }
}

/// Only the piece in play. While rows are cleared there is none.
fn falling_piece(field: &Field, stack: &Shape) -> Field {
    let piece = field.shape().without(stack);
    if piece.count() <= 4 { Field::plain(piece).styled_like(field) } else { Field::default() }
}

/// A red light comes down from the top of the well as the stack rises `rows` past a safe height, and beats.
pub fn danger(canvas: &mut Canvas, rect: Rect, rows: usize, now: Millis) {
    const WORST: usize = 6;
    if rows == 0 {
        return;
    }
    let share = rows.min(WORST) as f32 / WORST as f32;
    let beat = 1.0 + 0.25 * share * canvas.pulse(now, DANGER_BEAT);
    let (alarm, radius) = (canvas.theme.alarm, canvas.theme.corner_radius);
    let wash = rect.shrink(2.0).with_max_y(rect.top() + rect.height() * (0.25 + 0.45 * share));
    let top = alarm.gamma_multiply((0.1 + 0.3 * share) * beat);
    canvas.plate(Plate { top, ..Plate::flat(wash, Color32::TRANSPARENT, radius) });
    canvas.outline(rect, radius, alarm.gamma_multiply(((0.7 + 0.2 * share) * beat).min(1.0)));
}

/// After a change of level, the new colours rise through the stack. Gives the old ones, and the row that they end at.
fn level_sweep(canvas: &mut Canvas, grid: BoardGrid, subject: &Subject) -> Option<(Palette, f32)> {
    let mut marks = subject.stats.clears.history().iter().rev();
    let last = marks.next()?;
    let before = marks.next().map(|mark| mark.after.level).or(subject.stats.start_level)?;
    if before == last.after.level {
        return None;
    }
    let risen = Some(canvas.motion(subject.view.now - last.at, SWEEP)).filter(|&risen| risen < 1.0)?;
    let front = ROWS as f32 * (1.0 - risen * risen);
    let centre = pos2(grid.0.center().x, grid.0.top() + front * grid.side());
    let (line, colour) =
        (Rect::from_center_size(centre, vec2(grid.0.width(), 3.0)), canvas.accent.lerp_to_gamma(Color32::WHITE, 0.4));
    canvas
        .plate(Plate { blur: grid.side() * 0.6, ..Plate::flat(line, colour.gamma_multiply(1.0 - risen * risen), 1.0) });
    Some((Palette::of(before, subject.view.header.region), front))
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
    blocks(canvas, grid, &subject.view.shown.unwrap_or_default().field, None, None, Millis(0));
}

/// It glows for a moment after a big clear, which was `since_clear` ago.
pub fn well(canvas: &mut Canvas, rect: Rect, since_clear: Option<Millis>) -> BoardGrid {
    let progress = since_clear.map_or(1.0, |since| canvas.motion(since, CLEAR_GLOW));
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

fn blocks(
    canvas: &mut Canvas,
    grid: BoardGrid,
    field: &Field,
    wipe: Option<Wipe>,
    sweep: Option<(Palette, f32)>,
    now: Millis,
) {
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
            None => match sweep.map(|(old, front)| (old, row as f32 + 0.5 - front)) {
                Some((old, ..0.0)) => canvas.with_palette(old, |canvas| canvas.block(cell, style, 0.0)),
                Some((_, behind)) => canvas.block(cell, style, (0.7 - behind * 0.3).max(0.0)),
                None => canvas.block(cell, style, 0.0),
            },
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
