//! A game on a built-in core. The core runs on its own thread, as any source does.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::live_game::{LiveGame, Storage};
use super::state::State;
use super::{CommandError, EngineHandle, Mob4Choice, Mob4Player, Mob4State, PlayedStatus, Shared};
use crate::game::flipull::{self, Course, Phase};
use crate::game::mob4::Table;
use crate::game::tetris::{Rules, Scenario};
use crate::game::{Millis, Pad};
use crate::jobs::Worker;
use crate::session::{AnySession, Input};
use crate::source::built_in::{BuiltIn, Control, Core, CoreRemote, FlipullCore, Mob4Core, TetrisCore};
use crate::source::{ConnectionId, Delivery, Introduction, Player, Receiver, Refused, Report, Sink, demo};
use crate::timeline::{Header, Origin, clean_name};
use crate::view::AnyView;

#[derive(Clone)]
pub(super) enum GameChoice {
    Tetris(Rules, Player),
    Practice(Arc<Scenario>),
    Flipull(Course, Player),
    Mob4(Mob4Choice),
}

struct RunningCore {
    /// It is dropped first, which ends the thread's wait.
    remote: CoreRemote,
    worker: OnceLock<Worker>,
}

pub(super) struct PlayedGame {
    pub id: ConnectionId,
    pub choice: GameChoice,
    pub game: LiveGame,
    core: Arc<RunningCore>,
    held: Pad,
    /// Since when Enter has been held. That makes MoB4's curtain fall twice as fast.
    confirming_since: Option<Instant>,
    hurried: Millis,
}

impl PlayedGame {
    /// The player's name is kept here, since it may be changed while the game waits.
    pub fn apply(&mut self, mut input: Input, storage: &mut Storage, now: Instant) {
        if let Input::Begin(header, _) | Input::Idle(header, _) = &mut input {
            header.player.clone_from(&self.game.header().player);
        }
        self.game.apply(input, storage, now);
    }

    fn hurried(&self, now: Instant) -> Millis {
        let AnyView::Mob4(view) = self.game.view(now) else { return Millis(0) };
        let held = self.confirming_since.map(|since| Millis::from(now.saturating_duration_since(since)));
        self.hurried + held.min(view.since_end()).unwrap_or_default()
    }

    pub fn view(&self, now: Instant) -> AnyView {
        let mut view = self.game.view(now);
        if let AnyView::Mob4(view) = &mut view {
            view.now = view.now + self.hurried(now);
        }
        view
    }

    pub fn status(&self) -> PlayedStatus {
        let (is_waiting, is_over, paused) = (self.game.is_waiting(), self.game.is_over(), self.game.is_paused());
        match self.choice.clone() {
            GameChoice::Tetris(rules, player) => {
                PlayedStatus::Tetris { rules, player, is_waiting, is_over, paused, is_practice: false }
            }
            GameChoice::Practice(scenario) => {
                let (rules, player) = (scenario.rules(), Player::Keyboard);
                PlayedStatus::Tetris { rules, player, is_waiting, is_over, paused, is_practice: true }
            }
            GameChoice::Flipull(course, player) => {
                let frame = if let AnySession::Flipull(it) = self.game.session() { it.last_frame() } else { None };
                let phase = frame.map_or(Phase::Waiting, |frame| frame.phase);
                PlayedStatus::Flipull { course, player, phase, paused, continues: None }
            }
            GameChoice::Mob4(order) if is_waiting => PlayedStatus::Mob4 { order, state: Mob4State::Waiting },
            GameChoice::Mob4(order) if is_over => PlayedStatus::Mob4 { order, state: Mob4State::Over },
            GameChoice::Mob4(order) if paused => PlayedStatus::Mob4 { order, state: Mob4State::Paused },
            GameChoice::Mob4(order) => PlayedStatus::Mob4 { order, state: Mob4State::Running },
        }
    }

    /// Whether somebody is playing an NES game, which Start would pause.
    fn is_running_on_nes(&self) -> bool {
        match self.status() {
            PlayedStatus::Tetris { player: Player::Keyboard, is_waiting, is_over, paused, .. } => {
                !is_waiting && !is_over && !paused
            }
            PlayedStatus::Flipull { player: Player::Keyboard, phase, paused, .. } => phase.is_timed() && !paused,
            _ => false,
        }
    }
}

/// Takes a core's frames to its game, where other sources' go to a live slot.
struct PlayedReceiver(Arc<Shared>, ConnectionId);

impl Receiver for PlayedReceiver {
    fn connect(&self, _: Introduction) -> Result<ConnectionId, Refused> {
        Ok(self.1)
    }

    fn report(&self, id: ConnectionId, report: Report) -> Result<Delivery, Refused> {
        self.0.report(id, report)
    }

    fn warn(&self, text: String) {
        self.0.warn(text);
    }
}

impl State {
    fn header_for(&self, choice: &GameChoice) -> Result<Header, CommandError> {
        let (player, source) = match choice {
            GameChoice::Mob4(Mob4Choice { entrant: Mob4Player::File(name), .. }) => (name.clone(), Origin::Keyboard),
            GameChoice::Mob4(Mob4Choice { entrant: Mob4Player::Guest(name), .. }) => {
                let name = clean_name(name);
                (if name.is_empty() { Table::NAMELESS.to_owned() } else { name }, Origin::Keyboard)
            }
            GameChoice::Tetris(_, Player::Keyboard)
            | GameChoice::Practice(_)
            | GameChoice::Flipull(_, Player::Keyboard) => (self.settings.name.clone(), Origin::Keyboard),
            _ => (demo::BOT_NAME.to_owned(), Origin::Bot),
        };
        let header = Header { player, source, region: self.settings.region, ..Header::default() };
        let GameChoice::Mob4(order) = choice else { return Ok(header) };
        let save = self.storage.players.save();
        save.check(order.file(), &order.rules, order.opens_all)?;
        let setup = save.setup(&header.player, order.file().is_some(), order.rules);
        Ok(header.for_mob4(setup))
    }
}

impl EngineHandle {
    /// Sets up a new game. A person's waits for its first key.
    pub(super) fn play(&self, choice: GameChoice) -> Result<(), CommandError> {
        let (now, state) = (Instant::now(), self.shared.state.lock());
        let (header, stages, solutions) = (state.header_for(&choice)?, state.stages.clone(), state.solutions.clone());
        drop(state);
        let core: Box<dyn Core> = match choice {
            GameChoice::Tetris(rules, _) => Box::new(TetrisCore::new(header, rules)),
            GameChoice::Practice(ref scenario) => Box::new(TetrisCore::from_scenario(header, scenario)),
            GameChoice::Flipull(course, _) => {
                Box::new(FlipullCore::new(header, flipull::Console::new(stages, course)?, solutions, now))
            }
            GameChoice::Mob4(_) => Box::new(Mob4Core::new(header)),
        };
        let (header, frame) = core.opening();
        let (source, remote) = BuiltIn::new(core);
        let core = Arc::new(RunningCore { remote, worker: OnceLock::new() });
        let id = self.shared.change(|state| {
            let (id, core) = (state.new_connection_id(), Arc::clone(&core));
            let mut game = LiveGame::new(header.clone(), now);
            game.apply(Input::Idle(Box::new(header), frame), &mut state.storage, now);
            let played =
                PlayedGame { id, choice, game, core, held: Pad::NONE, confirming_since: None, hurried: Millis(0) };
            state.open_played(played);
            id
        });
        let _ = core.worker.set(Sink::new(Arc::new(PlayedReceiver(Arc::clone(&self.shared), id))).start(source)?);
        // A bot's game has begun once its core answers.
        core.remote.call(|_, _| ());
        Ok(())
    }

    fn with_played<T>(&self, work: impl FnOnce(&mut PlayedGame) -> T) -> Option<T> {
        self.shared.state.lock().scenes.played.as_deref_mut().map(work)
    }

    pub(super) fn control(&self, control: Control) {
        if let Some(core) = self.with_played(|played| Arc::clone(&played.core)) {
            core.remote.control(control);
        }
    }

    /// Start follows a finished game of NES Tetris with the next.
    pub(super) fn set_pad(&self, pad: Pad) -> Result<(), CommandError> {
        let next_game = self.with_played(|played| {
            let is_wanted = pad.without(played.held).any(Pad::START) && played.game.is_over();
            (is_wanted && matches!(played.choice, GameChoice::Tetris(..) | GameChoice::Practice(_)))
                .then(|| played.choice.clone())
        });
        if let Some(choice) = next_game.flatten() {
            self.play(choice)?;
        }
        self.with_played(|played| played.held = pad);
        self.control(Control::Pad(pad));
        Ok(())
    }

    /// Starts the position that is being practised again, at once.
    pub(super) fn retry(&self) -> Result<(), CommandError> {
        let Some(choice @ GameChoice::Practice(_)) = self.with_played(|played| played.choice.clone()) else {
            return Err(CommandError::NotNow("No position is being practised"));
        };
        self.play(choice)?;
        self.control(Control::Resume);
        Ok(())
    }

    /// Enter in MoB4. See [`super::Mob4Command::Confirm`].
    pub(super) fn confirm(&self, is_held: bool) -> Result<(), CommandError> {
        let now = Instant::now();
        let press = self.with_played(|played| {
            let is_press = matches!(played.choice, GameChoice::Mob4(_)) && is_held && played.confirming_since.is_none();
            played.hurried = played.hurried(now);
            played.confirming_since = is_held.then_some(now);
            let is_post_game = matches!(played.view(now), AnyView::Mob4(view) if view.is_post_game());
            is_press.then(|| is_post_game.then(|| played.choice.clone()))
        });
        let Some(next_game) = press.flatten() else { return Ok(()) };
        if let Some(choice) = next_game {
            self.play(choice)?;
        }
        self.control(Control::Resume);
        Ok(())
    }

    pub(super) fn pause(&self) {
        if self.with_played(|played| played.is_running_on_nes()) == Some(true) {
            self.control(Control::Pad(Pad::START));
            self.control(Control::Pad(Pad::NONE));
        }
        self.control(Control::Pause);
    }

    /// A game of NES Tetris that has not started can be set up again at no loss, as for a new region.
    pub(super) fn set_up_waiting_game_again(&self) -> Result<(), CommandError> {
        match self.with_played(|played| (played.choice.clone(), played.game.is_waiting())) {
            Some((choice @ GameChoice::Tetris(..), true)) => self.play(choice),
            _ => Ok(()),
        }
    }

    /// Reads the console of the Flipull game.
    pub(super) fn read_flipull<T: Send + 'static>(&self, read: fn(&flipull::Console) -> T) -> Option<T> {
        let core = self.with_played(|played| Arc::clone(&played.core))?;
        core.remote.call(move |core, _| core.flipull_console().map(read))?
    }
}
