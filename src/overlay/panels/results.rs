//! The post-game headlines: the max-out or what else the game achieved, the milestone scores and the game's totals.

use egui::{Rect, pos2, vec2};

use super::Subject;
use super::card::{
    Labelled, UNKNOWN, big_number, cells, columns, heading, heading_in, lines_text, or_unknown, padded, rows,
};
use crate::game::tetris::{Clear, Level, Score};
use crate::overlay::canvas::Canvas;
use crate::overlay::records::short_name;
use crate::stats::{Stats, Target, counted, percent, share};
use crate::view::Stat;

pub fn maxout(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (stats, theme, area) = (subject.stats, canvas.theme, padded(rect));
    let score = stats.totals.score;
    let has_new_best = subject.view.bests.as_ref().is_some_and(|bests| !bests.new_bests.is_empty());
    canvas.highlight(rect, theme.gold, if stats.maxout.is_some() || has_new_best { 0.8 } else { 0.0 });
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
    } else if score >= Score::CAP {
        let (text, note) = if stats.has_head_start() {
            ("Head start", "not counted")
        } else {
            ("Not seen", "reached before the first frame, or in a gap")
        };
        let body = heading(canvas, area, "Max-out", note);
        canvas.write(text, canvas.muted(body.height() * 0.55).within(body.width()), body.left_center());
    } else {
        let (label, value, note) = achievement(subject);
        big_number(
            canvas,
            heading(canvas, area, &label, &note),
            &value,
            if has_new_best { theme.gold } else { theme.text },
        );
    }
}

/// The final score beside the player's best before this game.
pub(super) fn against_best(subject: &Subject) -> Option<String> {
    let best = subject.view.bests.as_ref()?.personal.before.score().filter(|_| subject.stats.practice().is_none())?;
    let score = subject.stats.totals.score;
    Some(match score.0.checked_sub(best.0) {
        Some(0) => "equal to the best".to_owned(),
        Some(over) => format!("{} over the old best", Score(over)),
        None => format!("{}% of the best", u64::from(score.0) * 100 / u64::from(best.0)),
    })
}

fn longest_tetris_run(stats: &Stats) -> usize {
    stats.clears.history().split(|mark| mark.clear != Clear::Tetris).map(<[_]>::len).max().unwrap_or(0)
}

/// The best that can be said of a game with no max-out: a label, a value and a note.
fn achievement(subject: &Subject) -> (String, String, String) {
    let (stats, bests) = (subject.stats, subject.view.bests.as_deref());
    if let Some((bests, new_best)) = bests.and_then(|bests| Some((bests, bests.new_bests.first()?))) {
        let (title, table) = (if new_best.is_record { "New record" } else { "Personal best" }, new_best.table);
        let note = format!("was {}", or_unknown(table.value_text(&new_best.old)));
        return (format!("{title}: {}", short_name(table)), or_unknown(table.value_text(&bests.stats)), note);
    }
    let recent = bests.filter(|_| stats.practice().is_none()).map_or(&[][..], |bests| &bests.personal.recent);
    let place = 1 + recent.iter().filter(|game| game.result() > Some(stats.totals.score.0)).count();
    if recent.len() >= 2 && 2 * place <= recent.len() + 2 {
        return (
            "Among recent games".to_owned(),
            format!("No. {place} of {}", recent.len() + 1),
            "by score".to_owned(),
        );
    }
    let tetrises = stats.clears.count(Clear::Tetris);
    match longest_tetris_run(stats) {
        run @ 3.. => ("Tetrises in a row".to_owned(), run.to_string(), format!("{tetrises} in all")),
        _ if stats.start_level.is_some_and(|start| start < stats.totals.level) => {
            ("Level reached".to_owned(), stats.totals.level.to_string(), lines_text(stats.totals.lines.0))
        }
        1.. => ("Tetrises".to_owned(), tetrises.to_string(), format!("in {}", lines_text(stats.totals.lines.0))),
        0 => ("Lines cleared".to_owned(), stats.totals.lines.to_string(), format!("on level {}", stats.totals.level)),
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

/// The label, value and caption of each milestone that was passed, and then of other facts, to make three.
fn landmarks(subject: &Subject) -> Vec<(&'static str, String, String)> {
    let stats = subject.stats;
    let is_passed = |target: Target| match (target.level(), stats.start_level) {
        // From level 18 the transition is level 19, and a later start never reaches that.
        (_, start) if target == Target::Level19 && start.is_none_or(|start| start >= Level(18)) => false,
        (Some(level), start) => stats.totals.level >= level && start < Some(level),
        (None, start) => start != Some(stats.totals.level),
    };
    let milestone = |target: Target| match stats.milestone(target) {
        Some(score) => (target.name(), score.to_string(), arrival(stats, target)),
        None => (target.name(), UNKNOWN.to_owned(), "not seen".to_owned()),
    };
    let mut landmarks: Vec<_> = Target::ALL.into_iter().filter(|&target| is_passed(target)).map(milestone).collect();
    let from_tetrises = stats.clears.points(Clear::Tetris);
    let others = [
        (
            "From tetrises",
            Score(from_tetrises).to_string(),
            share(from_tetrises, stats.totals.score.0)
                .map(|it| format!("{} of the score", percent(it)))
                .unwrap_or_default(),
        ),
        (
            "Time",
            or_unknown(subject.view.shown.map(|shown| shown.clock)),
            counted(stats.pieces.total() as usize, "piece"),
        ),
        ("Best run", longest_tetris_run(stats).to_string(), "tetrises in a row".to_owned()),
    ];
    landmarks.extend(others.into_iter().take(3_usize.saturating_sub(landmarks.len())));
    landmarks
}

/// Side by side in a wide panel, and one below the other in a tall one.
pub fn milestones(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let (area, landmarks) = (canvas.panel(rect), landmarks(subject));
    if area.height() > area.width() * 0.3 {
        for ((label, value, _), row) in landmarks.iter().zip(rows(area, landmarks.len())) {
            let taken =
                canvas.write(&label.to_uppercase(), canvas.label().within(row.width() * 0.5), row.left_center());
            let ink = canvas.display((row.height() * 0.8).min(40.0)).right().within(row.width() - taken - 12.0);
            canvas.write(value, ink, pos2(row.right(), row.center().y));
        }
        return;
    }
    for ((label, value, caption), cell) in landmarks.iter().zip(columns(area, landmarks.len(), 24.0)) {
        Labelled::new(label, value, caption).draw_at_most(canvas, cell, cell.width() / 5.4);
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
