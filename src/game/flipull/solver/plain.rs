//! A plain depth-first branch and bound: the oracle of the tests, and the baseline of the benchmark.
//!
//! It shares nothing with the solver proper. It tries every row in turn, remembers no position, and bounds the
//! rest of a line by the number of blocks alone.

use crate::game::flipull::{Cell, Goal, Kind, MOVE_FRAMES, Options, Problem, Row, Solution, throw_frames};

const WILD: u32 = Kind::Wild as u32;
/// Erasing k blocks takes at least 57 + 4k frames and k is at most 11; a block that stays takes 11.
const LEAST_FRAMES_A_BLOCK: u32 = 9;

/// A column each, with four bits a block from the floor up.
type PackedPile = [u32; 6];

/// A cell of a path.
struct PathCell {
    column: usize,
    shift: u32,
    /// Of a throw whose last cell this is.
    frames: u32,
}

struct PlainSearch {
    goal: Goal,
    options: Options,
    line: Vec<Row>,
    ceiling: u32,
    best: Option<Solution>,
}

pub fn solve(problem: &Problem, options: Options) -> Option<Solution> {
    let shift = |cell: Cell| 4 * cell.row.distance(Row::FLOOR);
    let path = |row| {
        let stop =
            |cell: Cell| PathCell { column: cell.column.into(), shift: shift(cell), frames: throw_frames(row, cell) };
        (row, problem.layout.path(row).map(stop).collect())
    };
    let paths: Vec<_> = Row::all().rev().map(path).collect();
    let mut columns = PackedPile::default();
    problem.pile.blocks().for_each(|(cell, kind)| columns[usize::from(cell.column)] |= (kind as u32) << shift(cell));
    let ceiling = options.max_cost.map_or(u32::MAX, |most| most.saturating_add(1));
    let mut plain = PlainSearch { goal: problem.goal, options, line: Vec::new(), ceiling, best: None };
    plain.visit(&paths, (columns, problem.held as u32, problem.pile.count()), problem.row, 0, 0);
    plain.best
}

impl PlainSearch {
    /// `if_last` is what `spent` would be on the last stage, were the previous throw the final one.
    fn visit(
        &mut self,
        paths: &[(Row, Vec<PathCell>)],
        state: (PackedPile, u32, u8),
        at: Row,
        spent: u32,
        if_last: u32,
    ) {
        let (columns, held, count) = state;
        let least = if self.options.last_stage { if_last } else { spent + LEAST_FRAMES_A_BLOCK * u32::from(count) };
        if least >= self.ceiling {
            return;
        }
        let block = |stop: &PathCell| columns[stop.column] >> stop.shift & 15;
        let first = |path: &[PathCell]| path.iter().map(block).find(|&block| block != 0);
        let hits = |first| first != WILD && (first == held || held == WILD);
        if !paths.iter().any(|(_, path)| first(path).is_some_and(hits)) {
            let cost = if self.options.last_stage { if_last } else { spent + self.goal.clear_frames(count) };
            if count + u8::from(self.options.forbid_just) <= self.goal.target() && cost < self.ceiling {
                self.ceiling = cost;
                self.best = Some(Solution { cost, rows: self.line.clone() });
            }
            return;
        }
        if matches!(self.goal, Goal::Advance { throws } if usize::from(throws) == self.line.len()) {
            return;
        }
        for (row, path) in paths.iter().filter(|(_, path)| first(path).is_some_and(|it| it == WILD || hits(it))) {
            let (mut after, mut kind, mut erased, mut frames) = (columns, held, 0, 0);
            for stop in path {
                let (other, column) = (block(stop), &mut after[stop.column]);
                if other != 0 && other != WILD && kind != WILD && other != kind {
                    *column ^= (other ^ kind) << stop.shift;
                    kind = other;
                    break;
                }
                if other != 0 {
                    kind = kind.min(other);
                    *column = *column & ((1 << stop.shift) - 1) | *column >> (stop.shift + 4) << stop.shift;
                    erased += 1;
                }
                frames = stop.frames;
            }
            if !(self.options.forbid_five && erased >= 5) {
                let ready = spent + MOVE_FRAMES * at.distance(*row);
                self.line.push(*row);
                self.visit(paths, (after, kind, count - erased), *row, ready + frames, ready + 1);
                self.line.pop();
            }
        }
    }
}
