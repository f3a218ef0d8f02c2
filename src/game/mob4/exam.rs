//! Heaven's qualification exam: series of five games that move the qualified class.

use serde::{Deserialize, Serialize};

use super::Class;

/// What one game did to the exam.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ExamResult {
    /// The series goes on.
    Open,
    /// Five games neither beat the qualified class nor fell far below it.
    Steady,
    /// The next series is a try for a higher class.
    Try,
    /// The next series must defend the class.
    Caution,
    Promotion,
    TryFailed,
    WarningLifted,
    Demotion,
}

impl ExamResult {
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "Series goes on",
            Self::Steady => "No change",
            Self::Try => "Try earned",
            Self::Caution => "Caution!",
            Self::Promotion => "Promotion",
            Self::TryFailed => "Try failed",
            Self::WarningLifted => "Warning lifted",
            Self::Demotion => "Demotion",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exam {
    pub qualified: Class,
    /// Above the qualified class it is a try, and below it a caution.
    pub precedent: Option<Class>,
    pub series: Vec<Class>,
}

impl Exam {
    pub const SERIES: usize = 5;
    /// How far the average may lie below the qualified class.
    const SLACK: u8 = 2;

    /// Of the best three results, to the nearest class. A missing one counts as 0.
    pub fn average(results: &[Class]) -> Class {
        let mut best = results.to_vec();
        best.sort_unstable();
        Class(((best.iter().rev().take(3).map(|class| u32::from(class.0)).sum::<u32>() + 1) / 3) as u8)
    }

    /// The average that passes a try, or lifts a caution.
    pub fn target(&self, is_strict: bool) -> Option<Class> {
        self.precedent.map(|precedent| {
            if precedent > self.qualified {
                Class(precedent.0.saturating_add(is_strict.into()))
            } else {
                self.lowest_safe()
            }
        })
    }

    fn lowest_safe(&self) -> Class {
        Class(self.qualified.0.saturating_sub(Self::SLACK))
    }

    /// Enters a finished game. The strict exam is the wiki's.
    pub fn enter(&mut self, result: Class, is_strict: bool) -> ExamResult {
        self.series.push(result);
        let (average, is_full) = (Self::average(&self.series), self.series.len() >= Self::SERIES);
        let has_passed = self.target(is_strict).is_some_and(|target| average >= target) && (is_full || !is_strict);
        let verdict = match self.precedent.map(|precedent| precedent > self.qualified) {
            Some(true) if has_passed => ExamResult::Promotion,
            Some(false) if has_passed => ExamResult::WarningLifted,
            _ if !is_full => return ExamResult::Open,
            Some(true) => ExamResult::TryFailed,
            Some(false) => ExamResult::Demotion,
            None if average > self.qualified => ExamResult::Try,
            None if average < self.lowest_safe() && !is_strict => ExamResult::Caution,
            None => ExamResult::Steady,
        };
        let qualified = match (verdict, self.precedent) {
            (ExamResult::Promotion, Some(precedent)) => precedent,
            (ExamResult::Demotion, _) => Class(self.qualified.0.saturating_sub(1)),
            _ => self.qualified,
        };
        let precedent = matches!(verdict, ExamResult::Try | ExamResult::Caution).then_some(average);
        *self = Self { qualified, precedent, series: Vec::new() };
        verdict
    }
}
