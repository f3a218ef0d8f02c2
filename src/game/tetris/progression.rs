//! How the level and the points of an A-type game go on. Trainers and Game Genie codes change both.

use super::{Level, Lines};

/// When the level rises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LevelRule {
    /// The cartridge's, with its late first level-up.
    #[default]
    Usual,
    /// TetrisGYM's Marathon and its Transition setting G, and the code SXTOKL.
    EveryTenLines,
    /// TetrisGYM's Marathon 0.
    Fixed,
}

impl LevelRule {
    pub const ALL: [Self; 3] = [Self::Usual, Self::EveryTenLines, Self::Fixed];

    /// The level once the lines have gone from `from` to `to`.
    pub fn level_after(self, level: Level, from: Lines, to: Lines) -> Level {
        match self {
            Self::Usual => level.after(from, to),
            Self::EveryTenLines => Level(level.0.wrapping_add((to.0 / 10).saturating_sub(from.0 / 10) as u8)),
            Self::Fixed => level,
        }
    }

    /// The line count at which a game on `level` at `lines` next levels up.
    pub fn next_level_up(self, level: Level, lines: Lines) -> Option<Lines> {
        match self {
            Self::Usual => level.next_level_up(lines),
            Self::EveryTenLines => (lines.0 / 10 + 1).checked_mul(10).map(Lines),
            Self::Fixed => None,
        }
    }
}

/// The default is the cartridge's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progression {
    pub level_rule: LevelRule,
    /// Every clear scores as on this level, whatever the level on screen.
    pub fixed_points: Option<Level>,
}
