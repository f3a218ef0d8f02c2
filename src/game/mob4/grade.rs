//! Heaven's 105 grades, the exam's 39 classes, and the caps that hold a grade down.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Ending, Frame, Phase, Rules};

const LETTERS: [&str; 11] = ["#", "F", "D", "C", "B", "A", "S", "X", "V", "Ω", "☥"];
const MASTERS: [(&str, &str); 6] = [
    ("M", "Master"),
    ("GM", "Grand Master"),
    ("GM+", "Grand Master+"),
    ("ΩM", "Omega Master"),
    ("ΩM+", "Omega Master+"),
    ("☥M", "Ankh Master"),
];

/// 0 to 120.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grade(pub u8);

impl Grade {
    pub const MASTER: Self = Self(99);
    pub const MAX: Self = Self(120);

    pub fn class(self) -> Class {
        Class(if self <= Self::MASTER { self.0 / 3 } else { 34 + (self.min(Self::MAX).0 - 100) / 5 })
    }

    /// As records keep it: above 100, the lowest grade of the same name.
    pub fn stored(self) -> Self {
        if self.0 > 100 { Self(self.0 / 5 * 5) } else { self }
    }

    /// The long name, from Master up.
    pub fn title(self) -> Option<&'static str> {
        self.class().master().map(|(_, title)| title)
    }

    /// The lowest grade with another name.
    pub fn next(self) -> Option<Self> {
        (self < Self::MAX).then(|| Self(if self.0 < 100 { self.0 + 1 } else { self.0 / 5 * 5 + 5 }))
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0..9 => (9 - self.0).fmt(f),
            9..99 => f.pad(&format!("{}{}", LETTERS[usize::from(self.0 / 9)], self.0 % 9 + 1)),
            _ => self.class().fmt(f),
        }
    }
}

/// 0 to 38.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Class(pub u8);

impl Class {
    pub const GRAND_MASTER: Self = Self(34);
    pub const OMEGA_MASTER: Self = Self(36);
    pub const MAX: Self = Self(38);

    fn master(self) -> Option<(&'static str, &'static str)> {
        MASTERS.get(usize::from(self.min(Self::MAX).0.checked_sub(33)?)).copied()
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.master() {
            Some((name, _)) => f.pad(name),
            None => f.pad(&[LETTERS[usize::from(self.0 / 3)], ["-", "", "+"][usize::from(self.0 % 3)]].concat()),
        }
    }
}

/// A reason why the grade cannot pass some value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cap {
    NoPlayerFile,
    BeforeRoll,
    Qualification,
    RollPoints,
    RollNotSurvived,
}

impl Cap {
    /// The lowest cap that applies, and what it allows. Of equal caps, the one that is hardest to lift.
    pub fn lowest(rules: &Rules, frame: &Frame) -> Option<(Self, Grade)> {
        let by_class = rules.qualified.filter(|&class| class < Class::OMEGA_MASTER);
        let caps = [
            rules.qualified.is_none().then_some((Self::NoPlayerFile, 99)),
            frame.roll.is_none().then_some((Self::BeforeRoll, 99)),
            by_class.map(|class| (Self::Qualification, if class < Class::GRAND_MASTER { 105 } else { 115 })),
            frame.roll.filter(|roll| roll.points < 20).map(|roll| (Self::RollPoints, 100 + roll.points as u8)),
            (frame.phase != Phase::Over(Ending::Cleared)).then_some((Self::RollNotSurvived, 119)),
        ];
        caps.into_iter().flatten().min_by_key(|&(_, grade)| grade).map(|(cap, grade)| (cap, Grade(grade)))
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::NoPlayerFile => "no player file",
            Self::BeforeRoll => "level Ω not reached",
            Self::Qualification => "qualified class",
            Self::RollPoints => "roll points",
            Self::RollNotSurvived => "roll not survived",
        }
    }
}
