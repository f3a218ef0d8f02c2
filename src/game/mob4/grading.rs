//! How Heaven earns its grade: grade points, the two kinds of COOL, and survival.

use super::units::look_up;
use super::{Grade, Kind, Level, Lock, Rules, Switch, Ticks};

/// By internal grade: the decay a frame, and the base of a single, double, triple and Jaftaw.
#[rustfmt::skip]
const POINTS: [(u16, (u32, [u8; 4])); 12] = [
    (0, (144, [10, 20, 40, 50])), (1, (225, [10, 20, 30, 40])), (3, (360, [10, 15, 30, 40])),
    (4, (400, [10, 15, 20, 40])), (5, (400, [5, 15, 20, 30])), (6, (400, [5, 10, 20, 30])),
    (7, (450, [5, 10, 15, 30])), (10, (450, [2, 12, 13, 30])), (12, (600, [2, 12, 13, 30])),
    (15, (900, [2, 12, 13, 30])), (20, (1200, [2, 12, 13, 30])), (29, (1800, [2, 12, 13, 30])),
];

/// The time allowed for the segment that ends at `mark`.
pub fn segment_limit(mark: Level) -> Ticks {
    Ticks(1320 - 60 * u32::from(mark.section().min(9)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grading {
    pub internal: u8,
    /// Towards the next internal grade.
    pub points: u32,
    pub segment_cools: u8,
    pub tetris_cools: u8,
    pub survival: u8,
    /// Each adds 100 to the speed level.
    pub boosts: u8,
    pub segment_clock: Ticks,
    /// The level that ends the segment: x30, x60 or x90.
    pub mark: Level,
    /// The Tetris COOLs that this section has given.
    pub section_cools: u8,
    pub spin_credit: u8,
}

impl Default for Grading {
    fn default() -> Self {
        Self {
            internal: 0,
            points: 0,
            segment_cools: 0,
            tetris_cools: 0,
            survival: 0,
            boosts: 0,
            segment_clock: Ticks(0),
            mark: Level(30),
            section_cools: 0,
            spin_credit: 0,
        }
    }
}

impl Grading {
    /// The most that each part gives.
    pub const PART_MAX: u8 = 30;
    pub const POINTS_PER_GRADE: u32 = 1_800_000;

    /// Internal grade, Segment COOLs, Tetris COOLs and survival grade.
    pub fn parts(&self) -> [u8; 4] {
        [self.internal, self.segment_cools, self.tetris_cools, self.survival]
    }

    /// The grade before any cap.
    pub fn total(&self) -> Grade {
        Grade(self.parts().into_iter().fold(0, u8::saturating_add)).min(Grade::MAX)
    }

    /// The points lost each frame.
    pub fn decay(&self, rules: &Rules) -> u32 {
        match self.internal {
            1 | 2 if rules.has(Switch::PrintedTables) => 255,
            internal => look_up(&POINTS, internal.into()).0,
        }
    }

    pub(super) fn credit_spin(&mut self, rules: &Rules, lock: Lock, rows: u8) {
        let credit = match lock.spin {
            None => 0,
            Some(_) if rules.has(Switch::SpinPerClear) => u8::from(lock.lines > 0),
            Some(kind) => rows + u8::from(kind == Kind::O),
        };
        self.spin_credit = self.spin_credit.saturating_add(credit);
    }

    /// `level`, `combo` and `chain` do not include this clear.
    pub(super) fn earn_points(&mut self, lock: Lock, level: Level, combo: u16, chain: u16) {
        let base = look_up(&POINTS, self.internal.into()).1[usize::from(lock.lines.clamp(1, 4) - 1)];
        // The order of the factors is the game's, so that the rounding is too.
        let earned = f64::from(base)
            * 18000.0
            * (1.0 + 0.05 * f64::from(combo).sqrt())
            * if chain > 0 { 1.1 } else { 1.0 }
            * if lock.spin.is_some() { 1.25 } else { 1.0 }
            * (1.0 + f64::from(level.0) / 300.0);
        self.points = self.points.saturating_add(earned as u32);
        if self.points >= Self::POINTS_PER_GRADE {
            self.internal = (self.internal + 1).min(Self::PART_MAX);
            self.points = 0;
        }
    }

    /// For a hard clear. `level` is the one before it.
    pub(super) fn claim_tetris_cools(&mut self, rules: &Rules, lock: Lock, level: Level) {
        let per_claim = rules.credit_per_claim();
        let claims = (if lock.lines == 4 { 3 / per_claim } else { 0 }).saturating_add(self.spin_credit / per_claim);
        self.spin_credit %= per_claim;
        if level.counts_for_cools() {
            let cools = claims.min(rules.cools_per_section().saturating_sub(self.section_cools));
            self.section_cools += cools;
            self.tetris_cools += cools;
        }
    }

    /// Ends the segment if `level` has reached its mark. Returns true if that earned a COOL.
    pub(super) fn close_segment(&mut self, level: Level, may_earn: bool) -> bool {
        if level < self.mark {
            return false;
        }
        let is_cool = may_earn && self.segment_clock <= segment_limit(self.mark);
        self.segment_cools += u8::from(is_cool);
        self.segment_clock = Ticks(0);
        self.mark.0 += if self.mark.counts_for_cools() { 30 } else { 40 };
        is_cool
    }

    /// Survival grade and speed boosts each feed the other, until both stand still.
    pub(super) fn begin_section(&mut self, rules: &Rules, level: Level) {
        self.spin_credit = 0;
        self.section_cools = 0;
        loop {
            self.survival = level.section() + self.boosts;
            let boosts = rules.grades_per_boost().map_or(0, |grades| self.total().0.min(100) / grades);
            if std::mem::replace(&mut self.boosts, boosts) == boosts {
                break;
            }
        }
    }
}
