//! The captured picture, with each fit and what is read drawn on it.

use std::sync::{Arc, Weak};

use egui::{
    Align2, Color32, ColorImage, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use super::REDRAW;
use crate::overlay::{Face, Theme, fit};
use crate::source::capture::CapturedPlayer;
use crate::ui::style::title_font;
use crate::vision::{Corners, Fit, Picture, Point};

const MAX_SIDE: usize = 1280;

#[derive(Default)]
pub struct Preview {
    texture: Option<TextureHandle>,
    /// The picture in the texture, and when it was put there.
    shown: (Weak<Picture>, f64),
}

/// Where the picture is on screen.
pub struct View {
    pub area: Rect,
    /// Points to a source pixel.
    scale: f32,
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, theme: &Theme, picture: &Arc<Picture>) -> View {
        let now = ui.input(|input| input.time);
        let is_stale =
            self.shown.0.as_ptr() != Arc::as_ptr(picture) && now - self.shown.1 >= REDRAW.as_secs_f64() * 0.9;
        if is_stale || self.texture.is_none() {
            let (size, pixels) = picture.thumbnail(MAX_SIDE);
            let image = ColorImage::from_rgb(size, pixels.as_flattened());
            match &mut self.texture {
                Some(texture) => texture.set(image, TextureOptions::LINEAR),
                None => self.texture = Some(ui.ctx().load_texture("capture", image, TextureOptions::LINEAR)),
            }
            self.shown = (Arc::downgrade(picture), now);
        }
        let room = ui.available_rect_before_wrap();
        ui.painter().rect(room, 9.0, theme.panel_bottom, (1.0, theme.line), egui::StrokeKind::Inside);
        let size = vec2(picture.raster().width() as f32, picture.raster().height() as f32);
        let area =
            fit(Rect::from_center_size(room.center(), (room.size() - Vec2::splat(24.0)).max(Vec2::splat(16.0))), size);
        if let Some(texture) = &self.texture {
            ui.painter().image(texture.id(), area, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        View { area, scale: area.width() / size.x }
    }
}

impl View {
    pub fn to_screen(&self, point: Point) -> Pos2 {
        self.area.min + vec2(point.x, point.y) * self.scale
    }

    /// A place beyond the picture gives the nearest in it.
    pub fn to_picture(&self, position: Pos2) -> Point {
        let Vec2 { x, y } = (self.area.clamp(position) - self.area.min) / self.scale;
        Point { x, y }
    }

    pub fn outline(&self, ui: &Ui, corners: Corners, width: f32, colour: Color32) {
        let (painter, points) = (ui.painter_at(self.area), corners.map(|corner| self.to_screen(corner)).to_vec());
        painter.add(Shape::closed_line(points.clone(), Stroke::new(width + 2.0, Color32::from_black_alpha(160))));
        painter.add(Shape::closed_line(points, Stroke::new(width, colour)));
    }

    /// The board, and the boxes that go with it. `number` is for pictures with several games.
    pub fn mark_fit(&self, ui: &Ui, fit: &Fit, colour: Color32, number: Option<usize>) {
        self.outline(ui, fit.board(), 2.0, colour);
        fit.boxes().into_iter().for_each(|corners| self.outline(ui, corners, 1.2, colour));
        if let Some(number) = number {
            let (painter, centre) = (ui.painter_at(self.area), self.to_screen(fit.board()[0]) + Vec2::splat(18.0));
            painter.circle_filled(centre, 12.0, colour);
            painter.text(centre, Align2::CENTER_CENTER, number, Face::Text.sized(15.0), Color32::BLACK);
        }
    }

    pub fn mark_games(&self, ui: &Ui, theme: &Theme, players: &[CapturedPlayer]) {
        let painter = ui.painter_at(self.area);
        for (number, CapturedPlayer { fit, reading, .. }) in (1..).zip(players) {
            let radius = (fit.scale().0.min(fit.scale().1) * self.scale * 1.1).clamp(1.0, 3.5);
            for (column, row, _) in reading.frame.field.blocks() {
                painter.circle(self.to_screen(fit.cell(column, row)), radius, theme.good, (1.0, Color32::BLACK));
            }
            let colour = if reading.in_game { theme.good } else { theme.caution };
            self.mark_fit(ui, fit, colour, (players.len() > 1).then_some(number));
        }
    }

    /// Dims a picture that is no longer current.
    pub fn veil(&self, ui: &Ui, theme: &Theme, text: &str) {
        ui.painter().rect_filled(self.area, 0.0, theme.ground.gamma_multiply(0.85));
        ui.painter().text(self.area.center(), Align2::CENTER_CENTER, text, title_font(), theme.text);
    }
}
