//! The depth-first branch and bound, over piles.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Cancelled;
use super::board::{Board, CELLS, Cells, WILD, first_of};
use super::bound::{Bound, Shape};
use super::costs::{Costs, Frames, NEVER, ROWS, RowSet, WALK, walk_from};
use super::paths::Lane;
use super::seen::Seen;
use crate::game::flipull::{Goal, Problem, Row, Solution};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Cheapest,
    Any,
}

/// A throw of the line under study.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The frames spent before it, by the row that it is made from.
    before: Costs,
    rows: RowSet,
    swap: Option<usize>,
}

pub struct Search<'a> {
    bound: &'a Bound,
    seen: &'a mut Seen,
    cancel: &'a AtomicBool,
    throws: usize,
    /// No kind vanishes from pile and hand, so this many blocks always stay.
    fewest_left: u8,
    want: Want,
    line: [Step; CELLS],
    /// Only lines that cost less than this are of interest.
    ceiling: Frames,
    best: Option<Solution>,
}

impl<'a> Search<'a> {
    /// `problem` must not be stuck.
    pub fn run(
        problem: &Problem,
        max_cost: Option<u32>,
        want: Want,
        bound: &'a mut Bound,
        seen: &'a mut Seen,
        cancel: &'a AtomicBool,
    ) -> Result<Option<Solution>, Cancelled> {
        let mut pile = problem.pile;
        pile.settle();
        let board = Board::new(&pile, problem.held);
        bound.prepare(board.blocks());
        let kinds = (0..WILD).filter(|&kind| board.planes[kind] != board.wildcards() || board.held == kind).count();
        let mut search = Self {
            bound,
            seen,
            cancel,
            throws: if let Goal::Advance { throws } = problem.goal { throws.into() } else { CELLS },
            fewest_left: kinds.saturating_sub(1) as u8,
            want,
            line: [Step::default(); CELLS],
            ceiling: max_cost.map_or(NEVER, |most| most.min(NEVER as u32 - 1) as Frames + 1),
            best: None,
        };
        search.seen.forget();
        search.visit(&board, Shape::of(board.blocks()), WALK[usize::from(problem.row.number() - 1)], 0)?;
        Ok(search.best)
    }

    /// Tries every throw from a position that `depth` throws have reached at the cost of `spent`.
    fn visit(&mut self, board: &Board, shape: Shape, mut spent: Costs, depth: usize) -> Result<(), Cancelled> {
        let Bound { rules, paths, .. } = self.bound;
        let mut lanes = [Lane::default(); ROWS + 1];
        let open = paths.open(board.blocks(), board.targets(), &mut lanes);
        let (lanes, wildcards) = (&lanes[..open], board.wildcards());
        if depth == self.throws || !lanes.iter().any(|lane| lane.cells & !wildcards > lane.cells & wildcards) {
            return Ok(());
        }
        if self.cancel.load(Ordering::Relaxed) {
            return Err(Cancelled);
        }
        // More throws than there are blocks to erase are as good as any number.
        let throws = (self.throws - depth).min(shape.count.saturating_sub(self.fewest_left).into());
        self.seen.visit(board, throws as u8, &mut spent);
        for lane in lanes {
            let kind = match first_of(lane.cells & !wildcards) {
                Some(bit) if board.held == WILD => board.kind_at(bit),
                _ => board.held,
            };
            let swap = first_of(lane.cells & !board.planes.get(kind).unwrap_or(&wildcards));
            let erased: Cells = swap.map_or(lane.cells, |bit| lane.cells & !1 << bit);
            let left = shape.without(erased);
            if shape.count - left.count > rules.most_erased {
                continue;
            }
            let step = Step { before: spent, rows: lane.rows, swap };
            if rules.clears(left.count) {
                self.try_ending(&board.after(kind, erased, swap), left.count, step, depth);
            }
            let to_come = self.bound.of(left);
            let mut next = None;
            for row in lane.rows {
                let cost = spent[row] + paths.frames(row, swap);
                if cost + to_come[row] < self.ceiling {
                    walk_from(next.get_or_insert([NEVER; ROWS]), row, cost);
                }
            }
            if let Some(next) = next {
                self.line[depth] = step;
                self.visit(&board.after(kind, erased, swap), left, next, depth + 1)?;
            }
        }
        Ok(())
    }

    /// Keeps the line if `step`, which leaves `board`, ends it more cheaply than the best so far.
    fn try_ending(&mut self, board: &Board, left: u8, step: Step, depth: usize) {
        let Bound { rules, paths, .. } = self.bound;
        let ending = |row| (step.before[row] + rules.ending(paths.frames(row, step.swap), left), row);
        let Some((cost, mut row)) = step.rows.map(ending).min().filter(|&(cost, _)| cost < self.ceiling) else {
            return;
        };
        if paths.open(board.blocks(), board.targets() & !board.wildcards(), &mut Default::default()) > 0 {
            return;
        }
        let mut rows = vec![row];
        for step in self.line[..depth].iter().rev() {
            let arrival = |&from: &usize| step.before[from] + paths.frames(from, step.swap) + WALK[from][row];
            row = step.rows.min_by_key(arrival).unwrap_or(row);
            rows.push(row);
        }
        let rows = rows.iter().rev().filter_map(|&row| Row::new(row as u8 + 1)).collect();
        self.best = Some(Solution { cost: cost as u32, rows });
        self.ceiling = if self.want == Want::Any { 0 } else { cost };
    }
}
