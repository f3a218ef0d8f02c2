//! How early a game reached 999,999.
//!
//! The clear's points are taken to arrive evenly over its rows, which gives fractional lines.
//! All arithmetic is in whole numbers, so a tie at the third decimal always rounds up.

use std::fmt;

use crate::game::tetris::{Level, Lines, Score};
use crate::timeline::Tally;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaxOut {
    /// Max-out lines, as `numerator / denominator`.
    numerator: u64,
    denominator: u64,
    level_lines: LevelLines,
}

impl MaxOut {
    /// From the tally that reached the cap. Its push-down points are ignored.
    pub fn of(tally: &Tally) -> Self {
        let Tally { clear, before, after, .. } = *tally;
        let gain = u64::from(tally.clear_points().max(1));
        let need = u64::from(Score::CAP.0.saturating_sub(before.score.0)).min(gain);
        let rows = clear.map_or(0, |clear| u64::from(clear.rows()));
        let numerator = u64::from(before.lines.0) * gain + rows * need;

        // Rounding comes first, so that `+10.00` cannot appear.
        let hundredths = (numerator * 200 + gain) / (2 * gain);
        let level_up_at = u64::from(after.lines.0 / 10 * 10);
        let level = if hundredths < level_up_at * 100 { before.level } else { after.level };
        Self { numerator, denominator: gain, level_lines: LevelLines { level, hundredths: (hundredths % 1000) as u16 } }
    }

    /// Max-out lines, unrounded: the value to store and to rank by.
    pub fn lines(&self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The max-out as it is shown: a level and the lines into it.
    pub fn level_lines(&self) -> LevelLines {
        self.level_lines
    }
}

/// A level and the lines into it, written `28+1.03`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelLines {
    level: Level,
    hundredths: u16,
}

impl LevelLines {
    pub(super) fn whole(level: Level, lines: Lines) -> Self {
        Self { level, hundredths: lines.0 % 10 * 100 }
    }
}

impl fmt::Display for LevelLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}+{}.{:02}", self.level.0, self.hundredths / 100, self.hundredths % 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tetris::Clear;
    use crate::timeline::Totals;

    fn maxout(score: u32, lines: [u16; 2], levels: [u8; 2]) -> MaxOut {
        let totals = |score, index: usize| Totals { score, lines: Lines(lines[index]), level: Level(levels[index]) };
        let clear = Clear::of_rows(lines[1] - lines[0]);
        MaxOut::of(&Tally {
            clear,
            before: totals(Score(score), 0),
            after: totals(Score::CAP, 1),
            points_level: Level(levels[1]),
        })
    }

    fn text(score: u32, lines: [u16; 2], levels: [u8; 2]) -> String {
        maxout(score, lines, levels).level_lines().to_string()
    }

    #[test]
    fn a_maxout_before_the_level_boundary_keeps_the_old_level() {
        assert_eq!(text(981_653, [186, 190], [24, 25]), "24+8.35");
        assert_eq!(format!("{:.3}", maxout(981_653, [186, 190], [24, 25]).lines()), "188.352");
    }

    #[test]
    fn rounding_onto_the_boundary_gives_the_new_level() {
        assert_eq!(text(964_009, [226, 230], [28, 29]), "29+0.00");
    }

    #[test]
    fn a_twenty_nine_start_never_shows_level_twenty_eight() {
        assert_eq!(text(985_000, [178, 182], [29, 29]), "29+9.67");
    }

    #[test]
    fn an_exact_tie_rounds_up() {
        assert_eq!(text(999_927, [178, 179], [23, 23]), "23+8.08");
    }

    #[test]
    fn push_down_points_never_carry_it_past_the_lines_cleared() {
        assert_eq!(text(998_869, [213, 214], [27, 27]), "27+4.00");
        assert_eq!(text(999_990, [227, 227], [28, 28]), "28+7.00");
    }

    #[test]
    fn a_low_level_is_written_with_two_digits() {
        assert_eq!(LevelLines::whole(Level(9), Lines(94)).to_string(), "09+4.00");
    }
}
