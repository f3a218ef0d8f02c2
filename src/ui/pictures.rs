//! The pictures inside the controls. The controls say where each goes, and the window draws it under them.

use std::sync::Arc;

use egui::{Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::{UiContext, tokens};
use crate::engine::{OutputStatus, Subject};
use crate::overlay::{Layout, Theme, fit};
use crate::render::Size;
use crate::view::Snapshot;

#[derive(Clone, Debug)]
pub enum Players {
    Of(Subject),
    /// Games that stand still, to show a layout by.
    Sample(Arc<Snapshot>),
}

impl Players {
    pub(super) fn sample(snapshot: impl Into<Snapshot>) -> Self {
        Self::Sample(Arc::new(snapshot.into()))
    }
}

#[derive(Clone, Debug)]
pub struct PictureRequest {
    pub players: Players,
    pub layout: Layout,
    pub theme: Theme,
    /// The top left corner, in pixels.
    pub at: Pos2,
    pub size: Size,
    /// Frames for cameras say what they are for. That is never so in a picture that may be on air.
    pub labels_cameras: bool,
}

impl UiContext<'_> {
    /// Draws as large a picture of this `shape` as fits in `area`, and returns where it went. Nothing may be filled behind it.
    pub(super) fn picture(
        &self,
        ui: &Ui,
        area: Rect,
        shape: Vec2,
        players: Players,
        layout: &Layout,
        theme: &Theme,
    ) -> Rect {
        let scale = ui.ctx().pixels_per_point();
        let pixels = fit(area * scale, shape);
        let pixels = Rect::from_min_size(pixels.min.round(), pixels.size().round());
        // A window that is too small for its panels leaves no room.
        if pixels.size().min_elem() >= 8.0 && (ui.ctx().content_rect() * scale).expand(1.0).contains_rect(pixels) {
            let size = Size { width: pixels.width() as u32, height: pixels.height() as u32 };
            let (layout, theme) = (layout.clone(), theme.clone());
            self.pictures.borrow_mut().push(PictureRequest {
                players,
                layout,
                theme,
                at: pixels.min,
                size,
                labels_cameras: true,
            });
        }
        pixels / scale
    }

    /// The proportions of an output's picture.
    pub(super) fn shape_of(&self, output: &OutputStatus) -> Vec2 {
        let size = self.styles.of(&output.settings.name).size(&output.settings);
        vec2(size.width as f32, size.height as f32)
    }

    /// What an output shows, in a frame that is red while it is on air.
    pub(super) fn preview(&self, ui: &mut Ui, area: Rect, output: &OutputStatus) -> egui::Response {
        let (name, styles) = (&output.settings.name, self.styles.of(&output.settings.name));
        let players = Players::Of(Subject::Output(name.clone()));
        let rect = self.picture(ui, area.shrink(2.0), self.shape_of(output), players, styles.layout(), styles.theme());
        let stroke = if super::on_air::is_watched(*self, output) {
            (2.0, tokens::ON_AIR)
        } else {
            (1.0, tokens::CONTROL_HOVERED)
        };
        ui.painter().rect_stroke(rect, 2, stroke, StrokeKind::Outside);
        let response = ui.interact(rect, egui::Id::unique(("preview", name)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Preview of {name}")));
        response
    }

    /// The game under review or being played, as `main` would show it.
    pub(super) fn private_picture(&self, ui: &Ui, area: Rect, subject: Subject) -> Rect {
        let styles = self.styles.main();
        self.picture(ui, area, styles.layout().canvas(), Players::Of(subject), styles.layout(), styles.theme())
    }
}
