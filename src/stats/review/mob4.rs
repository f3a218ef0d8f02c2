//! The review of a game of MoB4.

use super::board::{self, Turn};
use super::{MarkKind, Mistake, MistakeKind, Review, Series, Splits, Unit};
use crate::game::Millis;
use crate::game::mob4::{Ending, Field, Frame, Level, Mode, segment_limit};
use crate::game::tetris::{ROWS, Shape};
use crate::stats::mob4::{Moment, Section, Stats};
use crate::timeline::Recording;

pub(super) fn review(game: &Recording<Frame>) -> Review {
    let stats = Stats::of(game);
    let (turns, mode) = (turns(&game.frames), stats.rules.mode);
    let clearing = game.frames.windows(2).filter(|pair| pair[1].lines > pair[0].lines);
    let progress: Vec<_> = clearing.map(|pair| (pair[1].tick.millis(), pair[1].lines)).collect();
    let over_time = |value: fn(&Frame) -> u32| game.frames.iter().map(move |frame| (frame.tick.millis(), value(frame)));
    let mut graphs = match mode {
        Mode::Activation => vec![
            Series::new("Cards left", Unit::Count, 1, over_time(|frame| frame.cards.deck.size().into())),
            Series::new("Lines", Unit::Count, 1, over_time(|frame| frame.lines)),
        ],
        _ => vec![
            Series::new("Grade", Unit::Grade(mode), 1, stats.grades().iter().map(|&(at, grade)| (at, grade.0.into()))),
            Series::new("Level", Unit::Count, 1, over_time(|frame| frame.level.0.into())),
        ],
    };
    let heights = turns.iter().map(|turn| (turn.at, turn.stack.column_heights().into_iter().max().unwrap_or(0).into()));
    graphs.push(Series::new("Height", Unit::Count, ROWS as u32, heights));
    let mut review = Review {
        pieces: turns.iter().map(|turn| turn.at).collect(),
        clears: progress.iter().map(|&(at, _)| at).collect(),
        progress,
        marks: Vec::new(),
        graphs,
        splits: if mode == Mode::Activation { cards(&stats) } else { sections(&stats) },
        mistakes: board::mistakes(&turns, stats.frame.ending() == Some(Ending::TopOut)),
    };
    mark_moments(&mut review, &stats);
    if mode == Mode::Heaven {
        review.mistakes.extend(missed_cools(&stats));
    }
    review
}

/// The visible rows.
fn shape(field: &Field) -> Shape {
    let mut shape = Shape::default();
    for (column, row, _) in field.blocks().filter(|&(_, row, _)| row >= 1) {
        shape.0[row as usize - 1] |= 1 << (column - 1);
    }
    shape
}

fn turns(frames: &[Frame]) -> Vec<Turn> {
    let (mut turns, mut last_locks, mut is_disturbed) = (Vec::new(), None, false);
    for frame in frames {
        is_disturbed |= frame.cards.attack.is_some();
        if let Some(active) = frame.active.filter(|_| last_locks != Some(frame.locks)) {
            // A piece that locked on its spawn frame has no turn, so its holes are blamed on no piece.
            is_disturbed |= last_locks.replace(frame.locks).is_some_and(|locks: u32| frame.locks.abs_diff(locks) > 1);
            let (at, piece, stack) = (frame.tick.millis(), active.placed.piece.kind.letter(), shape(&frame.field));
            turns.push(Turn { at, piece, stack, lines: frame.lines, is_disturbed: std::mem::take(&mut is_disturbed) });
        }
        // After a hold, it is the other piece that is placed.
        if let Some((turn, active)) = turns.last_mut().zip(frame.active) {
            turn.piece = active.placed.piece.kind.letter();
        }
    }
    turns
}

fn mark_moments(review: &mut Review, stats: &Stats) {
    let mode = stats.rules.mode;
    for &(at, moment) in stats.moments() {
        let (kind, text) = match moment {
            Moment::Section(section) if section == Level::OMEGA.section() => (MarkKind::Section, "The roll".to_owned()),
            Moment::Section(section) => (MarkKind::Section, format!("Level {}", u16::from(section) * 100)),
            Moment::SegmentCool if mode == Mode::Heaven => (MarkKind::Cool, "Segment COOL".to_owned()),
            Moment::TetrisCool if mode == Mode::Heaven => (MarkKind::Cool, "Tetris COOL".to_owned()),
            Moment::Grade(grade) => (MarkKind::Grade, format!("Grade {}", mode.grade_name(grade).unwrap_or_default())),
            Moment::Card(card) => (MarkKind::Card, format!("Card {card}: {}", card.name())),
            _ => continue,
        };
        review.mark(kind, at, text);
    }
}

/// Each mistake points to the start of its segment.
/// A miss by under a tenth of the limit was within reach, and so is serious.
fn missed_cools(stats: &Stats) -> Vec<Mistake> {
    let segments = stats.sections.iter().zip(0..).flat_map(|(section, hundreds): (_, u16)| {
        (1..).zip(section.segments).filter_map(move |(third, segment)| Some((hundreds * 100 + third * 30, segment?)))
    });
    let is_start = |moment| matches!(moment, Moment::SegmentCool | Moment::SegmentMissed | Moment::Section(_));
    let mut start = Millis(0);
    let starts = stats.moments().iter().filter(|&&(_, moment)| is_start(moment)).filter_map(|&(at, moment)| {
        let began = std::mem::replace(&mut start, at);
        (!matches!(moment, Moment::Section(_))).then_some(began)
    });
    let mistake = |((mark, segment), at): ((u16, crate::stats::mob4::Segment), Millis)| {
        let limit = segment_limit(Level(mark));
        let over = segment.time.filter(|_| !segment.is_cool)?.since(limit);
        let detail = format!("To level {mark}: {} s over the limit of {} s", over.short(), limit.seconds());
        (over.0 > 0).then_some(Mistake { kind: MistakeKind::MissedCool, at, detail, is_serious: over.0 * 10 < limit.0 })
    };
    segments.zip(starts).filter_map(mistake).collect()
}

fn sections(stats: &Stats) -> Splits {
    let began = |index: usize| {
        let found = stats.moments().iter().find(|&&(_, moment)| moment == Moment::Section(index as u8));
        found.map_or(Millis(0), |&(at, _)| at)
    };
    let (mode, is_heaven) = (stats.rules.mode, stats.rules.mode == Mode::Heaven);
    let row = |(index, section): (usize, &Section)| {
        let cells = [
            (index * 100).to_string(),
            stats.section_clock(index).map_or("–".to_owned(), |time| time.to_string()),
            if is_heaven {
                format!("{} + {}", section.segment_cools(), section.tetris_cools)
            } else {
                section.jaftaws.to_string()
            },
            mode.grade_name(section.grade.unwrap_or(stats.grade())).unwrap_or_default(),
        ];
        (began(index), cells.into())
    };
    Splits {
        headings: if is_heaven { &["Level", "Time", "COOLs", "Grade"] } else { &["Level", "Time", "Jaftaws", "Grade"] },
        rows: stats.sections_reached().iter().enumerate().map(row).collect(),
    }
}

fn cards(stats: &Stats) -> Splits {
    let row = |&(at, moment): &(Millis, Moment)| {
        let Moment::Card(card) = moment else { return None };
        Some((at, vec![at.to_string(), card.to_string(), card.name().to_owned()]))
    };
    Splits { headings: &["At", "Card", "Name"], rows: stats.moments().iter().filter_map(row).collect() }
}
