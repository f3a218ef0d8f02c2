//! What panels have in common: a plate, a small label, and large numbers under it.

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use crate::overlay::canvas::{Canvas, Ink};
use crate::render::Plate;
use crate::stats::counted;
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
    counted(count.into() as usize, "line")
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

/// Equal cells of `rect`, row by row, `gap` apart.
pub fn cells(rect: Rect, across: usize, down: usize, gap: Vec2) -> impl Iterator<Item = Rect> {
    rows(rect.with_max_y(rect.bottom() + gap.y), down)
        .flat_map(move |row| columns(row.with_max_y(row.bottom() - gap.y), across, gap.x))
}

/// The point on the middle line of `row` that lies `share` of its width from the left.
pub fn along(row: Rect, share: f32) -> Pos2 {
    pos2(row.left() + row.width() * share, row.center().y)
}

/// A panel's plate, washed with `colour` to draw the eye.
pub fn highlighted(canvas: &Canvas, rect: Rect, colour: Color32, strength: f32) -> Plate {
    let plain = canvas.panel_plate(rect);
    let wash = |base: Color32, share: f32| base.lerp_to_gamma(colour, share * strength);
    Plate { top: wash(plain.top, 0.22), bottom: wash(plain.bottom, 0.05), border: wash(plain.border, 0.7), ..plain }
}

impl Canvas<'_> {
    /// Draws a panel's plate, and returns the room inside its padding.
    pub fn panel(&mut self, rect: Rect) -> Rect {
        self.plate(self.panel_plate(rect));
        padded(rect)
    }

    /// Like [`Self::panel`], with a [`highlighted`] plate.
    pub fn highlight(&mut self, rect: Rect, colour: Color32, strength: f32) -> Rect {
        self.plate(highlighted(self, rect, colour, strength));
        padded(rect)
    }
}

/// A panel that only says why it is empty.
pub fn notice(canvas: &mut Canvas, rect: Rect, text: &str) {
    canvas.panel(rect);
    canvas.write(text, canvas.muted(56.0).centred(), rect.center());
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
        canvas.write(note, note_ink.right().within(room).optional(), pos2(area.right(), y));
    }
    area.with_min_y(area.top() + LABEL_HEIGHT)
}

/// Draws a panel's plate and heading, and returns the room for its content.
pub fn card(canvas: &mut Canvas, rect: Rect, label: &str, note: &str) -> Rect {
    canvas.panel(rect);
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
    label: &'a str,
    value: String,
    caption: String,
    /// None for the theme's text.
    colour: Option<Color32>,
}

impl<'a> Labelled<'a> {
    pub fn new(label: &'a str, value: impl ToString, caption: impl ToString) -> Self {
        Self { label, value: value.to_string(), caption: caption.to_string(), colour: None }
    }

    pub fn colour(self, colour: Color32) -> Self {
        Self { colour: Some(colour), ..self }
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect) {
        self.draw_at_most(canvas, area, f32::INFINITY);
    }

    /// Draws it as a whole panel.
    pub fn draw_panel(&self, canvas: &mut Canvas, rect: Rect) {
        canvas.panel(rect);
        self.draw(canvas, padded(rect));
    }

    /// Draws one in each cell. The numbers are at most a cell's width over `aspect` high, so that they match in size.
    pub fn draw_all(canvas: &Canvas, all: &[Self], cells: impl IntoIterator<Item = Rect>, aspect: f32) {
        for (labelled, cell) in all.iter().zip(cells) {
            labelled.draw_at_most(canvas, cell, cell.width() / aspect);
        }
    }

    /// Where there is no room for the caption below, it goes opposite the label.
    pub fn draw_at_most(&self, canvas: &Canvas, area: Rect, max_size: f32) {
        let is_tall = area.height() >= 120.0;
        let mut body = heading(canvas, area, self.label, if is_tall { "" } else { &self.caption });
        if is_tall {
            body.max.y -= CAPTION_HEIGHT;
            canvas.write(
                &self.caption,
                canvas.caption().within(area.width()).optional(),
                pos2(area.left(), area.bottom() - 7.0),
            );
        }
        let size = vec2(body.width(), body.height().min(max_size));
        big_number(
            canvas,
            Rect::from_center_size(body.center(), size),
            &self.value,
            self.colour.unwrap_or(canvas.theme.text),
        );
    }
}

/// A whole panel for one number.
pub fn tile(canvas: &mut Canvas, rect: Rect, label: &str, value: &str, caption: &str) {
    Labelled::new(label, value, caption).draw_panel(canvas, rect);
}

/// A whole panel for any stat.
pub fn stat_tile(canvas: &mut Canvas, rect: Rect, stat: Stat, player: Player) {
    tile(canvas, rect, stat.label(), &or_unknown(stat.value(player)), "");
}

/// A thin strip along the foot of a panel, for a gauge.
pub fn underline(rect: Rect) -> Rect {
    Rect::from_x_y_ranges(padded(rect).x_range(), rect.bottom() - 9.0..=rect.bottom() - 6.0)
}
