//! What is chosen before a game: mode, rotation, cheats, and the points on which the wiki and v1.5 differ.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Class, Level, System};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    #[serde(alias = "Heaven")]
    Heaven,
    #[serde(alias = "Hell")]
    Hell,
    #[serde(alias = "Pandemonium")]
    Pandemonium,
    #[serde(alias = "Activation")]
    Activation,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Heaven, Self::Hell, Self::Pandemonium, Self::Activation];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(text));
        named.ok_or("the mode is heaven, hell, pandemonium or activation")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Beginner,
    Novice,
    #[default]
    Standard,
    Expert,
    #[strum(serialize = "what even is life")]
    Life,
}

impl Difficulty {
    pub const ALL: [Self; 5] = [Self::Beginner, Self::Novice, Self::Standard, Self::Expert, Self::Life];

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn is_gentle(self) -> bool {
        matches!(self, Self::Beginner | Self::Novice)
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |it: &Self| it.name().rsplit(' ').next().is_some_and(|word| word.eq_ignore_ascii_case(text));
        Self::ALL.into_iter().find(is_named).ok_or("the difficulty is beginner, novice, standard, expert or life")
    }
}

/// A point on which the game's wiki page differs from v1.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    CoolLimits,
    BeginnerSpeedCap,
    SpinPerClear,
    FixedRollSpeed,
    StrictExam,
    LongActivation,
    PrintedTables,
    WikiCards,
}

impl Switch {
    /// Each with what it does when on.
    pub const ALL: [(Self, &str); 8] = [
        (Self::CoolLimits, "Beginner and Novice limit the COOLs, not the speed boosts"),
        (Self::BeginnerSpeedCap, "Beginner holds Hell and Pandemonium at level 500 speeds"),
        (Self::SpinPerClear, "Three spin clears, not three spin lines, make a Tetris COOL"),
        (Self::FixedRollSpeed, "Heaven's roll has one speed, whatever the boosts"),
        (Self::StrictExam, "The exam needs five games and a higher average, and never demotes"),
        (Self::LongActivation, "A lit card waits a piece longer, and the roll comes later and lasts 50 s"),
        (Self::PrintedTables, "Gravity at level 70 and decay at grades 1 and 2 are as printed"),
        (Self::WikiCards, "Cards 3, 7, 12, 14, 17 and 20 work as the wiki describes"),
    ];
}

/// The switches that are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Switch>", into = "Vec<Switch>")]
pub struct Switches(u8);

impl Switches {
    pub const V1_5: Self = Self(0);
    pub const WIKI: Self = Self(u8::MAX);

    pub fn has(self, switch: Switch) -> bool {
        self.0 >> switch as u8 & 1 == 1
    }

    pub fn with(self, switch: Switch, is_on: bool) -> Self {
        Self(self.0 & !(1 << switch as u8) | u8::from(is_on) << switch as u8)
    }

    /// A mixture is named by the numbers of its switches, from 1.
    pub fn name(self) -> String {
        let on = (1..).zip(Switch::ALL).filter(|&(_, (switch, _))| self.has(switch));
        match self {
            Self::V1_5 => "v1.5".to_owned(),
            Self::WIKI => "Wiki".to_owned(),
            _ => on.fold("Mixed ".to_owned(), |name, (number, _): (u8, _)| name + &number.to_string()),
        }
    }
}

impl From<Vec<Switch>> for Switches {
    fn from(switches: Vec<Switch>) -> Self {
        switches.into_iter().fold(Self::V1_5, |set, switch| set.with(switch, true))
    }
}

impl From<Switches> for Vec<Switch> {
    fn from(set: Switches) -> Self {
        Switch::ALL.into_iter().map(|(switch, _)| switch).filter(|&switch| set.has(switch)).collect()
    }
}

impl FromStr for Switches {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = [Self::V1_5, Self::WIKI].into_iter().find(|set| set.name().eq_ignore_ascii_case(text));
        named.ok_or("the rule set is v1.5 or wiki")
    }
}

/// Cheats and switches. Results under different ones are kept apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    pub big_block: bool,
    pub max_gravity: bool,
    pub difficulty: Difficulty,
    pub switches: Switches,
}

impl Conditions {
    /// Any cheat bars the record tables.
    pub fn has_cheats(self) -> bool {
        self != Self { switches: self.switches, ..Self::default() }
    }

    /// Whether the cheats leave `mode` on offer.
    pub fn offers(self, mode: Mode) -> bool {
        match mode {
            Mode::Heaven => true,
            Mode::Hell | Mode::Pandemonium => !self.max_gravity,
            Mode::Activation => !self.max_gravity && !self.big_block,
        }
    }

    /// The conditions under which progress in `mode` is kept. In Activation the difficulty changes only the picture.
    pub fn for_mode(self, mode: Mode) -> Self {
        if mode == Mode::Activation { Self { difficulty: Difficulty::Standard, ..self } } else { self }
    }

    /// Whatever is not the default, in words.
    pub fn tags(self) -> Vec<String> {
        let tags = [
            self.big_block.then(|| "Big Block".to_owned()),
            self.max_gravity.then(|| "20G".to_owned()),
            (self.difficulty != Difficulty::Standard).then(|| self.difficulty.name().to_owned()),
            (self.switches != Switches::V1_5).then(|| format!("{} rules", self.switches.name())),
        ];
        tags.into_iter().flatten().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub mode: Mode,
    pub system: System,
    /// Up drops without locking, and Down locks.
    pub sonic: bool,
    /// Swaps the two turn buttons.
    pub reverse: bool,
    pub conditions: Conditions,
    /// Activation's stage, from 1.
    pub stage: u8,
    /// The player's qualified class, or none without a player file.
    pub qualified: Option<Class>,
}

impl Default for Rules {
    fn default() -> Self {
        let (mode, system, conditions) = Default::default();
        Self { mode, system, sonic: false, reverse: false, conditions, stage: 1, qualified: None }
    }
}

impl Rules {
    pub const STAGES: u8 = 15;

    pub fn has(&self, switch: Switch) -> bool {
        self.conditions.switches.has(switch)
    }

    pub fn stage_name(&self) -> &'static str {
        let names = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"];
        names[usize::from(self.stage.clamp(1, Self::STAGES) - 1)]
    }

    /// The most COOLs of each kind that a section gives.
    pub fn cools_per_section(&self) -> u8 {
        match self.conditions.difficulty {
            Difficulty::Beginner if self.has(Switch::CoolLimits) => 1,
            Difficulty::Novice if self.has(Switch::CoolLimits) => 2,
            _ => 3,
        }
    }

    /// The grades that make a speed boost. None where there are no boosts.
    pub fn grades_per_boost(&self) -> Option<u8> {
        match self.conditions.difficulty {
            Difficulty::Beginner if !self.has(Switch::CoolLimits) => None,
            Difficulty::Novice if !self.has(Switch::CoolLimits) => Some(10),
            _ => Some(5),
        }
    }

    /// The spin credit that makes a claim for a Tetris COOL.
    pub fn credit_per_claim(&self) -> u8 {
        if self.conditions.big_block { 1 } else { 3 }
    }

    /// Whether blocks are drawn as outlines.
    pub fn has_shadows(&self, level: Level) -> bool {
        let difficulty = self.conditions.difficulty;
        difficulty == Difficulty::Expert || (self.mode == Mode::Hell && level.0 >= 500 && !difficulty.is_gentle())
    }

    /// How many of these show their disguise: the third, second and first preview, the hold, the active piece.
    pub fn polymorphs(&self, level: Level) -> u8 {
        match self.conditions.difficulty {
            Difficulty::Life => 5,
            difficulty if self.mode == Mode::Pandemonium && !difficulty.is_gentle() => level.section().clamp(4, 9) - 4,
            _ => 0,
        }
    }

    pub fn has_ghost(&self, level: Level) -> bool {
        let difficulty = self.conditions.difficulty;
        self.mode == Mode::Heaven && (difficulty.is_gentle() || (difficulty == Difficulty::Standard && level.0 < 100))
    }
}
