//! The ten sections: times against the player's best, and the COOLs of each.

use egui::{Rect, vec2};

use super::part_colours;
use super::segment::{cools, pip};
use crate::game::mob4::{Level, Mode, Ticks, segment_limit};
use crate::overlay::canvas::{Canvas, Ink};
use crate::overlay::panels::card::{UNKNOWN, along, card, columns, rows};
use crate::stats::mob4::Section;
use crate::view::Mob4View;

/// A panel at least this large has a column for everything.
const WIDE: f32 = 800.0;
/// A lower panel has two columns of five.
const TALL: f32 = 330.0;

fn has_bests(view: &Mob4View) -> bool {
    view.setup().is_some_and(|setup| setup.best_sections.iter().any(Option::is_some))
}

pub fn draw(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let area = card(canvas, rect, "Sections", if has_bests(view) { "against the best" } else { "" });
    if rect.width() >= WIDE && rect.height() >= TALL {
        return table(canvas, area, view);
    }
    let count = if rect.height() >= TALL { 1 } else { 2 };
    let places = columns(area, count, 28.0).flat_map(|column| rows(column, Level::SECTIONS / count));
    for (index, row) in places.enumerate() {
        let ink = begin_row(canvas, row, view, index);
        let is_heaven = view.rules().mode == Mode::Heaven;
        let [time_end, gap_end] = if is_heaven { [0.48, 0.73] } else { [0.62, 1.0] };
        canvas.write(
            &format!("{}", index * 100),
            ink.colour(canvas.theme.label).within(row.width() * 0.15),
            along(row, 0.0),
        );
        write_time(canvas, view, index, ink.right().within(row.width() * 0.3), along(row, time_end));
        write_gap(
            canvas,
            view,
            index,
            ink.sized(row.height().min(44.0) * 0.42).right().within(row.width() * 0.22),
            along(row, gap_end),
        );
        let Some(section) = view.stats.sections_reached().get(index).filter(|_| is_heaven) else { continue };
        let radius = (row.height() * 0.12).min(row.width() * 0.022);
        let colours = part_colours(canvas);
        for (line, states) in (0..2).zip(cools(section, section.grade.is_some())) {
            for (place, state) in (0..).zip(states) {
                let offset = vec2(place as f32 * 2.9 - 6.8, line as f32 * 2.9 - 1.45) * radius;
                pip(canvas, along(row, 1.0) + offset, radius, state, colours[line + 1]);
            }
        }
    }
}

/// Marks the section in play, and returns the ink of the row.
fn begin_row(canvas: &mut Canvas, row: Rect, view: &Mob4View, index: usize) -> Ink {
    if index == usize::from(view.frame().level.section()) {
        canvas.fill(row.expand2(vec2(9.0, -1.0)), canvas.accent.gamma_multiply(0.16), 6.0);
    }
    canvas.display((row.height() * 0.56).min(26.0))
}

fn write_time(canvas: &Canvas, view: &Mob4View, index: usize, ink: Ink, at: egui::Pos2) {
    let best = view.setup().and_then(|setup| setup.best_sections[index]).filter(|_| view.since_end().is_none());
    match view.stats.section_clock(index) {
        Some(time) => canvas.write(&time.short(), ink, at),
        None => canvas.write(&best.map_or(UNKNOWN.to_owned(), Ticks::short), ink.colour(canvas.theme.faint), at),
    };
}

/// A running section shows its gap once it is behind.
fn write_gap(canvas: &Canvas, view: &Mob4View, index: usize, ink: Ink, at: egui::Pos2) {
    let best = view.setup().and_then(|setup| setup.best_sections[index]);
    match view.stats.section_clock(index).zip(best) {
        Some((time, best)) if time > best => {
            canvas.write(&format!("+{}", time.since(best).short()), ink.colour(canvas.theme.alarm), at);
        }
        Some((time, best)) if view.stats.sections[index].time.is_some() => {
            canvas.write(&format!("−{}", best.since(time).short()), ink.colour(canvas.theme.good), at);
        }
        _ => {}
    }
}

fn table(canvas: &mut Canvas, area: Rect, view: &Mob4View) {
    let mode = view.rules().mode;
    let is_heaven = mode == Mode::Heaven;
    let [_, segment_colour, tetris_colour, _] = part_colours(canvas);
    let [time, gap, jaftaws] = if is_heaven { [0.21, 0.3, 0.91] } else { [0.34, 0.54, 0.76] };
    let (segments, limit, tetris) = ([0.335, 0.445, 0.555], 0.7, 0.75);
    let mut lines = rows(area, Level::SECTIONS + 1);
    let Some(head) = lines.next() else { return };
    let ink = canvas.caption().sized(15.0).colour(canvas.theme.faint);
    for (title, share) in
        [("Time", time), (if has_bests(view) { "Best ±" } else { "" }, gap), ("Jaftaws", jaftaws), ("Grade", 1.0)]
    {
        canvas.write(title, ink.right(), along(head, share));
    }
    if is_heaven {
        canvas.write("Segment COOLs", ink, along(head, segments[0]));
        canvas.write("Limit", ink.right(), along(head, limit));
        canvas.write("Tetris", ink, along(head, tetris));
    }
    for (index, row) in lines.enumerate() {
        let ink = begin_row(canvas, row, view, index);
        let section = view.stats.sections_reached().get(index);
        let label = if section.is_some() { canvas.theme.label } else { canvas.theme.faint };
        canvas.write(&Section::name(index), ink.colour(label).within(row.width() * 0.11), row.left_center());
        write_time(canvas, view, index, ink.right(), along(row, time));
        write_gap(canvas, view, index, ink.right().within(row.width() * 0.08), along(row, gap));
        let Some(section) = section else { continue };
        canvas.write(&section.jaftaws.to_string(), ink.right(), along(row, jaftaws));
        let grade = mode.grade_name(section.grade.unwrap_or(view.stats.grade())).unwrap_or_default();
        canvas.write(&grade, ink.right().colour(canvas.accent), row.right_center());
        if !is_heaven {
            continue;
        }
        let radius = (row.height() * 0.2).min(8.0);
        let [segment_states, tetris_states] = cools(section, section.grade.is_some());
        for ((share, state), segment) in segments.into_iter().zip(segment_states).zip(section.segments) {
            pip(canvas, along(row, share) + vec2(radius, 0.0), radius, state, segment_colour);
            let text = segment.and_then(|segment| segment.time).map(Ticks::short).unwrap_or_default();
            let ink = ink.colour(canvas.theme.label).within(row.width() * 0.075);
            canvas.write(&text, ink, along(row, share) + vec2(radius * 2.0 + 8.0, 0.0));
        }
        let allowed = format!("{} s", segment_limit(Level(100 * index as u16)).seconds());
        canvas.write(&allowed, ink.right().colour(canvas.theme.faint), along(row, limit));
        for (place, state) in (0..).zip(tetris_states) {
            pip(
                canvas,
                along(row, tetris) + vec2(radius * (1.0 + 2.8 * place as f32), 0.0),
                radius,
                state,
                tetris_colour,
            );
        }
    }
}
