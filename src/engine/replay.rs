//! A playback on the wall clock.

use std::fmt;
use std::time::{Duration, Instant};

use crate::game::Millis;
use crate::session::{Align, Direction, IndexedReplay, Playback, Stride, Track};
use crate::view::AnyView;

/// At high speeds, frames are taken in batches this far apart.
const MIN_WAIT: Duration = Duration::from_millis(4);
/// How long a post-game screen stays before the file's next game, or the demo's next round.
const POST_GAME_HOLD: Millis = Millis(12_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    TogglePause,
    Seek(Millis),
    /// Seeks, and pauses there.
    Hold(Millis),
    /// Pauses too.
    Step(Stride, Direction),
    /// To the post-game screen.
    End,
    /// To another game of a file that holds several, counted from 0.
    Game(usize),
    Speed(ReplaySpeed),
    Align(Align),
}

/// In hundredths of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReplaySpeed(u32);

impl ReplaySpeed {
    pub const NORMAL: Self = Self(100);
    const ALL: [Self; 8] = [Self(10), Self(25), Self(50), Self::NORMAL, Self(200), Self(400), Self(800), Self(1600)];

    pub fn slower(self) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&speed| speed < self)
    }

    pub fn faster(self) -> Option<Self> {
        Self::ALL.into_iter().find(|&speed| speed > self)
    }
}

impl fmt::Display for ReplaySpeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×", f64::from(self.0) / 100.0)
    }
}

/// Where a replay stands, for its controls.
#[derive(Clone, Debug, PartialEq)]
pub struct ReplayStatus {
    pub is_demo: bool,
    pub position: Millis,
    pub duration: Millis,
    pub paused: bool,
    /// Counts from 0.
    pub game: usize,
    pub games: usize,
    pub speed: ReplaySpeed,
    pub align: Align,
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug)]
pub(super) struct Replay {
    playback: Playback,
    pub is_demo: bool,
    speed: ReplaySpeed,
    /// A position, and the moment at which it played. None while paused.
    running: Option<(Millis, Instant)>,
}

impl Replay {
    pub fn new(playback: Playback, is_demo: bool, now: Instant) -> Self {
        Self { running: Some((playback.position(), now)), playback, is_demo, speed: ReplaySpeed::NORMAL }
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn clock(&self, now: Instant) -> Millis {
        let since = |since| Millis::from(now.saturating_duration_since(since).saturating_mul(self.speed.0) / 100);
        self.running.map_or(self.playback.position(), |(from, moment)| from + since(moment))
    }

    pub fn transport(&mut self, transport: Transport, now: Instant) {
        let mut is_running = self.running.is_some() && !matches!(transport, Transport::Hold(_) | Transport::Step(..));
        self.playback.seek(self.clock(now).min(self.playback.end()));
        match transport {
            Transport::TogglePause => is_running = !is_running,
            Transport::Seek(to) | Transport::Hold(to) => self.playback.seek(to.min(self.playback.end())),
            Transport::Step(stride, direction) => self.playback.step(stride, direction),
            Transport::End => self.playback.seek(self.playback.end()),
            Transport::Game(game) => self.playback.select_game(game),
            Transport::Speed(speed) => self.speed = speed,
            Transport::Align(align) => self.playback.set_align(align),
        }
        self.running = is_running.then_some((self.playback.position(), now));
    }

    /// True if the picture has changed.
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
        let moment_of = |time: Millis| since + Duration::from(time - from) * 100 / self.speed.0;
        let soonest = if self.speed > ReplaySpeed::NORMAL { MIN_WAIT } else { Duration::ZERO };
        Some(moment_of(self.playback.next_frame_at()?).max(moment_of(self.playback.position()) + soonest))
    }

    /// Adds a game to the first file.
    pub fn extend(&mut self, game: IndexedReplay) {
        self.playback.extend(game);
    }

    pub fn views(&self, now: Instant) -> Vec<AnyView> {
        self.playback.views(self.clock(now))
    }

    pub fn status(&self, now: Instant) -> ReplayStatus {
        ReplayStatus {
            is_demo: self.is_demo,
            position: self.clock(now).min(self.playback.end()),
            duration: self.playback.end(),
            paused: self.running.is_none(),
            game: self.playback.game(),
            games: self.playback.games(),
            speed: self.speed,
            align: self.playback.align(),
            tracks: self.playback.tracks().cloned().collect(),
        }
    }
}
