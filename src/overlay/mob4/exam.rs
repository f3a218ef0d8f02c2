//! The qualification exam: the status during a game, and the outcome after it.

use egui::{Color32, Rect, pos2};

use crate::game::mob4::{Class, Exam, ExamResult, Switch};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, columns, heading, padded};
use crate::view::Mob4View;

struct ExamStatus {
    class: Option<Class>,
    headline: String,
    detail: String,
    colour: Option<Color32>,
    /// None where the series is not known.
    series: Option<Vec<Class>>,
}

fn status(canvas: &Canvas, view: &Mob4View) -> ExamStatus {
    let (rules, theme) = (view.rules(), canvas.theme);
    let plain = |headline: &str, detail: String| ExamStatus {
        class: rules.qualified,
        headline: headline.to_owned(),
        detail,
        colour: None,
        series: None,
    };
    let Some((setup, before)) = view.setup().and_then(|setup| Some((setup, setup.exam.as_ref()?))) else {
        return match rules.qualified {
            None => plain("No player file", "The grade stops at M".to_owned()),
            Some(_) => plain("Qualified class", format!("This game: class {}", view.stats.grade().class())),
        };
    };
    let aim = |exam: &Exam| match (exam.precedent, exam.target(rules.has(Switch::StrictExam))) {
        (Some(precedent), Some(target)) if precedent > exam.qualified => {
            (format!("TRY {precedent}"), format!("Needs average {target}"), Some(theme.good))
        }
        (_, Some(target)) => ("CAUTION!".to_owned(), format!("Needs average {target}"), Some(theme.alarm)),
        _ => ("Qualified class".to_owned(), format!("Game {} of {}", exam.series.len() + 1, Exam::SERIES), None),
    };
    let Some((verdict, after)) = setup.exam_after(view.frame()).filter(|_| view.is_post_game()) else {
        let (headline, detail, colour) = aim(before);
        return ExamStatus {
            class: Some(before.qualified),
            headline,
            detail,
            colour,
            series: Some(before.series.clone()),
        };
    };
    let series = [before.series.as_slice(), &[view.stats.grade().class()]].concat();
    let average = format!("Average {}", Exam::average(&series));
    let (headline, detail, colour) = match verdict {
        ExamResult::Promotion => {
            ("PROMOTION".to_owned(), format!("{average}, up from {}", before.qualified), Some(theme.gold))
        }
        ExamResult::Demotion => {
            ("DEMOTION".to_owned(), format!("{average}, down from {}", before.qualified), Some(theme.alarm))
        }
        _ if after.precedent.is_some() => {
            let (headline, detail, colour) = aim(&after);
            (headline, format!("{average}. {detail}"), colour)
        }
        _ => (verdict.name().to_owned(), average, None),
    };
    ExamStatus { class: Some(after.qualified), headline, detail, colour, series: Some(series) }
}

pub fn draw(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let ExamStatus { class, headline, detail, colour, series } = status(canvas, view);
    let strength = if colour.is_some() && view.is_post_game() { 0.9 } else { 0.0 };
    canvas.highlight(rect, colour.unwrap_or(canvas.accent), strength);
    let mut area = heading(canvas, padded(rect), "Exam", "");
    let unit = (area.height() / 210.0).min(1.4);
    if let Some(series) = series {
        let strip = area.with_min_y(area.bottom() - 34.0 * unit);
        for (index, slot) in columns(strip, Exam::SERIES, 4.0).enumerate() {
            canvas.fill(slot, canvas.theme.line, 6.0);
            let ink = canvas.display(19.0 * unit).centred().within(slot.width() - 5.0);
            let Some(class) = series.get(index) else { continue };
            canvas.write(&class.to_string(), ink, slot.center());
        }
        area.max.y = strip.top() - 8.0 * unit;
    }
    let (x, width) = (area.center().x, area.width());
    canvas.write(
        &detail,
        canvas.caption().sized(17.0 * unit.min(1.15)).centred().within(width),
        pos2(x, area.bottom() - 12.0 * unit),
    );
    let ink = canvas.display(26.0 * unit).colour(colour.unwrap_or(canvas.theme.label)).centred().within(width);
    canvas.write(&headline, ink, pos2(x, area.bottom() - 42.0 * unit));
    area.max.y -= 60.0 * unit;
    let (name, colour) =
        class.map_or((UNKNOWN.to_owned(), canvas.theme.faint), |class| (class.to_string(), canvas.theme.text));
    canvas.write(&name, canvas.display(area.height() * 0.82).colour(colour).centred().within(width), area.center());
}
