//! The game's own record tables: the best three of a mode and a rotation system.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Grade, Level, Mode, Outcome, Switches, System, Ticks};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Empty for the marks that a table starts with.
    pub name: String,
    pub grade: Grade,
    pub level: Level,
    pub time: Ticks,
}

impl Entry {
    /// Outside Heaven the grade follows from the level, so one order serves all three modes.
    fn merit(&self) -> (Grade, Level, Reverse<Ticks>) {
        (self.grade, self.level, Reverse(self.time))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub mode: Mode,
    pub system: System,
    pub switches: Switches,
    pub entries: [Entry; 3],
}

impl Table {
    /// The name of a player who gives none.
    pub const NAMELESS: &str = "Mortal";

    pub fn new(mode: Mode, system: System, switches: Switches) -> Self {
        let entries = [3, 2, 1].map(|sections: u8| {
            let (grade, minutes) = if mode == Mode::Heaven { (9 * sections, 10) } else { (sections, sections) };
            let (level, time) = (Level(100 * u16::from(sections)), Ticks(3600 * u32::from(minutes)));
            Entry { name: String::new(), grade: Grade(grade), level, time }
        });
        Self { mode, system, switches, entries }
    }

    /// Returns the place taken, from 1. A full tie stays below, and a game with cheats stays out.
    pub fn enter(&mut self, name: &str, outcome: &Outcome) -> Option<u8> {
        let Outcome { rules, grade, level, time, .. } = *outcome;
        let entry = Entry { name: name.to_owned(), grade: grade.stored(), level, time };
        let is_fit = rules.mode != Mode::Activation && !rules.conditions.has_cheats();
        let place = self.entries.iter().position(|held| is_fit && entry.merit() > held.merit())?;
        self.entries[place..].rotate_right(1);
        self.entries[place] = entry;
        Some(place as u8 + 1)
    }
}
