//! The depth-first branch and bound, over piles.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Cancelled;
use super::board::{Bitboard, CELLS, Cells, WILD, first_of};
use super::bound::Bound;
use super::costs::{Costs, Frames, NEVER, ROWS, RowSet, WALK, walk_from};
use super::seen::TranspositionTable;
use super::shape::Heights;
use crate::game::flipull::{Goal, Problem, Row, Solution};

/// About what the bound falls short by, in frames for each block still to be erased.
const GREED: Frames = 45;
/// Enough to cut most of the search, and little enough to find most of the best lines.
const SLIGHT_GREED: Frames = 14;
/// With no more slack than this, so little is left to search that looking a position up takes longer.
const SLIGHT_SLACK: Frames = 140;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Cheapest,
    /// Nearly always the cheapest, in a fraction of the time.
    Cheap,
    Any,
}

/// A throw of the line that is being searched.
#[derive(Clone, Copy, Default)]
struct LineStep {
    /// The frames spent before it, by the row that it is made from.
    before: Costs,
    rows: RowSet,
    swap: Option<usize>,
}

pub struct Search<'a> {
    bound: &'a Bound,
    seen: &'a mut TranspositionTable,
    cancel: &'a AtomicBool,
    throws: usize,
    /// No kind vanishes from pile and hand, so this many blocks always stay.
    fewest_left: u8,
    want: Want,
    /// Frames added to the bound for each block beyond the target. Above zero, solutions may be missed.
    greed: Frames,
    line: [LineStep; CELLS],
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
        seen: &'a mut TranspositionTable,
        cancel: &'a AtomicBool,
    ) -> Result<Option<Solution>, Cancelled> {
        let mut pile = problem.pile;
        pile.settle();
        let board = Bitboard::new(&pile, problem.held);
        bound.prepare(board.blocks());
        let kinds = (0..WILD).filter(|&kind| board.planes[kind] != board.wildcards() || board.held == kind).count();
        let fewest_left = kinds.saturating_sub(1) as u8;
        if !bound.rules.clears(fewest_left) {
            return Ok(None);
        }
        let mut search = Self {
            bound,
            seen,
            cancel,
            throws: if let Goal::Advance { throws } = problem.goal { throws.into() } else { CELLS },
            fewest_left,
            want,
            greed: 0,
            line: [LineStep::default(); CELLS],
            ceiling: max_cost.map_or(NEVER, |most| most.min(NEVER as u32 - 1) as Frames + 1),
            best: None,
        };
        // With no ceiling to start from, a quick pass finds a good one for the exact pass.
        let quick = (max_cost.is_none() && want != Want::Any).then_some(GREED);
        for greed in quick.into_iter().chain([if want == Want::Cheap { SLIGHT_GREED } else { 0 }]) {
            search.greed = greed;
            search.seen.forget();
            search.visit(&board, Heights::of(board.blocks()), WALK[usize::from(problem.row.number() - 1)], NEVER, 0)?;
        }
        Ok(search.best)
    }

    /// Tries every throw from a position that `depth` throws have reached at the cost of `spent`.
    ///
    /// `slack` is how far that cost and the bound stay under the ceiling.
    fn visit(
        &mut self,
        board: &Bitboard,
        shape: Heights,
        mut spent: Costs,
        slack: Frames,
        depth: usize,
    ) -> Result<(), Cancelled> {
        let Bound { rules, paths, .. } = self.bound;
        let (exposed, wildcards) = (paths.exposed(board.blocks()), board.wildcards());
        if depth == self.throws || !exposed.includes_any(board.targets() & !wildcards) {
            return Ok(());
        }
        if self.cancel.load(Ordering::Relaxed) {
            return Err(Cancelled);
        }
        if slack > SLIGHT_SLACK {
            // More throws than there are blocks to erase are as good as any number.
            let throws = (self.throws - depth).min(shape.count.saturating_sub(self.fewest_left).into());
            self.seen.visit(board, throws as u8, &mut spent);
        }
        for lane in paths.lanes(exposed, board.targets()) {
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
            let step = LineStep { before: spent, rows: lane.rows, swap };
            if rules.clears(left.count) {
                self.try_ending(&board.after(kind, erased, swap), left.count, step, depth);
            }
            let surplus = Frames::from(left.count.saturating_sub(rules.goal.target()));
            let ceiling = self.ceiling - self.greed * surplus;
            let (mut next, mut slack) = ([NEVER; ROWS], 0);
            for row in lane.rows {
                let cost = (spent[row] + paths.frames(row, swap)).min(NEVER);
                slack = slack.max(ceiling - cost - self.bound.of(left, row));
                walk_from(&mut next, row, cost);
            }
            if slack > 0 {
                self.line[depth] = step;
                self.visit(&board.after(kind, erased, swap), left, next, slack, depth + 1)?;
            }
        }
        Ok(())
    }

    /// Keeps the line if `step`, which leaves `board`, ends it more cheaply than the best so far.
    fn try_ending(&mut self, board: &Bitboard, left: u8, step: LineStep, depth: usize) {
        let Bound { rules, paths, .. } = self.bound;
        let ending = |row| (step.before[row] + rules.ending(paths.frames(row, step.swap), left), row);
        let Some((cost, mut row)) = step.rows.map(ending).min().filter(|&(cost, _)| cost < self.ceiling) else {
            return;
        };
        if paths.exposed(board.blocks()).includes_any(board.targets() & !board.wildcards()) {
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
