//! The input display, and the tapping rate beside it.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::Subject;
use super::card::{big_number, heading, or_unknown, rows};
use crate::game::Pad;
use crate::overlay::canvas::Canvas;
use crate::overlay::fit;
use crate::render::Plate;
use crate::stats::Burst;

/// The controller is drawn in units of one arm of its cross.
const SHAPE: Vec2 = vec2(9.4, 3.0);
/// The least room in which the rate is drawn, and its mean and best.
const RATE_WIDTH: f32 = 130.0;
const RECORDS_WIDTH: f32 = 128.0;
const GAP: f32 = 30.0;

/// A button, its centre, its size and its corner radius.
type Key = (Pad, (f32, f32), (f32, f32), f32);

#[rustfmt::skip]
const BUTTONS: [Key; 8] = [
    (Pad::UP,     (1.5, 0.5),  (0.94, 0.94), 0.18),
    (Pad::DOWN,   (1.5, 2.5),  (0.94, 0.94), 0.18),
    (Pad::LEFT,   (0.5, 1.5),  (0.94, 0.94), 0.18),
    (Pad::RIGHT,  (2.5, 1.5),  (0.94, 0.94), 0.18),
    (Pad::SELECT, (3.9, 2.0),  (0.9, 0.4),   0.2),
    (Pad::START,  (5.05, 2.0), (0.9, 0.4),   0.2),
    (Pad::B,      (6.8, 1.75), (1.56, 1.56), 0.78),
    (Pad::A,      (8.62, 1.75), (1.56, 1.56), 0.78),
];

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let area = canvas.panel(rect);
    let width = (area.height() * SHAPE.x / SHAPE.y).min(area.width() * 0.55);
    let (pad, rate_area) = if area.width() - width >= RATE_WIDTH + GAP {
        (area.with_max_x(area.left() + width), Some(area.with_min_x(area.left() + width + GAP)))
    } else if area.height() >= 130.0 {
        (area.with_max_y(area.bottom() - 90.0), Some(area.with_min_y(area.bottom() - 76.0)))
    } else {
        (area, None)
    };
    controller(canvas, fit(pad, SHAPE), subject.view.taps.held().unwrap_or_default());
    if let Some(area) = rate_area {
        rate(canvas, area, subject);
    }
}

fn controller(canvas: &mut Canvas, rect: Rect, held: Pad) {
    let (theme, unit) = (canvas.theme, rect.height() / SHAPE.y);
    let place = |centre: (f32, f32), size: (f32, f32)| {
        Rect::from_center_size(rect.min + Vec2::from(centre) * unit, Vec2::from(size) * unit)
    };
    let released = theme.line.lerp_to_gamma(theme.faint, 0.3);
    canvas.fill(place((1.5, 1.5), (0.94, 0.94)), theme.line, 0.18 * unit);
    for (button, centre, size, radius) in BUTTONS {
        let (rect, is_down) = (place(centre, size), held.any(button));
        let lit = canvas.accent.lerp_to_gamma(Color32::WHITE, 0.15);
        if is_down {
            canvas.plate(Plate { blur: unit * 0.4, ..Plate::flat(rect, lit.gamma_multiply(0.6), radius * unit) });
        }
        canvas.fill(rect, if is_down { lit } else { released }, radius * unit);
        if let Some((_, letter)) = [(Pad::A, "A"), (Pad::B, "B")].into_iter().find(|&(it, _)| it == button) {
            let ink = canvas.display(unit * 0.85).colour(if is_down { theme.ground } else { theme.label });
            canvas.write(letter, ink.centred(), rect.center());
        }
    }
}

fn rate(canvas: &mut Canvas, mut area: Rect, subject: &Subject) {
    let (taps, region, theme) = (&subject.view.taps, subject.view.header.region, canvas.theme);
    let text = |hertz: Option<f64>| or_unknown(hertz.map(|hertz| format!("{hertz:.1}")));
    let hertz = |burst: Option<Burst>| burst.map(|burst| burst.hertz(region));
    if area.width() >= RATE_WIDTH + GAP + RECORDS_WIDTH {
        let records = area.with_min_x(area.right() - RECORDS_WIDTH);
        let lines = [
            ("taps", or_unknown(taps.latest().map(|burst| burst.taps))),
            ("mean", text(taps.mean_hertz(region))),
            ("best", text(hertz(taps.best()))),
        ];
        for ((name, value), row) in lines.into_iter().zip(rows(records, 3)) {
            let size = row.height().min(26.0);
            canvas.write(name, canvas.caption().sized(size * 0.7), row.left_center());
            canvas.write(&value, canvas.display(size * 0.86).right().within(70.0), row.right_center());
        }
        area.max.x = records.left() - GAP;
    }
    let body = heading(canvas, area, "Tapping", "");
    let number_area = Rect::from_center_size(body.center(), vec2(body.width(), body.height().min(body.width() / 3.0)));
    let (number, unit) = number_area.split_left_right_at_x(number_area.right() - 36.0);
    big_number(canvas, number, &text(hertz(taps.latest())), theme.text);
    canvas.write(
        "Hz",
        canvas.caption().sized(20.0).right(),
        pos2(unit.right(), unit.center().y + unit.height() * 0.22),
    );
}
