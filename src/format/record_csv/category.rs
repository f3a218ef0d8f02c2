//! What a result may be compared with. Results of different categories never share a record.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::game::tetris::{Level, Mode};
use crate::game::{Region, flipull, mob4};
use crate::timeline::{Header, Origin};

/// Categories are listed in their derived order, so the order of fields and variants matters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Category {
    /// The bot, the demo, the solver or a trace's scripted inputs.
    pub is_bot: bool,
    pub contest: Contest,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Contest {
    Tetris {
        region: Region,
        mode: Mode,
        /// Unknown for a game that was joined late, and in the community's 0-19 tables.
        start: Option<Level>,
        /// Of a B-type game on the built-in core.
        height: Option<u8>,
    },
    Flipull(FlipullMode),
    /// Each by its name. `cheats` is empty if there were none.
    Mob4 {
        cheats: String,
        rules: String,
        mode: String,
        rotation: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum FlipullMode {
    Normal,
    Advance,
    /// One given pile, which no other game is measured against.
    Problem,
}

impl FlipullMode {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Advance, Self::Problem];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Contest {
    pub fn mob4(mode: mob4::Mode, system: mob4::System, conditions: mob4::Conditions) -> Self {
        let cheats = mob4::Conditions { switches: mob4::Switches::V1_5, ..conditions };
        Self::Mob4 {
            mode: mode.name().to_owned(),
            rotation: system.name().to_owned(),
            rules: conditions.switches.name(),
            cheats: cheats.tags().join(", "),
        }
    }

    /// Whether this is MoB4's mode in which the level is the stage that was passed.
    pub fn is_activation(&self) -> bool {
        matches!(self, Self::Mob4 { mode, .. } if mode == mob4::Mode::Activation.name())
    }
}

impl Category {
    /// `mode` and `start` are those of the game's statistics. The header's rules win where it has them.
    pub fn tetris(header: &Header, mode: Mode, start: Option<Level>) -> Self {
        let (mode, start) = header.rules.map_or((mode, start), |rules| (rules.mode, Some(rules.start_level)));
        let height = header.rules.filter(|_| mode == Mode::B).map(|rules| rules.height);
        Self::new(header, Contest::Tetris { region: header.region, mode, start, height })
    }

    /// `frame` is any frame of the run.
    pub fn flipull(header: &Header, frame: &flipull::Frame) -> Self {
        let mode = match frame.seconds {
            _ if frame.is_single => FlipullMode::Problem,
            Some(_) => FlipullMode::Normal,
            None => FlipullMode::Advance,
        };
        Self::new(header, Contest::Flipull(mode))
    }

    pub fn mob4(header: &Header) -> Self {
        let rules = header.mob4_rules();
        Self::new(header, Contest::mob4(rules.mode, rules.system, rules.conditions))
    }

    fn new(header: &Header, contest: Contest) -> Self {
        Self { is_bot: matches!(header.source, Origin::Bot | Origin::Trace | Origin::Movie), contest }
    }

    /// Only NES Tetris has one.
    pub fn region(&self) -> Option<Region> {
        if let Contest::Tetris { region, .. } = self.contest { Some(region) } else { None }
    }

    pub fn start_level(&self) -> Option<Level> {
        if let Contest::Tetris { start, .. } = self.contest { start } else { None }
    }

    /// The same for all the start levels and heights of one kind of game.
    pub fn without_start(&self) -> Self {
        let mut category = self.clone();
        if let Contest::Tetris { start, height, .. } = &mut category.contest {
            (*start, *height) = (None, None);
        }
        category
    }

    pub fn set_region(&mut self, corrected: Region) {
        if let Contest::Tetris { region, .. } = &mut self.contest {
            *region = corrected;
        }
    }

    /// As in JSON: `tetris`, `flipull` or `mob4`.
    pub fn game_key(&self) -> &'static str {
        match self.contest {
            Contest::Tetris { .. } => "tetris",
            Contest::Flipull(_) => "flipull",
            Contest::Mob4 { .. } => "mob4",
        }
    }

    pub fn game_name(&self) -> &'static str {
        match self.contest {
            Contest::Tetris { .. } => "NES Tetris",
            Contest::Flipull(_) => "Flipull",
            Contest::Mob4 { .. } => "MoB4",
        }
    }
}

/// `NTSC · 18 start`, `Flipull · Advance · bot`.
impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_start_text("open").fmt(f)
    }
}

impl Category {
    /// Its name, with `start_text` for a start level that it does not have.
    pub fn with_start_text(&self, start_text: &str) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, start_text))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, start_text: &str) -> fmt::Result {
        match &self.contest {
            Contest::Tetris { region, mode, start, height } => {
                write!(f, "{}{}", region.name(), if *mode == Mode::B { " · B-type" } else { "" })?;
                match start {
                    Some(level) => write!(f, " · {level} start")?,
                    None => write!(f, " · {start_text} start")?,
                }
                if let Some(height) = height {
                    write!(f, " · height {height}")?;
                }
            }
            Contest::Flipull(mode) => write!(f, "Flipull · {}", mode.name())?,
            Contest::Mob4 { mode, rotation, rules, cheats } => {
                write!(f, "MoB4")?;
                let mut names = [mode, rotation, rules, cheats].into_iter().filter(|name| !name.is_empty());
                names.try_for_each(|name| write!(f, " · {name}"))?;
            }
        }
        if self.is_bot { write!(f, " · bot") } else { Ok(()) }
    }
}
