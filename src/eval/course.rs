//! What lies ahead in a game: its speeds, its end, and so what a burn and a top-out cost.

use super::Profile;
use super::pace::{Gravity, Pace};
use crate::game::Region;
use crate::game::tetris::{Clear, Level, LevelRule, Lines};

/// How a game stands and goes on, apart from its stack and its pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions {
    pub region: Region,
    pub level: Level,
    /// The lines cleared so far.
    pub lines: Lines,
    pub level_rule: LevelRule,
    pub double_speed_level: Option<Level>,
    /// The game ends with the clear that reaches this many lines.
    pub line_cap: Option<Lines>,
}

impl Conditions {
    pub(super) fn gravity(&self) -> Gravity {
        // The console switches on double speed with a clear, so a start on that level has its first lines without.
        let is_double_speed = self.lines.0 > 0 && self.double_speed_level.is_some_and(|from| self.level >= from);
        Gravity::new(self.region, self.level, is_double_speed)
    }

    /// The conditions once the game has come to `lines`.
    pub fn at(self, lines: Lines) -> Self {
        Self { level: self.level_rule.level_after(self.level, self.lines, lines), lines, ..self }
    }

    /// The points for a tetris now. The engine counts costs in tetrises.
    pub fn tetris_points(&self) -> f32 {
        Clear::Tetris.points(self.level) as f32
    }
}

/// A top-out costs the lines that were left, up to this many.
pub(super) const MOST_LINES_LOST: u16 = 120;
/// The course is worked out this far ahead.
const LINES_AHEAD: u16 = 400;
/// A line's worth, in tetrises.
const LINE: f32 = 0.25;

/// The speeds of a game from some point on, as one player meets them.
#[derive(Clone, Debug)]
pub(super) struct Course {
    first: Pace,
    /// Each later pace, with the lines at which it begins.
    changes: Vec<(u16, Pace)>,
    /// The line cap or the player's kill screen.
    end: Option<u16>,
}

impl Course {
    pub fn new(conditions: Conditions, profile: Profile) -> Self {
        let first = Pace::new(profile, conditions.region, conditions.gravity());
        let mut course = Self { first, changes: Vec::new(), end: conditions.line_cap.map(|cap| cap.0) };
        let (mut now, mut pace) = (conditions, first);
        for tens in conditions.lines.0 / 10 + 1..=conditions.lines.plus(LINES_AHEAD).0 / 10 {
            now = now.at(Lines(tens * 10));
            if pace.is_kill_screen() || course.end.is_some_and(|end| now.lines.0 >= end) {
                break;
            }
            if now.gravity() != pace.gravity {
                pace = Pace::new(profile, now.region, now.gravity());
                if pace.is_kill_screen() {
                    course.end = Some(now.lines.0);
                } else {
                    course.changes.push((now.lines.0, pace));
                }
            }
        }
        course
    }

    pub fn stage(&self, lines: u16) -> Stage<'_> {
        let passed = self.changes.partition_point(|&(from, _)| from <= lines);
        Stage {
            lines,
            pace: self.changes[..passed].last().map_or(&self.first, |(_, pace)| pace),
            change: self.changes.get(passed).map(|(from, pace)| (from - lines, pace)),
            lines_left: self.end.map_or(u16::MAX, |end| end.saturating_sub(lines)),
        }
    }
}

/// A course at one line count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage<'a> {
    pub lines: u16,
    pub pace: &'a Pace,
    /// The lines until the next speed, and the pace there.
    pub change: Option<(u16, &'a Pace)>,
    pub lines_left: u16,
}

impl Stage<'_> {
    /// What a clear costs, in tetrises: the worth of the lines that it uses up, less its points.
    ///
    /// On a kill screen the stack ends the game and not the lines, so there they are free.
    pub fn clear_cost(&self, rows: u16) -> f32 {
        let points = Clear::of_rows(rows).map_or(0, Clear::base_points) as f32 / Clear::Tetris.base_points() as f32;
        let used = if self.pace.is_kill_screen() { 0 } else { rows.min(self.lines_left) };
        f32::from(used) * LINE - points
    }

    /// What a top-out costs, in tetrises.
    pub fn top_out_cost(&self) -> f32 {
        if self.pace.is_kill_screen() { 1.0 } else { f32::from(self.lines_left.min(MOST_LINES_LOST)) * LINE }
    }
}
