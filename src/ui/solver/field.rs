//! A Flipull position as a diagram, with the throw that is about to be made.

use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::game::flipull::{COLUMNS, Cell, Goal, Kind, Obstacle, Problem, Row, Throw};
use crate::overlay::{Face, Theme};
use crate::ui::style::raised;

/// A position, and the throw made from it.
pub type ShownThrow = (Problem, Option<Throw>);

/// In cells: the field with the player's column, and the margin for the names of rows and columns.
const GRID: Vec2 = vec2(COLUMNS as f32 + 1.0, 12.0);
const NAMES: Vec2 = vec2(0.6, 0.6);

pub fn width_for(height: f32) -> f32 {
    height * (GRID + NAMES).x / (GRID + NAMES).y
}

/// Fills the width. With no scene, the field is empty.
pub fn show(ui: &mut Ui, theme: &Theme, scene: Option<&ShownThrow>) {
    let side = (ui.available_width() / (GRID + NAMES).x).floor().max(8.0);
    let (area, _) = ui.allocate_exact_size((GRID + NAMES) * side, Sense::hover());
    let diagram =
        Diagram { painter: ui.painter(), theme, origin: (area.min + vec2(NAMES.x * side, 0.0)).round(), side };
    diagram.ground();
    let Some((position, throw)) = scene else { return };
    diagram.position(position, throw.as_ref());
    let goal = match position.goal {
        Goal::Normal { target } => format!("target {target}"),
        Goal::Advance { throws } => format!("target {}, {throws} throws left", position.goal.target()),
    };
    ui.vertical_centered(|ui| ui.weak(format!("{} blocks, {goal}", position.pile.count())));
}

/// A block that fills `rect`. Each kind has a mark of its own, so colour is never needed.
pub fn block(painter: &Painter, theme: &Theme, rect: Rect, kind: Kind) {
    let (centre, size) = (rect.center(), rect.width());
    let ink = if kind == Kind::Wild { theme.ground } else { Color32::WHITE };
    let at = |x, y| centre + vec2(x, y) * size;
    let pen = Stroke::new(size * 0.095, ink);
    painter.rect_filled(rect, size * 0.18, theme.kind(kind));
    painter.add(match kind {
        Kind::Circle => Shape::circle_stroke(centre, size * 0.19, pen),
        Kind::Cross => Shape::Vec([-0.22, 0.22].map(|y| Shape::line_segment([at(-0.22, y), at(0.22, -y)], pen)).into()),
        Kind::Triangle => Shape::closed_line(vec![at(0.0, -0.19), at(0.22, 0.19), at(-0.22, 0.19)], pen),
        Kind::Square => Shape::rect_stroke(rect.shrink(size * 0.25), size * 0.04, pen, StrokeKind::Inside),
        Kind::Wild => {
            let letter = painter.layout_no_wrap("S".to_owned(), Face::Display.sized(size * 0.75), ink);
            Shape::galley(centre - letter.mesh_bounds.center().to_vec2(), letter, ink)
        }
    });
}

struct Diagram<'a> {
    painter: &'a Painter,
    theme: &'a Theme,
    origin: Pos2,
    /// Of a cell.
    side: f32,
}

impl Diagram<'_> {
    fn rect(&self, cell: Cell) -> Rect {
        let place = vec2(cell.column.into(), (cell.row.number() - 1).into());
        Rect::from_min_size(self.origin + place * self.side, Vec2::splat(self.side))
    }

    fn tile(&self, cell: Cell) -> Rect {
        self.rect(cell).shrink(self.side * 0.05)
    }

    fn ground(&self) {
        let Self { painter, theme, origin, side } = *self;
        let well = Rect::from_min_size(origin, GRID * side).expand(2.0);
        painter.rect(well, 6.0, theme.well, (1.0, theme.line), StrokeKind::Outside);
        let name = |at, text: String| {
            painter.text(at, Align2::CENTER_CENTER, text, Face::Text.sized((side * 0.3).min(13.0)), theme.label);
        };
        for cell in Cell::all() {
            let centre = self.rect(cell).center();
            painter.circle_filled(centre, 1.2, raised(theme, 0.2));
            if cell.column == 0 {
                name(centre - vec2(side * 0.87, 0.0), cell.row.to_string());
            }
            if cell.row == Row::FLOOR {
                name(centre + vec2(0.0, side * 0.87), char::from(b'A' + cell.column).to_string());
            }
        }
    }

    fn position(&self, position: &Problem, throw: Option<&Throw>) {
        let Self { painter, theme, side, .. } = *self;
        for cell in Cell::all() {
            let tile = self.tile(cell);
            match position.layout.obstacle(cell) {
                Some(Obstacle::Wall) => {
                    painter.rect_filled(tile, side * 0.08, raised(theme, 0.25));
                }
                Some(Obstacle::Pipe) => {
                    painter.rect_filled(tile, side * 0.08, raised(theme, 0.04));
                    for x in [tile.left() + side * 0.08, tile.right() - side * 0.08] {
                        painter.vline(x, tile.y_range(), Stroke::new(side * 0.16, theme.label));
                    }
                }
                None => {}
            }
        }
        let player = Cell { column: COLUMNS, row: throw.map_or(position.row, |throw| throw.from) };
        if let Some(throw) = throw {
            let flight = position.layout.flight(throw.from).take_while(|&cell| cell != throw.last);
            let cells = [player].into_iter().chain(flight).chain([throw.last]).chain(throw.swap);
            painter.line(cells.map(|cell| self.rect(cell).center()).collect(), Stroke::new(side * 0.07, theme.text));
        }
        for (cell, kind) in position.pile.blocks().chain([(player, position.held)]) {
            block(painter, theme, self.tile(cell), kind);
            let is_hit = |throw: &Throw| throw.erased.contains(&cell) || throw.swap == Some(cell);
            if cell != player && throw.is_some_and(|throw| !is_hit(throw)) {
                painter.rect_filled(self.tile(cell), side * 0.16, theme.well.gamma_multiply(0.4));
            }
        }
        for &cell in throw.iter().flat_map(|throw| &throw.erased) {
            painter.rect_stroke(self.tile(cell), side * 0.16, (side * 0.07, theme.text), StrokeKind::Middle);
        }
    }
}
