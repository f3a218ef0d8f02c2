//! The review of a game of NES Tetris.

use super::board::{self, Turn};
use super::{Mark, MarkKind, Mistake, MistakeKind, Review, Series, Splits, Unit, counted};
use crate::game::Millis;
use crate::game::tetris::{Clear, Piece, ROWS, Score};
use crate::stats::{ClearMark, DROUGHT_ALARM, Stats, Target, percent, share};
use crate::timeline::{Ending, Event, Recording, Totals, Tracker};

/// This many lines with no tetris are a long burn, and twice as many a serious one.
const LONG_BURN: u32 = 8;

pub(super) fn review(game: &Recording) -> Review {
    let (mut tracker, mut stats, mut events) = (Tracker::new(game.header.source), Stats::default(), Vec::new());
    let (mut turns, mut opening, mut at) = (Vec::new(), Totals::default(), Millis(0));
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
                Event::Spawn { piece, stack } => {
                    let (piece, lines) = (piece.letter().chars().next().unwrap_or('?'), stats.totals.lines.0.into());
                    turns.push(Turn { at, piece, stack, lines, is_disturbed: false });
                }
                _ => {}
            }
        }
    }
    let clears = stats.clears.history();
    let mut review = Review {
        pieces: turns.iter().map(|turn| turn.at).collect(),
        clears: clears.iter().map(|mark| mark.at).collect(),
        progress: clears.iter().map(|mark| (mark.at, mark.after.lines.0.into())).collect(),
        graphs: graphs(&stats, opening, at),
        splits: splits(clears, opening, stats.totals),
        mistakes: board::mistakes(&turns, matches!(stats.end, Some((Ending::TopOut, _)))),
        marks: droughts(&stats, &turns, at),
    };
    mark_clears(&mut review, &stats);
    review.mistakes.extend(burns(clears, &review.pieces));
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
fn droughts(stats: &Stats, turns: &[Turn], end: Millis) -> Vec<Mark> {
    let mut first = 0;
    let runs = stats.pieces.sequence().split(|&piece| piece == Piece::I).filter_map(|run| {
        let from = first;
        first += run.len() + 1;
        let (at, until) = (turns.get(from)?.at, turns.get(from + run.len()).map_or(end, |turn| turn.at));
        let text = || format!("Drought of {}", run.len());
        (run.len() >= DROUGHT_ALARM as usize).then(|| Mark { kind: MarkKind::Drought, at, until, text: text() })
    });
    runs.collect()
}

fn burns(clears: &[ClearMark], pieces: &[Millis]) -> Vec<Mistake> {
    let mistake = |run: &[ClearMark]| {
        let lines: u32 = run.iter().map(|mark| u32::from(mark.clear.rows())).sum();
        let forgone = |mark: &ClearMark| {
            let level = mark.after.level;
            Clear::Tetris.points(level) / 4 * u32::from(mark.clear.rows()) - mark.clear.points(level)
        };
        let lost = Score(run.iter().map(forgone).fold(0, u32::saturating_add));
        let first = run.first()?.at;
        (lines >= LONG_BURN).then(|| Mistake {
            kind: MistakeKind::LongBurn,
            at: pieces[..pieces.partition_point(|&at| at < first)].last().copied().unwrap_or(first),
            detail: format!("{}; {lost} points less than as tetrises", counted(lines as usize, "line")),
            is_serious: lines >= 2 * LONG_BURN,
        })
    };
    clears.split(|mark| mark.clear == Clear::Tetris).filter_map(mistake).collect()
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
