//! The race for this section's COOLs, and the roll that ends the game.

use egui::{Color32, Pos2, Rect, pos2, vec2};

use super::{part_colours, pulse};
use crate::game::mob4::{Cap, Console, Deck, Level, Mode, Roll, segment_limit};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{card, heading, heading_in, padded, rows};
use crate::stats::mob4::{Moment, Section};
use crate::view::Mob4View;

/// Won, missed, or still open.
pub fn pip(canvas: &Canvas, centre: Pos2, radius: f32, state: Option<bool>, colour: Color32) {
    match state {
        Some(true) => canvas.dot(centre, radius, colour),
        Some(false) => {
            let arm = radius * 0.72;
            for slope in [arm, -arm] {
                let ends = [centre - vec2(arm, slope), centre + vec2(arm, slope)];
                canvas.stroke(&ends, radius * 0.36, canvas.theme.alarm);
            }
        }
        None => canvas.dot(centre, radius, canvas.theme.line),
    }
}

/// The three Segment COOLs, and the three Tetris COOLs, which are missed once `is_closed`.
pub fn cools(section: &Section, is_closed: bool) -> [[Option<bool>; 3]; 2] {
    let tetris = [0, 1, 2].map(|index| Some(index < section.tetris_cools).filter(|&is_won| is_won || is_closed));
    [section.segments.map(|segment| segment.map(|segment| segment.is_cool)), tetris]
}

/// A number with its limit after it, over a bar.
fn gauge(canvas: &mut Canvas, area: Rect, value: &str, limit: &str, share: f32, colour: Color32) {
    let number_area = area.with_max_y(area.bottom() - 20.0);
    let size = number_area.height().min(84.0);
    let width = canvas.write(value, canvas.display(size).within(area.width() * 0.66), number_area.left_center());
    let ink = canvas.muted(size * 0.42).within(area.width() * 0.3);
    canvas.write(limit, ink, number_area.left_center() + vec2(width + 10.0, size * 0.2));
    canvas.bar(area.with_min_y(area.bottom() - 10.0), share, colour);
}

/// The roll takes this panel over.
pub fn segment(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (frame, rules) = (view.frame(), view.rules());
    if frame.roll.is_some() {
        return roll(canvas, rect, view);
    }
    let [_, segment_colour, tetris_colour, _] = part_colours(canvas);
    let flashes = [
        (Moment::SegmentCool, "SEGMENT COOL!", segment_colour),
        (Moment::TetrisCool, "TETRIS COOL!", tetris_colour),
        (Moment::SegmentMissed, "TOO SLOW", canvas.theme.alarm),
    ];
    let flashes = flashes.map(|(meant, text, colour)| (pulse(canvas, view, |moment| moment == meant), text, colour));
    let (strength, text, colour) = flashes.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(flashes[0]);
    canvas.highlight(rect, colour, strength);
    let (grading, label) = (frame.grading, format!("Segment to {}", frame.grading.mark.0.min(990)));
    let area = if strength > 0.0 {
        heading_in(canvas, padded(rect), &label, text, canvas.display(22.0).colour(colour))
    } else {
        let note = if frame.level.counts_for_cools() { "" } else { "no COOLs until the next section" };
        heading(canvas, padded(rect), &label, note)
    };

    let (limit, split) = (segment_limit(grading.mark), area.left() + area.width() * 0.56);
    let share = grading.segment_clock.seconds() / limit.seconds();
    let colour = match share {
        ..0.8 => segment_colour,
        ..=1.0 => canvas.theme.caution,
        _ => canvas.theme.alarm,
    };
    let limit_text = format!("/ {} s", limit.seconds());
    gauge(canvas, area.with_max_x(split - 24.0), &grading.segment_clock.short(), &limit_text, share, colour);

    let section = view.stats.sections_reached().last().copied().unwrap_or_default();
    let credit = format!("Tetris ({}/{} spin)", grading.spin_credit, rules.credit_per_claim());
    let names = ["Segment", if grading.spin_credit > 0 && !canvas.has_large_text { &credit } else { "Tetris" }];
    let kinds =
        names.into_iter().zip(cools(&section, !frame.level.counts_for_cools())).zip([segment_colour, tetris_colour]);
    for (row, ((name, states), colour)) in rows(area.with_min_x(split), 2).zip(kinds) {
        let radius = (row.height() * 0.3).min(row.width() / 20.0);
        canvas.write(name, canvas.caption().within(row.width() - radius * 8.2), row.left_center());
        for (index, state) in (0..rules.cools_per_section()).zip(states) {
            let centre = pos2(row.right() - radius * (1.0 + 2.7 * f32::from(2 - index)), row.center().y);
            pip(canvas, centre, radius, state, colour);
        }
    }
}

/// Before the roll, it shows what the mode still has in store.
pub fn roll(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (frame, rules) = (view.frame(), view.rules());
    let Some(Roll { left, points }) = frame.roll else { return ahead(canvas, rect, view) };
    let (gold, length) = (canvas.theme.gold, Console::roll_length(rules));
    canvas.highlight(rect, gold, 0.5);
    let cap = Cap::lowest(rules, frame).filter(|_| rules.mode == Mode::Heaven);
    let note = cap.map(|(cap, grade)| format!("cap {grade}: {}", cap.reason())).unwrap_or_default();
    let mut area = heading(canvas, padded(rect), "Roll", &note);
    if rules.mode == Mode::Heaven {
        let side = area.with_min_x(area.left() + area.width() * 0.56);
        // Each five points lift the cap by one name.
        let goal = (points / 5 * 5 + 5).min(20);
        let goal_text = match (points >= goal, canvas.has_large_text) {
            (true, _) => "points".to_owned(),
            (false, true) => format!("/ {goal}"),
            (false, false) => format!("/ {goal} points"),
        };
        gauge(canvas, side, &points.to_string(), &goal_text, f32::from(points) / 20.0, canvas.accent);
        area.max.x = side.left() - 24.0;
    }
    gauge(canvas, area, &left.short(), "s left", left.seconds() / length.seconds(), gold);
}

fn ahead(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (rules, level) = (view.rules(), view.frame().level);
    if rules.mode == Mode::Activation {
        let (left, full) = (view.frame().cards.deck.size(), Deck::of_stage(rules.stage).size());
        let area = card(canvas, rect, "The roll", "when the deck is used up");
        return gauge(
            canvas,
            area,
            &left.to_string(),
            "cards to go",
            1.0 - f32::from(left) / f32::from(full),
            canvas.accent,
        );
    }
    let gimmick = |level| (rules.has_shadows(level), rules.polymorphs(level));
    let morphed = ["", "third preview", "two previews", "all previews", "previews and hold", "every piece"];
    let name = |(has_shadows, morphs): (bool, u8)| match morphs {
        0 if has_shadows => "Shadows".to_owned(),
        0 => String::new(),
        _ => format!("Polymorphs: {}", morphed[usize::from(morphs).min(5)]),
    };
    let mut later = (level.section() + 1..Level::OMEGA.section()).map(|section| Level(100 * u16::from(section)));
    let next = later.find(|&later| gimmick(later) != gimmick(level));
    let label = next.map_or("The roll".to_owned(), |next| name(gimmick(next)));
    let (goal, now) = (next.unwrap_or(Level::OMEGA), name(gimmick(level)));
    let area =
        card(canvas, rect, &format!("{label} at {goal}"), &if now.is_empty() { now } else { format!("now {now}") });
    let to_go = goal.0.saturating_sub(level.0).to_string();
    gauge(canvas, area, &to_go, "levels to go", f32::from(level.0) / f32::from(goal.0), canvas.accent);
}
