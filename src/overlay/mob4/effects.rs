//! What a card does to the field, as motion: rows that rise, glow or turn over, blocks that burst, and the laser.

use std::f32::consts::PI;

use egui::{Color32, Pos2};

use super::field::cell;
use super::pieces::BlockPaint;
use crate::game::Millis;
use crate::game::mob4::{Attack, Field, Step};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::playfield::BoardGrid;
use crate::stats::mob4::{Cause, FieldChange};
use crate::view::Mob4View;

const SLIDE: Millis = Millis(50);
const BURST: Millis = Millis(420);
/// The frame of its effect on which card X1 turns the field, and on which the laser cuts.
const FLIP_FRAME: f32 = 10.0;
const CUT_FRAME: f32 = 25.0;

pub struct Effect<'a> {
    field: &'a Field,
    /// Past its reveal.
    attack: Option<Attack>,
    /// A card's latest change of the field: the card, the field before, and what is left of the slide and the burst.
    change: Option<(u8, Field, f32, f32)>,
}

impl<'a> Effect<'a> {
    pub fn of(canvas: &mut Canvas, view: &'a Mob4View) -> Self {
        let change = view.stats.change.and_then(|FieldChange { at, before, cause }| {
            let Cause::Card(card) = cause else { return None };
            let [slide, burst] = [SLIDE, BURST].map(|length| 1.0 - canvas.progress(view.now - at, length));
            (burst > 0.0).then_some((card.number(), before, slide, burst))
        });
        let frame = view.frame();
        Self { field: &frame.field, attack: frame.cards.attack.filter(|attack| attack.step != Step::Reveal), change }
    }

    /// The number of the card in effect, and its frame. The amulet counts as card 17.
    fn acting(&self) -> Option<(u8, f32)> {
        let attack = self.attack?;
        Some((if attack.step == Step::Amulet { 17 } else { attack.card.number() }, attack.frame.into()))
    }

    /// Where a row is drawn.
    pub fn row(&self, row: i8) -> f32 {
        let row = f32::from(row);
        match (self.acting(), self.change) {
            (Some((21, frame)), _) if frame < FLIP_FRAME && row > 0.0 => {
                10.5 + (row - 10.5) * (PI * frame / FLIP_FRAME).cos()
            }
            (_, Some((2 | 6 | 16 | 22, _, slide, _))) => row + slide,
            _ => row,
        }
    }

    /// How white a block is: before its row goes, and after it has come.
    pub fn flash(&self, column: i8, row: i8) -> f32 {
        let is_doomed = |number| match number {
            5 => row >= 19,
            15 => row % 2 != 0,
            17 => row >= 17,
            _ => number == 19,
        };
        match (self.acting(), self.change) {
            (Some((number, frame)), _) if is_doomed(number) => 0.9 * frame / f32::from(Step::Effect.length()),
            (_, Some((2 | 6 | 16, _, _, burst))) if row == 20 => 0.7 * burst,
            (_, Some((20 | 23, before, _, burst))) if before.get(column, row).is_none() => 0.8 * burst,
            _ => 0.0,
        }
    }

    pub fn draw_over(&self, canvas: &mut Canvas, grid: BoardGrid, paint: BlockPaint) {
        if let Some((10..=12 | 19 | 20 | 23, before, _, burst)) = self.change {
            for (column, row, colour) in
                before.blocks().filter(|&(column, row, _)| self.field.get(column, row).is_none())
            {
                let Some(rect) = cell(grid, column, row.into()) else { continue };
                paint.block(canvas, rect.scale_from_center(burst.max(0.05)), colour, 0.85);
            }
        }
        let Some((laser, frame)) = self.attack.and_then(|attack| Some((attack.laser?, f32::from(attack.frame)))) else {
            return;
        };
        let path = laser.path(self.field).into_iter().filter_map(|(column, row)| cell(grid, column, row.into()));
        let mut points: Vec<Pos2> = path.map(|rect| rect.center()).collect();
        points.truncate((points.len() as f32 * (frame * 1.4 / CUT_FRAME)).ceil() as usize + 1);
        let colour = canvas.theme.mino(laser.mirror);
        canvas.stroke(&points, grid.side() * 0.42, colour.gamma_multiply(0.55));
        canvas.stroke(&points, grid.side() * 0.12, Color32::WHITE);
        if let Some(&tip) = points.last() {
            canvas.dot(tip, grid.side() * 0.26, Color32::WHITE);
        }
    }
}
