//! What `mob4.ron` holds, and the changes that are made to it.

use serde::{Deserialize, Serialize};

use crate::game::mob4::{
    Awards, Conditions, Level, Mode, Outcome, PlayerFile, PlayerProgress, Rules, Setup, Switches, System, Table, Ticks,
};

type SectionTimes = [Option<Ticks>; Level::SECTIONS];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The player file chosen last.
    pub file: Option<String>,
    pub system: System,
    /// For each of [`System::ALL`].
    pub sonic: [bool; 3],
    pub reverse: [bool; 3],
    pub switches: Switches,
    /// Opens every mode, stage and secret, for practice and events.
    pub opens_all: bool,
}

/// Kept by name, so that guests and players of the real game have them too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct BestSections {
    player: String,
    mode: Mode,
    system: System,
    conditions: Conditions,
    times: SectionTimes,
}

impl BestSections {
    fn is_for(&self, player: &str, rules: &Rules) -> bool {
        (self.player.as_str(), self.mode, self.system, self.conditions)
            == (player, rules.mode, rules.system, rules.conditions)
    }
}

#[derive(Clone, Debug)]
pub enum Change {
    CreateFile(String),
    DeleteFile(String),
    SetOptions(Options),
    /// A game on the built-in core has ended. `has_file` says whether `player` is the name of a player file.
    Finish {
        player: String,
        has_file: bool,
        outcome: Outcome,
    },
    Sections {
        player: String,
        rules: Rules,
        times: SectionTimes,
    },
}

/// Why a game cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Closed {
    #[error("there is no MoB4 player file named {0}")]
    NoSuchFile(String),
    #[error("{} is not offered with this cheat", .0.name())]
    ByCheat(Mode),
    #[error("{} needs a player file that has unlocked it", .0.name())]
    Locked(Mode),
    #[error("stage {0} opens once the stage before it is passed")]
    Stage(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    version: u32,
    pub options: Options,
    files: Vec<PlayerFile>,
    tables: Vec<Table>,
    sections: Vec<BestSections>,
}

impl Default for Save {
    fn default() -> Self {
        Self { version: Self::VERSION, options: Options::default(), files: vec![], tables: vec![], sections: vec![] }
    }
}

impl Save {
    pub const VERSION: u32 = 1;

    pub fn files(&self) -> &[PlayerFile] {
        &self.files
    }

    pub fn file(&self, name: &str) -> Option<&PlayerFile> {
        self.files.iter().find(|file| file.name == name)
    }

    pub fn table(&self, mode: Mode, system: System, switches: Switches) -> Table {
        let kept =
            self.tables.iter().find(|table| (table.mode, table.system, table.switches) == (mode, system, switches));
        kept.cloned().unwrap_or_else(|| Table::new(mode, system, switches))
    }

    pub fn best_sections(&self, player: &str, rules: &Rules) -> SectionTimes {
        self.sections.iter().find(|best| best.is_for(player, rules)).map(|best| best.times).unwrap_or_default()
    }

    /// Whether the player with `file` may play `rules`. With `opens_all`, only a cheat closes a mode.
    pub fn check(&self, file: Option<&str>, rules: &Rules, opens_all: bool) -> Result<(), Closed> {
        let file = file.map(|name| self.file(name).ok_or_else(|| Closed::NoSuchFile(name.to_owned()))).transpose()?;
        let progress = file.map_or_else(PlayerProgress::default, |file| file.progress(rules.mode, rules.conditions));
        let is_stage_open = rules.stage.saturating_sub(1) <= progress.record(rules.system).stage;
        match rules.mode {
            mode if !rules.conditions.offers(mode) => Err(Closed::ByCheat(mode)),
            _ if opens_all || self.options.opens_all => Ok(()),
            mode if !progress.is_open(mode) => Err(Closed::Locked(mode)),
            Mode::Activation if !is_stage_open => Err(Closed::Stage(rules.stage)),
            _ => Ok(()),
        }
    }

    /// The game that `player` begins, with the exam and the qualified class of their file if they have one.
    pub fn setup(&self, player: &str, has_file: bool, rules: Rules) -> Setup {
        let progress = self.file(player).filter(|_| has_file).map(|file| file.progress(rules.mode, rules.conditions));
        let exam = progress.map(|progress| progress.record(rules.system).exam.clone());
        Setup {
            rules: Rules { qualified: exam.as_ref().map(|exam| exam.qualified), ..rules },
            exam,
            best_sections: self.best_sections(player, &rules),
            awards: Awards::default(),
        }
    }

    pub fn apply(&mut self, change: &Change) -> Awards {
        match change {
            Change::CreateFile(name) => {
                if self.file(name).is_none() && !name.is_empty() {
                    self.files.push(PlayerFile::new(name.clone()));
                }
            }
            Change::DeleteFile(name) => {
                self.files.retain(|file| file.name != *name);
                self.sections.retain(|best| best.player != *name);
                self.options.file.take_if(|chosen| chosen == name);
            }
            Change::SetOptions(options) => self.options.clone_from(options),
            Change::Finish { player, has_file, outcome } => return self.finish(player, *has_file, outcome),
            Change::Sections { player, rules, times } => {
                let mut best = self.best_sections(player, rules);
                for (best, time) in best.iter_mut().zip(times) {
                    *best = best.iter().chain(time).min().copied();
                }
                let Rules { mode, system, conditions, .. } = *rules;
                self.sections.retain(|best| !best.is_for(player, rules));
                self.sections.push(BestSections { player: player.clone(), mode, system, conditions, times: best });
            }
        }
        Awards::default()
    }

    fn finish(&mut self, player: &str, has_file: bool, outcome: &Outcome) -> Awards {
        let Rules { mode, system, conditions: Conditions { switches, .. }, .. } = outcome.rules;
        let mut table = self.table(mode, system, switches);
        let place = table.enter(player, outcome);
        if place.is_some() {
            self.tables.retain(|other| (other.mode, other.system, other.switches) != (mode, system, switches));
            self.tables.push(table);
        }
        let file = self.files.iter_mut().find(|file| has_file && file.name == player);
        Awards { opened: file.and_then(|file| file.enter(outcome)), place }
    }
}
