//! How players of MoB4 or Flipull rank against each other, each game by its own measure.

use std::cmp::Reverse;

use super::{Attempt, Run, mob4};
use crate::game::mob4::{Ending, Grade, Level, Mode, Ticks};

/// The greater is the better, among those of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlayerRank {
    /// As MoB4's own tables rank. Outside Heaven the grade follows from the level.
    Graded { is_heaven: bool, grade: Grade, level: Level, time: Reverse<Ticks> },
    /// The time tells apart only those who have passed.
    Activation { has_passed: bool, cards_left: Reverse<u8>, time: Option<Reverse<Ticks>> },
    /// `frames` are those of the stages cleared, and `blocks_to_go` those of the stage being played.
    Flipull { stages: usize, frames: Reverse<u64>, blocks_to_go: Reverse<u8> },
}

impl PlayerRank {
    pub fn of_mob4(stats: &mob4::Stats) -> Self {
        let (frame, time) = (&stats.frame, Reverse(stats.frame.clock));
        let has_passed = frame.ending() == Some(Ending::Cleared);
        match stats.rules.mode {
            Mode::Activation => {
                let cards_left = Reverse(frame.cards.deck.size());
                Self::Activation { has_passed, cards_left, time: has_passed.then_some(time) }
            }
            mode => Self::Graded {
                is_heaven: mode == Mode::Heaven,
                grade: stats.grade().stored(),
                level: frame.level,
                time,
            },
        }
    }

    pub fn of_flipull(run: &Run) -> Self {
        let cleared = || run.attempts().iter().filter_map(Attempt::clear_frames);
        let is_open = run.attempts().last().is_some_and(|attempt| attempt.clear_frames().is_none());
        let position = run.frame().map(|frame| &frame.position);
        let to_go = position.map(|position| position.pile.count().saturating_sub(position.goal.target()));
        Self::Flipull {
            stages: cleared().count(),
            frames: Reverse(cleared().map(u64::from).sum()),
            blocks_to_go: Reverse(to_go.filter(|_| is_open).unwrap_or(u8::MAX)),
        }
    }

    /// What this rank is based on, in words.
    pub fn basis(self) -> &'static str {
        match self {
            Self::Graded { is_heaven: true, .. } => "grade",
            Self::Graded { .. } => "level",
            Self::Activation { .. } => "cards",
            Self::Flipull { .. } => "stages",
        }
    }

    /// Its place from 1 among those of `all` that are of its kind, and how many they are.
    pub fn place_among(self, all: &[Self]) -> (usize, usize) {
        let rivals = || all.iter().filter(|other| other.basis() == self.basis());
        (rivals().filter(|&&other| other > self).count() + 1, rivals().count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heaven_goes_by_grade_then_level_then_time_and_other_games_are_no_rivals() {
        let heaven = |grade, level, time| PlayerRank::Graded {
            is_heaven: true,
            grade: Grade(grade),
            level: Level(level),
            time: Reverse(Ticks(time)),
        };
        let flipull = PlayerRank::Flipull { stages: 9, frames: Reverse(1), blocks_to_go: Reverse(0) };
        let all = [heaven(9, 900, 10), heaven(10, 300, 99), heaven(9, 900, 9), heaven(9, 800, 1), flipull];
        assert_eq!(all.map(|rank| rank.place_among(&all)), [(3, 4), (1, 4), (2, 4), (4, 4), (1, 1)]);
    }
}
