//! Everything that a user can ask of the engine, and where each command goes.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::feed::Feed;
use super::played::GameChoice;
use super::scene::ActiveScene;
use super::{CaptureCommand, EngineHandle, EventOrder, Mob4Command, SlotId, Transport};
use crate::config::preferences::Preference;
use crate::fs::FileError;
use crate::game::flipull::Course;
use crate::game::flipull::stages::{StageError, Stages};
use crate::game::tetris::Rules;
use crate::game::{Millis, Pad, Region};
use crate::library::players::Closed;
use crate::records::{Category, Table};
use crate::source::Player;
use crate::source::built_in::Control;
use crate::source::follow::RoomUrl;
use crate::timeline::AnyRecording;
use crate::tournament::{MAX_DELAY, MAX_STATIONS, Refusal};

#[derive(Clone, Debug)]
pub enum Command {
    Event(EventOrder),
    /// Gives a slot to each player of a NestrisChamps room. With none, leaves the room.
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
    #[error("No event is open")]
    NoEvent,
    #[error("No game has ended yet")]
    NoFinishedGame,
    #[error(transparent)]
    Event(#[from] Refusal),
    /// An order that the event as it stands leaves nothing to do for.
    #[error("{0}")]
    NotNow(&'static str),
    #[error("Add 1 to {MAX_STATIONS} stations")]
    StationCount,
    #[error("No secret could be made: {0}")]
    NoSecret(io::Error),
    #[error("The event stays open until it is saved: {0}")]
    EventNotSaved(FileError),
    #[error("The event is closed without its last results: {0}")]
    ResultsLost(FileError),
    #[error("Cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: String },
    #[error(transparent)]
    FlipullStage(#[from] StageError),
    #[error(transparent)]
    Mob4Closed(#[from] Closed),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The command has taken effect, so it must not be given again.
    #[error("This has taken effect, but is not saved yet: {0}")]
    Unsaved(FileError),
}

impl EngineHandle {
    /// Carries out a command from a button, a key, HTTP or an order. An event's action is on disk when this succeeds.
    pub fn execute(&self, command: impl Into<Command>) -> Result<(), CommandError> {
        let (shared, now) = (&self.shared, Instant::now());
        match command.into() {
            Command::Event(order) => self.order(order)?,
            Command::Follow(url) => self.follow(url)?,
            Command::Capture(command) => self.command_capture(command)?,
            Command::Open(paths) => self.open(paths)?,
            Command::Watch(files) => shared.watch(files),
            Command::Demo => self.start_worker("demo", |engine| engine.shared.start_demo())?,
            Command::Play { rules, player } => self.play(GameChoice::Tetris(rules, player))?,
            Command::PlayFlipull { course, player } => self.play(GameChoice::Flipull(course, player))?,
            Command::Pad(pad) => self.set_pad(pad)?,
            Command::Pause => self.pause(),
            Command::Mob4(command) => self.command_mob4(command)?,
            Command::SetStages(stages) => shared.change(|state| state.stages = stages),
            Command::SetHints(hints) => shared.change(|state| state.hints = hints),
            Command::ShowRecords(only) => {
                shared.change(|state| state.set_scene(Some(ActiveScene::Records { only, since: now })));
            }
            Command::ShowPostGame => shared.change(|state| state.show_post_game(now))?,
            Command::GoLive => shared.change(|state| state.set_scene(None)),
            Command::Transport(transport) => shared.change(|state| state.transport(transport, now)),
            Command::SetName { slot, name } => {
                shared.change(|state| state.set_name(slot, &name));
                if slot.is_none() {
                    shared.save_settings(|settings| settings.name = name);
                }
            }
            Command::SetRegion { slot, region } => {
                self.change_feed(slot, |feed| feed.choose_region(region));
                if slot.is_none() {
                    shared.change_settings(|settings| settings.region = region);
                    self.set_up_waiting_game_again()?;
                }
            }
            Command::SetLayout(layout) => shared.change_settings(|settings| settings.layout.clone_from(&layout)),
            Command::Prefer(preference) => {
                if let Preference::ResetLines(lines) = preference {
                    self.library.set_reset_lines(lines);
                }
                shared.change_settings(|settings| settings.prefer(preference.clone()));
            }
            Command::RemoveSlot(slot) => shared.change(|state| state.live.remove(slot)),
            Command::ResetSlot(slot) => self.change_feed(Some(slot), |feed| feed.reset(false, now)),
            Command::SetDelay { slot, delay } => {
                self.change_feed(Some(slot), |feed| feed.delay.length = delay.min(MAX_DELAY));
            }
            Command::AlignStarts(on) => shared.change(|state| state.live.aligns_starts = on),
            Command::Notify(text) => shared.warn(text),
            Command::DismissNotices => shared.change(|state| state.notices.clear()),
        }
        Ok(())
    }

    /// Like [`Self::execute`], but a failure becomes a notice.
    pub fn send(&self, command: Command) {
        if let Err(error) = self.execute(command) {
            self.shared.warn(error.to_string());
        }
    }

    fn command_mob4(&self, command: Mob4Command) -> Result<(), CommandError> {
        match command {
            Mob4Command::Play(order) => self.play(GameChoice::Mob4(order))?,
            Mob4Command::Buttons(held) => self.control(Control::Buttons(held)),
            Mob4Command::Confirm(is_held) => self.confirm(is_held)?,
            Mob4Command::TogglePause => self.control(Control::TogglePause),
            Mob4Command::GiveUp => self.control(Control::GiveUp),
            Mob4Command::Change(change) => _ = self.shared.change(|state| state.storage.players.change(change)),
            Mob4Command::SetPieceNames(are_on) => self.shared.change(|state| state.has_piece_names = are_on),
        }
        Ok(())
    }

    /// With no slot named, the user's own.
    fn change_feed(&self, slot: Option<SlotId>, change: impl FnOnce(&mut Feed)) {
        self.shared.change(|state| state.live.feed_or_own(slot).map(change));
    }
}
