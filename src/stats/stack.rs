//! The state of the stack, judged at each spawn.

use crate::game::Millis;
use crate::game::tetris::{COLUMNS, ROWS, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StackState {
    pub height: u8,
    /// An I would clear four rows. Whether it can get there is ignored.
    pub tetris_ready: bool,
    /// No holes, and no column is higher than the one to its left.
    pub clean_slope: bool,
    /// Ready on the right, with a well two wide above the shaft.
    pub double_well: bool,
}

impl StackState {
    pub fn of(stack: &Shape) -> Self {
        let heights = stack.column_heights();
        // The rows from the bottom of a column's open shaft upwards.
        let shaft = |column: usize| stack.0[..ROWS - usize::from(heights[column])].iter().rev();
        let lacks_only = |column: usize| move |cells: &&u16| **cells == Shape::FULL_ROW & !(1 << column);
        let is_ready = |column| shaft(column).take_while(lacks_only(column)).count() >= 4;
        let right = COLUMNS - 1;
        let above_shaft = shaft(right).find(|cells| !lacks_only(right)(cells));
        Self {
            height: stack.height() as u8,
            tetris_ready: (0..COLUMNS).any(is_ready),
            clean_slope: stack.holes().count() == 0 && heights.is_sorted_by(|left, right| left >= right),
            double_well: is_ready(right) && above_shaft == Some(&(Shape::FULL_ROW >> 2)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stacks {
    /// The blocks under the latest piece.
    pub settled: Shape,
    pub current: StackState,
    pub max_height: u8,
    /// These count the spawns at which each condition held.
    pub tetris_ready: u32,
    pub clean_slope: u32,
    pub double_well: u32,
    heights: Vec<(Millis, u8)>,
}

impl Stacks {
    pub(super) fn spawn(&mut self, stack: &Shape, at: Millis) {
        let state = StackState::of(stack);
        self.settled = *stack;
        self.current = state;
        self.max_height = self.max_height.max(state.height);
        self.tetris_ready += u32::from(state.tetris_ready);
        self.clean_slope += u32::from(state.clean_slope);
        self.double_well += u32::from(state.double_well);
        self.heights.push((at, state.height));
    }

    /// The height at each spawn.
    pub fn heights(&self) -> &[(Millis, u8)] {
        &self.heights
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tetris::Field;

    /// Ready, clean slope and double well.
    fn judge(board: &str) -> [bool; 3] {
        let state = StackState::of(&Field::from_text(board).unwrap().shape());
        [state.tetris_ready, state.clean_slope, state.double_well]
    }

    #[test]
    fn boards_are_judged_as_players_would() {
        let well = "111111111./".repeat(4);
        assert_eq!(judge(""), [false, true, false]);
        assert_eq!(judge(&well), [true, true, false]);
        assert_eq!(judge(&format!("11111111../{well}")), [true, true, true]);
        assert_eq!(judge(&format!("........11/{well}")), [false, false, false]);
        assert_eq!(judge(&"1111.11111/".repeat(4)), [true, false, false]);
        // The I would fall past these four rows into the gap below them.
        assert_eq!(judge(&format!("{well}.11111111.")), [false, false, false]);
    }
}
