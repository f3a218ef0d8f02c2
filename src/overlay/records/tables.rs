//! A page of a record table, over the whole output.

use egui::{Rect, Vec2, pos2, vec2};

use crate::format::image::Image;
use crate::game::Millis;
use crate::overlay::CANVAS;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::rows;
use crate::records::{Heading, Table};
use crate::view::{RecordsPage, RecordsView};

const FADE: Millis = Millis(500);
/// The window looks at a still picture only twice a second, so it is woken this long before a page turns.
const WARNING: Millis = Millis(1100);
const LEFT: f32 = 48.0;
const RIGHT: f32 = CANVAS.x - LEFT;
/// The most room for a logo.
const LOGO: Vec2 = vec2(320.0, 136.0);
const NAME_LEFT: f32 = 200.0;
/// The least room for a name.
const NAME_WIDTH: f32 = 480.0;

fn width(heading: Heading, is_ranked: bool) -> f32 {
    match heading {
        _ if is_ranked => 330.0,
        Heading::Lines | Heading::Level | Heading::Start | Heading::Stage | Heading::Grade => 170.0,
        Heading::Date => 270.0,
        _ => 230.0,
    }
}

pub fn draw(canvas: &mut Canvas, view: &RecordsView) {
    canvas.accent = canvas.theme.gold;
    let Some(page) = &view.page else {
        titles(canvas, None, "Records", "THE BOARD IS OPEN");
        return slots().for_each(|slot| empty_slot(canvas, slot));
    };
    let board = &page.board;
    canvas.is_moving |= page.time_left.is_some_and(|left| left < WARNING);
    let leaving = page.time_left.map_or(1.0, |left| (left.seconds() / FADE.seconds()).min(1.0));
    canvas.opacity = canvas.progress(page.shown_for, FADE).min(leaving).mul_add(0.9, 0.1);
    titles(canvas, canvas.presentation.logos.get(&board.logo), &board.title, &board.subtitle.to_uppercase());
    let (place, pages) = page.place;
    for index in (0..pages).filter(|_| pages > 1) {
        let colour = if index == place { canvas.accent } else { canvas.theme.faint };
        canvas.dot(pos2(RIGHT - 10.0 - (pages - 1 - index) as f32 * 30.0, 104.0), 8.0, colour);
    }

    // Where each value's column ends, and its room.
    let widths: Vec<f32> = board.columns.iter().enumerate().skip(1).map(|(index, &it)| width(it, index == 1)).collect();
    let squeeze = ((RIGHT - 32.0 - NAME_LEFT - NAME_WIDTH) / widths.iter().sum::<f32>()).min(1.0);
    let mut edge = RIGHT - 32.0 - widths.iter().sum::<f32>() * squeeze;
    let name_room = edge - NAME_LEFT;
    let stop = |width: &f32| {
        edge += width * squeeze;
        (edge, width * squeeze - 28.0)
    };
    let stops: Vec<(f32, f32)> = widths.iter().map(stop).collect();

    let (label, y) = (canvas.label().sized(18.0), 204.0);
    canvas.write(&board.rank_heading.to_uppercase(), label.centred(), pos2(LEFT + 66.0, y));
    canvas.write("PLAYER", label, pos2(NAME_LEFT, y));
    for (heading, &(right, room)) in board.columns.iter().skip(1).zip(&stops) {
        canvas.write(&heading.name().to_uppercase(), label.right().within(room), pos2(right, y));
    }
    for (index, slot) in slots().enumerate() {
        let Some((row, &is_new)) = board.rows.get(index).zip(page.is_new.get(index)) else {
            empty_slot(canvas, slot);
            continue;
        };
        let (theme, y) = (canvas.theme, slot.center().y);
        let is_first = row.rank == 1 && board.table != Table::StageBests;
        let wash = if is_new { (theme.good, 1.3) } else { (theme.gold, if is_first { 0.8 } else { 0.0 }) };
        canvas.highlight(slot, wash.0, wash.1);
        let lead = if is_first { theme.gold } else { theme.text };
        let rank = canvas.display(40.0).colour(if is_first { lead } else { theme.label }).centred().within(110.0);
        canvas.write(&row.rank.to_string(), rank, pos2(LEFT + 66.0, y));
        let Some((name, cells)) = row.cells.split_first() else { continue };
        let room = name_room - if is_new { 110.0 } else { 10.0 };
        let width = canvas.write(name, canvas.display(42.0).within(room), pos2(NAME_LEFT, y));
        if is_new {
            let badge = Rect::from_center_size(pos2(NAME_LEFT + width + 62.0, y), vec2(80.0, 34.0));
            canvas.pill(badge, theme.good);
            canvas.write("NEW", canvas.display(22.0).colour(theme.ground).centred(), badge.center());
        }
        for (column, (cell, &(right, room))) in cells.iter().zip(&stops).enumerate() {
            let ink = if column == 0 { canvas.display(50.0).colour(lead) } else { canvas.muted(32.0) };
            canvas.write(cell, ink.right().within(room), pos2(right, y));
        }
    }
}

fn titles(canvas: &mut Canvas, logo: Option<&Image>, title: &str, subtitle: &str) {
    let mark = match logo.and_then(|logo| Some((logo, logo.pixels(f32::INFINITY).ok()?))) {
        Some((logo, pixels)) => {
            let width = (LOGO.y * pixels.width() as f32 / pixels.height() as f32).min(LOGO.x);
            let area = Rect::from_min_size(pos2(LEFT, 36.0), vec2(width, LOGO.y));
            canvas.image(logo, area, 0.0);
            area
        }
        None => {
            let bar = Rect::from_min_size(pos2(LEFT, 52.0), vec2(7.0, 104.0));
            canvas.pill(bar, canvas.accent);
            bar
        }
    };
    let (left, room) = (mark.right() + 25.0, 1455.0 - mark.right());
    canvas.write(title, canvas.display(76.0).within(room), pos2(left, 84.0));
    canvas.write(subtitle, canvas.label().sized(24.0).within(room), pos2(left + 2.0, 144.0));
}

fn slots() -> impl Iterator<Item = Rect> {
    rows(Rect::from_min_max(pos2(LEFT, 230.0), pos2(RIGHT, 1040.0)), RecordsPage::ROWS)
        .map(|row| row.with_max_y(row.bottom() - 8.0))
}

fn empty_slot(canvas: &mut Canvas, slot: Rect) {
    canvas.faded(0.4, |canvas| canvas.plate(canvas.panel_plate(slot)));
}
