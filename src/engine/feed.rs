//! A slot behind its delay. It says when its games begin and end, as the audience sees them.

use std::time::Instant;

use super::delay::Delay;
use super::live_game::LiveGame;
use crate::format::mob4::bridge;
use crate::game::tetris::{Frame, Level, Lines, Rules, Score};
use crate::game::{Millis, Region};
use crate::library::Recorder;
use crate::library::players::Players;
use crate::timeline::{Ending, FlipullReading, Header, Origin};
use crate::tournament::GameStats;
use crate::view::{AnyView, TetrisView};

/// What a source knows of its game of NES Tetris, besides the frames.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GameSetup {
    pub region: Option<Region>,
    pub rules: Option<Rules>,
}

#[derive(Clone, Debug)]
pub(super) enum FeedInput {
    /// `is_first` is for a connection's first game, which may have begun long before it.
    Begin {
        frame: Frame,
        source: Origin,
        setup: GameSetup,
        is_first: bool,
        arrived: Instant,
    },
    Frame(Frame),
    Flipull(Box<FlipullReading>),
    Mob4(Box<bridge::Message>),
    End,
    /// The source has left, and may come back.
    Suspend,
    Resume,
}

#[derive(Debug)]
pub(super) enum GameNews {
    /// `joined_at` is for a game that was under way when its source connected.
    Began {
        ago: Millis,
        joined_at: Option<Lines>,
    },
    /// Level 39 is reached, where some rules end the game.
    Capped(Box<(GameStats, TetrisView)>),
    Ended(Box<(GameStats, TetrisView)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reported {
    Nothing,
    Capped,
    Ended,
}

/// Where games are kept.
pub(super) struct Storage<'a> {
    pub recorder: Option<&'a Recorder>,
    pub players: &'a mut Players,
}

#[derive(Debug)]
pub(super) struct Feed {
    pub game: LiveGame,
    pub delay: Delay<FeedInput>,
    /// Whose the next game is, where players come and go.
    pub next_player: Option<String>,
    /// Its games are the demo's, and are not recorded.
    pub is_demo: bool,
    pub news: Vec<GameNews>,
    /// The latest game that is over, for as long as the next one is not.
    pub last_game: Option<AnyView>,
    /// The region that the slot is set to, while its game has one of its own.
    set_region: Option<Region>,
    /// The score on the player's screen, up to the game's end.
    shown: Option<Score>,
    reported: Reported,
    is_suspended: bool,
}

impl Feed {
    pub fn new(header: Header, now: Instant) -> Self {
        Self {
            game: LiveGame::new(header, now),
            delay: Delay::new(),
            next_player: None,
            is_demo: false,
            news: Vec::new(),
            last_game: None,
            set_region: None,
            shown: None,
            reported: Reported::Ended,
            is_suspended: false,
        }
    }

    /// `waits` holds a new game until the others of its group begin.
    pub fn push(&mut self, step: FeedInput, waits: bool, now: Instant) {
        match step {
            FeedInput::Begin { frame, is_first, .. } => {
                self.delay.begin(step, waits && !(is_first && is_under_way(&frame)), now)
            }
            FeedInput::Frame(frame) => self.delay.push(step, Some(frame.time), now),
            FeedInput::Flipull(_) | FeedInput::Mob4(_) | FeedInput::End | FeedInput::Suspend | FeedInput::Resume => {
                self.delay.push(step, None, now)
            }
        }
    }

    /// Plays what is due, and says whether there was any.
    pub fn advance(&mut self, storage: &mut Storage, now: Instant) -> bool {
        let mut changed = false;
        while let Some(step) = self.delay.pop(now) {
            self.play(step, storage, now);
            changed = true;
        }
        changed
    }

    /// Plays all that is held back.
    pub fn flush(&mut self, storage: &mut Storage, now: Instant) {
        while let Some(step) = self.delay.pop_early() {
            self.play(step, storage, now);
        }
    }

    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        let has_ended = self.game.end_if_stuck(now);
        if has_ended {
            self.tell(now);
        }
        has_ended
    }

    /// Throws the statistics away, or with `is_undone` brings them back.
    pub fn reset(&mut self, is_undone: bool, now: Instant) {
        let LiveGame::Tetris(session) = &mut self.game else { return };
        if is_undone {
            session.undo_reset()
        } else {
            session.reset()
        }
        self.reported = Reported::Nothing;
        self.tell(now);
    }

    fn play(&mut self, step: FeedInput, storage: &mut Storage, now: Instant) {
        let recorder = storage.recorder.filter(|_| !self.is_demo);
        self.is_suspended = matches!(step, FeedInput::Suspend);
        match step {
            FeedInput::Begin { frame, source, setup, is_first, arrived } => {
                self.play(FeedInput::End, storage, now);
                self.keep_last_game(now);
                let session = self.game.tetris(now);
                let mut header = session.header().clone();
                let set_region = self.set_region.unwrap_or(header.region);
                header.region = setup.region.unwrap_or(set_region);
                header.rules = setup.rules;
                header.source = if self.is_demo { Origin::Bot } else { source };
                header.player = self.next_player.clone().unwrap_or(header.player);
                self.set_region = setup.region.and(Some(set_region));
                session.begin(header, &frame, recorder, now);
                (self.shown, self.reported) = (frame.score, Reported::Nothing);
                let joined_at = frame.lines.filter(|_| is_first && is_under_way(&frame));
                self.news.push(GameNews::Began { ago: now.saturating_duration_since(arrived).into(), joined_at });
            }
            FeedInput::Frame(frame) => {
                let session = self.game.tetris(now);
                let (was_over, was_hidden) = (session.is_over(), session.stats().is_score_hidden);
                session.push(&frame, now);
                if was_over && was_hidden && !session.stats().is_score_hidden {
                    self.shown = frame.score;
                    self.reported = Reported::Capped;
                } else if !was_over {
                    self.shown = frame.score.or(self.shown);
                }
            }
            FeedInput::Flipull(reading) => {
                if !matches!(self.game, LiveGame::Flipull(_)) {
                    self.change_games(storage, now);
                }
                self.keep_last_game(now);
                self.game.flipull(&reading, now).receive(&reading, recorder, now);
            }
            FeedInput::Mob4(message) => {
                if !matches!(self.game, LiveGame::Mob4(_)) {
                    self.change_games(storage, now);
                }
                self.keep_last_game(now);
                self.game.mob4(now).receive(*message, recorder, storage.players, now);
            }
            FeedInput::End => {
                self.game.finish();
                self.tell(now);
                // At a station the event decides which game is shown.
                if let LiveGame::Tetris(session) = &mut self.game
                    && self.next_player.is_none()
                {
                    session.restore_if_unplayed();
                }
            }
            FeedInput::Suspend => self.game.suspend(),
            FeedInput::Resume => self.game.tetris(now).resume(),
        }
        self.tell(now);
    }

    /// Called before the slot goes over to Flipull or MoB4, which have one region.
    fn change_games(&mut self, storage: &mut Storage, now: Instant) {
        self.play(FeedInput::End, storage, now);
        self.set_region.get_or_insert(self.game.header().region);
        self.next_player.iter().for_each(|name| self.game.edit_header(|it| it.player.clone_from(name)));
    }

    /// Sets the slot's region. A game that has one of its own keeps that.
    pub fn choose_region(&mut self, region: Region) {
        match &mut self.set_region {
            Some(set) => *set = region,
            None => self.game.edit_header(|header| header.region = region),
        }
    }

    /// Called before anything that may begin another game.
    fn keep_last_game(&mut self, now: Instant) {
        if self.game.is_over() {
            self.last_game = Some(self.game.view(now));
        }
    }

    fn tell(&mut self, now: Instant) {
        let LiveGame::Tetris(session) = &self.game else { return };
        let stats = session.stats();
        let reached = match stats.end {
            Some((ending, _)) if ending != Ending::Abandoned || !self.is_suspended => Reported::Ended,
            _ if stats.totals.level >= Level(39) => Reported::Capped,
            _ => Reported::Nothing,
        };
        if reached > self.reported {
            let result = Box::new((GameStats::of(stats, self.shown), session.view(now)));
            self.news.push(if reached == Reported::Ended { GameNews::Ended(result) } else { GameNews::Capped(result) });
            self.reported = reached;
        }
    }
}

fn is_under_way(frame: &Frame) -> bool {
    frame.lines > Some(Lines(0)) || frame.field.shape().count() > 8
}
