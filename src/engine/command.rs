//! Everything that a user can ask of the engine.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::{CaptureCommand, EventOrder, Mob4Command, SlotId, Transport};
use crate::config::preferences::Preference;
use crate::fs::FileError;
use crate::game::flipull::Course;
use crate::game::flipull::stages::Stages;
use crate::game::tetris::Rules;
use crate::game::{Millis, Pad, Region};
use crate::records::{Category, Table};
use crate::source::Player;
use crate::source::follow::RoomUrl;
use crate::timeline::AnyRecording;

#[derive(Clone, Debug)]
pub enum Command {
    Event(EventOrder),
    /// Seats the players of a NestrisChamps room. With none, leaves the room.
    Follow(Option<RoomUrl>),
    Capture(CaptureCommand),
    /// Loads files in the background, and then plays them side by side. Videos go into the library instead.
    Open(Vec<PathBuf>),
    /// Plays the games of files that are already loaded.
    Watch(Vec<Vec<AnyRecording>>),
    /// Plays the demo, if nothing else is on air by the time that it is ready.
    Demo,
    PlayFlipull {
        course: Course,
        player: Player,
    },
    /// Flipull's stages from now on: those of a ROM, or the built-in ones.
    SetStages(Arc<Stages>),
    /// Switches Flipull's aim line and best throw.
    SetHints(bool),
    /// Sets up a game of NES Tetris.
    Play {
        rules: Rules,
        player: Player,
    },
    Mob4(Mob4Command),
    /// Puts the record tables on air: one, or all in turn.
    ShowRecords(Option<(Table, Category)>),
    /// Closes the replay or the game, and shows the live slots.
    GoLive,
    Transport(Transport),
    /// Pauses a keyboard game that is running.
    Pause,
    /// The buttons now held on the keyboard.
    Pad(Pad),
    /// With no slot, this is the user's own name, which is saved.
    SetName {
        slot: Option<SlotId>,
        name: String,
    },
    /// With no slot, this is the saved default.
    SetRegion {
        slot: Option<SlotId>,
        region: Region,
    },
    SetLayout(String),
    Prefer(Preference),
    /// Puts the post-game screen of the replay, or of each live slot's latest game, on air.
    ShowPostGame,
    /// Forgets a slot whose source has left.
    RemoveSlot(SlotId),
    /// Reads a live slot afresh from its next frame.
    ResetSlot(SlotId),
    SetDelay {
        slot: SlotId,
        delay: Millis,
    },
    /// Holds back the live games that begin early, so that all run level.
    AlignStarts(bool),
    /// Shows the user a message off air.
    Notify(String),
    DismissNotices,
}

impl From<EventOrder> for Command {
    fn from(order: EventOrder) -> Self {
        Self::Event(order)
    }
}

/// Why a command is not a plain success. Each is a sentence for the user.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// It cannot be done as things stand.
    #[error("{0}")]
    Refused(String),
    /// The command has taken effect, so it must not be given again.
    #[error("This has taken effect, but is not saved yet: {0}")]
    Unsaved(FileError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl CommandError {
    pub fn refused(reason: impl ToString) -> Self {
        Self::Refused(reason.to_string())
    }
}
