//! Sources that leave and come back, played to the engine's state at given times, with no sockets and no waiting.

use std::net::{IpAddr, Ipv4Addr};
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::config::Settings;
use crate::engine::state::State;
use crate::game::Millis;
use crate::game::tetris::Frame;
use crate::source::{ConnectionId, Introduction, PlayerKey, Protocol, Report, demo};
use crate::stats::{Analysis, Stats};
use crate::timeline::{Ending, Stamped};

const PEER: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// The engine counts its connections from 1.
const FIRST: ConnectionId = ConnectionId(1);
const SECOND: ConnectionId = ConnectionId(2);

static GAME: LazyLock<Vec<Frame>> = LazyLock::new(|| demo::recording().frames);

fn frames_in(seconds: Range<u32>) -> impl Iterator<Item = Frame> {
    GAME.iter().copied().filter(move |frame| seconds.contains(&(frame.time.0 / 1000)))
}

struct Script {
    state: State,
    now: Instant,
}

impl Script {
    /// The first connection has sent half a minute of game 2.
    fn start(secret: &str) -> Self {
        let mut script = Self { state: State::new(Settings::default()), now: Instant::now() };
        script.connect(FIRST, secret);
        script.play(FIRST, 2, 0..30);
        script
    }

    fn connect(&mut self, id: ConnectionId, secret: &str) {
        let introduction = Introduction::local(Protocol::NESTRIS_CHAMPS, PlayerKey::new(secret, PEER));
        assert_eq!(self.state.connect(introduction, self.now), Ok(id));
    }

    fn close(&mut self, id: ConnectionId) {
        self.state.report(id, Report::Closed, self.now).unwrap();
    }

    fn play(&mut self, id: ConnectionId, game_id: u16, seconds: Range<u32>) {
        let (began, offset) = (self.now, Millis(seconds.start * 1000));
        for frame in frames_in(seconds) {
            self.now = began + Duration::from(frame.time - offset);
            let stamped = Stamped { game_id: Some(game_id), clock: Some(frame.time.0), frame };
            self.state.report(id, Report::Reading(stamped.into()), self.now).unwrap();
        }
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.state.tick(self.now);
    }

    fn games_on_air(&self) -> Vec<Arc<Stats>> {
        self.state.live_picture(self.now).players.iter().map(|view| Arc::clone(&view.tetris().unwrap().stats)).collect()
    }

    #[track_caller]
    fn assert_one_unbroken_game(&self, seconds: u32) {
        let mut unbroken = Analysis::default();
        frames_in(0..seconds).for_each(|frame| unbroken.push(&frame));
        let [stats] = &self.games_on_air()[..] else { panic!("one game should be on air") };
        assert_eq!((stats.totals, stats.end), (unbroken.stats().totals, None));
        assert_eq!(stats.clears.history().len(), unbroken.stats().clears.history().len());
    }
}

#[test]
fn a_source_that_returns_within_a_minute_goes_on_with_its_game() {
    let mut script = Script::start("secret");
    script.close(FIRST);
    script.wait(59);
    script.connect(SECOND, "secret");
    script.play(SECOND, 2, 30..60);
    script.assert_one_unbroken_game(60);
}

#[test]
fn a_game_whose_source_stays_away_for_over_a_minute_is_abandoned() {
    let mut script = Script::start("secret");
    script.close(FIRST);
    script.wait(61);
    script.wait(1);
    assert_eq!(script.games_on_air()[0].end.map(|(ending, _)| ending), Some(Ending::Abandoned));
}

#[test]
fn a_source_replaces_its_own_half_open_connection_at_once() {
    let mut script = Script::start("secret");
    script.connect(SECOND, "secret");
    script.play(SECOND, 2, 30..45);
    assert!(!script.state.live.has_slot(FIRST));
    // The old socket's closing comes late, and must not disturb the new one.
    script.close(FIRST);
    script.play(SECOND, 2, 45..60);
    script.assert_one_unbroken_game(60);
}

#[test]
fn another_game_with_the_same_secret_takes_the_slot_only_after_a_silence() {
    for (silence, slots) in [(2, 2), (7, 1)] {
        let mut script = Script::start("secret");
        script.wait(silence);
        script.connect(SECOND, "secret");
        script.play(SECOND, 9, 0..10);
        assert_eq!(script.state.status(script.now).slots.len(), slots, "after {silence} s");
        assert_eq!(script.state.live.has_slot(FIRST), slots == 2);
    }
}

#[test]
fn a_silent_player_with_no_secret_keeps_their_slot() {
    let mut script = Script::start("");
    script.wait(30);
    script.connect(SECOND, "");
    script.play(SECOND, 9, 0..10);
    assert_eq!(script.games_on_air().len(), 2);
    assert!(script.state.live.has_slot(FIRST));
}
