//! Takes the large fills out of egui's shapes, to be drawn as plates, which cost a software rasteriser far less.

use egui::epaint::{ClippedShape, RectShape};
use egui::{Rect, Shape, StrokeKind};

use super::Plate;

/// In square points.
const MIN_AREA: f32 = 1500.0;

/// The plates go under all the shapes, so a fill is taken only if it covers none that stays.
pub fn take_fills(shapes: &mut [ClippedShape], pixels_per_point: f32) -> Vec<Plate> {
    let (mut plates, mut kept) = (Vec::new(), Vec::<Rect>::new());
    for ClippedShape { clip_rect, shape, .. } in shapes {
        if let Shape::Rect(it @ RectShape { blur_width: 0.0, brush: None, angle: 0.0, .. }) = shape
            && it.fill.is_opaque()
            && it.rect.area() > MIN_AREA
            && it.corner_radius.is_same()
            && (it.stroke.is_empty() || it.stroke_kind == StrokeKind::Inside)
            && clip_rect.contains_rect(it.rect)
            && !kept.iter().any(|earlier| earlier.intersects(it.rect.shrink(1.0)))
        {
            let pixels = it.rect * pixels_per_point;
            let pixels = Rect::from_min_max(pixels.min.round(), pixels.max.round());
            let flat = Plate::flat(pixels, it.fill, f32::from(it.corner_radius.nw) * pixels_per_point);
            plates.push(Plate { border: it.stroke.color, border_width: it.stroke.width * pixels_per_point, ..flat });
            *shape = Shape::Noop;
        }
        kept.extend(Some(shape.visual_bounding_rect().intersect(*clip_rect)).filter(Rect::is_positive));
    }
    plates
}

#[cfg(test)]
mod tests {
    use egui::{Color32, pos2, vec2};

    use super::*;

    #[test]
    fn a_fill_that_covers_another_shape_stays() {
        let square = |left| Rect::from_min_size(pos2(left, 0.0), vec2(100.0, 100.0));
        let shapes = [
            Shape::rect_filled(square(0.0), 0, Color32::RED),
            Shape::rect_filled(square(10.0), 4, Color32::GREEN),
            Shape::circle_filled(pos2(50.0, 50.0), 5.0, Color32::WHITE),
            Shape::rect_filled(square(20.0), 0, Color32::BLUE),
        ];
        let mut shapes = shapes.map(|shape| ClippedShape::new(Rect::EVERYTHING, shape));
        let plates = take_fills(&mut shapes, 2.0);
        let expected = [(square(0.0), Color32::RED, 0.0), (square(10.0), Color32::GREEN, 8.0)];
        assert_eq!(plates, expected.map(|(rect, fill, radius)| Plate::flat(rect * 2.0, fill, radius)));
        assert_eq!(shapes.map(|it| it.shape.visual_bounding_rect().is_positive()), [false, false, true, true]);
    }
}
