//! Writing on the canvas.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, Galley, Pos2, Rect, vec2};

use super::Canvas;
use crate::overlay::Face;
use crate::overlay::legibility::legible;

/// Both fonts' capitals and digits are about this share of the font size.
const CAP_HEIGHT: f32 = 0.71;
/// Larger glyphs would not fit the font texture.
const MAX_FONT_PIXELS: f32 = 720.0;
/// In a layout with large text nothing is smaller than this, which can still be read at 480p.
const LARGE_TEXT: f32 = 22.0;
const LABEL_SIZE: f32 = 16.0;
/// A name is drawn smaller down to this size, or to this share of its own if that is less, and is then cut short.
const MIN_NAME_SIZE: f32 = 14.0;
const MIN_NAME_SHARE: f32 = 0.8;

/// How a piece of text looks.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    face: Face,
    size: f32,
    colour: Color32,
    /// Between letters, as a share of the size.
    tracking: f32,
    align: Align,
    max_width: f32,
    is_optional: bool,
}

impl Ink {
    pub fn colour(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: Align::Max, ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    /// Text that would be wider is drawn smaller.
    pub fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    /// In a layout with large text, it is left out where it would be cut short.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }
}

impl Canvas<'_> {
    /// For numbers and names, in the display font.
    pub fn display(&self, size: f32) -> Ink {
        Ink {
            face: Face::Display,
            size,
            colour: self.theme.text,
            tracking: 0.0,
            align: Align::Min,
            max_width: f32::INFINITY,
            is_optional: false,
        }
    }

    /// For a number that matters less.
    pub fn muted(&self, size: f32) -> Ink {
        self.display(size).colour(self.theme.label)
    }

    /// For small words in sentence case.
    pub fn caption(&self) -> Ink {
        Ink { face: Face::Text, ..self.display(18.0).colour(self.theme.label) }
    }

    /// For words in capitals.
    pub fn label(&self) -> Ink {
        Ink { tracking: if self.has_large_text { 0.02 } else { 0.1 }, ..self.caption().sized(LABEL_SIZE) }
    }

    fn min_size(&self) -> f32 {
        if self.has_large_text { LARGE_TEXT } else { 0.0 }
    }

    fn job(&self, text: &str, ink: Ink, pixels: f32) -> LayoutJob {
        // Whole and half sizes only, so that the font texture does not fill with near copies.
        let least = (self.min_size() * self.scale * 2.0).ceil();
        let pixels = ((pixels * 2.0).floor().max(least) / 2.0).clamp(1.0, MAX_FONT_PIXELS);
        let format = TextFormat {
            font_id: ink.face.sized(pixels),
            extra_letter_spacing: pixels * ink.tracking,
            color: Color32::PLACEHOLDER,
            ..TextFormat::default()
        };
        LayoutJob::single_section(text.to_owned(), format)
    }

    fn galley(&self, text: &str, ink: Ink) -> Arc<Galley> {
        let pixels = (ink.size.max(self.min_size()) * self.scale).min(MAX_FONT_PIXELS);
        let galley = self.painter.layout_job(self.job(text, ink, pixels));
        let room = ink.max_width * self.scale / galley.size().x;
        if room < 1.0 { self.painter.layout_job(self.job(text, ink, pixels * room)) } else { galley }
    }

    pub fn width_of(&self, text: &str, ink: Ink) -> f32 {
        self.galley(text, ink).size().x / self.scale
    }

    /// `middle` is in pixels.
    fn colour_of(&self, ink: Ink, middle: Pos2) -> Color32 {
        self.tint(if self.has_large_text { legible(ink.colour, self.scene.colour_at(middle)) } else { ink.colour })
    }

    /// Writes one line with the middle of its capitals at `at.y`, and returns its width.
    pub fn write(&self, text: &str, ink: Ink, at: Pos2) -> f32 {
        let mut galley = self.galley(text, ink);
        if self.has_large_text && galley.size().x > ink.max_width * self.scale + 2.0 {
            galley = self.galley(&self.shortened(text, ink.sized(LARGE_TEXT)), ink.sized(LARGE_TEXT));
        }
        let Some((row, glyph)) = galley.rows.first().and_then(|row| Some((row, row.glyphs.first()?))) else {
            return 0.0;
        };
        let font_size = galley.job.sections.first().map_or(0.0, |section| section.format.font_id.size);
        let width = galley.size().x;
        let anchor = vec2(width * ink.align.to_factor(), row.pos.y + glyph.pos.y - font_size * CAP_HEIGHT / 2.0);
        let colour = self.colour_of(ink, self.pos(at) + vec2(width / 2.0 - anchor.x, 0.0));
        self.painter.galley(self.pos(at) - anchor, galley, colour);
        width / self.scale
    }

    /// As much of `text` as fits at the ink's size. A list loses whole items.
    fn shortened(&self, text: &str, ink: Ink) -> String {
        let fits = |text: &str| self.width_of(text, ink.within(f32::INFINITY)) <= ink.max_width;
        let mut lists = std::iter::successors(Some(text), |list| Some(list.rsplit_once(" · ")?.0.trim_end()));
        if let Some(list) = lists.find(|list| fits(list)).or(ink.is_optional.then_some("")) {
            return list.to_owned();
        }
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).collect();
        let longest = ends.partition_point(|&end| fits(&cut(end))).saturating_sub(1);
        cut(ends.get(longest).copied().unwrap_or(0))
    }

    /// Like [`Self::write`], but a name that is far too long is cut short.
    pub fn write_name(&self, name: &str, ink: Ink, at: Pos2) -> f32 {
        self.write(&self.shortened(name, ink.sized(MIN_NAME_SIZE.min(ink.size * MIN_NAME_SHARE))), ink, at)
    }

    /// Writes lines that wrap, in the middle of `area`, as large as fits up to the ink's size.
    pub fn write_wrapped(&self, text: &str, ink: Ink, area: Rect) {
        if text.trim().is_empty() {
            return;
        }
        let room = area.size() * self.scale;
        let laid_out = |size: f32, max_rows: usize| {
            let mut job = self.job(text, ink, size * self.scale);
            job.halign = ink.align;
            job.wrap.max_width = room.x;
            job.wrap.max_rows = max_rows;
            self.painter.layout_job(job)
        };
        // No word is broken while a smaller size would keep it whole.
        let longest_word = text.split_whitespace().filter(|word| word.is_ascii()).max_by_key(|word| word.len());
        let whole_word = ink.size * area.width() / self.width_of(longest_word.unwrap_or("."), ink).max(1.0) * 0.97;
        let least = self.min_size().max(MIN_NAME_SIZE);
        let sizes = std::iter::successors(Some(ink.size.min(whole_word)), |size| Some(size * 0.85));
        let mut galleys = sizes.take_while(|&size| size > least).map(|size| laid_out(size, usize::MAX));
        let fitting = galleys.find(|galley| galley.size().y <= room.y);
        let galley = fitting.unwrap_or_else(|| laid_out(least, ((area.height() / least / 1.25) as usize).max(1)));
        let (left, colour) = (self.pos(area.left_center()), self.colour_of(ink, self.pos(area.center())));
        self.painter.galley(left + vec2(room.x * ink.align.to_factor(), -galley.size().y / 2.0), galley, colour);
    }
}
