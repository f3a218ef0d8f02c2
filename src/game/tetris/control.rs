//! Steering the falling piece: shift, rotate and drop, in the cartridge's order.

use std::ops::ControlFlow;

use super::rules::{Timing, timing};
use super::{Board, Placement};
use crate::game::{Pad, Region};

/// The pad in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PadInput {
    pub held: Pad,
    /// Held now and not in the frame before.
    pub pressed: Pad,
}

const SIDEWAYS: Pad = Pad(Pad::LEFT.0 | Pad::RIGHT.0);

#[derive(Clone, Debug)]
pub(super) struct PieceControl {
    pub piece: Placement,
    /// The auto-shift charge. It changes only here, so it survives from piece to piece.
    pub das: u8,
    /// Frames since the piece last fell.
    pub fall: u8,
    /// The soft-drop rhythm, 0 to 2; negative while the first piece waits.
    pub soft: i8,
    /// Rows that the piece was pushed down without a break.
    pub pushed: u8,
}

impl PieceControl {
    pub fn new(piece: Placement, das: u8, region: Region) -> Self {
        Self { piece, das, fall: 0, soft: -timing(region).first_piece_delay, pushed: 0 }
    }

    fn try_move(&mut self, board: &Board, to: Placement) -> bool {
        let fits = board.fits(to);
        if fits {
            self.piece = to;
        }
        fits
    }

    pub fn shift(&mut self, board: &Board, input: PadInput, timing: &Timing) {
        if input.held.any(Pad::DOWN) || !input.held.any(SIDEWAYS) {
            return;
        }
        if input.pressed.any(SIDEWAYS) {
            self.das = 0;
        } else {
            self.das = self.das.saturating_add(1);
            if self.das < timing.das_full {
                return;
            }
            self.das = timing.das_after_shift;
        }
        let dx = if input.held.any(Pad::RIGHT) { 1 } else { -1 };
        if !self.try_move(board, self.piece.moved(dx, 0)) {
            self.das = timing.das_full;
        }
    }

    pub fn rotate(&mut self, board: &Board, input: PadInput) {
        let orientation = self.piece.orientation;
        if input.pressed.any(Pad::A) {
            self.try_move(board, self.piece.turned(orientation.clockwise()));
        } else if input.pressed.any(Pad::B) {
            self.try_move(board, self.piece.turned(orientation.anticlockwise()));
        }
    }

    /// Applies soft drop and `gravity` (frames per row). Breaks when the piece has landed.
    pub fn descend(&mut self, board: &Board, input: PadInput, gravity: u8) -> ControlFlow<()> {
        if self.soft < 0 {
            if !input.pressed.any(Pad::DOWN) {
                self.soft += 1;
                return ControlFlow::Continue(());
            }
            self.soft = 0;
        }
        if self.soft_step(input) == 0 && self.fall < gravity {
            return ControlFlow::Continue(());
        }
        self.fall = 0;
        if self.try_move(board, self.piece.moved(0, 1)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Advances the soft-drop rhythm, and returns the rows that it drops the piece in this frame: 0 or 1.
    fn soft_step(&mut self, input: PadInput) -> u8 {
        let only_down = |buttons: Pad| buttons & Pad::DIRECTIONS == Pad::DOWN;
        match self.soft {
            0 => self.soft = i8::from(only_down(input.pressed) && !input.held.any(SIDEWAYS)),
            _ if !only_down(input.held) => {
                self.soft = 0;
                self.pushed = 0;
            }
            1 => self.soft = 2,
            _ => {
                self.soft = 1;
                self.pushed = self.pushed.wrapping_add(1);
                return 1;
            }
        }
        0
    }
}
