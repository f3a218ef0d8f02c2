//! Flipull's problem text and solution text, as speedrunners' tools exchange them. See `docs/solver.md`.

use super::without_bom;
use crate::game::flipull::stages::{Misplaced, check_placement};
use crate::game::flipull::{COLUMNS, Cell, Goal, Kind, Layout, Obstacle, Pile, Problem, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct TextError {
    /// From 1.
    pub line: usize,
    fault: TextFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum TextFault {
    #[error("a Flipull problem begins with `normal` or `advance`")]
    Mode,
    #[error("expected the target, a number from 0 to 255")]
    Target,
    #[error("expected the held kind (1 to 5) and the throw limit (0 to 255), such as `2 13`")]
    HeldAndLimit,
    #[error("the text ends before row {0}; a field has 12 rows")]
    Short(Row),
    #[error("row {0} must have {COLUMNS} characters")]
    Width(Row),
    #[error("{0} must be one of . # | 1 2 3 4 5")]
    Symbol(Cell),
    #[error("{0} has a block, and blocks lie only in columns A to F of rows 7 to 12")]
    Outside(Cell),
    #[error("{0} has a wildcard, and an Advance pile has none")]
    Wildcard(Cell),
    #[error(transparent)]
    Misplaced(Misplaced),
    #[error("there is more text after the field's 12 rows")]
    Long,
}

/// The lines that are not blank, trimmed, with their numbers.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = without_bom(bytes).split(move |&byte| byte == line_end).map(<[u8]>::trim_ascii);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn is_advance(mode: &[u8]) -> Option<bool> {
    let is = |word: &str| mode.eq_ignore_ascii_case(word.as_bytes());
    (is("normal") || is("advance")).then(|| is("advance"))
}

/// Whether the first line names a mode. The rest may still be wrong.
pub fn looks_like(bytes: &[u8]) -> bool {
    lines(bytes).next().is_some_and(|(_, mode)| is_advance(mode).is_some())
}

pub fn decode(bytes: &[u8]) -> Result<Problem, TextError> {
    let (mut lines, mut last) = (lines(bytes), 0);
    // A missing line reads as an empty one, just after the last.
    let mut next = || {
        let (line, text) = lines.next().unwrap_or((last + 1, &[]));
        last = line;
        (text, move |fault| TextError { line, fault })
    };
    let (mode, error) = next();
    let is_advance = is_advance(mode).ok_or(error(TextFault::Mode))?;
    let (text, error) = next();
    let (goal, held) = goal(text, is_advance).map_err(error)?;
    let mut problem = Problem { goal, layout: Layout::default(), pile: Pile::default(), held, row: Row::FLOOR };
    let mut errors = Vec::new();
    for row in Row::all() {
        let (text, error) = next();
        read_row(&mut problem, row, text).map_err(error)?;
        errors.push(error);
    }
    if let Err(misplaced) = check_placement(&problem.layout, &problem.pile) {
        return Err(errors[usize::from(misplaced.cell.row.number() - 1)](TextFault::Misplaced(misplaced)));
    }
    let (rest, error) = next();
    if rest.is_empty() { Ok(problem) } else { Err(error(TextFault::Long)) }
}

fn goal(text: &[u8], is_advance: bool) -> Result<(Goal, Kind), TextFault> {
    let words = str::from_utf8(text).unwrap_or_default().split_ascii_whitespace();
    match (is_advance, &words.take(3).map(str::parse).collect::<Vec<Result<u8, _>>>()[..]) {
        (false, &[Ok(target)]) => Ok((Goal::Normal { target }, Kind::Wild)),
        (false, _) => Err(TextFault::Target),
        (true, &[Ok(held), Ok(throws)]) => {
            Ok((Goal::Advance { throws }, Kind::from_number(held).ok_or(TextFault::HeldAndLimit)?))
        }
        (true, _) => Err(TextFault::HeldAndLimit),
    }
}

fn read_row(problem: &mut Problem, row: Row, text: &[u8]) -> Result<(), TextFault> {
    for (column, &symbol) in (0..COLUMNS).zip(text) {
        let cell = Cell { column, row };
        match (symbol, Kind::from_number(symbol.wrapping_sub(b'0'))) {
            (b'.', _) => {}
            (b'#', _) => problem.layout.add(cell, Obstacle::Wall),
            (b'|', _) => problem.layout.add(cell, Obstacle::Pipe),
            (_, None) => return Err(TextFault::Symbol(cell)),
            _ if !cell.is_in_pile_area() => return Err(TextFault::Outside(cell)),
            (_, Some(Kind::Wild)) if matches!(problem.goal, Goal::Advance { .. }) => {
                return Err(TextFault::Wildcard(cell));
            }
            (_, kind) => problem.pile.set(cell, kind),
        }
    }
    match text.len() {
        0 => Err(TextFault::Short(row)),
        width if width == usize::from(COLUMNS) => Ok(()),
        _ => Err(TextFault::Width(row)),
    }
}

/// The text describes a stage's start, so it has no place for the player's row or, in Normal, the held block.
pub fn encode(problem: &Problem) -> String {
    let mut text = match problem.goal {
        Goal::Normal { target } => format!("normal\n{target}\n"),
        Goal::Advance { throws } => format!("advance\n{} {throws}\n", problem.held as u8),
    };
    for cell in Cell::all() {
        text.push(match (problem.pile.get(cell), problem.layout.obstacle(cell)) {
            (Some(kind), _) => char::from(b'0' + kind as u8),
            (None, Some(Obstacle::Wall)) => '#',
            (None, Some(Obstacle::Pipe)) => '|',
            (None, None) => '.',
        });
        text.extend((cell.column + 1 == COLUMNS).then_some('\n'));
    }
    text
}

/// A solution: `11,10,11,12`.
pub fn rows(rows: &[Row]) -> String {
    rows.iter().map(Row::to_string).collect::<Vec<_>>().join(",")
}
