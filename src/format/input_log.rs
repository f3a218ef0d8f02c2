//! A Flipull solution as a NesHawk input log, a line a frame, to paste into TAStudio.

use std::iter::{once, repeat_n};

use crate::game::flipull::{MOVE_FRAMES, Problem, Row};

const IDLE: &str = "|..|........|........|\n";
const UP: &str = "|..|U.......|........|\n";
const DOWN: &str = "|..|.D......|........|\n";
const THROW: &str = "|..|.......A|........|\n";

/// It ends with the last throw, and has nothing for the clear. None if a throw is not legal.
pub fn encode(problem: &Problem, rows: &[Row]) -> Option<String> {
    let press = |button, frames: u32| once(button).chain(repeat_n(IDLE, frames.saturating_sub(1) as usize));
    let (mut position, mut log) = (*problem, String::new());
    for &row in rows {
        let (after, throw) = position.after(row)?;
        for _ in 0..position.row.distance(row) {
            log.extend(press(if row < position.row { UP } else { DOWN }, MOVE_FRAMES));
        }
        log.extend(press(THROW, throw.frames()));
        position = after;
    }
    Some(log)
}
