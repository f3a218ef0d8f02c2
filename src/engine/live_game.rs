//! A session on the wall clock, recorded as its frames come. Live slots and the built-in cores each hold one.

use std::time::Instant;

use crate::game::mob4::Outcome;
use crate::game::{Millis, flipull, tetris};
use crate::library::players::{Change, Players};
use crate::library::{Recorder, ReplayWriter};
use crate::session::{AnyFrame, AnySession, Input, RecentFrames};
use crate::stats::Stats;
use crate::timeline::{Ending, Header, Origin, STILL_TOP, Timed};
use crate::view::{AnyView, TetrisView};

/// A pause of Flipull, or its wait for a press, is recorded only this long.
const RECORDED_WAIT: Millis = Millis(10_000);

/// Where games are kept.
#[derive(Default)]
pub(super) struct Storage {
    pub recorder: Option<Recorder>,
    pub players: Players,
}

pub(super) struct LiveGame {
    session: AnySession,
    /// False for the bots of the demo event.
    pub is_recorded: bool,
    writer: Option<ReplayWriter>,
    recent: RecentFrames,
    /// The newest frame's time, and the moment at which the game's clock read that.
    time: Millis,
    time_at: Instant,
    /// When the game last ran, as opposed to waiting for a press.
    active_at: Millis,
    is_paused: bool,
    /// The game as it stood when its source left, in case that comes back.
    suspended: Option<AnySession>,
    /// The game as it would stand without each reset, in case that is undone.
    discarded: Vec<AnySession>,
    /// The finished game of NES Tetris that this one replaced, until a piece is played.
    replaced: Option<Box<LiveGame>>,
}

impl LiveGame {
    pub fn new(header: Header, now: Instant) -> Self {
        Self {
            session: AnySession::new(header),
            is_recorded: true,
            writer: None,
            recent: RecentFrames::default(),
            time: Millis(0),
            time_at: now,
            active_at: Millis(0),
            is_paused: false,
            suspended: None,
            discarded: Vec::new(),
            replaced: None,
        }
    }

    pub fn apply(&mut self, input: Input, storage: &mut Storage, now: Instant) {
        match input {
            Input::Begin(header, frame) => {
                self.finish(storage);
                self.replace(Header { date: Some(jiff::Timestamp::now()), ..*header }, storage, now);
                let recorder = storage.recorder.as_ref().filter(|_| self.is_recorded);
                self.writer = recorder.map(|recorder| recorder.begin(self.header()));
                self.apply(Input::Frame(frame), storage, now);
            }
            Input::Frame(frame) => {
                self.push(frame, now);
                if self.session.is_complete() {
                    self.close_recording(storage);
                }
            }
            Input::Idle(header, frame) => {
                self.finish(storage);
                if !self.has_begun() || header.game != self.header().game {
                    self.replace(*header, storage, now);
                    self.session.push(&frame);
                } else if let (AnySession::Flipull(session), AnyFrame::Flipull(idle)) = (&mut self.session, frame)
                    && let Some(&last) = session.last_frame()
                {
                    // The RNG stays live beside the finished run, since it is steered between runs.
                    session.push(&[flipull::Frame { rng: idle.rng, ..last }]);
                }
            }
            Input::SetPaused(is_paused) => {
                self.is_paused = is_paused;
                self.time_at = now;
            }
            Input::End => self.finish(storage),
        }
    }

    fn replace(&mut self, mut header: Header, storage: &Storage, now: Instant) {
        if let Some(setup) = &mut header.mob4 {
            setup.best_sections = storage.players.save().best_sections(&header.player, &setup.rules);
        }
        let earlier = std::mem::replace(self, Self { is_recorded: self.is_recorded, ..Self::new(header, now) });
        if earlier.has_post_game() {
            self.replaced = Some(Box::new(Self { replaced: None, ..earlier }));
        }
    }

    fn push(&mut self, mut frame: AnyFrame, now: Instant) {
        if let AnyFrame::Tetris(frame) = &mut frame {
            frame.time = frame.time.max(self.time);
        }
        let was_recorded = self.time - self.active_at <= RECORDED_WAIT;
        // A repeat with its old time does not restart the clock.
        if frame.time() > self.time {
            // Once the game is over its clock never steps back, or the post-game screen would blink.
            let ahead = if self.is_over() { self.clock(now) - frame.time() } else { Millis(0) };
            self.time = frame.time();
            self.time_at = now.checked_sub(ahead.into()).unwrap_or(now);
        }
        if !matches!(&frame, AnyFrame::Flipull(frame) if frame.paused || frame.phase.awaits_deal()) {
            self.active_at = self.time;
        }
        self.is_paused = false;
        // A game-over screen that is left up must not push out the end of the game.
        if self.tetris_stats().and_then(|stats| stats.end).is_none_or(|(_, at)| self.time - at < TetrisView::CURTAIN) {
            self.recent.push(&self.session, &frame);
        }
        for session in [&mut self.session].into_iter().chain(&mut self.discarded) {
            session.push(&frame);
        }
        match &mut self.writer {
            Some(writer) if self.time - self.active_at <= RECORDED_WAIT => writer.push(&frame),
            // Flipull does not say when a run is given up, so it is filed whenever it rests.
            Some(writer) if was_recorded => writer.end(),
            _ => {}
        }
    }

    fn finish(&mut self, storage: &mut Storage) {
        if !self.has_begun() {
            return;
        }
        for session in [&mut self.session].into_iter().chain(&mut self.discarded) {
            session.finish();
        }
        self.suspended = None;
        self.is_paused = false;
        self.close_recording(storage);
    }

    fn close_recording(&mut self, storage: &mut Storage) {
        if self.writer.is_some() {
            self.save_mob4_result(&mut storage.players);
        }
        self.writer = None;
    }

    /// Keeps a person's best section times. A game on the built-in core also goes into the tables and the player's file.
    fn save_mob4_result(&mut self, players: &mut Players) {
        let AnySession::Mob4(session) = &self.session else { return };
        let (header, stats) = (&session.header, session.game());
        let times = stats.sections.map(|section| section.time);
        if header.source != Origin::Bot && times.iter().any(Option::is_some) {
            players.change(Change::Sections { player: header.player.clone(), rules: stats.rules, times });
        }
        if header.source == Origin::Keyboard && stats.frame.ending().is_some() {
            let has_file = header.mob4.as_ref().is_some_and(|setup| setup.exam.is_some());
            let outcome = Outcome::of(&stats.rules, &stats.frame);
            let awards = players.change(Change::Finish { player: header.player.clone(), has_file, outcome });
            self.edit_header(|header| {
                if let Some(setup) = &mut header.mob4 {
                    setup.awards = awards;
                }
            });
        }
    }

    pub fn session(&self) -> &AnySession {
        &self.session
    }

    pub fn recent(&self) -> &RecentFrames {
        &self.recent
    }

    pub fn is_being_recorded(&self) -> bool {
        self.writer.is_some()
    }

    pub fn header(&self) -> &Header {
        self.session.header()
    }

    pub fn edit_header(&mut self, edit: impl FnOnce(&mut Header)) {
        let before = self.header().clone();
        edit(self.session.header_mut());
        if let Some(writer) = self.writer.as_ref().filter(|_| *self.header() != before) {
            writer.set_header(self.header());
        }
    }

    pub fn tetris_stats(&self) -> Option<&Stats> {
        Some(self.session.tetris()?.game().stats())
    }

    /// Brings back the post-game screen that a game of NES Tetris replaced, if that was left before a piece was played.
    pub fn restore_if_unplayed(&mut self) {
        if let Some(earlier) = self.replaced.take().filter(|_| self.tetris_stats().is_some_and(|it| !it.is_played)) {
            *self = *earlier;
        }
    }

    /// The source has left. The recording is marked as whole, but so that the game can be taken up again.
    pub fn suspend(&mut self) {
        self.suspended = Some(self.session.clone());
        self.session.settle();
        self.file_so_far();
    }

    /// Has the library file the game as it stands. More frames may still follow.
    pub fn file_so_far(&self) {
        if let Some(writer) = &self.writer {
            writer.end();
        }
    }

    pub fn resume(&mut self) {
        if let Some(session) = self.suspended.take() {
            self.go_back_to(session);
        }
    }

    /// Reads a game of NES Tetris afresh from its next frame. The recording goes on.
    pub fn reset(&mut self) {
        if self.session.tetris().is_some() {
            self.resume();
            self.recent = RecentFrames::default();
            let fresh = AnySession::new(self.header().clone());
            self.discarded.push(std::mem::replace(&mut self.session, fresh));
        }
    }

    pub fn undo_reset(&mut self) {
        if let Some(session) = self.discarded.pop() {
            self.go_back_to(session);
            self.suspended = None;
        }
    }

    /// The header keeps its edits.
    fn go_back_to(&mut self, mut session: AnySession) {
        session.header_mut().clone_from(self.header());
        self.session = session;
    }

    /// The emulator connector sends nothing after a top-out with no curtain. True if its last frame was repeated for it.
    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        let time = self.clock(now);
        let stuck = self.session.tetris().filter(|session| time - self.time > STILL_TOP && session.game().is_stuck());
        let Some(&last) = stuck.and_then(|session| session.last_frame()) else { return false };
        self.push(AnyFrame::Tetris(tetris::Frame { time, ..last }), now);
        true
    }

    fn clock(&self, now: Instant) -> Millis {
        if self.is_paused || self.is_waiting() {
            return self.time;
        }
        self.time + now.saturating_duration_since(self.time_at).into()
    }

    fn has_begun(&self) -> bool {
        self.header().date.is_some()
    }

    /// Whether it shows the screen before a game.
    pub fn is_waiting(&self) -> bool {
        !self.has_begun() && self.session.has_frames()
    }

    pub fn has_game(&self) -> bool {
        self.has_begun() && self.session.has_frames()
    }

    pub fn is_over(&self) -> bool {
        self.has_game() && self.session.is_over()
    }

    pub fn is_paused(&self) -> bool {
        (self.is_paused || self.session.shows_pause()) && !self.is_over()
    }

    pub fn has_post_game(&self) -> bool {
        self.tetris_stats().and_then(|stats| stats.end).is_some_and(|(ending, _)| ending != Ending::Abandoned)
    }

    pub fn view(&self, now: Instant) -> AnyView {
        let mut view = self.session.view(self.clock(now)).unwrap_or_else(|| AnyView::Tetris(TetrisView::default()));
        match &mut view {
            AnyView::Tetris(view) => {
                // A live game that was only cut off keeps its last picture.
                view.is_spent = false;
                view.is_waiting = self.is_waiting();
            }
            AnyView::Mob4(view) => {
                view.is_paused = self.is_paused();
                view.is_waiting = self.is_waiting();
            }
            AnyView::Flipull(_) | AnyView::Records(_) => {}
        }
        view
    }
}
