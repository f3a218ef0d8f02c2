//! How blocks look, and the hold and preview panels.

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::shadows;
use crate::game::mob4::{Colour, Piece};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{card, columns, rows};
use crate::render::BlockMark;
use crate::view::Mob4View;

/// The steps of [`crate::game::mob4::Rules::polymorphs`].
const MORPHS_HOLD: u8 = 4;
pub const MORPHS_ACTIVE: u8 = 5;

/// How every block of a picture is drawn.
#[derive(Clone, Copy)]
pub struct BlockPaint {
    pub has_shadows: bool,
    is_ghost: bool,
    is_colourless: bool,
    /// From 0 to 1.
    pub brightness: f32,
    pub glint: Color32,
}

impl BlockPaint {
    pub fn of(view: &Mob4View) -> Self {
        let has_shadows = view.rules().has_shadows(view.frame().level) && !view.is_post_game();
        Self { has_shadows, is_ghost: false, is_colourless: view.is_paused, brightness: 1.0, glint: Color32::WHITE }
    }

    pub fn dimmed(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    pub fn outlined(self) -> Self {
        Self { is_ghost: true, ..self }
    }

    pub fn block(self, canvas: &mut Canvas, rect: Rect, colour: Colour, flash: f32) {
        let body = if self.is_colourless { canvas.theme.faint } else { canvas.theme.mino(colour) };
        let shade = |colour: Color32| Color32::BLACK.lerp_to_gamma(colour, self.brightness);
        let mark = if self.is_ghost { BlockMark::Outline } else { BlockMark::Glint };
        canvas.marked_block(rect, mark, [shade(body), shade(body.lerp_to_gamma(self.glint, 0.72))], flash);
    }

    /// Blocks that belong together. With Shadows they are one outline.
    pub fn blocks(self, canvas: &mut Canvas, cells: &[Rect], colour: Colour) {
        if self.has_shadows {
            return shadows::outline(
                canvas,
                cells,
                canvas.theme.well.lerp_to_gamma(canvas.theme.text, self.brightness),
            );
        }
        for &cell in cells {
            self.block(canvas, cell, colour, 0.0);
        }
    }

    /// A piece as it spawns. A Polymorph has its true colour and its disguise's shape.
    fn piece(self, canvas: &mut Canvas, piece: Piece, is_disguised: bool, centre: Pos2, cell: f32) {
        let shape = if is_disguised { piece.disguised() } else { piece }.shape(0);
        let cells = shape.map(|(x, y)| pos2(f32::from(x) * cell, f32::from(y) * cell));
        let shift = centre - Rect::from_points(&cells).center();
        canvas.keep_clear(Rect::from_center_size(centre, vec2(4.0, 2.0) * cell));
        self.blocks(canvas, &cells.map(|at| Rect::from_center_size(at + shift, Vec2::splat(cell))), piece.colour());
    }
}

fn cell_in(area: Rect) -> f32 {
    (area.size() / vec2(4.0, 2.2)).min_elem()
}

pub fn hold(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (area, frame) = (card(canvas, rect, "Hold", ""), view.frame());
    if let Some(piece) = frame.hold {
        let paint = BlockPaint::of(view).dimmed(if frame.is_hold_used { 0.45 } else { 1.0 });
        paint.piece(canvas, piece, view.rules().polymorphs(frame.level) >= MORPHS_HOLD, area.center(), cell_in(area));
    }
}

/// The first preview is the largest. They run across a wide panel, and down a tall one.
pub fn next(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (frame, first) = (view.frame(), view.frame().queue[0]);
    if view.is_waiting {
        card(canvas, rect, "Next", "");
        return;
    }
    let nickname = if view.has_piece_names { first.kind.nickname() } else { "" };
    let note = if first.system == view.rules().system { nickname } else { first.system.name() };
    let area = card(canvas, rect, "Next", note);
    let places: Vec<Rect> =
        if area.width() > area.height() { columns(area, 3, 12.0).collect() } else { rows(area, 3).collect() };
    let morphs = view.rules().polymorphs(frame.level);
    for ((index, piece), place) in (0..).zip(frame.queue).zip(places) {
        let cell = cell_in(place) * if index == 0 { 1.0 } else { 0.76 };
        BlockPaint::of(view).piece(canvas, piece, morphs + index >= 3, place.center(), cell);
    }
}
