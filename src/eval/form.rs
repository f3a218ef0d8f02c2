//! How a player fares at each speed: the clears that they make, and how often they top out.

use super::Conditions;
use crate::game::tetris::{Clear, Lines, Rules, gravity};

/// Three frames a row or slower, two, one, and from level 39. Most sources do not say whether that has double speed.
pub(super) const SPEEDS: usize = 4;
/// A top-out within this many lines of the next speed counts towards that.
const LAST_LINES: u16 = 12;

pub(super) fn speed_of(conditions: &Conditions) -> usize {
    match gravity(conditions.region, conditions.level) {
        _ if conditions.level >= Rules::DOUBLE_SPEED_LEVEL => 3,
        1 => 2,
        2 => 1,
        _ => 0,
    }
}

/// What has been seen at one speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Counts {
    /// From singles to tetrises.
    pub clears: [u32; 4],
    pub top_outs: u32,
}

impl Counts {
    pub fn lines(&self) -> u32 {
        (1..).zip(self.clears).map(|(rows, count)| rows * count).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Form(pub(super) [Counts; SPEEDS]);

impl Form {
    /// The latest games that count towards it.
    pub const GAMES: usize = 30;

    pub fn add_clear(&mut self, conditions: &Conditions, rows: u16) {
        if let Some(clear) = Clear::of_rows(rows) {
            self.0[speed_of(conditions)].clears[clear as usize] += 1;
        }
    }

    /// `lines` are those after each clear.
    pub fn add_game(&mut self, start: Conditions, lines: impl IntoIterator<Item = Lines>, topped_out: bool) {
        let mut now = start;
        for lines in lines {
            self.add_clear(&now, lines.0.saturating_sub(now.lines.0));
            now = now.at(lines);
        }
        // Players stake a game on a last tetris before a speed that they cannot play, so that speed is to blame.
        self.0[speed_of(&now.at(now.lines.plus(LAST_LINES)))].top_outs += u32::from(topped_out);
    }
}
