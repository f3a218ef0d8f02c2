//! The marks, graphs and splits of a game of NES Tetris. Its mistakes are found by the engine, in `eval`.

use super::{Mark, MarkKind, Review, Series, Splits, Unit};
use crate::game::Millis;
use crate::game::tetris::{Clear, Piece, ROWS, Score};
use crate::stats::{ClearMark, DROUGHT_ALARM, Stats, Target, percent, share};
use crate::timeline::{Event, Recording, Totals, Tracker};

pub(super) fn review(game: &Recording) -> Review {
    let (mut tracker, mut stats, mut events) = (Tracker::new(game.header.source), Stats::default(), Vec::new());
    let (mut spawns, mut opening, mut at) = (Vec::new(), Totals::default(), Millis(0));
    for frame in game.frames.iter().map(Some).chain([None]) {
        match frame {
            Some(frame) if tracker.push(frame, &mut events) => at = frame.time,
            Some(_) => {}
            None => tracker.finish(&mut events),
        }
        for event in events.drain(..) {
            stats.apply(&event, at);
            match event {
                Event::Start { totals, .. } => opening = totals,
                Event::Spawn { .. } => spawns.push(at),
                _ => {}
            }
        }
    }
    let clears = stats.clears.history();
    let mut review = Review {
        clears: clears.iter().map(|mark| mark.at).collect(),
        progress: clears.iter().map(|mark| (mark.at, mark.after.lines.0.into())).collect(),
        graphs: graphs(&stats, opening, at),
        splits: splits(clears, opening, stats.totals),
        marks: droughts(&stats, &spawns, at),
        pieces: spawns,
        mistakes: Vec::new(),
    };
    mark_clears(&mut review, &stats);
    review
}

fn graphs(stats: &Stats, opening: Totals, end: Millis) -> Vec<Series> {
    let clears = stats.clears.history();
    let scores = clears.iter().map(|mark| (mark.at, mark.after.score.0));
    let scores = [(Millis(0), opening.score.0)].into_iter().chain(scores).chain([(end, stats.totals.score.0)]);
    let rates = clears.iter().map(|mark| (mark.at, (mark.tetris_rate * 100.0).round() as u32));
    let heights = stats.stacks.heights().iter().map(|&(at, height)| (at, height.into()));
    vec![
        Series::new("Score", Unit::Count, 1, scores),
        Series::new("Tetris rate", Unit::Percent, 100, rates),
        Series::new("Height", Unit::Count, ROWS as u32, heights),
    ]
}

fn mark_clears(review: &mut Review, stats: &Stats) {
    for mark in stats.clears.history() {
        let Totals { score, lines, .. } = mark.after;
        if mark.clear == Clear::Tetris {
            review.mark(MarkKind::Tetris, mark.at, format!("Tetris at {lines} lines"));
        }
        if let Some(target) = Target::ALL.into_iter().find(|&target| stats.milestone(target) == Some(score)) {
            review.mark(MarkKind::Transition, mark.at, format!("{}: {score}", target.name()));
        }
    }
    if let Some((maxout, at)) = stats.maxout {
        review.mark(MarkKind::MaxOut, at, format!("Max-out: {}", maxout.level_lines()));
    }
}

/// Each drought runs from its first piece to the I that ends it.
fn droughts(stats: &Stats, spawns: &[Millis], end: Millis) -> Vec<Mark> {
    let mut first = 0;
    let runs = stats.pieces.sequence().split(|&piece| piece == Piece::I).filter_map(|run| {
        let from = first;
        first += run.len() + 1;
        let (at, until) = (*spawns.get(from)?, spawns.get(from + run.len()).copied().unwrap_or(end));
        let text = || format!("Drought of {}", run.len());
        (run.len() >= DROUGHT_ALARM as usize).then(|| Mark { kind: MarkKind::Drought, at, until, text: text() })
    });
    runs.collect()
}

/// A level's row ends with the clear that leaves it.
fn splits(clears: &[ClearMark], opening: Totals, last: Totals) -> Splits {
    let mut rows = Vec::new();
    let (mut start, mut before, mut lines, mut tetris_lines) = (Millis(0), opening, 0, 0);
    let mut row = |start: Millis, before: Totals, after: Totals, lines: u32, tetris_lines: u32| {
        let rate = share(tetris_lines, lines).map_or("–".to_owned(), percent);
        let points = Score(after.score.0.saturating_sub(before.score.0));
        let cells = [before.level.to_string(), lines.to_string(), rate, points.to_string(), after.score.to_string()];
        rows.push((start, cells.into()));
    };
    for mark in clears {
        lines += u32::from(mark.clear.rows());
        tetris_lines += if mark.clear == Clear::Tetris { 4 } else { 0 };
        if mark.after.level != before.level {
            row(start, before, mark.after, lines, tetris_lines);
            start = mark.at;
            before = mark.after;
            lines = 0;
            tetris_lines = 0;
        }
    }
    row(start, before, last, lines, tetris_lines);
    Splits { headings: &["Level", "Lines", "Rate", "Points", "Score"], rows }
}
