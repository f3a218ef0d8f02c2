//! Everything that a user can ask of the engine, and where each command goes.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::feed::Feed;
use super::played::GameChoice;
use super::state::State;
use super::{CaptureCommand, EngineHandle, EventOrder, Mob4Command, Rival, SlotId, Transport};
use crate::config::outputs::{MAIN, MAX_NAME_LETTERS, MAX_OUTPUTS, OutputChange, OutputSettings, SceneKind};
use crate::config::preferences::Preference;
use crate::fs::FileError;
use crate::game::flipull::Course;
use crate::game::flipull::stages::{StageError, Stages};
use crate::game::tetris::{Rules, Scenario};
use crate::game::{Millis, Pad, Region};
use crate::library::players::Closed;
use crate::records::TableChoice;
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
    /// Loads files in the background, and then reviews them side by side. Videos go into the library instead, and
    /// ROMs are kept for their movies.
    Open(Vec<PathBuf>),
    /// Gives up on a movie that is being played, or that waits for its ROM.
    StopOpening,
    /// Reviews the games of files that are already loaded.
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
    /// Sets up NES Tetris from a position, for the keyboard.
    Practise(Arc<Scenario>),
    /// Starts that position again.
    Retry,
    Mob4(Mob4Command),
    /// Ends the game on a built-in core. The outputs that show it go live.
    ClosePlayed,
    /// The same for the game under review.
    CloseReview,
    SetScene {
        output: String,
        scene: SceneKind,
    },
    /// The records scene, with one table where it would have all in turn.
    ShowRecordTable {
        output: String,
        table: TableChoice,
    },
    /// Notes the present moment in the replays of the games on this output.
    MarkMoment(String),
    /// Shows the last seconds of this output again, or ends that early.
    InstantReplay(String),
    /// With none, the race is over.
    Race(Option<Rival>),
    AddOutput(OutputSettings),
    RemoveOutput(String),
    /// Whether what is opened or played stays off air until it is put there. That needs a control window.
    SetPrivate(bool),
    /// Moves through the game under review.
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
    Prefer(Preference),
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
    DismissNotice(String),
}

impl Command {
    pub fn show_on_main(scene: SceneKind) -> Self {
        Self::SetScene { output: MAIN.to_owned(), scene }
    }

    pub fn change_output(output: &str, change: OutputChange) -> Self {
        Self::Prefer(Preference::Output(output.to_owned(), change))
    }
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
    #[error("No scorekeeper has that token")]
    NoScorekeeper,
    #[error("No game has ended yet")]
    NoFinishedGame,
    #[error("There is no output named {0}")]
    NoOutput(String),
    #[error("An output's name has 1 to {MAX_NAME_LETTERS} small letters, digits or hyphens")]
    OutputName,
    #[error("There can be at most {MAX_OUTPUTS} outputs")]
    TooManyOutputs,
    #[error(transparent)]
    Event(#[from] Refusal),
    /// It cannot be done as things stand.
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
            Command::StopOpening => shared.change(|state| state.set_opening(None)),
            Command::Watch(files) => shared.watch(files),
            Command::Demo => self.start_worker("demo", |engine| engine.shared.start_demo())?,
            Command::Play { rules, player } => self.play(GameChoice::Tetris(rules, player))?,
            Command::Practise(scenario) => self.play(GameChoice::Practice(scenario))?,
            Command::Retry => self.retry()?,
            Command::PlayFlipull { course, player } => self.play(GameChoice::Flipull(course, player))?,
            Command::Pad(pad) => self.set_pad(pad)?,
            Command::Pause => self.pause(),
            Command::Mob4(command) => self.command_mob4(command)?,
            Command::SetStages(stages) => shared.change(|state| state.stages = stages),
            Command::SetHints(hints) => shared.change(|state| state.hints = hints),
            Command::ClosePlayed => shared.change(State::close_played),
            Command::CloseReview => shared.change(State::close_review),
            Command::SetScene { output, scene } => self.set_scene(&output, scene)?,
            Command::ShowRecordTable { output, table } => self.show_record_table(&output, table)?,
            Command::MarkMoment(output) => shared.change(|state| state.mark_moment(&output, now))?,
            Command::InstantReplay(output) => self.toggle_instant_replay(&output)?,
            Command::Race(rival) => shared.change(|state| state.rival = rival),
            Command::AddOutput(output) => self.add_output(output)?,
            Command::RemoveOutput(name) => self.remove_output(&name)?,
            Command::SetPrivate(is_private) => shared.change(|state| state.scenes.is_private = is_private),
            Command::Transport(transport) => {
                shared.change(|state| state.scenes.review.as_mut().map(|replay| replay.transport(transport, now)));
            }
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
            Command::Prefer(preference) => {
                match &preference {
                    Preference::ResetLines(lines) => self.library.set_reset_lines(*lines),
                    Preference::Output(name, _) => self.check_output(name)?,
                    _ => {}
                }
                shared.change_settings(|settings| settings.prefer(preference.clone()));
                if matches!(preference, Preference::Show(_)) {
                    self.follow_show()?;
                }
            }
            Command::RemoveSlot(slot) => shared.change(|state| state.live.remove(slot)),
            Command::ResetSlot(slot) => self.change_feed(Some(slot), |feed| feed.reset(false, now)),
            Command::SetDelay { slot, delay } => {
                self.change_feed(Some(slot), |feed| feed.delay.length = delay.min(MAX_DELAY));
            }
            Command::AlignStarts(on) => shared.change(|state| state.live.aligns_starts = on),
            Command::Notify(text) => shared.warn(text),
            Command::DismissNotice(text) => shared.change(|state| state.notices.retain(|notice| notice.text != text)),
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
