//! Level, time, speed, clears and medals.

use egui::{Color32, Rect, pos2, vec2};

use super::pulse;
use crate::game::Millis;
use crate::game::mob4::{Colour, Level, Medal, Mode, Speed};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{Labelled, card, columns, heading, or_unknown, padded, rows, tile, underline};
use crate::stats::counted;
use crate::stats::mob4::Moment;
use crate::view::{Mob4View, Stat};

const CAPTION: Millis = Millis(2000);
/// The block colours of a medal's tiers: red, orange, yellow, green, blue, magenta.
const TIERS: [u8; 6] = [2, 4, 5, 3, 1, 7];

/// In Activation, the stage.
pub fn level(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (rules, level) = (view.rules(), view.frame().level);
    if rules.mode == Mode::Activation {
        return tile(canvas, rect, "Stage", rules.stage_name(), "of XV");
    }
    let is_stopped = level == level.stop() && view.since_end().is_none();
    let colour = if is_stopped { canvas.theme.caution } else { canvas.accent };
    canvas.highlight(rect, colour, f32::from(u8::from(is_stopped)));
    let stop = if level >= Level::OMEGA {
        String::new()
    } else if is_stopped {
        "clear a line".to_owned()
    } else {
        format!("stop {}", level.stop())
    };
    Labelled::new("Level", level, stop).draw(canvas, padded(rect));
    canvas.bar(underline(rect), if level >= Level::OMEGA { 1.0 } else { f32::from(level.0 % 100) / 99.0 }, colour);
}

pub fn time(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    tile(canvas, rect, Stat::Time.label(), &or_unknown(Stat::Time.of_mob4(view)), "");
}

/// Small numbers over their names, side by side.
fn strip(canvas: &Canvas, area: Rect, values: &[(&str, String)]) {
    for (column, (name, value)) in columns(area, values.len(), 8.0).zip(values) {
        let size = (column.height() - 22.0).min(48.0);
        let middle = column.center().y - 10.0;
        canvas.write(value, canvas.display(size).centred().within(column.width()), pos2(column.center().x, middle));
        let ink = canvas.caption().sized(15.0).centred().within(column.width());
        canvas.write(name, ink, pos2(column.center().x, middle + size * 0.5 + 12.0));
    }
}

/// A strip of those of `stats` that have a value.
fn stat_strip(canvas: &Canvas, area: Rect, view: &Mob4View, stats: &[Stat]) {
    let values: Vec<_> = stats.iter().filter_map(|stat| Some((stat.label(), stat.of_mob4(view)?))).collect();
    strip(canvas, area, &values);
}

pub fn speed(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let Speed { level, gravity, are, line_are, das, lock, line_clear } = Speed::of(view.rules(), view.frame());
    let note = match view.frame().grading.boosts {
        0 => format!("speed level {level}"),
        boosts => format!("speed level {level}, with {}", counted(boosts.into(), "boost")),
    };
    let area = card(canvas, rect, "Speed", &note);
    let rows = f32::from(gravity) / f32::from(Speed::ROW);
    let gravity = if rows.fract() == 0.0 { format!("{rows}G") } else { format!("{rows:.2}G") };
    let split = area.left() + area.width() * 0.22;
    strip(canvas, area.with_max_x(split), &[("Gravity", gravity)]);
    let delays = [("ARE", are), ("Line ARE", line_are), ("DAS", das), ("Lock", lock), ("Clear", line_clear)];
    strip(canvas, area.with_min_x(split + 8.0), &delays.map(|(name, frames)| (name, frames.to_string())));
}

/// Names the latest clear, and between clears counts them.
pub fn caption(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (stats, area) = (&view.stats, padded(rect));
    let Some(caption) = stats.caption.filter(|caption| view.now - caption.at < CAPTION) else {
        canvas.panel(rect);
        return stat_strip(canvas, area, view, &[Stat::Lines, Stat::Pieces, Stat::Jaftaws, Stat::Spins]);
    };
    let fade = 1.0 - canvas.progress(view.now - caption.at, CAPTION).powi(4);
    let colour = if caption.lock.is_hard() { canvas.theme.gold } else { canvas.theme.text };
    canvas.highlight(rect, canvas.accent, if caption.lock.is_hard() { fade } else { 0.0 });
    let extras = [
        caption.lock.spin.map(|kind| format!("{}-SPIN", kind.letter())),
        (caption.chain > 0).then(|| format!("{}-CHAIN", caption.chain)),
        (caption.combo > 0).then(|| format!("+{}", caption.combo)),
    ];
    let ink = canvas.display(area.height().min(60.0) * 0.85).within(area.width() * 0.48);
    canvas.write(caption.lock.name().unwrap_or_default(), ink.colour(colour.gamma_multiply(fade)), area.left_center());
    let ink = ink.sized(area.height().min(60.0) * 0.48).right().colour(canvas.theme.text.gamma_multiply(fade));
    canvas.write(&extras.into_iter().flatten().collect::<Vec<_>>().join("  "), ink, area.right_center());
}

pub fn totals(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let frame = view.frame();
    let area = card(canvas, rect, "Clears", &format!("{} lines, {} pieces", frame.lines, frame.locks));
    let stats = [Stat::Singles, Stat::Doubles, Stat::Triples, Stat::Jaftaws, Stat::Spins, Stat::RollPoints];
    stat_strip(canvas, area, view, &stats);
}

pub fn medals(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    canvas.panel(rect);
    let area = if rect.height() >= 130.0 { heading(canvas, padded(rect), "Medals", "") } else { padded(rect) };
    let places: Vec<Rect> =
        if area.width() > area.height() { columns(area, 5, 10.0).collect() } else { rows(area, 5).collect() };
    for (medal, place) in Medal::ALL.into_iter().zip(places) {
        let tier = view.frame().medals.tier(medal);
        let colour = usize::from(tier).checked_sub(1).and_then(|index| Colour::new(TIERS[index]));
        let colour = colour.map(|colour| canvas.theme.mino(colour).lerp_to_gamma(Color32::WHITE, 0.2));
        let glow = pulse(canvas, view, |moment| matches!(moment, Moment::Medal(won, _) if won == medal));
        let place = Rect::from_center_size(place.center(), vec2(place.width(), place.height().min(84.0)));
        let fill =
            colour.map_or(canvas.theme.line.gamma_multiply(0.5), |colour| colour.gamma_multiply(0.16 + 0.5 * glow));
        canvas.fill(place, fill, 8.0);
        let ink = canvas.display(place.height() * 0.42).colour(colour.unwrap_or(canvas.theme.faint));
        canvas.write(
            medal.name(),
            ink.centred().within(place.width() - 12.0),
            place.center() - vec2(0.0, place.height() * 0.1),
        );
        let strip =
            Rect::from_center_size(place.center() + vec2(0.0, place.height() * 0.28), vec2(place.width() * 0.72, 4.0));
        for (step, notch) in (0..).zip(columns(strip, Medal::TIERS.into(), 3.0)) {
            canvas.pill(notch, colour.filter(|_| step < tier).unwrap_or(canvas.theme.line));
        }
    }
}
