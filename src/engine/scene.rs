//! What takes the output from the live slots: a replay, the demo, or a game on the built-in core.

use std::time::Instant;

use super::flipull_game::FlipullGame;
use super::mob4;
use super::replay::Replay;
use super::snapshot::Solutions;
use super::status::SceneStatus;
use super::tetris_session::TetrisSession;
use crate::config::Settings;
use crate::game::flipull::stages::StageError;
use crate::game::tetris::Rules;
use crate::game::{Millis, Pad};
use crate::library::Recorder;
use crate::library::players::Players;
use crate::records::{Category, Table};
use crate::source::{LocalGame, Player, demo};
use crate::timeline::{Header, Origin};
use crate::view::{AnyView, RecordsView, TetrisView};

#[derive(Debug)]
pub(super) enum ActiveScene {
    Replay(Replay),
    Records(RecordsShow),
    PostGame(Vec<AnyView>),
    Tetris(Box<TetrisGame>),
    Flipull(Box<FlipullGame>),
    Mob4(Box<mob4::Mob4Game>),
}

#[derive(Debug)]
pub(super) struct RecordsShow {
    only: Option<(Table, Category)>,
    since: Instant,
}

impl RecordsShow {
    pub fn new(only: Option<(Table, Category)>, now: Instant) -> Self {
        Self { only, since: now }
    }

    pub fn view(&self, now: Instant) -> RecordsView {
        RecordsView { only: self.only.clone(), elapsed: now.saturating_duration_since(self.since).into(), page: None }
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
pub(super) struct TetrisGame {
    game: LocalGame,
    pub session: TetrisSession,
    held: Pad,
}

impl TetrisGame {
    pub fn new(rules: Rules, player: Player, settings: &Settings, recorder: Option<&Recorder>, now: Instant) -> Self {
        let game = LocalGame::new(settings.region, rules, player);
        let header = Header { rules: Some(rules), ..local_header(player, settings) };
        let mut stage = Self { game, session: TetrisSession::new(header, now), held: Pad::NONE };
        match player {
            Player::Keyboard => {
                stage.session.begin(stage.session.header().clone(), &stage.game.console().frame(), None, now)
            }
            Player::Bot => stage.start(recorder, now),
        }
        stage
    }

    fn start(&mut self, recorder: Option<&Recorder>, now: Instant) {
        self.game.start(now);
        self.session.begin(self.session.header().clone(), &self.game.console().frame(), recorder, now);
    }

    /// Any button starts a waiting game, and Start follows a finished one with the next.
    pub fn set_pad(&mut self, pad: Pad, settings: &Settings, recorder: Option<&Recorder>, now: Instant) {
        let pressed = pad.without(self.held);
        if pressed.any(Pad::START) && self.session.is_over() {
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
            self.session.push(frame, now);
            changed = true;
        });
        if self.game.console().is_finished() {
            self.session.finish();
        }
        changed
    }
}

impl ActiveScene {
    /// Says whether the picture has changed.
    pub fn advance(
        &mut self,
        now: Instant,
        recorder: Option<&Recorder>,
        solutions: &Solutions,
        players: &mut Players,
    ) -> Result<bool, StageError> {
        match self {
            Self::Replay(replay) => Ok(replay.advance(now)),
            Self::Records(_) | Self::PostGame(_) => Ok(false),
            Self::Tetris(game) => Ok(game.advance(now)),
            Self::Flipull(game) => game.advance(now, recorder, solutions),
            Self::Mob4(game) => Ok(game.advance(players, now)),
        }
    }

    /// Whether somebody is playing an NES game, and would lose by looking away.
    pub fn is_being_played(&self) -> bool {
        match self {
            Self::Replay(_) | Self::Records(_) | Self::PostGame(_) | Self::Mob4(_) => false,
            Self::Tetris(stage) => {
                stage.game.player() == Player::Keyboard
                    && stage.game.is_started()
                    && !stage.session.is_over()
                    && !stage.session.is_paused()
            }
            Self::Flipull(game) => game.is_running(),
        }
    }

    /// When the next frame is due.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        match self {
            Self::Replay(replay) => replay.due(),
            Self::Records(_) | Self::PostGame(_) => None,
            Self::Tetris(game) => game.game.due(),
            Self::Flipull(game) => game.due(),
            Self::Mob4(game) => game.due(now),
        }
    }

    pub fn views(&self, now: Instant) -> Vec<AnyView> {
        match self {
            Self::Replay(replay) => replay.views(now),
            Self::PostGame(views) => views.clone(),
            Self::Records(show) => vec![AnyView::Records(show.view(now))],
            Self::Tetris(game) if game.game.is_started() => vec![AnyView::Tetris(game.session.view(now))],
            Self::Tetris(game) => {
                vec![AnyView::Tetris(TetrisView { now: Millis(0), is_waiting: true, ..game.session.view(now) })]
            }
            Self::Flipull(game) => vec![AnyView::Flipull(game.view(now))],
            Self::Mob4(game) => vec![AnyView::Mob4(Box::new(game.view(now)))],
        }
    }

    pub fn show(&self, now: Instant) -> SceneStatus {
        match self {
            Self::Replay(replay) => SceneStatus::Playback(replay.cursor(now)),
            Self::Records(_) => SceneStatus::Records,
            Self::PostGame(_) => SceneStatus::PostGame,
            Self::Mob4(game) => SceneStatus::Mob4 { order: game.order.clone(), state: game.state() },
            Self::Flipull(game) => game.show(),
            Self::Tetris(stage) => SceneStatus::Game {
                rules: stage.game.console().rules(),
                player: stage.game.player(),
                is_waiting: !stage.game.is_started(),
                is_over: stage.session.is_over(),
            },
        }
    }
}
