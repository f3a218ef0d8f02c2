//! Detects whether a picture has changed, so that a still one is not drawn again.

use egui::epaint::ClippedShape;

use super::{DrawList, Size};

#[derive(Default)]
pub struct Changes(Option<(Size, DrawList, Vec<ClippedShape>)>);

impl Changes {
    /// The next picture counts as new, whatever it is.
    pub fn forget(&mut self) {
        self.0 = None;
    }

    /// Returns true if this picture differs from the last that was noted.
    pub fn note(&mut self, size: Size, scene: &DrawList, output: &egui::FullOutput) -> bool {
        let is_same =
            |last: &(Size, DrawList, Vec<ClippedShape>)| last.0 == size && last.1 == *scene && last.2 == output.shapes;
        let is_new = !output.textures_delta.is_empty() || !self.0.as_ref().is_some_and(is_same);
        if is_new {
            self.0 = Some((size, scene.clone(), output.shapes.clone()));
        }
        is_new
    }
}
