//! What panels have in common: a plate, a small label, and large numbers under it.

use egui::{Color32, Rect, pos2, vec2};

use crate::overlay::canvas::{Canvas, Ink};
use crate::render::Plate;
use crate::view::{Player, Stat};

pub const UNKNOWN: &str = "–";
/// Marks a number that covers only the part of the game that was seen.
pub const PARTIAL: &str = "partial";
const LABEL_HEIGHT: f32 = 26.0;
const CAPTION_HEIGHT: f32 = 26.0;

/// The value, or a dash.
pub fn or_unknown(value: Option<impl ToString>) -> String {
    value.map_or_else(|| UNKNOWN.to_owned(), |value| value.to_string())
}

pub fn percent(share: Option<f64>) -> String {
    or_unknown(share.map(crate::stats::percent))
}

pub fn lines_text(count: impl Into<u32>) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { "line" } else { "lines" })
}

/// What is left of a panel inside its padding, which is less in a small one.
pub fn padded(rect: Rect) -> Rect {
    rect.shrink2(vec2((rect.width() * 0.1).min(22.0), (rect.height() * 0.13).min(20.0)))
}

/// `count` equal columns of `rect`, `gap` apart.
pub fn columns(rect: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let step = (rect.width() + gap) / count as f32;
    (0..count).map(move |index| {
        Rect::from_min_size(rect.min + vec2(step * index as f32, 0.0), vec2(step - gap, rect.height()))
    })
}

pub fn rows(rect: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let step = rect.height() / count as f32;
    (0..count)
        .map(move |index| Rect::from_min_size(rect.min + vec2(0.0, step * index as f32), vec2(rect.width(), step)))
}

/// A panel's plate, washed with `colour` to draw the eye.
pub fn highlighted(canvas: &Canvas, rect: Rect, colour: Color32, strength: f32) -> Plate {
    let plain = canvas.panel(rect);
    let wash = |base: Color32, share: f32| base.lerp_to_gamma(colour, share * strength);
    Plate { top: wash(plain.top, 0.22), bottom: wash(plain.bottom, 0.05), border: wash(plain.border, 0.7), ..plain }
}

/// Writes `label` at the top of `area`, and `note` opposite if it fits. Returns the room below.
pub fn heading(canvas: &Canvas, area: Rect, label: &str, note: &str) -> Rect {
    heading_in(canvas, area, label, note, canvas.caption())
}

pub fn heading_in(canvas: &Canvas, area: Rect, label: &str, note: &str, note_ink: Ink) -> Rect {
    let y = area.top() + 7.0;
    let label_width = canvas.write(&label.to_uppercase(), canvas.label().within(area.width()), pos2(area.left(), y));
    let room = area.width() - label_width - 14.0;
    if !note.is_empty() && canvas.width_of(note, note_ink) * 0.8 <= room {
        canvas.write(note, note_ink.right().within(room), pos2(area.right(), y));
    }
    area.with_min_y(area.top() + LABEL_HEIGHT)
}

/// Draws a panel's plate and heading, and returns the room for its content.
pub fn card(canvas: &mut Canvas, rect: Rect, label: &str, note: &str) -> Rect {
    canvas.plate(canvas.panel(rect));
    heading(canvas, padded(rect), label, note)
}

/// Fills `area` with one number.
pub fn big_number(canvas: &Canvas, area: Rect, value: &str, colour: Color32) {
    let colour = if value == UNKNOWN { canvas.theme.faint } else { colour };
    let ink = canvas.display(area.height() * 1.08).colour(colour).within(area.width());
    canvas.write(value, ink, area.left_center());
}

/// A label, a number and a caption.
pub struct Labelled<'a> {
    pub label: &'a str,
    pub value: &'a str,
    pub caption: &'a str,
    pub colour: Color32,
    /// Keeps neighbouring numbers of different lengths at one size.
    pub max_size: f32,
}

impl<'a> Labelled<'a> {
    pub fn new(canvas: &Canvas, label: &'a str, value: &'a str, caption: &'a str) -> Self {
        Self { label, value, caption, colour: canvas.theme.text, max_size: f32::INFINITY }
    }

    /// Where there is no room for the caption below, it goes opposite the label.
    pub fn draw(&self, canvas: &Canvas, area: Rect) {
        let is_tall = area.height() >= 120.0;
        let mut body = heading(canvas, area, self.label, if is_tall { "" } else { self.caption });
        if is_tall {
            body.max.y -= CAPTION_HEIGHT;
            canvas.write(self.caption, canvas.caption().within(area.width()), pos2(area.left(), area.bottom() - 7.0));
        }
        let size = vec2(body.width(), body.height().min(self.max_size));
        big_number(canvas, Rect::from_center_size(body.center(), size), self.value, self.colour);
    }
}

/// A whole panel for one number.
pub fn tile(canvas: &mut Canvas, rect: Rect, label: &str, value: &str, caption: &str) {
    canvas.plate(canvas.panel(rect));
    Labelled::new(canvas, label, value, caption).draw(canvas, padded(rect));
}

/// A whole panel for any stat.
pub fn stat_tile(canvas: &mut Canvas, rect: Rect, stat: Stat, player: Player) {
    tile(canvas, rect, stat.label(), &or_unknown(stat.value(player)), "");
}

/// A thin strip along the foot of a panel, for a gauge.
pub fn underline(rect: Rect) -> Rect {
    Rect::from_x_y_ranges(padded(rect).x_range(), rect.bottom() - 9.0..=rect.bottom() - 6.0)
}
