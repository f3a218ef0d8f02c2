//! The final places: a podium over the rest, who go on over further pages.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::entrant::chip;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{columns, notice, padded, rows};
use crate::overlay::panels::player::{avatar, flag};
use crate::tournament::{Placement, Results, ordinal};

const GAP: f32 = 12.0;
const COLUMNS: usize = 3;
const ROWS_UNDER_PODIUM: usize = 7;
const ROWS_ON_PAGE: usize = 12;
const MAX_ROW: f32 = 108.0;
const MAX_PODIUM: f32 = 640.0;
const SILVER: Color32 = Color32::from_rgb(0xC9, 0xD3, 0xE2);
const BRONZE: Color32 = Color32::from_rgb(0xE0, 0x96, 0x5A);

/// The podium's places, and the others page by page.
fn split(results: &Results) -> (&[Placement], Vec<&[Placement]>) {
    let (podium, rest) = results.placements.split_at(results.placements.partition_point(|it| it.place <= 3));
    let (first, later) = rest.split_at(rest.len().min(COLUMNS * ROWS_UNDER_PODIUM));
    (podium, std::iter::once(first).chain(later.chunks(COLUMNS * ROWS_ON_PAGE)).collect())
}

pub fn placement_pages(results: &Results) -> usize {
    split(results).1.len()
}

pub fn draw(canvas: &mut Canvas, rect: Rect, results: &Results, page: usize) {
    if results.divisions.is_empty() {
        return notice(canvas, rect, "The final places are decided in the bracket");
    }
    let (top, pages) = split(results);
    let (page, mut area) = (page % pages.len(), rect);
    let across = if page == 0 && pages[0].len() <= 2 * COLUMNS { pages[0].len().clamp(1, 2) } else { COLUMNS };
    let down = pages[page].len().div_ceil(across);
    let row_height = (rect.height() * if page == 0 { 0.58 } else { 1.0 } / down.max(1) as f32).min(MAX_ROW);
    if page == 0 {
        let height = (rect.height() - row_height * down as f32).min(MAX_PODIUM);
        let spare = rect.height() - height - row_height * down as f32;
        area.min.y += spare / 2.0 + height;
        podium(canvas, Rect::from_x_y_ranges(rect.x_range(), area.top() - height..=area.top()), results, top);
    }
    let area = area.with_max_y(area.top() + row_height * down as f32);
    let slots = columns(area, across, GAP).flat_map(|column| rows(column, down));
    for (placement, slot) in pages[page].iter().zip(slots) {
        list_row(canvas, slot.with_min_y(slot.top() + GAP * 0.75), results, placement);
    }
}

/// The champion stands in the middle, and highest. Two players who share third place share its step.
fn podium(canvas: &mut Canvas, rect: Rect, results: &Results, placements: &[Placement]) {
    let has_third = results.cut > 2 || placements.len() > 2;
    let steps = [(2, 0.84, SILVER), (1, 1.0, canvas.theme.gold), (3, 0.72, BRONZE)];
    let count = if has_third { 3 } else { 2 };
    for ((place, share, colour), lane) in steps.into_iter().zip(columns(rect, count, GAP)) {
        let step = lane.with_min_y(lane.bottom() - lane.height() * share);
        canvas.highlight(step, colour, if place == 1 { 1.3 } else { 0.7 });
        let (title, body) = padded(step).split_top_bottom_at_fraction(0.36);
        let ink = canvas.display((rect.height() * 0.2).min(112.0) * share).colour(colour).centred();
        canvas.write(&ordinal(place), ink, title.center());
        let holders: Vec<&Placement> = placements.iter().filter(|it| it.place == place).collect();
        if holders.is_empty() {
            canvas.write("To be decided", canvas.display(44.0).colour(canvas.theme.faint).centred(), body.center());
        }
        for (holder, area) in holders.iter().zip(rows(body, holders.len())) {
            podium_name(canvas, area, &holder.name, &results.note_on(holder), 84.0 * share);
        }
    }
}

fn podium_name(canvas: &mut Canvas, area: Rect, name: &str, note: &str, largest: f32) {
    let size = (area.height() * 0.46).min(largest);
    let has_avatar = canvas.presentation.portrait(name).is_some_and(|portrait| portrait.avatar.is_some());
    let avatar_room = if has_avatar { (size * 1.3).min(area.width() / 4.0) + 16.0 } else { 0.0 };
    let flag_room = if canvas.presentation.flag(name).is_some() { size * 0.55 * (4.0 / 3.0 + 0.4) } else { 0.0 };
    let ink = canvas.display(size).within(area.width() - avatar_room - flag_room);
    let width = avatar_room + flag_room + canvas.width_of(name, ink);
    let y = area.center().y - if note.is_empty() { size * 0.1 } else { size * 0.4 };
    let left = area.center().x - width.min(area.width()) / 2.0;
    avatar(canvas, name, Rect::from_min_size(pos2(left, y - size * 0.65), vec2(area.width(), size * 1.3)), false);
    flag(canvas, name, pos2(left + avatar_room, y), size * 0.55, false);
    canvas.write_name(name, ink, pos2(left + avatar_room + flag_room, y));
    let small = canvas.label().sized((size * 0.4).clamp(16.0, 24.0)).centred().within(area.width());
    canvas.write(&note.to_uppercase(), small, pos2(area.center().x, y + size * 0.65 + 20.0));
}

fn list_row(canvas: &mut Canvas, rect: Rect, results: &Results, placement: &Placement) {
    let is_champion = placement.in_division.is_some_and(|(_, place)| place == 1);
    let colour = if is_champion { canvas.theme.gold } else { canvas.accent };
    canvas.highlight(rect, colour, if is_champion { 0.7 } else { 0.0 });
    let (area, size) = (rect.shrink2(vec2(16.0, 0.0)), (rect.height() * 0.5).min(42.0));
    let square = Rect::from_center_size(area.left_center() + vec2(size * 0.8, 0.0), Vec2::new(1.6, 1.4) * size);
    chip(canvas, square, &placement.place.to_string(), colour);
    let note = canvas.label().right().within(area.width() * 0.3);
    let note = if is_champion { note.colour(colour) } else { note };
    let right = area.right() - canvas.write(&results.note_on(placement).to_uppercase(), note, area.right_center());
    let mut at = square.right_center() + vec2(16.0, 0.0);
    at.x += flag(canvas, &placement.name, at, size * 0.7, false);
    canvas.write_name(&placement.name, canvas.display(size).within(right - at.x - 16.0), at);
}
