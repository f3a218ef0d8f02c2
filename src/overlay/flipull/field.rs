//! The field: walls, pipes, the pile, the player and whatever is in the air.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Rect, Vec2, lerp, pos2, vec2};

use super::flight::{Flight, centre, hand, row_centre};
use super::{block, verdict_colour};
use crate::game::flipull::{COLUMNS, Cell, Frame, Kind, Obstacle, Phase, Row, Throw};
use crate::overlay::canvas::Canvas;
use crate::overlay::fit;
use crate::render::{BlockMark, Plate};
use crate::stats::StageResult;
use crate::view::FlipullView;

/// The eight columns, and two for the player.
const CELLS: Vec2 = vec2(COLUMNS as f32 + 2.0, 12.0);
const PADDING: f32 = 12.0;
/// The shares of a throw at which the block arrives, and at which the other is back in hand.
const ARRIVAL: f32 = 0.55;
const RETURN: f32 = 0.97;

/// Maps cells to the layout.
#[derive(Clone, Copy)]
struct FieldGrid(Rect);

impl FieldGrid {
    fn side(self) -> f32 {
        self.0.width() / CELLS.x
    }

    fn at(self, point: Pos2) -> Pos2 {
        self.0.min + point.to_vec2() * self.side()
    }

    fn rect(self, centre: Pos2, size: Vec2) -> Rect {
        Rect::from_center_size(self.at(centre), size * self.side())
    }

    fn square(self, centre: Pos2, size: f32) -> Rect {
        self.rect(centre, Vec2::splat(size))
    }
}

/// The frames of the phase that have passed, running on smoothly for at most one.
fn frames_passed(view: &FlipullView) -> f32 {
    let since_frame = if view.frame.paused { 0.0 } else { (view.now - view.frame.time).seconds() * 60.0 };
    f32::from(view.frame.progress.0) + since_frame.min(1.0)
}

pub fn draw(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let frame = &view.frame;
    let grid = FieldGrid(fit(rect.shrink(PADDING), CELLS));
    let passed = frames_passed(view);
    let progress = (passed / f32::from(frame.progress.1.max(1))).min(1.0);
    canvas.is_moving |= frame.progress.1 > 0 && !frame.paused;
    scenery(canvas, rect, grid, frame);

    let y = match frame.phase {
        Phase::Moving { from } => lerp(row_centre(from)..=row_centre(frame.position.row), progress),
        _ => row_centre(frame.position.row),
    };
    if matches!(frame.phase, Phase::Ready | Phase::Moving { .. }) {
        hints(canvas, grid, view);
    }
    player(canvas, grid, y, frame.phase);
    match frame.throw() {
        Some(throw) => throwing(canvas, grid, frame, &throw, progress),
        None => {
            for (cell, kind) in frame.position.pile.blocks() {
                block(canvas, grid.square(centre(cell), 1.0), kind, 0.0);
            }
            let flight = Flight::to_first_block(&frame.position);
            let held_at = match frame.phase {
                Phase::Bouncing if progress < ARRIVAL => flight.after(flight.steps() * progress / ARRIVAL),
                Phase::Bouncing => flight.returning((progress - ARRIVAL) / (1.0 - ARRIVAL)),
                _ => hand(y),
            };
            block(canvas, grid.square(held_at, 1.0), frame.position.held, 0.0);
        }
    }
    if frame.phase == Phase::Clearing && frame.is_perfect() {
        fireworks(canvas, grid, passed);
    }
    message(canvas, grid, frame);
}

fn scenery(canvas: &mut Canvas, rect: Rect, grid: FieldGrid, frame: &Frame) {
    let (theme, accent) = (canvas.theme, canvas.accent);
    canvas.well(rect, 0.0);
    let lane = Rect::from_min_max(grid.at(pos2(CELLS.x - 2.0, 0.0)), grid.0.max);
    canvas.fill(lane, accent.gamma_multiply(0.04), 8.0);
    for row in Row::all() {
        let y = row_centre(row);
        if row != Row::TOP {
            let rule = grid.rect(pos2(CELLS.x / 2.0, y - 0.5), vec2(CELLS.x, 0.0));
            canvas.fill(rule, theme.line.gamma_multiply(0.45), 0.0);
        }
        if row.distance(frame.position.row) > u32::from(matches!(frame.phase, Phase::Moving { .. })) {
            canvas.write(
                &row.to_string(),
                canvas.display(grid.side() * 0.26).colour(theme.faint).centred(),
                grid.at(pos2(CELLS.x - 0.5, y)),
            );
        }
    }
    for cell in Cell::all() {
        match frame.position.layout.obstacle(cell) {
            Some(Obstacle::Wall) => {
                canvas.marked_block(grid.square(centre(cell), 1.0), BlockMark::Plain, [theme.wall; 2], 0.0)
            }
            Some(Obstacle::Pipe) => {
                // Two rails, open at top and bottom: a falling block passes between them.
                canvas.fill(grid.rect(centre(cell), vec2(0.8, 0.94)), accent.gamma_multiply(0.14), 2.0);
                for side in [-0.39, 0.39] {
                    let rail = grid.rect(centre(cell) + vec2(side, 0.0), vec2(0.16, 0.98));
                    canvas.plate(Plate {
                        bottom: accent.lerp_to_gamma(theme.well, 0.45),
                        ..Plate::flat(rail, accent, grid.side() * 0.06)
                    });
                }
            }
            None => {}
        }
    }
}

/// A small robot with a visor, which reddens when things go wrong.
fn player(canvas: &mut Canvas, grid: FieldGrid, y: f32, phase: Phase) {
    let (theme, at) = (canvas.theme, pos2(CELLS.x - 0.5, y + 0.04));
    let mood = if matches!(phase, Phase::Bouncing | Phase::Miss | Phase::Failed | Phase::Over) {
        theme.alarm
    } else {
        canvas.accent
    };
    canvas.plate(Plate {
        bottom: theme.label,
        ..Plate::flat(grid.rect(at, vec2(0.82, 0.84)), theme.text, grid.side() * 0.3)
    });
    canvas.pill(grid.rect(at + vec2(-0.08, -0.07), vec2(0.54, 0.32)), theme.well);
    for x in [-0.2, 0.02] {
        canvas.pill(grid.rect(at + vec2(x, -0.07), vec2(0.09, 0.17)), mood);
    }
}

fn hints(canvas: &mut Canvas, grid: FieldGrid, view: &FlipullView) {
    let Some(hint) = &view.hint else { return };
    let (theme, position) = (canvas.theme, &view.frame.position);
    let throw = position.after(position.row).map(|(_, throw)| throw);
    let colour = if throw.is_some() { theme.good } else { theme.alarm }.gamma_multiply(0.8);
    let flight = Flight::to_first_block(position);
    for step in 2..=(flight.steps() * 3.0) as u32 {
        canvas.pill(grid.square(flight.after(step as f32 / 3.0), 0.11), colour);
    }
    for &cell in throw.iter().flat_map(|throw| &throw.erased) {
        canvas.outline(grid.square(centre(cell), 0.94), grid.side() * 0.1, theme.text);
    }
    if let Some(&row) = hint.best().and_then(|best| best.rows.first()) {
        let lane = grid.rect(pos2(CELLS.x - 1.0, row_centre(row)), vec2(2.0, 1.0));
        canvas.fill(lane, theme.gold.gamma_multiply(0.16), 10.0);
        canvas.outline(lane, 10.0, theme.gold);
        if row.distance(position.row) > u32::from(view.frame.phase != Phase::Ready) {
            let ink = canvas.label().sized(grid.side() * 0.22).colour(theme.gold).centred();
            canvas.write("BEST", ink, grid.at(hand(row_centre(row))));
        }
    }
}

fn throwing(canvas: &mut Canvas, grid: FieldGrid, frame: &Frame, throw: &Throw, progress: f32) {
    let position = &frame.position;
    let flight = Flight::to(position, throw.swap.or(Some(throw.last)));
    let steps = flight.steps() * progress / ARRIVAL;
    let has_arrived = progress >= ARRIVAL;
    let sunk = ((progress - ARRIVAL) * 5.0).clamp(0.0, 1.0).powi(2);
    for (cell, kind) in position.pile.blocks() {
        if throw.erased.contains(&cell) {
            // It bursts as the thrown block reaches it.
            let burst = ((steps - flight.steps_to(cell) + 0.9) / 1.6).clamp(0.0, 1.0);
            if burst < 1.0 && sunk < 0.3 {
                block(canvas, grid.square(centre(cell), 1.0 - burst * burst), kind, burst.sqrt());
            }
            continue;
        }
        let drop = throw.erased.iter().filter(|gone| gone.column == cell.column && gone.row > cell.row).count() as f32;
        let kind = if has_arrived && throw.swap == Some(cell) { throw.kind } else { kind };
        block(canvas, grid.square(centre(cell) + vec2(0.0, drop * sunk), 1.0), kind, 0.0);
    }
    let (at, kind) = if has_arrived {
        (flight.returning(((progress - ARRIVAL) / (RETURN - ARRIVAL)).min(1.0)), throw.held)
    } else {
        let has_struck = throw.erased.first().is_some_and(|&first| steps + 0.5 >= flight.steps_to(first));
        (flight.after(steps), if has_struck { throw.kind } else { position.held })
    };
    block(canvas, grid.square(at, 1.0), kind, 0.0);
}

/// Five bursts, one after another.
fn fireworks(canvas: &Canvas, grid: FieldGrid, frames: f32) {
    const BURSTS: [(f32, f32); 5] = [(2.4, 3.0), (6.6, 2.4), (4.6, 4.0), (2.2, 9.6), (6.4, 9.6)];
    for (index, ((x, y), kind)) in BURSTS.into_iter().zip(Kind::ALL).enumerate() {
        let age = (frames - index as f32 * 14.0) / 64.0;
        if !(0.0..1.0).contains(&age) {
            continue;
        }
        let colour = canvas.theme.kind(kind).lerp_to_gamma(Color32::WHITE, 0.25).gamma_multiply(1.0 - age * age);
        for spark in 0..36 {
            let reach = (1.0 - (1.0 - age).powi(3)) * if spark % 2 == 0 { 1.8 } else { 1.15 };
            let at = pos2(x, y + age * age * 0.7) + Vec2::angled(spark as f32 * TAU / 36.0) * reach;
            canvas.dot(grid.at(at), grid.side() * 0.075 * (1.2 - age), colour);
        }
    }
}

fn message(canvas: &mut Canvas, grid: FieldGrid, frame: &Frame) {
    let (text, colour) = match (frame.phase, StageResult::of(frame)) {
        _ if frame.paused => ("PAUSED".to_owned(), canvas.theme.text),
        (Phase::Waiting, _) if frame.position.pile.count() == 0 => {
            (format!("STAGE {}", u16::from(frame.stage) + 1), canvas.theme.text)
        }
        (_, Some(StageResult::Failed)) => (frame.failure().unwrap_or_default().to_uppercase(), canvas.theme.alarm),
        (Phase::Miss, _) => ("MISS".to_owned(), canvas.theme.alarm),
        (Phase::Clearing, Some(verdict)) => (verdict.name().to_uppercase(), verdict_colour(canvas, verdict)),
        _ => return,
    };
    // Just above the pile, so that it hides no block.
    let band = grid.rect(pos2(f32::from(COLUMNS) / 2.0, 5.15), vec2(7.4, 1.4));
    canvas.veil(band, 10.0, canvas.theme.panel_top.gamma_multiply(0.92));
    canvas.write(
        &text,
        canvas.display(grid.side() * 0.9).colour(colour).centred().within(band.width() * 0.9),
        band.center(),
    );
}
