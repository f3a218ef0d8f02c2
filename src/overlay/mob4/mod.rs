//! MoB4's panels.

use egui::Rect;
use serde::Deserialize;

use super::canvas::Canvas;
use crate::engine::Mob4View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Panel {
    Camera,
}

impl Panel {
    pub(super) fn draw(self, canvas: &mut Canvas, rect: Rect, _view: &Mob4View) {
        super::panels::camera_frame(canvas, rect)
    }
}
