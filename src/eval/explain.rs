//! Puts a rating into words. The verdict is the network's; the cause is the plainest difference between two stacks.

use super::{Choice, Decision, RatedMove, Rating, Stack};
use crate::game::tetris::{COLUMNS, Placement};
use crate::stats::counted;

/// What a burned line loses against a line of a tetris, in tetrises. It is about the same for all three burns.
const BURN: f32 = 0.2;
/// A smaller change of the top-out chance is not worth a mention.
const NOTABLE_RISK: f32 = 0.005;

/// The state of the stack after a placement.
struct Outcome {
    rows: u16,
    heights: [u8; COLUMNS],
    holes: u32,
    /// The blocks that lie above holes.
    cover: u32,
}

impl Outcome {
    fn of(stack: Stack, placement: Placement) -> Self {
        let (stack, rows) = stack.with(placement);
        let cover = stack.0.iter().zip(stack.holes()).map(|(cells, holes)| match holes.checked_ilog2() {
            Some(lowest) => (cells & ((1 << lowest) - 1)).count_ones(),
            None => 0,
        });
        Self { rows, heights: stack.heights(), holes: stack.hole_count(), cover: cover.sum() }
    }

    fn height(&self) -> u8 {
        self.heights.into_iter().max().unwrap_or(0)
    }

    /// The columns that only an I fills.
    fn shafts(&self) -> usize {
        (0..COLUMNS).filter(|&column| depth(&self.heights, column) >= 3).count()
    }

    fn bumps(&self) -> u32 {
        self.heights.windows(2).map(|pair| u32::from(pair[0].abs_diff(pair[1]).min(4))).sum()
    }

    /// How far the left column lies below the highest of those between it and the spawn.
    fn left_gap(&self) -> u8 {
        self.heights[..5].iter().max().map_or(0, |highest| highest - self.heights[0])
    }
}

/// How far a column lies below the lower of its neighbours.
fn depth(heights: &[u8; COLUMNS], column: usize) -> u8 {
    let beside = [column.wrapping_sub(1), column + 1].into_iter().filter_map(|other| heights.get(other));
    beside.min().map_or(0, |lower| lower.saturating_sub(heights[column]))
}

/// The lowest column, if rows are waiting for it.
fn well(stack: &Stack) -> Option<usize> {
    let heights = stack.heights();
    let lowest = (0..COLUMNS).rev().min_by_key(|&column| heights[column])?;
    (0..COLUMNS).all(|other| other == lowest || heights[other] >= heights[lowest] + 2).then_some(lowest)
}

fn cause(decision: &Decision, played: &Choice, best: &Choice) -> String {
    let stack = decision.position.stack;
    let (own, other) = (Outcome::of(stack, played.placement), Outcome::of(stack, best.placement));
    let is_in_well = |column: usize| played.placement.cells().iter().any(|cell| cell.0 as usize == column);
    let text = if other.rows == 4 && own.rows < 4 {
        "Passes up a tetris"
    } else if own.holes > other.holes && well(&stack).is_some_and(is_in_well) {
        "Covers the well"
    } else if own.holes > other.holes && own.holes > stack.hole_count() {
        "Makes a hole"
    } else if own.holes > other.holes {
        "Leaves a hole that could be mended"
    } else if own.rows > other.rows && own.rows < 4 {
        "Burns with no need"
    } else if own.rows < other.rows {
        "Passes up a burn"
    } else if own.cover > other.cover {
        "Buries a hole deeper"
    } else if played.follow_up_makes_hole && !best.follow_up_makes_hole {
        return format!("Leaves no clean place for the {}", decision.next.letter());
    } else if own.shafts() > other.shafts() {
        "Leaves a gap that only an I fills"
    } else if own.left_gap() >= (other.left_gap() + 2).max(3) {
        "Leaves the left side low"
    } else if own.height() > other.height() {
        "Builds higher"
    } else if own.bumps() > other.bumps() {
        "Leaves a rougher surface"
    } else {
        "Suits the coming pieces less well"
    };
    text.to_owned()
}

/// A top-out chance, as `0.4%` or `12%`.
pub fn risk_text(risk: f32) -> String {
    let percent = 100.0 * risk.clamp(0.0, 1.0);
    if percent < 9.95 { format!("{percent:.1}%") } else { format!("{percent:.0}%") }
}

/// A sentence that says why the move has its rating, such as "Covers the well: about 2 more burns."
pub fn explain(decision: &Decision, rated: &RatedMove) -> String {
    let played = &rated.played;
    let Some(best) = rated.better() else {
        let text = match rated.best.first() {
            None => "The stack has reached the top, so nothing else could be done.",
            Some(_) if rated.is_reachable => "Nothing was better.",
            Some(_) => "Better than anything within this profile's reach.",
        };
        return text.to_owned();
    };
    let (own_risk, best_risk) = (risk_text(played.value.risk), risk_text(best.value.risk));
    if rated.rating <= Rating::Good && best.value.risk - played.value.risk >= NOTABLE_RISK {
        return format!("Plays safe: the top-out chance is {own_risk}, against {best_risk} for the engine's choice.");
    }
    if rated.rating == Rating::Best {
        return "As good as the engine's choice.".to_owned();
    }
    let burns = ((played.value.burns - best.value.burns) / BURN).round().max(0.0) as usize;
    let burns = (burns > 0).then(|| format!("about {}", counted(burns, "more burn")));
    let risk = (played.value.risk - best.value.risk >= NOTABLE_RISK)
        .then(|| format!("the top-out chance rises from {best_risk} to {own_risk}"));
    let effects: Vec<String> = burns.into_iter().chain(risk).collect();
    let cause = cause(decision, played, best);
    if effects.is_empty() { format!("{cause}.") } else { format!("{cause}: {}.", effects.join(", and ")) }
}

/// A placement as players write it: the piece, and the column of each block from 1 to 9 and 0, as `T 3445`.
pub fn describe(placement: Placement) -> String {
    let mut columns = placement.cells().map(|(column, _)| column + 1);
    columns.sort_unstable();
    let digits: String = columns.iter().map(|column| (column % 10).to_string()).collect();
    format!("{} {digits}", placement.orientation.piece().letter())
}
