//! What went wrong with the stack, in a game of MoB4.

use super::{Mistake, MistakeKind, counted};
use crate::game::Millis;
use crate::game::tetris::{COLUMNS, ROWS, Shape};

/// A hole that is gone within this many more pieces was left for a tuck or a burn, and is not listed.
const BRIEF: usize = 2;
/// A hole that stays for this many pieces is serious.
const LASTING: usize = 12;
/// The rows that must be waiting for a column to be the well.
const WELL_DEPTH: usize = 2;

/// The stack as a piece spawns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub at: Millis,
    pub piece: char,
    pub stack: Shape,
    pub lines: u32,
    /// Something other than the piece before has changed the stack, such as a card.
    pub is_disturbed: bool,
}

/// The column that full rows are waiting for, and how many do.
fn well(stack: &Shape) -> Option<(usize, usize)> {
    let heights = stack.column_heights();
    let waiting = |column: usize| {
        let open = &stack.0[..ROWS - usize::from(heights[column])];
        open.iter().filter(|&&cells| cells == Shape::FULL_ROW & !(1 << column)).count()
    };
    (0..COLUMNS).map(|column| (column, waiting(column))).find(|&(_, rows)| rows >= WELL_DEPTH)
}

fn holes_in(stack: &Shape, column: usize) -> usize {
    stack.holes().0.iter().filter(|&&cells| cells >> column & 1 == 1).count()
}

pub(super) fn mistakes(turns: &[Turn], topped_out: bool) -> Vec<Mistake> {
    let holes: Vec<u32> = turns.iter().map(|turn| turn.stack.holes().count()).collect();
    let mended = next_not_above(&holes);
    let mut mistakes = Vec::new();
    let mut quiet_until = 0;
    for (index, pair) in turns.windows(2).enumerate() {
        let (turn, next) = (&pair[0], &pair[1]);
        let stayed = mended[index].unwrap_or(turns.len()) - index - 1;
        let is_lasting = stayed > BRIEF || (topped_out && mended[index].is_none());
        if holes[index + 1] <= holes[index] || next.is_disturbed || !is_lasting || index < quiet_until {
            continue;
        }
        // The next pieces only add to the same trouble.
        quiet_until = index + 1 + stayed.min(LASTING);
        let covered = well(&turn.stack)
            .filter(|&(column, _)| holes_in(&next.stack, column) >= WELL_DEPTH + holes_in(&turn.stack, column));
        let cause = match covered {
            Some((_, rows)) => format!("{} over {} waiting", turn.piece, counted(rows, "row")),
            None => format!("{} covered {}", turn.piece, counted((holes[index + 1] - holes[index]) as usize, "cell")),
        };
        let aftermath = match mended[index] {
            Some(end) => {
                let lines = turns[end].lines.saturating_sub(turn.lines) as usize;
                format!("took {} and {} to mend", counted(stayed, "piece"), counted(lines, "line"))
            }
            None => "never mended".to_owned(),
        };
        mistakes.push(Mistake {
            kind: if covered.is_some() { MistakeKind::CoveredWell } else { MistakeKind::Hole },
            at: turn.at,
            detail: format!("{cause}; {aftermath}"),
            is_serious: stayed >= LASTING || mended[index].is_none(),
        });
    }
    if let Some(index) = holes.iter().rposition(|&count| count == 0).filter(|_| topped_out) {
        let (turn, left) = (&turns[index], turns.len() - index);
        let detail =
            format!("{} high; {} from the top-out", counted(turn.stack.height(), "row"), counted(left, "piece"));
        mistakes.insert(0, Mistake { kind: MistakeKind::LastCleanBoard, at: turn.at, detail, is_serious: true });
    }
    mistakes
}

/// For each count, the index of the first later one that is no higher.
fn next_not_above(counts: &[u32]) -> Vec<Option<usize>> {
    let (mut found, mut open) = (vec![None; counts.len()], Vec::<usize>::new());
    for (index, &count) in counts.iter().enumerate() {
        while let Some(earlier) = open.pop_if(|&mut earlier| count <= counts[earlier]) {
            found[earlier] = Some(index);
        }
        open.push(index);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tetris::Field;

    fn listed(boards: &[&str], topped_out: bool) -> Vec<(MistakeKind, u32, String)> {
        let turn = |(index, board): (u32, &&str)| Turn {
            at: Millis(index),
            piece: 'L',
            stack: Field::from_text(board).unwrap().shape(),
            lines: index,
            is_disturbed: false,
        };
        let turns: Vec<Turn> = (0..).zip(boards).map(turn).collect();
        mistakes(&turns, topped_out).into_iter().map(|it| (it.kind, it.at.0, it.detail)).collect()
    }

    const CLEAN: &str = "1111......";
    const HOLED: &str = "11111...../1111......";

    #[test]
    fn a_hole_is_told_once_from_the_piece_that_made_it() {
        let worse = "111111..../1111......";
        let mistakes = listed(&[CLEAN, CLEAN, HOLED, worse, worse, worse, CLEAN], false);
        assert_eq!(
            mistakes,
            [(MistakeKind::Hole, 1, "L covered 1 cell; took 4 pieces and 5 lines to mend".to_owned())]
        );
    }

    #[test]
    fn an_overhang_left_for_a_tuck_is_no_mistake() {
        assert_eq!(listed(&[CLEAN, HOLED, HOLED, CLEAN], false), []);
    }

    #[test]
    fn a_covered_well_and_the_last_clean_board_explain_a_top_out() {
        let ready = "111111111./".repeat(4);
        let covered = format!("........11/{ready}");
        let mistakes = listed(&[CLEAN, &ready, &covered, &covered], true);
        assert_eq!(mistakes[0], (MistakeKind::LastCleanBoard, 1, "4 rows high; 3 pieces from the top-out".to_owned()));
        assert_eq!(mistakes[1], (MistakeKind::CoveredWell, 1, "L over 4 rows waiting; never mended".to_owned()));
    }
}
