//! The user's pictures on the canvas.

use std::collections::HashMap;

use egui::epaint::RectShape;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use super::Canvas;
use crate::format::image::Image;
use crate::overlay::fit;

/// By the picture's id and its width. Each is kept for as long as it is drawn.
#[derive(Default)]
pub struct Textures {
    drawn: HashMap<(u64, u32), TextureHandle>,
    earlier: HashMap<(u64, u32), TextureHandle>,
}

impl Textures {
    /// To be called before each picture of the output.
    pub fn forget_unused(&mut self) {
        self.earlier = std::mem::take(&mut self.drawn);
    }
}

/// None if it cannot be read.
fn shape_of(image: &Image) -> Option<Vec2> {
    image.pixels(f32::INFINITY).ok().map(|pixels| vec2(pixels.width() as f32, pixels.height() as f32))
}

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

impl Canvas<'_> {
    /// The whole picture, as large as fits in `area`. One that cannot be read draws nothing.
    pub fn image(&mut self, image: &Image, area: Rect, radius: f32) {
        if let Some(shape) = shape_of(image) {
            self.part_of_image(image, fit(area, shape), WHOLE, radius);
        }
    }

    /// The middle of the picture, filling `rect`.
    pub fn cropped_image(&mut self, image: &Image, rect: Rect, radius: f32) {
        if let Some(shape) = shape_of(image) {
            self.part_of_image(image, rect, fit(WHOLE, rect.size() / shape), radius);
        }
    }

    fn part_of_image(&mut self, image: &Image, rect: Rect, part: Rect, radius: f32) {
        let rect = self.rect(rect);
        let Ok(pixels) = image.pixels(rect.width() / part.width()) else { return };
        let (key, Textures { drawn, earlier }) = ((image.id(), pixels.width()), &mut *self.textures);
        let upload = || {
            let size = [pixels.width() as usize, pixels.height() as usize];
            let pixels = ColorImage::from_rgba_premultiplied(size, pixels);
            self.painter.ctx().load_texture("picture", pixels, TextureOptions::LINEAR)
        };
        let texture = drawn.entry(key).or_insert_with(|| earlier.remove(&key).unwrap_or_else(upload)).id();
        self.painter
            .add(RectShape::filled(rect, radius * self.scale, self.tint(Color32::WHITE)).with_texture(texture, part));
    }
}
