//! How a card looks. The emblems are Stackcast's own.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use crate::game::mob4::{Card, Polarity};
use crate::overlay::canvas::Canvas;

/// Width by height.
pub const SHAPE: Vec2 = vec2(5.0, 7.0);

/// 5×5 cells: `#` is bright and `o` is dim.
#[rustfmt::skip]
const EMBLEMS: [&str; 24] = [
    "..#../..#../#.#.#/.###./..#..", "...../...../..o../oo.oo/##.##", "...../##.##/#.#.#/##.##/.....",
    ".###./#...#/#.o.#/#..##/.#.##", "ooooo/ooooo/...../#####/#####", "...../...../#.##./##.#./.###.",
    "#####/#ooo#/#ooo#/.#o#./..#..", "..#../.###./#.#.#/..#../..#..", "#...#/..#../o...o/o.o.o/ooooo",
    "oo#oo/#oooo/ooo#o/o#ooo/oooo#", "#..#./.#..#/#.#../o.o.o/ooooo", ".#.../.#.../.###./.oo#./...#.",
    "...../...../#####/...../..o..", ".###./.#.#./#####/##.##/#####", "#####/ooooo/#####/ooooo/#####",
    "...../.####/.####/####./####.", ".#.#./..#../.###./##o##/.###.", "####./####./####./####./....o",
    "#...#/.#.#./..#../.#.#./#...#", ".oooo/#.ooo/##.oo/#.ooo/.oooo", "#####/.###./..o../.ooo./ooooo",
    "#####/o...o/o...o/o...o/o...o", "##ooo/##ooo/#####/ooo##/ooo##", "###../#.#../##ooo/..o.o/..ooo",
];

pub fn colour(canvas: &Canvas, card: Card) -> Color32 {
    match card.polarity() {
        Polarity::Positive => canvas.theme.good,
        Polarity::Negative => canvas.theme.alarm,
        Polarity::Neutral => canvas.theme.gold,
    }
}

fn blank(canvas: &Canvas, rect: Rect, colour: Color32) {
    let radius = rect.height() * 0.055;
    canvas.veil(rect, radius, canvas.theme.well.lerp_to_gamma(colour, 0.16));
    canvas.outline(rect, radius, colour);
}

fn emblem(canvas: &Canvas, area: Rect, pattern: &str, colour: Color32, shine: f32) {
    let cell = area.size() / 5.0;
    for (index, mark) in (0..).zip(pattern.bytes()).filter(|(_, mark)| b"#o".contains(mark)) {
        let place = vec2((index % 6) as f32, (index / 6) as f32);
        // A band of light runs across it as `shine` goes from 0 to 1.
        let light = (1.0 - ((place.x + place.y) / 8.0 - (shine * 1.8 - 0.4)).abs() * 3.0).max(0.0);
        let colour = if mark == b'#' { colour } else { colour.gamma_multiply(0.36) };
        let rect = Rect::from_min_size(area.min + place * cell, cell).scale_from_center(0.88);
        canvas.veil(rect, cell.min_elem() * 0.16, colour.lerp_to_gamma(Color32::WHITE, light * 0.8));
    }
}

/// `turned` is the share of its width that shows while it turns over.
pub fn front(canvas: &Canvas, rect: Rect, card: Card, turned: f32, shine: f32) {
    let (colour, width) = (colour(canvas, card), rect.width());
    let rect = rect.scale_from_center2(vec2(turned, 1.0));
    blank(canvas, rect, colour);
    let centre = pos2(rect.center().x, rect.top() + rect.height() * 0.39);
    emblem(
        canvas,
        Rect::from_center_size(centre, vec2(rect.width(), width) * 0.68),
        EMBLEMS[usize::from(card.number() - 1)],
        colour,
        shine,
    );
    let ink = canvas.display(width * 0.3).centred().within(rect.width() * 0.8);
    canvas.write(&card.to_string(), ink, pos2(rect.center().x, rect.top() + rect.height() * 0.81));
}

pub fn back(canvas: &Canvas, rect: Rect, colour: Color32, turned: f32) {
    let side = rect.width();
    let rect = rect.scale_from_center2(vec2(turned, 1.0));
    blank(canvas, rect, colour);
    emblem(
        canvas,
        Rect::from_center_size(rect.center(), vec2(rect.width(), side) * 0.6),
        "..o../.o#o./o###o/.o#o./..o..",
        colour,
        0.0,
    );
}
