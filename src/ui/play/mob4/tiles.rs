//! The large choices of the menu.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::overlay::{Face, Theme};
use crate::ui::style::raised;

pub struct Tile {
    pub title: &'static str,
    pub text: &'static str,
    /// The player's standing, or what keeps it closed.
    pub foot: String,
    pub colour: Color32,
    pub is_open: bool,
    /// The way to opening it, from 0 to 1.
    pub share: Option<f32>,
}

/// Equal tiles across the width, of which `chosen` is lit. Returns the one clicked.
pub fn show(ui: &mut Ui, theme: &Theme, tiles: &[Tile], chosen: usize, height: f32) -> Option<usize> {
    let gap = 12.0;
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
    let width = (row.width() + gap) / tiles.len() as f32 - gap;
    let mut clicked = None;
    for (index, tile) in tiles.iter().enumerate() {
        let rect = Rect::from_min_size(row.min + vec2((width + gap) * index as f32, 0.0), vec2(width, height));
        let response = ui.interact(rect, ui.scope_id().with(tile.title), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tile.title));
        clicked = clicked.or(response.clicked().then_some(index));
        let (is_chosen, painter) = (index == chosen, ui.painter_at(rect));
        let fill = raised(theme, if response.hovered() { 0.08 } else { 0.02 });
        let stroke = if is_chosen { (2.0, tile.colour) } else { (1.0, theme.line) };
        painter.rect(
            rect,
            12.0,
            fill.lerp_to_gamma(tile.colour, if is_chosen { 0.14 } else { 0.0 }),
            stroke,
            StrokeKind::Inside,
        );

        let inner = rect.shrink2(vec2(16.0, 14.0));
        let colour = if tile.is_open { tile.colour } else { theme.faint };
        let size = (inner.width() / 7.2).min(height / 5.0).min(28.0);
        let title = painter.text(inner.left_top(), Align2::LEFT_TOP, tile.title, Face::Display.sized(size), colour);
        let text = painter.layout(tile.text.to_owned(), FontId::proportional(13.0), theme.label, inner.width());
        painter.galley(title.left_bottom() + vec2(0.0, 6.0), text, theme.label);
        let foot_colour = if tile.is_open { theme.text } else { theme.caution };
        let foot = painter.layout(tile.foot.clone(), FontId::proportional(13.0), foot_colour, inner.width());
        painter.galley(inner.left_bottom() - vec2(0.0, foot.size().y), foot, foot_colour);
        if let Some(share) = tile.share {
            let bar = Rect::from_min_size(inner.left_bottom() + vec2(0.0, 4.0), vec2(inner.width(), 3.0));
            painter.rect_filled(bar, 2.0, theme.line);
            painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 2.0, tile.colour);
        }
    }
    clicked
}
