//! The buttons that carry out a line, with no frame wasted.

use std::cmp::Ordering;

use super::{Frame, Phase, Row};
use crate::game::Pad;

/// What to hold in the frame after `frame` to throw from `row`, or to start the first stage.
pub fn pad_towards(frame: &Frame, row: Row) -> Pad {
    match (frame.phase, row.cmp(&frame.position.row)) {
        (Phase::Waiting, _) | (Phase::Ready, Ordering::Equal) => Pad::A,
        (Phase::Ready, Ordering::Less) => Pad::UP,
        (Phase::Ready, Ordering::Greater) => Pad::DOWN,
        _ => Pad::NONE,
    }
}
