//! A player file: bests, the exam, and the points that open Pandemonium and Activation.

use serde::{Deserialize, Serialize};

use super::{Conditions, Ending, Exam, Frame, Grade, Level, Mode, Rules, Switch, System, Ticks};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub rules: Rules,
    pub grade: Grade,
    pub level: Level,
    pub time: Ticks,
    pub is_cleared: bool,
}

impl Outcome {
    pub fn of(rules: &Rules, frame: &Frame) -> Self {
        let is_cleared = frame.ending() == Some(Ending::Cleared);
        Self { rules: *rules, grade: frame.grade(rules), level: frame.level, time: frame.clock, is_cleared }
    }
}

/// A player's record with one rotation system.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SystemRecord {
    pub heaven: Grade,
    pub exam: Exam,
    /// The grades of these two follow from the level.
    pub hell: Level,
    pub pandemonium: Level,
    /// The highest stage of Activation passed.
    pub stage: u8,
}

/// What a player has done under one set of cheats and switches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerProgress {
    pub conditions: Conditions,
    pub points: u32,
    pub has_pandemonium: bool,
    pub has_activation: bool,
    /// In the order of [`System::ALL`].
    #[serde(rename = "standings")]
    pub systems: [SystemRecord; 3],
}

impl PlayerProgress {
    const PANDEMONIUM_POINTS: u32 = 5000;
    const ACTIVATION_POINTS: u32 = 10_000;
    /// A Hell game that ends at this level opens Pandemonium at once, with a gift of points.
    pub const HELL_SHORTCUT: Level = Level(500);
    const SHORTCUT_POINTS: u32 = 2500;

    pub fn record(&self, system: System) -> &SystemRecord {
        &self.systems[system as usize]
    }

    pub fn is_open(&self, mode: Mode) -> bool {
        match mode {
            Mode::Heaven | Mode::Hell => true,
            Mode::Pandemonium => self.has_pandemonium,
            Mode::Activation => self.has_activation,
        }
    }

    /// The way to a closed mode, in percent. Activation's shows once Pandemonium is open.
    pub fn percent_to(&self, mode: Mode) -> Option<u32> {
        let needed = match mode {
            Mode::Pandemonium => Self::PANDEMONIUM_POINTS,
            Mode::Activation if self.has_pandemonium => Self::ACTIVATION_POINTS,
            _ => return None,
        };
        Some((self.points / (needed / 100)).min(100))
    }

    /// Returns the mode that the game has opened. A game opens at most one.
    fn enter(&mut self, outcome: &Outcome) -> Option<Mode> {
        let Outcome { rules, grade, level, .. } = *outcome;
        let record = &mut self.systems[rules.system as usize];
        let points = match rules.mode {
            Mode::Heaven => {
                record.heaven = record.heaven.max(grade.stored());
                record.exam.enter(grade.class(), rules.has(Switch::StrictExam));
                5 * u32::from(grade.stored().0)
            }
            Mode::Hell => {
                record.hell = record.hell.max(level);
                u32::from(level.0 / 2)
            }
            Mode::Pandemonium => {
                record.pandemonium = record.pandemonium.max(level);
                2 * u32::from(level.0)
            }
            Mode::Activation => {
                // A stage that was only open for practice opens no others.
                record.stage += u8::from(outcome.is_cleared && rules.stage.checked_sub(1) == Some(record.stage));
                0
            }
        };
        let takes_shortcut = !self.has_pandemonium && rules.mode == Mode::Hell && level >= Self::HELL_SHORTCUT;
        self.points = self.points.saturating_add(points + if takes_shortcut { Self::SHORTCUT_POINTS } else { 0 });
        if !self.has_pandemonium {
            self.has_pandemonium =
                takes_shortcut || (self.points >= Self::PANDEMONIUM_POINTS && !self.conditions.max_gravity);
            return self.has_pandemonium.then_some(Mode::Pandemonium);
        }
        let opens = !self.has_activation && self.points >= Self::ACTIVATION_POINTS && !self.conditions.has_cheats();
        self.has_activation |= opens;
        opens.then_some(Mode::Activation)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerFile {
    pub name: String,
    progress: Vec<PlayerProgress>,
}

impl PlayerFile {
    pub fn new(name: String) -> Self {
        Self { name, progress: Vec::new() }
    }

    /// The progress that counts for `mode` under `conditions`.
    pub fn progress(&self, mode: Mode, conditions: Conditions) -> PlayerProgress {
        let conditions = conditions.for_mode(mode);
        let kept = self.progress.iter().find(|progress| progress.conditions == conditions);
        kept.cloned().unwrap_or_else(|| PlayerProgress { conditions, ..PlayerProgress::default() })
    }

    /// Enters a finished game, and returns the mode that it has opened.
    pub fn enter(&mut self, outcome: &Outcome) -> Option<Mode> {
        let mut progress = self.progress(outcome.rules.mode, outcome.rules.conditions);
        let opened = progress.enter(outcome);
        self.progress.retain(|other| other.conditions != progress.conditions);
        self.progress.push(progress);
        opened
    }
}
