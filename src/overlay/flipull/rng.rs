//! The RNG's state, and the two things in play that change how it can be steered.

use egui::{Rect, pos2};

use super::latest;
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{big_number, card, rows};
use crate::stats::StageResult;
use crate::timeline::Origin;
use crate::view::FlipullView;

pub fn state(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let (rng, theme) = (view.frame.rng, canvas.theme);
    let is_advance = view.frame.seconds.is_none();
    let unused = if is_advance { "Advance does not use it" } else { "" };
    let note = view.frame.dealt_from.map_or(unused.to_owned(), |seed| format!("this pile: {seed}"));
    let body = card(canvas, rect, "RNG", &note);
    let (top, footer) = body.split_top_bottom_at_y(body.bottom() - 46.0);
    let (number_area, path) = top.split_left_right_at_fraction(0.5);
    big_number(canvas, number_area.shrink2(egui::vec2(0.0, 4.0)), &rng.seed.to_string(), theme.text);

    // rand0 is a pointer into the zero page, shown as a mark on a line from $00 to $FF.
    let (words, colour) = rng.trap.map_or(("can reach the pads".to_owned(), theme.good), |trap| {
        (trap.to_string(), if is_advance { theme.label } else { theme.caution })
    });
    let track =
        Rect::from_x_y_ranges(path.left() + 18.0..=path.right(), path.center().y + 10.0..=path.center().y + 16.0);
    canvas.write(
        &words,
        canvas.caption().colour(colour).within(track.width()),
        pos2(track.left(), path.center().y - 12.0),
    );
    canvas.pill(track, theme.line);
    canvas.dot(pos2(track.left() + track.width() * f32::from(rng.seed.rand0()) / 255.0, track.center().y), 6.0, colour);

    let lines = match view.header.source {
        Origin::Emulator => {
            ["The real game's RAM, at the end of each frame.", "It stirs on until the next pile is dealt."]
        }
        Origin::Movie => {
            ["The cartridge's RAM, at the end of each frame.", "It stirs on until the next pile is dealt."]
        }
        _ => ["The real mechanism, on Stackcast's own NMI handler.", "A cartridge's seeds depend on its handler too."],
    };
    for (line, row) in lines.into_iter().zip(rows(footer.with_min_y(footer.top() + 6.0), 2)) {
        canvas.write(line, canvas.caption().sized(16.0).within(row.width()), pos2(row.left(), row.center().y + 3.0));
    }
}

pub fn flags(canvas: &mut Canvas, rect: Rect, view: &FlipullView) {
    let (frame, theme) = (&view.frame, canvas.theme);
    let erased_five = latest(view).is_some_and(|(attempt, _)| attempt.most_erased() >= 5);
    let flags = [
        (
            if frame.rng.wildcard_next && !erased_five { "Wildcard earned" } else { "Five or more" },
            "$D5 = $FF",
            "A wildcard in the next pile; can park rand0 at $D4.",
            frame.rng.wildcard_next,
        ),
        (
            "Just clear",
            "$E9 = $80",
            "Turns rand0 back before it reaches the pads.",
            frame.rng.just_clear || StageResult::of(frame) == Some(StageResult::Just),
        ),
    ];
    let body = card(canvas, rect, "What steers it", if frame.seconds.is_none() { "only in Normal" } else { "" });
    for ((name, write, effect, is_on), row) in flags.into_iter().zip(rows(body.with_max_y(body.bottom() + 6.0), 2)) {
        let (upper, lower, left) = (row.center().y - 13.0, row.center().y + 14.0, row.left() + 26.0);
        canvas.dot(pos2(row.left() + 7.0, upper), 7.0, if is_on { theme.caution } else { theme.line });
        let ink = canvas.display(24.0).colour(if is_on { theme.caution } else { theme.label });
        canvas.write(name, ink.within(row.width() * 0.55), pos2(left, upper));
        canvas.write(write, ink.sized(19.0).right().within(row.width() * 0.3), pos2(row.right(), upper));
        let ink = canvas.caption().sized(16.0).colour(if is_on { theme.text } else { theme.label });
        canvas.write(effect, ink.within(row.right() - left), pos2(left, lower));
    }
}
