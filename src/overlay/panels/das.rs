//! The DAS gauge, and the pieces spawned with a great, ok or bad charge.

use egui::{Color32, Rect, pos2};

use super::Subject;
use super::card::{card, columns, or_unknown};
use crate::overlay::Theme;
use crate::overlay::canvas::Canvas;
use crate::stats::DasGrade;

const FULL_CHARGE: u8 = 16;

fn colour(theme: &Theme, grade: DasGrade) -> Color32 {
    match grade {
        DasGrade::Great => theme.good,
        DasGrade::Ok => theme.caution,
        DasGrade::Bad => theme.alarm,
    }
}

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (das, theme) = (&subject.stats.das, canvas.theme);
    let note = das.mean().map(|mean| format!("mean {mean:.1} · {} lost", das.losses()));
    let body = card(canvas, rect, "DAS", &note.unwrap_or_default());
    let (gauge, counts) = body.split_top_bottom_at_y(body.top() + 16.0);

    let charge = subject.view.shown.and_then(|shown| shown.das).unwrap_or(0);
    for (step, segment) in (1..).zip(columns(gauge, FULL_CHARGE.into(), 3.0)) {
        canvas.fill(segment, if step <= charge { colour(theme, DasGrade::of(charge)) } else { theme.line }, 2.0);
    }
    for ((grade, name), area) in DasGrade::ALL.into_iter().zip(["great", "ok", "bad"]).zip(columns(counts, 3, 8.0)) {
        let count = or_unknown(das.mean().map(|_| das.count(grade)));
        let ink = canvas.display(28.0).colour(colour(theme, grade)).within(area.width());
        canvas.write(&count, ink, pos2(area.left(), area.bottom() - 34.0));
        canvas.write(name, canvas.caption().within(area.width()), pos2(area.left(), area.bottom() - 7.0));
    }
}
