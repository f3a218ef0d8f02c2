//! The post-game headlines: the max-out, the milestone scores and the game's totals.

use egui::{Rect, pos2, vec2};

use super::Subject;
use super::card::{Labelled, big_number, cells, columns, heading, heading_in, lines_text, or_unknown, padded, rows};
use crate::game::tetris::{Level, Mode, Score};
use crate::overlay::canvas::Canvas;
use crate::stats::{Stats, Target};
use crate::view::Stat;

pub fn maxout(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (stats, theme, area) = (subject.stats, canvas.theme, padded(rect));
    let score = stats.totals.score;
    canvas.highlight(rect, theme.gold, if stats.maxout.is_some() { 0.8 } else { 0.0 });
    if let Some((maxout, _)) = stats.maxout {
        let note = format!("at {:.2} lines", rounded_like_level_lines(maxout.lines()));
        let body = heading_in(canvas, area, "Max-out level+lines", &note, canvas.display(22.0).colour(theme.gold));
        big_number(canvas, body, &maxout.level_lines().to_string(), theme.gold);
    } else if let Some(record) = stats.pal_record(subject.view.header.region) {
        big_number(
            canvas,
            heading(canvas, area, "Level+lines reached", "PAL, no max-out"),
            &record.to_string(),
            theme.text,
        );
    } else if let Some(left) = stats.lines_left(stats.totals) {
        big_number(canvas, heading(canvas, area, "Lines left", "B-type"), &left.to_string(), theme.text);
    } else {
        let (text, note) = match Score::CAP.0.checked_sub(score.0) {
            _ if stats.has_head_start() => ("Head start".to_owned(), "not counted"),
            Some(short @ 1..) => (format!("{} short", Score(short)), "not reached"),
            _ => ("Not seen".to_owned(), "reached before the first frame, or in a gap"),
        };
        let body = heading(canvas, area, "Max-out", note);
        let (words, bar) = body.split_top_bottom_at_y(body.bottom() - 10.0);
        canvas.write(&text, canvas.muted(words.height() * 0.55).within(words.width()), words.left_center());
        canvas.bar(bar, score.0 as f32 / Score::CAP.0 as f32, canvas.accent);
    }
}

/// Half up, as level+lines rounds, so that the two numbers never disagree in their last digit.
fn rounded_like_level_lines(lines: f64) -> f64 {
    (lines * 100.0 + 0.5 + 1e-7).floor() / 100.0
}

/// The lines and the time at which `target` was reached.
fn arrival(stats: &Stats, target: Target) -> String {
    let history = stats.clears.history();
    let mark = history.get(history.partition_point(|mark| Some(mark.after.score) < stats.milestone(target)));
    mark.map(|mark| format!("{} · {}", lines_text(mark.after.lines.0), mark.at)).unwrap_or_default()
}

/// Side by side in a wide panel, and one below the other in a tall one.
pub fn milestones(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let stats = subject.stats;
    // From level 18 the transition is level 19, and a later start never reaches that.
    let is_apart =
        |target: &Target| *target != Target::Level19 || stats.start_level.is_some_and(|start| start < Level(18));
    let targets: Vec<Target> = Target::ALL.into_iter().filter(is_apart).collect();
    let area = canvas.panel(rect);
    let score = |target| or_unknown(stats.milestone(target));
    if area.height() > area.width() * 0.3 {
        for (&target, row) in targets.iter().zip(rows(area, targets.len())) {
            canvas.write(&target.name().to_uppercase(), canvas.label().within(row.width() * 0.42), row.left_center());
            let colour = if stats.milestone(target).is_some() { canvas.theme.text } else { canvas.theme.faint };
            let ink = canvas.display((row.height() * 0.8).min(40.0)).colour(colour).right().within(row.width() * 0.55);
            canvas.write(&score(target), ink, pos2(row.right(), row.center().y));
        }
        return;
    }
    for (&target, cell) in targets.iter().zip(columns(area, targets.len(), 24.0)) {
        let caption = match stats.milestone(target) {
            Some(_) => &arrival(stats, target),
            None if stats.mode == Mode::B
                || stats.start_level.zip(target.level()).is_some_and(|(start, level)| start >= level) =>
            {
                "does not apply"
            }
            None if target
                .level()
                .map_or(stats.start_level != Some(stats.totals.level), |level| stats.totals.level >= level) =>
            {
                "not seen"
            }
            None => "not reached",
        };
        Labelled::new(target.name(), score(target), caption).draw_at_most(canvas, cell, cell.width() / 5.4);
    }
}

/// In one row if the panel is wide, else in two.
pub fn totals(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    use Stat::{Accuracy, Efficiency, Level, Lines, MaxDrought, Pieces, TetrisRate, TotalBurn};
    let area = canvas.panel(rect);
    let (stats, lines): (&[Stat], usize) = if area.width() > area.height() * 7.0 {
        (&[Lines, Level, TetrisRate, Accuracy, TotalBurn, Efficiency, MaxDrought], 1)
    } else {
        (&[Lines, Level, TetrisRate, Accuracy, Pieces, TotalBurn, Efficiency, MaxDrought], 2)
    };
    let labelled = |stat: &Stat| Labelled::new(stat.label(), or_unknown(stat.of_tetris(subject.view)), "");
    let totals: Vec<Labelled> = stats.iter().map(labelled).collect();
    Labelled::draw_all(canvas, &totals, cells(area, stats.len() / lines, lines, vec2(16.0, 14.0)), 2.6);
}
