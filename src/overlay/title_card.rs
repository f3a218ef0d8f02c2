//! A scene with no game in it: a headline, the user's text and picture, and a countdown.

use egui::{Rect, Vec2, pos2, vec2};

use super::canvas::Canvas;
use super::decorations;
use super::panels::card::underline;
use super::panels::player::{avatar, flag};
use crate::game::Millis;
use crate::game::tetris::Style;
use crate::view::TitleCard;

const MARGIN: f32 = 96.0;
const CELL: f32 = 60.0;
/// The height of each column of the stack along the foot.
const SKYLINE: &[u8] = b"33221121101122110011211221012233";

/// `size` is that of the canvas.
pub fn draw(canvas: &mut Canvas, size: Vec2, card: &TitleCard) {
    skyline(canvas, size);
    let mut whole = Rect::from_min_max(pos2(MARGIN, MARGIN * 0.75), (size - vec2(MARGIN, 3.5 * CELL)).to_pos2());
    if !canvas.look.sponsors.is_empty() {
        decorations::sponsors(canvas, whole.with_min_y(whole.bottom() - 132.0));
        whole.max.y -= 148.0;
    }
    canvas.highlight(whole, canvas.accent, 0.5);
    let mut area = whole.shrink(56.0);
    if let Some(picture) = &card.picture {
        let (place, rest) = if size.x > size.y {
            area.split_left_right_at_fraction(0.38)
        } else {
            area.split_top_bottom_at_fraction(0.42)
        };
        canvas.image(picture, place.shrink(8.0), canvas.theme.corner_radius);
        area = rest.shrink2(vec2(28.0, 0.0));
    }
    let heights = [
        170.0,
        if card.next_match.is_some() { 200.0 } else { 0.0 },
        if card.text.trim().is_empty() { 0.0 } else { 150.0 },
        if card.countdown.is_some() { 210.0 } else { 0.0 },
    ];
    let squeeze = (area.height() / heights.iter().sum::<f32>()).min(1.15);
    let mut top = area.center().y - heights.iter().sum::<f32>() * squeeze / 2.0;
    let [headline, players, text, countdown] = heights.map(|height| {
        top += height * squeeze;
        Rect::from_x_y_ranges(area.x_range(), top - height * squeeze..=top)
    });
    canvas.write_wrapped(&card.headline, canvas.display(headline.height() * 0.8).centred(), headline);
    if let Some((round, names)) = &card.next_match {
        next_match(canvas, players, round, names);
    }
    canvas.write_wrapped(card.text.trim(), canvas.caption().sized(46.0).centred(), text);
    if let Some((left, length)) = card.countdown {
        let seconds = Millis(left.0.div_ceil(1000).saturating_mul(1000));
        let (time, height) = if left.0 > 0 { (seconds.to_string(), 0.9) } else { ("Any moment now".to_owned(), 0.4) };
        let ink = canvas.display(countdown.height() * height).colour(canvas.theme.gold).centred().within(area.width());
        canvas.write(&time, ink, countdown.center());
        canvas.bar(
            underline(whole).translate(vec2(0.0, -12.0)).expand(2.0),
            seconds.seconds() / length.seconds(),
            canvas.theme.gold,
        );
    }
}

fn next_match(canvas: &mut Canvas, area: Rect, round: &str, names: &[String; 2]) {
    let (label, row) = area.split_top_bottom_at_fraction(0.3);
    canvas.write(&round.to_uppercase(), canvas.label().sized(30.0).centred().within(area.width()), label.center());
    canvas.write("v", canvas.muted(44.0).centred(), row.center());
    let row = row.shrink2(vec2(0.0, row.height() * 0.12));
    let halves = [row.with_max_x(row.center().x - 44.0), row.with_min_x(row.center().x + 44.0)];
    // Both players are written from the middle outwards.
    for ((name, half), (colour, is_left)) in
        names.iter().zip(halves).zip(canvas.theme.sides.into_iter().zip([true, false]))
    {
        let at = |inset: f32| {
            if is_left { half.right_center() - vec2(inset, 0.0) } else { half.left_center() + vec2(inset, 0.0) }
        };
        let mut taken = avatar(canvas, name, half, is_left).map_or(0.0, |side| side + 18.0);
        taken += flag(canvas, name, at(taken), 36.0, is_left);
        let ink = canvas.display(64.0).colour(colour).within(half.width() - taken);
        canvas.write_name(name, if is_left { ink.right() } else { ink }, at(taken));
    }
}

fn skyline(canvas: &mut Canvas, size: Vec2) {
    for (column, height) in SKYLINE.iter().enumerate().take((size.x / CELL) as usize) {
        for row in 0..usize::from(height - b'0') {
            let corner = pos2(column as f32 * CELL, size.y - (row + 1) as f32 * CELL);
            let style = [Style::Framed, Style::Second, Style::Third][(column / 3 + row * 2 + column / 7) % 3];
            canvas.block(Rect::from_min_size(corner, Vec2::splat(CELL)), style, 0.0);
        }
    }
}
