//! The contrast of text, as WCAG 2 measures it.

use egui::{Color32, Rgba};

/// A little more than WCAG's 4.5, since a plate's colour changes across a word.
const MIN_CONTRAST: f32 = 4.7;

fn luminance(colour: Color32) -> f32 {
    let linear = Rgba::from(colour);
    0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
}

/// From 1 to 21. Both are opaque.
pub fn contrast(one: Color32, other: Color32) -> f32 {
    let (one, other) = (luminance(one) + 0.05, luminance(other) + 0.05);
    one.max(other) / one.min(other)
}

/// `colour`, moved towards white or black until it can be read on `behind`.
pub(super) fn legible(colour: Color32, behind: Color32) -> Color32 {
    let (colour, white, black) = (behind.blend(colour), Color32::WHITE, Color32::BLACK);
    let furthest = if contrast(white, behind) > contrast(black, behind) { white } else { black };
    let mut steps = (0..12_u8).map(|step| colour.lerp_to_gamma(furthest, f32::from(step) / 12.0));
    steps.find(|&step| contrast(step, behind) >= MIN_CONTRAST).unwrap_or(furthest)
}
