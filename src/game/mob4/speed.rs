//! Gravity and the five delays.

use super::units::look_up;
use super::{Difficulty, Frame, Level, Mode, Rules, Switch};

/// By speed level, in 1/128 of a row a frame.
#[rustfmt::skip]
const GRAVITY: [(u16, u16); 30] = [
    (0, 2), (30, 3), (35, 4), (40, 5), (50, 6), (60, 8), (70, 16), (80, 24), (90, 32), (100, 40),
    (120, 48), (140, 56), (160, 128), (170, 144), (200, 2), (220, 16), (230, 32), (233, 48), (236, 64), (239, 80),
    (243, 96), (247, 112), (251, 128), (300, 256), (330, 384), (360, 512), (400, 640), (420, 512), (450, 384), (500, 2560),
];

/// ARE, line ARE, DAS, lock and line clear.
type Delays = [u8; 5];

#[rustfmt::skip]
const HEAVEN: [(u16, Delays); 16] = [
    (0, [27, 67, 14, 30, 40]), (500, [27, 52, 10, 30, 25]), (600, [27, 34, 10, 30, 16]), (700, [18, 26, 10, 30, 12]),
    (800, [14, 14, 10, 26, 6]), (900, [14, 14, 10, 22, 6]), (1000, [8, 14, 8, 17, 6]), (1200, [7, 13, 8, 15, 6]),
    (1400, [6, 12, 8, 15, 6]), (1600, [6, 12, 8, 15, 5]), (1700, [6, 11, 6, 14, 5]), (2000, [6, 11, 6, 13, 4]),
    (2300, [6, 10, 6, 12, 4]), (2400, [6, 10, 6, 12, 3]), (2600, [6, 10, 6, 11, 3]), (3000, [6, 9, 6, 10, 2]),
];

#[rustfmt::skip]
const HELL: [(u16, Delays); 10] = [
    (0, [8, 14, 8, 17, 6]), (100, [7, 13, 8, 15, 6]), (200, [6, 12, 8, 15, 6]), (300, [6, 10, 6, 14, 5]),
    (400, [6, 10, 6, 13, 5]), (500, [6, 9, 6, 12, 4]), (600, [6, 9, 6, 11, 4]), (700, [6, 8, 6, 10, 3]),
    (800, [5, 6, 6, 9, 2]), (900, [5, 6, 6, 8, 2]),
];

#[rustfmt::skip]
const PANDEMONIUM: [(u16, Delays); 11] = [
    (0, [6, 9, 6, 12, 4]), (100, [6, 9, 6, 11, 4]), (200, [6, 8, 6, 10, 3]), (300, [5, 6, 6, 9, 2]),
    (400, [5, 6, 6, 8, 2]), (500, [4, 5, 4, 7, 1]), (600, [4, 5, 4, 6, 1]), (700, [4, 4, 2, 5, 1]),
    (800, [4, 4, 2, 4, 1]), (900, [2, 3, 1, 3, 1]), (1000, [2, 3, 1, 2, 1]),
];

const ACTIVATION: Delays = [27, 52, 12, 30, 30];
const WIKI_ROLL: Delays = [6, 10, 6, 12, 4];
/// Frames on Activation's speed clock for each speed level.
const CLOCK_PER_LEVEL: u16 = 36;

/// The delays are in frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    /// Where the tables are read.
    pub level: u16,
    /// [`Self::ROW`] is one row a frame.
    pub gravity: u16,
    pub are: u8,
    /// Includes `line_clear`.
    pub line_are: u8,
    pub das: u8,
    pub lock: u8,
    pub line_clear: u8,
}

impl Speed {
    pub const ROW: u16 = 128;
    pub const MAX_GRAVITY: u16 = 20 * Self::ROW;

    pub fn of(rules: &Rules, frame: &Frame) -> Self {
        let is_capped = rules.has(Switch::BeginnerSpeedCap) && rules.conditions.difficulty == Difficulty::Beginner;
        let level = match rules.mode {
            Mode::Heaven => frame.level.0.saturating_add(100 * u16::from(frame.grading.boosts)),
            Mode::Hell | Mode::Pandemonium if is_capped => frame.level.0.min(500),
            Mode::Hell | Mode::Pandemonium => frame.level.0,
            Mode::Activation => frame.cards.speed_clock / CLOCK_PER_LEVEL,
        };
        let [are, line_are, das, lock, line_clear] = match rules.mode {
            Mode::Heaven if frame.level >= Level::OMEGA && rules.has(Switch::FixedRollSpeed) => WIKI_ROLL,
            Mode::Heaven => look_up(&HEAVEN, level),
            Mode::Hell => look_up(&HELL, level),
            Mode::Pandemonium => look_up(&PANDEMONIUM, level),
            Mode::Activation => ACTIVATION,
        };
        let gravity = match level {
            _ if rules.conditions.max_gravity || matches!(rules.mode, Mode::Hell | Mode::Pandemonium) => {
                Self::MAX_GRAVITY
            }
            70..80 if rules.has(Switch::PrintedTables) => 6,
            _ => look_up(&GRAVITY, level),
        };
        Self { level, gravity, are, line_are, das, lock, line_clear }
    }
}
