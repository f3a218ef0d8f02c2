//! What a replay keeps beside its frames, so that it shows what the player saw.

use serde::{Deserialize, Serialize};

use super::{Exam, ExamResult, Frame, Level, Mode, Rules, Switch, Ticks};

/// What a finished game won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Awards {
    pub opened: Option<Mode>,
    /// In the game's record table, from 1.
    pub place: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub rules: Rules,
    /// As it stood before the game.
    pub exam: Option<Exam>,
    /// The player's best time for each section, before the game.
    pub best_sections: [Option<Ticks>; Level::SECTIONS],
    pub awards: Awards,
}

impl Setup {
    pub fn of(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// What a game that ended on `frame` did to the exam, and the exam after it.
    pub fn exam_after(&self, frame: &Frame) -> Option<(ExamResult, Exam)> {
        let mut exam = self.exam.clone().filter(|_| self.rules.mode == Mode::Heaven && frame.ending().is_some())?;
        Some((exam.enter(frame.grade(&self.rules).class(), self.rules.has(Switch::StrictExam)), exam))
    }
}
