//! Moving and resizing panels with the mouse, over the editor's picture.

use egui::{Align2, CursorIcon, FontId, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::editor::Editor;
use crate::overlay::{Layout, PanelBounds};
use crate::ui::UiContext;

/// The built-in layouts' gaps are multiples of this.
const GRID: f32 = 8.0;
/// An edge can be caught from this many points away.
const GRIP: f32 = 9.0;
/// An edge goes to a guide from this many points away.
const SNAP: f32 = 6.0;

/// Whether the left, top, right and bottom sides move when `rect` is caught at `pointer`. All of them is a move.
fn sides(rect: Rect, pointer: Pos2) -> [bool; 4] {
    let gaps = [pointer.x - rect.left(), pointer.y - rect.top(), rect.right() - pointer.x, rect.bottom() - pointer.y];
    Some(gaps.map(|gap| gap < GRIP)).filter(|sides| sides.contains(&true)).unwrap_or([true; 4])
}

fn cursor(sides: [bool; 4]) -> CursorIcon {
    match sides {
        [true, true, true, true] => CursorIcon::Move,
        [_, false, _, false] => CursorIcon::ResizeHorizontal,
        [false, _, false, _] => CursorIcon::ResizeVertical,
        [left, top, ..] if left == top => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}

/// `from` after its `sides` have gone by `by`, inside a layout of size `whole`.
fn dragged(from: Rect, sides: [bool; 4], by: Vec2, whole: Vec2) -> Rect {
    if sides == [true; 4] {
        return from.translate(by);
    }
    let mut rect = from;
    for axis in 0..2 {
        if sides[axis] {
            rect.min[axis] = (from.min[axis] + by[axis]).min(from.max[axis] - Layout::MIN_PANEL_SIDE).max(0.0);
        } else if sides[axis + 2] {
            rect.max[axis] = (from.max[axis] + by[axis]).min(whole[axis]);
        }
    }
    rect
}

/// How far `rect` must go along an axis to meet the nearest guide within `reach`, and where that guide is.
///
/// Guides run through the edges and middles of the `others` and of the layout.
fn snap(rect: Rect, sides: [bool; 4], axis: usize, others: &[Rect], whole: Vec2, reach: f32) -> Option<(f32, f32)> {
    let lines = |rect: &Rect| [rect.min[axis], rect.center()[axis], rect.max[axis]];
    let moving = [sides[axis], sides == [true; 4], sides[axis + 2]];
    let own = || lines(&rect).into_iter().zip(moving).filter_map(|(line, moves)| moves.then_some(line));
    let guides = others.iter().flat_map(lines).chain(lines(&Rect::from_min_size(Pos2::ZERO, whole)));
    let pairs = guides.flat_map(|guide| own().map(move |line| (guide - line, guide)));
    pairs.filter(|(shift, _)| shift.abs() <= reach).min_by(|one, other| one.0.abs().total_cmp(&other.0.abs()))
}

impl Editor {
    pub fn handles(&mut self, ui: &mut Ui, app: UiContext, picture: Rect) {
        let (whole, theme) = (self.draft.size(), app.theme);
        let tile = self.draft.area_in(self.screen, picture);
        let scale = tile.width() / whole.x;
        let on_screen = |rect: Rect| (rect * scale).translate(tile.min.to_vec2());
        if ui.interact(ui.max_rect(), ui.scope_id().with("ground"), Sense::CLICK).clicked() {
            self.chosen = None;
        }
        ui.painter().rect_stroke(tile, 0.0, (1.0, theme.faint), StrokeKind::Outside);
        let mut placements = self.placements();
        // The chosen one is on top, so that it can be pulled out from under another.
        placements.sort_by_key(|it| Some(it.index) == self.chosen);
        for PanelBounds { index, name, rect, mirror_image, .. } in &placements {
            let shown = on_screen(*rect);
            let response = ui.interact(shown.expand(2.0), ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} panel")));
            let (origin, is_free) = ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
            if response.clicked() || response.drag_started() {
                self.chosen = Some(*index);
            }
            if let Some(origin) = origin.filter(|_| response.drag_started()) {
                self.remember();
                self.drag = Some((*rect, sides(shown, origin)));
            }
            if let (Some((from, sides)), Some(origin), Some(now), true) =
                (self.drag, origin, response.interact_pointer_pos(), response.dragged())
            {
                let step = if is_free { 1.0 } else { GRID };
                let exact = (now - origin) / scale;
                let mut by = (exact / step).round() * step;
                let others = placements.iter().filter(|other| other.index != *index);
                let others: Vec<Rect> = others.flat_map(|it| it.mirror_image.into_iter().chain([it.rect])).collect();
                for axis in (0..2).filter(|_| !is_free) {
                    let moved = dragged(from, sides, exact, whole);
                    let Some((shift, guide)) = snap(moved, sides, axis, &others, whole, SNAP / scale) else { continue };
                    by[axis] = exact[axis] + shift;
                    let (mut start, mut end) = (tile.min, tile.max);
                    start[axis] += guide * scale;
                    end[axis] = start[axis];
                    ui.painter().line_segment([start, end], (1.0, theme.gold));
                }
                self.draft.place(self.screen, *index, dragged(from, sides, by, whole));
                ui.ctx().set_cursor_icon(cursor(sides));
            } else if let Some(pointer) = response.hover_pos() {
                ui.ctx().set_cursor_icon(cursor(sides(shown, pointer)));
            }

            let is_chosen = self.chosen == Some(*index);
            let overlaps =
                placements.iter().any(|other| other.index != *index && other.rect.shrink(0.5).intersects(*rect));
            let colour = if overlaps { theme.caution } else { theme.control };
            let painter = ui.painter();
            if is_chosen || overlaps || response.hovered() {
                painter.rect_stroke(shown, 2.0, (if is_chosen { 2.0 } else { 1.0 }, colour), StrokeKind::Outside);
            }
            if let Some(image) = mirror_image.filter(|_| is_chosen) {
                painter.rect_stroke(on_screen(image), 2.0, (1.0, colour.gamma_multiply(0.6)), StrokeKind::Outside);
            }
            if is_chosen || response.hovered() {
                let label = painter.layout_no_wrap(name.clone(), FontId::proportional(12.5), theme.ground);
                let tab = Align2::CENTER_CENTER.anchor_size(shown.center_top(), label.size() + vec2(14.0, 5.0));
                painter.rect_filled(tab, 5.0, colour);
                painter.galley(tab.center() - label.size() / 2.0, label, theme.ground);
            }
            for corner in [shown.left_top(), shown.right_top(), shown.left_bottom(), shown.right_bottom()] {
                if is_chosen {
                    painter.rect_filled(Rect::from_center_size(corner, Vec2::splat(9.0)), 2.0, theme.text);
                }
            }
        }
    }
}
