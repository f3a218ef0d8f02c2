//! What takes the programme from the live seats: a replay, the demo, or a game on the built-in core.

use std::time::{Duration, Instant};

use super::adviser::Adviser;
use super::flipull_game::FlipullGame;
use super::playback::{Playback, Transport};
use super::seat::Seat;
use super::view::{SeatView, Show, View};
use crate::game::flipull::stages::StageError;
use crate::game::tetris::Rules;
use crate::game::{Millis, Pad};
use crate::records::{Recorder, Settings};
use crate::source::{LocalGame, Player, demo};
use crate::timeline::{Header, Origin};

/// How long a post-game screen stays before the file's next game, or the demo's next round.
const POST_GAME_HOLD: Millis = Millis(12_000);

#[derive(Debug)]
pub(super) enum Stage {
    Replay(Replay),
    Game(Box<Game>),
    Flipull(Box<FlipullGame>),
}

/// A playback on the wall clock.
#[derive(Debug)]
pub(super) struct Replay {
    playback: Playback,
    pub is_demo: bool,
    /// A position, and the moment at which it played. None while paused.
    running: Option<(Millis, Instant)>,
}

impl Replay {
    pub fn new(playback: Playback, is_demo: bool, now: Instant) -> Self {
        Self { running: Some((playback.position(), now)), playback, is_demo }
    }

    fn clock(&self, now: Instant) -> Millis {
        self.running
            .map_or(self.playback.position(), |(from, since)| from + now.saturating_duration_since(since).into())
    }

    pub fn transport(&mut self, transport: Transport, now: Instant) {
        let mut is_running = self.running.is_some();
        match transport {
            Transport::TogglePause => is_running = !is_running,
            Transport::Seek(to) => self.playback.seek(to.min(self.playback.end())),
            Transport::End => self.playback.seek(self.playback.end()),
            Transport::Game(game) => self.playback.select_game(game),
        }
        self.running = is_running.then_some((self.playback.position(), now));
    }

    /// Says whether the picture has changed.
    fn advance(&mut self, now: Instant) -> bool {
        let clock = self.clock(now);
        let has_new_frame = self.playback.next_frame_at().is_some_and(|at| at <= clock);
        self.playback.seek(clock);
        let next_game =
            Some(self.playback.game() + 1).filter(|&game| game < self.playback.games()).or(self.is_demo.then_some(0));
        match next_game {
            Some(game) if clock > self.playback.end() + POST_GAME_HOLD => self.transport(Transport::Game(game), now),
            _ => return has_new_frame,
        }
        true
    }

    fn due(&self) -> Option<Instant> {
        let (from, since) = self.running?;
        Some(since + Duration::from(self.playback.next_frame_at()? - from))
    }
}

/// Who plays a game on a built-in core.
pub(super) fn local_header(player: Player, settings: &Settings) -> Header {
    let (name, source) = match player {
        Player::Keyboard => (settings.name.as_str(), Origin::Keyboard),
        Player::Bot => (demo::BOT_NAME, Origin::Bot),
    };
    Header { player: name.to_owned(), region: settings.region, source, ..Header::default() }
}

/// A game of NES Tetris.
#[derive(Debug)]
pub(super) struct Game {
    game: LocalGame,
    pub seat: Seat,
    held: Pad,
}

impl Game {
    pub fn new(rules: Rules, player: Player, settings: &Settings, recorder: Option<&Recorder>, now: Instant) -> Self {
        let game = LocalGame::new(settings.region, rules, player);
        let header = Header { rules: Some(rules), ..local_header(player, settings) };
        let mut stage = Self { game, seat: Seat::new(header, now), held: Pad::NONE };
        match player {
            Player::Keyboard => stage.seat.begin(&stage.game.console().frame(), None, now),
            Player::Bot => stage.start(recorder, now),
        }
        stage
    }

    fn start(&mut self, recorder: Option<&Recorder>, now: Instant) {
        self.game.start(now);
        self.seat.begin(&self.game.console().frame(), recorder, now);
    }

    /// Any button starts a waiting game, and Start follows a finished one with the next.
    pub fn set_pad(&mut self, pad: Pad, settings: &Settings, recorder: Option<&Recorder>, now: Instant) {
        let pressed = pad.without(self.held);
        if pressed.any(Pad::START) && self.seat.is_over() {
            *self = Self::new(self.game.console().rules(), self.game.player(), settings, recorder, now);
        }
        if pressed != Pad::NONE && !self.game.is_started() {
            self.start(recorder, now);
        }
        self.held = pad;
        self.game.set_pad(pad);
    }

    /// The rules of a game that has not started, which can be set up again at no loss.
    pub fn waiting_rules(&self) -> Option<Rules> {
        (!self.game.is_started()).then(|| self.game.console().rules())
    }

    fn advance(&mut self, now: Instant) -> bool {
        let mut changed = false;
        self.game.advance(now, |frame| {
            self.seat.push(frame, now);
            changed = true;
        });
        if self.game.console().is_finished() {
            self.seat.finish();
        }
        changed
    }
}

impl Stage {
    /// Says whether the picture has changed.
    pub fn advance(
        &mut self,
        now: Instant,
        recorder: Option<&Recorder>,
        adviser: &Adviser,
    ) -> Result<bool, StageError> {
        match self {
            Self::Replay(replay) => Ok(replay.advance(now)),
            Self::Game(game) => Ok(game.advance(now)),
            Self::Flipull(game) => game.advance(now, recorder, adviser),
        }
    }

    /// Whether somebody is playing, and would lose by looking away.
    pub fn is_being_played(&self) -> bool {
        match self {
            Self::Replay(_) => false,
            Self::Game(stage) => {
                stage.game.player() == Player::Keyboard
                    && stage.game.is_started()
                    && !stage.seat.is_over()
                    && !stage.seat.is_paused()
            }
            Self::Flipull(game) => game.is_running(),
        }
    }

    /// When the next frame is due.
    pub fn due(&self) -> Option<Instant> {
        match self {
            Self::Replay(replay) => replay.due(),
            Self::Game(game) => game.game.due(),
            Self::Flipull(game) => game.due(),
        }
    }

    pub fn views(&self, now: Instant) -> Vec<View> {
        match self {
            Self::Replay(replay) => replay.playback.views(replay.clock(now)),
            Self::Game(game) if game.game.is_started() => vec![View::Tetris(game.seat.view(now))],
            Self::Game(game) => {
                vec![View::Tetris(SeatView { now: Millis(0), is_waiting: true, ..game.seat.view(now) })]
            }
            Self::Flipull(game) => vec![View::Flipull(game.view(now))],
        }
    }

    pub fn show(&self, now: Instant) -> Show {
        match self {
            Self::Replay(replay @ Replay { playback, .. }) => Show::Playback {
                is_demo: replay.is_demo,
                position: replay.clock(now).min(playback.end()),
                duration: playback.end(),
                paused: replay.running.is_none(),
                game: playback.game(),
                games: playback.games(),
            },
            Self::Flipull(game) => game.show(),
            Self::Game(stage) => Show::Game {
                rules: stage.game.console().rules(),
                player: stage.game.player(),
                is_waiting: !stage.game.is_started(),
                is_over: stage.seat.is_over(),
            },
        }
    }
}
