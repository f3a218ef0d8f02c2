//! The grade, and why it is what it is.

use egui::{Rect, pos2, vec2};

use super::{part_colours, pulse};
use crate::game::Millis;
use crate::game::mob4::{Cap, Grade, Grading, Level, Mode};
use crate::overlay::canvas::Canvas;
use crate::overlay::graph::Graph;
use crate::overlay::panels::card::{UNKNOWN, card, heading, padded, rows};
use crate::stats::mob4::Moment;
use crate::view::Mob4View;

pub fn grade(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (rules, frame, grade) = (view.rules(), view.frame(), view.stats.grade());
    let is_heaven = rules.mode == Mode::Heaven;
    let is_master = if is_heaven { grade >= Grade::MASTER } else { frame.level >= Level::OMEGA };
    let colour = if is_master { canvas.theme.gold } else { canvas.accent };
    let strength = 0.35 + pulse(canvas, view, |moment| matches!(moment, Moment::Grade(_)));
    canvas.highlight(rect, colour, strength);
    let count = format!("{} / {}", grade.0, if is_heaven { Grade::MAX.0 } else { Level::OMEGA.section() });
    let mut area = heading(canvas, padded(rect), "Grade", &count);
    if area.height() > 90.0 {
        let (text, colour) = match frame.binding_cap(rules) {
            Some(cap) => (format!("Held down from {}: {}", frame.grading.total(), cap.reason()), canvas.theme.caution),
            None => (outlook(view), canvas.theme.label),
        };
        let ink = canvas.caption().sized(20.0).colour(colour).centred().within(area.width());
        canvas.write(&text, ink, pos2(area.center().x, area.bottom() - 8.0));
        area.max.y -= 30.0;
    }
    let name = frame.grade_name(rules);
    let colour = match name {
        None => canvas.theme.faint,
        Some(_) if is_master => colour,
        Some(_) => canvas.theme.text,
    };
    let ink = canvas.display(area.height().min(260.0)).colour(colour).centred().within(area.width());
    canvas.write(name.as_deref().unwrap_or(UNKNOWN), ink, area.center());
}

/// The grade's long name, or what comes after it.
fn outlook(view: &Mob4View) -> String {
    let (mode, grade, level) = (view.rules().mode, view.stats.grade(), view.frame().level);
    match (mode, grade.title(), grade.next()) {
        (Mode::Heaven, Some(title), _) => title.to_owned(),
        (Mode::Heaven, _, Some(next)) if view.since_end().is_none() => format!("Next: {next}"),
        (Mode::Heaven, ..) => format!("Class {}", grade.class()),
        _ if level >= Level::OMEGA => "Every section cleared".to_owned(),
        _ if view.since_end().is_some() => format!("{} of 10 sections cleared", grade.0),
        _ => format!("Next at level {}", Level(level.stop().0 + 1)),
    }
}

pub fn parts(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let grading = view.frame().grading;
    let area = card(canvas, rect, "Grade parts", &format!("total {}", grading.total().0));
    let names = ["Internal", "Segment COOL", "Tetris COOL", "Survival"];
    let parts = names.into_iter().zip(grading.parts()).zip(part_colours(canvas));
    for (row, ((name, part), colour)) in rows(area, 4).zip(parts) {
        let (size, y) = ((row.height() * 0.62).min(32.0), row.center().y);
        let (label_width, value_width) = ((row.width() * 0.34).min(150.0), size * 1.3 + 40.0);
        canvas.write(name, canvas.caption().sized(size.min(19.0)).within(label_width - 10.0), row.left_center());
        let faint = canvas.display(size.min(17.0)).colour(canvas.theme.faint).right();
        let taken = canvas.write(&format!("/{}", Grading::PART_MAX), faint, pos2(row.right(), y + size * 0.12));
        canvas.write(&part.to_string(), canvas.display(size).right(), pos2(row.right() - taken - 3.0, y));
        let bar = Rect::from_x_y_ranges(
            row.left() + label_width..=row.right() - value_width,
            y - size * 0.3..=y + size * 0.3,
        );
        if bar.width() < 240.0 {
            canvas.bar(
                bar.shrink2(vec2(0.0, bar.height() * 0.2)),
                f32::from(part) / f32::from(Grading::PART_MAX),
                colour,
            );
            continue;
        }
        let step = bar.width() / f32::from(Grading::PART_MAX);
        for notch in 0..Grading::PART_MAX {
            let rect =
                Rect::from_min_size(bar.min + vec2(step * f32::from(notch), 0.0), vec2(step - 3.0, bar.height()));
            canvas.fill(rect, if notch < part { colour } else { canvas.theme.line }, 2.0);
        }
    }
}

/// The points towards the next internal grade, which drain all the time.
pub fn points(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let grading = view.frame().grading;
    let percent = |points: u32| 100.0 * points as f32 / Grading::POINTS_PER_GRADE as f32;
    let note = match grading.internal {
        Grading::PART_MAX.. => "no more to gain".to_owned(),
        _ => format!("draining {:.1}% a second", percent(grading.decay(view.rules())) * 60.0),
    };
    let area = card(canvas, rect, "Grade points", &note);
    let ink = canvas.display(area.height().min(34.0)).right();
    let is_full = grading.internal >= Grading::PART_MAX;
    let share = if is_full { 100.0 } else { percent(grading.points).min(100.0) };
    canvas.write(&if is_full { "Full".to_owned() } else { format!("{share:.1}%") }, ink, area.right_center());
    let right = area.right() - canvas.width_of("88.8%", ink) - 16.0;
    let bar = Rect::from_x_y_ranges(area.left()..=right, area.center().y - 7.0..=area.center().y + 7.0);
    canvas.bar(bar, share / 100.0, canvas.accent);
}

pub fn graph(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (stats, mode) = (&view.stats, view.rules().mode);
    let area = card(canvas, rect, "Grade over time", &stats.time().to_string());
    let top = match (mode, stats.grade().0) {
        (Mode::Heaven, ..=18) => 18,
        (Mode::Heaven, ..=54) => 54,
        (Mode::Heaven, _) => Grade::MAX.0,
        _ => Level::OMEGA.section(),
    };
    let graph = Graph::new(canvas, area, top.into(), |value| mode.grade_name(Grade(value as u8)).unwrap_or_default());
    let point = |at: Millis, grade: Grade| graph.point(at.seconds() / stats.time().seconds().max(1.0), grade.0.into());
    for &(at, _) in
        stats.moments().iter().filter(|(_, moment)| matches!(moment, Moment::Section(_))).take(Level::SECTIONS)
    {
        let x = point(at, Grade(0)).x;
        canvas.fill(Rect::from_x_y_ranges(x..=x + 1.0, graph.plot.y_range()), canvas.theme.line, 0.0);
    }
    if let Some((_, cap)) =
        Cap::lowest(view.rules(), view.frame()).filter(|_| view.frame().binding_cap(view.rules()).is_some())
    {
        let y = point(Millis(0), cap).y;
        let line = Rect::from_x_y_ranges(graph.plot.x_range(), y..=y + 1.0);
        canvas.fill(line, canvas.theme.caution.gamma_multiply(0.6), 0.0);
    }
    let mut changes: Vec<(Millis, Grade)> = graph.sample(stats.grades(), 2.0).copied().collect();
    changes.push((stats.time(), stats.grade()));
    let steps: Vec<_> =
        changes.windows(2).flat_map(|pair| [point(pair[0].0, pair[0].1), point(pair[1].0, pair[0].1)]).collect();
    canvas.curve(&[steps, vec![point(stats.time(), stats.grade())]].concat(), graph.plot.bottom(), canvas.accent);
}
