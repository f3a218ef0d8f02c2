//! A whole game, laid out for the replay studio: where to step to, what to mark, and what went wrong.

mod alignment;
mod board;
mod flipull;
mod mob4;
mod tetris;

pub use alignment::Alignment;
use strum::IntoStaticStr;

use super::counted;
use crate::game::Millis;
use crate::game::mob4::{Grade, Mode};
use crate::game::tetris::Score;
use crate::timeline::AnyRecording;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
pub enum MarkKind {
    Tetris,
    Drought,
    Transition,
    #[strum(serialize = "Max-out")]
    MaxOut,
    Section,
    #[strum(serialize = "COOL")]
    Cool,
    Grade,
    Card,
    Stage,
    Throw,
    Miss,
    #[strum(serialize = "Your mark")]
    User,
}

impl MarkKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Something to show on the bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub kind: MarkKind,
    pub at: Millis,
    /// Later than `at` only for a drought.
    pub until: Millis,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Percent,
    Grade(Mode),
}

/// A stat over time. Each value holds until the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub name: &'static str,
    pub unit: Unit,
    pub points: Vec<(Millis, u32)>,
    /// The top of its axis.
    pub top: u32,
}

impl Series {
    fn new(name: &'static str, unit: Unit, least_top: u32, points: impl IntoIterator<Item = (Millis, u32)>) -> Self {
        let mut points: Vec<_> = points.into_iter().collect();
        points.dedup_by_key(|&mut (_, value)| value);
        Self { name, unit, top: points.iter().map(|&(_, value)| value).fold(least_top, u32::max), points }
    }

    /// None before the first value.
    pub fn at(&self, time: Millis) -> Option<u32> {
        let index = self.points.partition_point(|&(at, _)| at <= time).checked_sub(1)?;
        Some(self.points[index].1)
    }

    pub fn text(&self, value: u32) -> String {
        match self.unit {
            Unit::Count => Score(value).to_string(),
            Unit::Percent => format!("{value}%"),
            Unit::Grade(mode) => mode.grade_name(Grade(value as u8)).unwrap_or_else(|| "–".to_owned()),
        }
    }
}

/// A table with a row for each level, section or stage, and the time at which that began.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splits {
    pub headings: &'static [&'static str],
    pub rows: Vec<(Millis, Vec<String>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    Hole,
    CoveredWell,
    LastCleanBoard,
    MissedCool,
    IllegalThrow,
    Miss,
    LostStage,
}

impl MistakeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hole => "Hole made",
            Self::CoveredWell => "Well covered",
            Self::LastCleanBoard => "Last clean board",
            Self::MissedCool => "COOL missed",
            Self::IllegalThrow => "Illegal throw",
            Self::Miss => "Wildcard spent",
            Self::LostStage => "Stage lost",
        }
    }
}

/// An entry of "where it went wrong", in Flipull or MoB4.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub kind: MistakeKind,
    /// Just before it happens: for a piece, its spawn.
    pub at: Millis,
    pub detail: String,
    /// It was costly, or the game never got over it.
    pub is_serious: bool,
}

/// Every list is in the order of time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// When each piece spawned; in Flipull, when each throw could be chosen.
    pub pieces: Vec<Millis>,
    /// When each clear happened; in Flipull, when each stage was cleared.
    pub clears: Vec<Millis>,
    /// The lines after each clear; in Flipull, the throws so far.
    pub progress: Vec<(Millis, u32)>,
    pub marks: Vec<Mark>,
    pub graphs: Vec<Series>,
    pub splits: Splits,
    pub mistakes: Vec<Mistake>,
}

impl Review {
    pub fn of(game: &AnyRecording) -> Self {
        let mut review = match game {
            AnyRecording::Tetris(game) => tetris::review(game),
            AnyRecording::Flipull(game) => flipull::review(&game.frames),
            AnyRecording::Mob4(game) => mob4::review(game),
        };
        for &at in &game.header().marks {
            review.mark(MarkKind::User, at.min(game.duration()), "Marked on air".to_owned());
        }
        review.marks.sort_by_key(|mark| mark.at);
        review.mistakes.sort_by_key(|mistake| mistake.at);
        review
    }

    fn mark(&mut self, kind: MarkKind, at: Millis, text: String) {
        self.marks.push(Mark { kind, at, until: at, text });
    }
}
