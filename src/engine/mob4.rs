//! The commands for a game of MoB4 on the built-in core.

use crate::game::mob4::{Buttons, Rules};
use crate::library::players::Change;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mob4Player {
    /// The name of a player file.
    File(String),
    /// A player without one, and their name for the records.
    Guest(String),
    Bot,
}

/// A game to set up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mob4Choice {
    /// The qualified class is taken from the player file.
    pub rules: Rules,
    pub entrant: Mob4Player,
    /// Plays it even if it is locked.
    pub opens_all: bool,
}

impl Mob4Choice {
    pub fn file(&self) -> Option<&str> {
        if let Mob4Player::File(name) = &self.entrant { Some(name) } else { None }
    }
}

#[derive(Clone, Debug)]
pub enum Mob4Command {
    /// The game waits for its first key.
    Play(Mob4Choice),
    /// The buttons now held.
    Buttons(Buttons),
    /// Whether Enter is held. It starts a game, resumes it, hurries the curtain, and starts the next.
    Confirm(bool),
    TogglePause,
    GiveUp,
    Change(Change),
    /// Switches the alternative piece names.
    SetPieceNames(bool),
}

/// Where a game on the built-in core stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mob4State {
    Waiting,
    Running,
    Paused,
    Over,
}
