//! A playback on the wall clock.

use std::time::{Duration, Instant};

use super::playback::{Playback, Transport};
use super::view::View;
use crate::game::Millis;
use crate::timeline::AnyRecording;

/// How long a post-game screen stays before the file's next game, or the demo's next round.
const POST_GAME_HOLD: Millis = Millis(12_000);

/// Where a replay stands, for its controls.
#[derive(Clone, Debug, PartialEq)]
pub struct Cursor {
    pub is_demo: bool,
    pub position: Millis,
    pub duration: Millis,
    pub paused: bool,
    /// Counts from 0.
    pub game: usize,
    pub games: usize,
}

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
    pub fn advance(&mut self, now: Instant) -> bool {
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

    pub fn due(&self) -> Option<Instant> {
        let (from, since) = self.running?;
        Some(since + Duration::from(self.playback.next_frame_at()? - from))
    }

    /// Adds a game to the first file.
    pub fn extend(&mut self, game: AnyRecording) {
        self.playback.extend(game);
    }

    pub fn views(&self, now: Instant) -> Vec<View> {
        self.playback.views(self.clock(now))
    }

    pub fn cursor(&self, now: Instant) -> Cursor {
        Cursor {
            is_demo: self.is_demo,
            position: self.clock(now).min(self.playback.end()),
            duration: self.playback.end(),
            paused: self.running.is_none(),
            game: self.playback.game(),
            games: self.playback.games(),
        }
    }
}
