//! Names, which may be far too long for their room.

use egui::Pos2;

use crate::overlay::canvas::{Canvas, Ink};

/// A name is drawn smaller down to this size, or to this share of its own if that is less, and is then cut short.
const MIN_SIZE: f32 = 14.0;
const MIN_SHARE: f32 = 0.8;

impl Canvas<'_> {
    pub(super) fn write_name(&self, name: &str, ink: Ink, at: Pos2) -> f32 {
        let smallest = ink.sized(MIN_SIZE.min(ink.size * MIN_SHARE)).within(f32::INFINITY);
        let fits = |text: &str| self.width_of(text, smallest) <= ink.max_width;
        if fits(name) {
            return self.write(name, ink, at);
        }
        let cut = |end: usize| format!("{}…", name[..end].trim_end());
        let ends: Vec<usize> = name.char_indices().map(|(end, _)| end).collect();
        let longest = ends.partition_point(|&end| fits(&cut(end))).saturating_sub(1);
        self.write(&cut(ends.get(longest).copied().unwrap_or(0)), ink, at)
    }
}
