//! The gap between players, in points and in tetrises.

use crate::game::tetris::{Clear, Score};
use crate::timeline::Totals;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// Negative for a player who trails.
    pub points: i64,
    /// What the trailing one of the two needs to draw level.
    pub tetrises: f64,
}

impl Lead {
    /// The lead of `players[index]`: over second place for the leader, else to the next one up.
    ///
    /// To compare runways or projections, pass them in place of the scores.
    pub fn of(index: usize, players: &[Totals]) -> Option<Self> {
        let own = *players.get(index)?;
        let others = || players.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, totals)| *totals);
        let rival = others()
            .filter(|other| other.score >= own.score)
            .min_by_key(|other| other.score)
            .or_else(|| others().max_by_key(|other| other.score))?;
        let (behind, ahead) = if own.score < rival.score { (own, rival) } else { (rival, own) };
        Some(Self {
            points: i64::from(own.score.0) - i64::from(rival.score.0),
            tetrises: tetrises_needed(behind, ahead.score),
        })
    }

    /// With two decimals, one from 10, and none from 100.
    pub fn tetrises_text(&self) -> String {
        let decimals = [99.95, 9.995].iter().filter(|&&limit| self.tetrises < limit).count();
        format!("{:.decimals$}", self.tetrises)
    }
}

/// Consecutive tetrises, level-ups applied, that bring a player to `target`. The last is a fraction.
pub fn tetrises_needed(from: Totals, target: Score) -> f64 {
    let Totals { score, mut lines, mut level } = from;
    let mut gap = target.0.saturating_sub(score.0);
    let mut whole = 0;
    loop {
        let after = lines.plus(4);
        level = level.after(lines, after);
        let points = Clear::Tetris.points(level);
        // The second case is a line count that can rise no further, and so neither can the level.
        if gap <= points || after == lines {
            return f64::from(whole) + f64::from(gap) / f64::from(points);
        }
        gap -= points;
        lines = after;
        whole += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tetris::{Level, Lines};

    fn player(score: u32, lines: u16, level: u8) -> Totals {
        Totals { score: Score(score), lines: Lines(lines), level: Level(level) }
    }

    #[test]
    fn the_gap_is_counted_at_the_trailing_players_coming_levels() {
        for (gap, lines, level, tetrises) in [
            (61_622, 82, 18, "2.7027"),
            (100_000, 124, 18, "4.1587"),
            (100_000, 126, 18, "4.1111"),
            (250_000, 225, 28, "6.8229"),
        ] {
            assert_eq!(format!("{:.4}", tetrises_needed(player(0, lines, level), Score(gap))), tetrises);
        }
    }

    #[test]
    fn the_leader_faces_second_place_and_the_others_the_next_one_up() {
        let players = [player(100, 0, 18), player(900, 0, 18), player(600, 0, 18)];
        assert_eq!([0, 1, 2].map(|index| Lead::of(index, &players).unwrap().points), [-500, 300, -300]);
        assert_eq!(Lead::of(0, &players[..1]), None);
    }

    #[test]
    fn larger_gaps_lose_their_decimals() {
        let text = |tetrises| Lead { points: 0, tetrises }.tetrises_text();
        assert_eq!([2.7027, 9.999, 12.34, 123.4].map(text), ["2.70", "10.0", "12.3", "123"]);
    }
}
