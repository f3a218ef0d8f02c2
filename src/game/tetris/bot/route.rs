//! The taps that bring a piece to a column, and whether gravity leaves time for them.

use crate::game::Pad;
use crate::game::tetris::field::visible;
use crate::game::tetris::{Console, Piece, Shape};

const FRAMES_PER_TAP: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct FallSpeed {
    pub frames_per_row: u32,
    /// Two at double speed.
    pub rows_per_fall: u32,
}

impl FallSpeed {
    pub fn of(console: &Console) -> Self {
        Self { frames_per_row: console.gravity().into(), rows_per_fall: 1 + u32::from(console.is_double_speed()) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TapPlan {
    /// Columns to the right.
    shift: i8,
    /// Quarter turns clockwise.
    turns: i8,
}

impl TapPlan {
    pub fn all(piece: Piece) -> impl Iterator<Item = Self> {
        let turns = match piece {
            Piece::O => 0..=0,
            Piece::S | Piece::Z | Piece::I => 0..=1,
            Piece::T | Piece::J | Piece::L => -1..=2,
        };
        turns.flat_map(|turns| (-5..=4).map(move |shift| Self { shift, turns }))
    }

    /// The frames until the last tap is made.
    fn frames(self) -> u32 {
        u32::from(self.shift.unsigned_abs().max(self.turns.unsigned_abs())) * FRAMES_PER_TAP
    }

    /// The buttons for a piece's `frame`th frame.
    pub fn pad(self, frame: u32, speed: FallSpeed) -> Pad {
        if frame >= self.frames() {
            // Pushing down only helps where gravity is slower than it.
            return if speed.frames_per_row > 3 { Pad::DOWN } else { Pad::NONE };
        }
        let tap = |count: i8, positive, negative| {
            let is_due = frame.is_multiple_of(FRAMES_PER_TAP) && frame / FRAMES_PER_TAP < count.unsigned_abs().into();
            match (is_due, count > 0) {
                (false, _) => Pad::NONE,
                (true, true) => positive,
                (true, false) => negative,
            }
        };
        tap(self.shift, Pad::RIGHT, Pad::LEFT) | tap(self.turns, Pad::A, Pad::B)
    }

    /// The stack after the piece has gone this way, and the rows it cleared; none if it cannot.
    pub fn play(self, stack: &Shape, piece: Piece, speed: FallSpeed) -> Option<(Shape, u16)> {
        let fitting = |placement| stack.fits(placement).then_some(placement);
        let mut at = fitting(piece.spawn())?;
        let mut fallen = 0;
        for frame in (0..self.frames()).step_by(FRAMES_PER_TAP as usize) {
            while fallen < frame / speed.frames_per_row * speed.rows_per_fall {
                at = fitting(at.moved(0, 1))?;
                fallen += 1;
            }
            let pad = self.pad(frame, speed);
            if pad.any(Pad::LEFT | Pad::RIGHT) {
                at = fitting(at.moved(self.shift.signum(), 0))?;
            }
            if pad.any(Pad::A) {
                at = fitting(at.turned(at.orientation.clockwise()))?;
            } else if pad.any(Pad::B) {
                at = fitting(at.turned(at.orientation.anticlockwise()))?;
            }
        }
        while let Some(lower) = fitting(at.moved(0, 1)) {
            at = lower;
        }
        let mut after = *stack;
        for cell in at.cells() {
            let (column, row) = visible(cell)?;
            after.0[row] |= 1 << column;
        }
        let full = after.full_rows();
        Some((if full.is_empty() { after } else { after.collapsed(full) }, full.count()))
    }
}
