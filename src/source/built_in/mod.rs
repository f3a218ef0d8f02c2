//! The built-in cores as a source: a game of NES Tetris, Flipull or MoB4, played in real time by a person or a bot.

mod flipull;
mod mob4;
mod pacer;
mod tetris;

pub use flipull::FlipullCore;
pub use mob4::Mob4Core;
pub use tetris::TetrisCore;

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{Introduction, PlayerKey, Protocol, Sink, Source};
use crate::game::Pad;
use crate::game::flipull::Console as FlipullConsole;
use crate::game::flipull::stages::StageError;
use crate::game::mob4::Buttons;
use crate::jobs::{self, Stop};
use crate::session::{AnyFrame, Input, Reading};
use crate::timeline::Header;

/// How soon a core that waits for a key notices that it is stopped.
const IDLE_WAIT: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Keyboard,
    Bot,
}

/// What a person does. A core passes over those that its game does not have.
#[derive(Clone, Copy, Debug)]
pub enum Control {
    /// The NES's buttons that are now held.
    Pad(Pad),
    /// Starts a waiting game. In MoB4 it also ends a pause.
    Resume,
    /// The rest are MoB4's.
    Buttons(Buttons),
    TogglePause,
    /// Pauses wherever the game is, for a player who looks away.
    Pause,
    GiveUp,
}

pub type Emit<'a> = &'a mut dyn FnMut(Input);

pub trait Core: Send {
    /// What is shown until the game begins.
    fn opening(&self) -> (Header, AnyFrame);

    /// When the next frame is due.
    fn due(&self) -> Option<Instant>;

    /// Runs the frames that are due. A bot's game begins with the first call.
    fn advance(&mut self, now: Instant, emit: Emit) -> Result<(), StageError>;

    fn control(&mut self, control: Control, now: Instant, emit: Emit);

    /// For the RNG lab, which reads more than frames hold.
    fn flipull_console(&self) -> Option<&FlipullConsole> {
        None
    }
}

type Request = Box<dyn FnOnce(&mut dyn Core, Emit) + Send>;

pub struct BuiltIn {
    core: Box<dyn Core>,
    requests: mpsc::Receiver<Request>,
}

impl BuiltIn {
    pub fn new(core: Box<dyn Core>) -> (Self, CoreRemote) {
        let (sender, requests) = mpsc::channel();
        (Self { core, requests }, CoreRemote(sender))
    }
}

impl Source for BuiltIn {
    const THREAD_NAME: &str = "built-in core";

    fn run(mut self, sink: &Sink, stop: &Stop) {
        let (header, frame) = self.core.opening();
        let protocol = Protocol { name: "Built-in core", origin: header.source };
        let Ok(connection) = sink.connect(Introduction::local(protocol, PlayerKey::local(Self::THREAD_NAME, 0))) else {
            return;
        };
        let is_refused = Cell::new(false);
        let mut emit = |input| is_refused.set(connection.send(Reading::Input(input)).is_err());
        emit(Input::Idle(Box::new(header), frame));
        while !stop.is_set() && !is_refused.get() {
            if let Err(error) = self.core.advance(Instant::now(), &mut emit) {
                sink.warn(error.to_string());
            }
            let wait = self.core.due().map_or(IDLE_WAIT, jobs::timeout_until);
            match self.requests.recv_timeout(wait) {
                Ok(request) => request(&mut *self.core, &mut emit),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

/// Reaches a core on its thread. Dropping it ends the game.
pub struct CoreRemote(mpsc::Sender<Request>);

impl CoreRemote {
    /// Waits for the core, which takes at most the time of one of its frames. None once the core has stopped.
    pub fn call<T: Send + 'static>(&self, work: impl FnOnce(&mut dyn Core, Emit) -> T + Send + 'static) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.0.send(Box::new(move |core, emit| drop(reply.send(work(core, emit))))).ok()?;
        answer.recv().ok()
    }

    /// Returns once the engine has what the control leads to.
    pub fn control(&self, control: Control) {
        self.call(move |core, emit| core.control(control, Instant::now(), emit));
    }
}
