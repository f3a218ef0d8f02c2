//! A snapshot of the game: all that the overlay and the statistics read, from the core or from the real game.

use serde::Serialize;

use super::{Buttons, Cap, Cards, Field, Grade, Grading, Kind, Level, Medals, Mode, Piece, Placed, Rows, Rules, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Giving up counts as one.
    TopOut,
    /// The roll was survived.
    Cleared,
}

impl Ending {
    pub fn name(self) -> &'static str {
        if self == Self::Cleared { "Cleared" } else { "Topped out" }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Ready,
    /// Includes the card frames and the roll.
    Play,
    Over(Ending),
}

/// The piece under control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Active {
    pub placed: Placed,
    /// The frames that it may rest before it locks. 0 under card 14.
    pub allowance: u8,
    /// What is left of them.
    pub timer: u8,
    /// The frames that moves may still give back. None under card 3, for no limit.
    pub budget: Option<u16>,
}

impl Active {
    pub const RESETS: u16 = 15;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    /// Under Big Block, two rows are one line.
    pub lines: u8,
    /// The piece, if it could move neither up, left nor right.
    pub spin: Option<Kind>,
}

impl Lock {
    pub fn is_hard(self) -> bool {
        self.lines >= 4 || self.spin.is_some()
    }

    /// None for a plain lock.
    pub fn name(self) -> Option<&'static str> {
        let names = ["INERT", "SINGLE", "DOUBLE", "TRIPLE", "JAFTAW", "DIJAW", "SARSAW", "SAFXAW", "XAMANAW"];
        (self != Self::default()).then(|| names[usize::from(self.lines.min(8))])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roll {
    pub left: Ticks,
    pub points: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// Frames since the game was set up, pauses left out.
    pub tick: Ticks,
    pub phase: Phase,
    /// Some frames before this one were not seen, so `locks` and `lines` may fall short.
    pub is_partial: bool,
    /// The game's own clock. It starts with the first piece, and stops for cards and for the roll.
    pub clock: Ticks,
    pub level: Level,
    pub field: Field,
    /// Full rows that have yet to vanish.
    pub clearing: Rows,
    pub active: Option<Active>,
    pub queue: [Piece; 3],
    pub hold: Option<Piece>,
    pub is_hold_used: bool,
    pub held: Buttons,
    pub locks: u32,
    pub lines: u32,
    pub last_lock: Lock,
    /// Lines cleared by the latest run of clearing locks.
    pub combo: u16,
    /// Hard clears since the last other clear.
    pub chain: u16,
    pub medals: Medals,
    pub roll: Option<Roll>,
    /// Only for Heaven.
    pub grading: Grading,
    /// Only for Activation.
    pub cards: Cards,
}

impl Frame {
    pub fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase { Some(ending) } else { None }
    }

    /// Heaven's grade after its caps. In the other modes, the sections cleared.
    pub fn grade(&self, rules: &Rules) -> Grade {
        match rules.mode {
            Mode::Heaven => self.grading.total().min(Cap::lowest(rules, self).map_or(Grade::MAX, |(_, cap)| cap)),
            _ => Grade(self.level.section()),
        }
    }

    /// As the game shows it. None where there is no grade.
    pub fn grade_name(&self, rules: &Rules) -> Option<String> {
        rules.mode.grade_name(self.grade(rules))
    }

    /// The cap that keeps the grade below the total, if one does.
    pub fn binding_cap(&self, rules: &Rules) -> Option<Cap> {
        let cap = Cap::lowest(rules, self).filter(|&(_, cap)| rules.mode == Mode::Heaven && cap < self.grading.total());
        cap.map(|(cap, _)| cap)
    }
}

impl Mode {
    /// None where there is no grade.
    pub fn grade_name(self, grade: Grade) -> Option<String> {
        let rank = if grade.0 >= 10 { "m".to_owned() } else { grade.0.to_string() };
        match self {
            Self::Heaven => Some(grade.to_string()),
            Self::Hell if grade.0 > 0 => Some(format!("🜏{rank}")),
            Self::Pandemonium if grade.0 > 0 => Some(format!("🜏m{rank}")),
            _ => None,
        }
    }
}
