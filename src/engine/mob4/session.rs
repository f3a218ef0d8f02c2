//! One player's place in MoB4: their current game, folded and recorded as its frames come.

use std::time::Instant;

use crate::format::mob4::bridge::Message;
use crate::game::Millis;
use crate::game::mob4::{Frame, Rules, Setup};
use crate::library::players::{Change, Players};
use crate::library::{Recorder, ReplayWriter};
use crate::stats::mob4::Stats;
use crate::timeline::{self, Header, Mob4Follower, Origin};
use crate::view::Mob4View;

#[derive(Debug)]
pub(in crate::engine) struct Mob4Session {
    header: Header,
    stats: Stats,
    writer: Option<ReplayWriter>,
    /// When the newest frame came.
    last_at: Instant,
    pub is_paused: bool,
}

impl Mob4Session {
    pub fn new(header: Header, setup: Setup, frame: &Frame, now: Instant) -> Self {
        let mut stats = Stats::new(setup.rules);
        stats.push(frame);
        Self { header: header.for_mob4(setup), stats, writer: None, last_at: now, is_paused: false }
    }

    /// Dates the game and records it, from the frame that it has.
    pub fn begin(&mut self, recorder: Option<&Recorder>) {
        self.header.date = Some(jiff::Timestamp::now());
        self.writer = recorder.map(|recorder| recorder.begin(&self.header));
        self.record();
    }

    fn record(&mut self) {
        if let Some(writer) = &mut self.writer {
            writer.add(|encoder| encoder.push_mob4(&self.stats.frame));
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn edit_header(&mut self, edit: impl FnOnce(&mut Header)) {
        ReplayWriter::edit_header(self.writer.as_ref(), &mut self.header, edit);
    }

    pub fn push(&mut self, frame: &Frame, now: Instant) {
        self.stats.push(frame);
        self.last_at = now;
        self.record();
    }

    /// Closes the recording, and keeps a person's best section times.
    pub fn finish(&mut self, players: &mut Players) {
        let times = self.stats.sections.map(|section| section.time);
        if self.writer.take().is_some() && self.header.source != Origin::Bot && times.iter().any(Option::is_some) {
            players.change(Change::Sections { player: self.header.player.clone(), rules: self.stats.rules, times });
        }
    }

    pub fn is_over(&self) -> bool {
        self.stats.frame.ending().is_some()
    }

    pub fn view(&self, now: Instant) -> Mob4View {
        let since = if self.is_paused { Millis(0) } else { now.saturating_duration_since(self.last_at).into() };
        Mob4View { is_paused: self.is_paused, ..Mob4View::new(&self.header, &self.stats, self.stats.time() + since) }
    }
}

/// A slot that the real game feeds.
#[derive(Debug)]
pub(in crate::engine) struct BridgedMob4 {
    pub session: Mob4Session,
    follower: Mob4Follower,
    /// The game was left for the menus, or its source is gone for good.
    is_abandoned: bool,
}

impl BridgedMob4 {
    pub fn new(header: Header, now: Instant) -> Self {
        let session =
            Mob4Session::new(Header { source: Origin::Bridge, ..header }, Setup::default(), &Frame::default(), now);
        Self { session, follower: Mob4Follower::default(), is_abandoned: false }
    }

    /// Takes the state of one frame, in a game or in the menus.
    pub fn receive(
        &mut self,
        Message { reading, exam, .. }: Message,
        recorder: Option<&Recorder>,
        players: &mut Players,
        now: Instant,
    ) {
        let Some(reading) = reading else {
            self.session.finish(players);
            self.abandon();
            // After a game its result stays on air. Before the first, the exam is that of the chosen player file.
            if !self.has_game() {
                let rules = Rules { qualified: exam.as_ref().map(|exam| exam.qualified), ..Rules::default() };
                self.session = Mob4Session::new(
                    self.session.header.clone(),
                    Setup { exam, ..Setup::of(rules) },
                    &Frame::default(),
                    now,
                );
            }
            return;
        };
        let (rules, is_paused) = (reading.rules, reading.screen == timeline::Mob4Screen::Paused);
        match &self.follower.push(reading) {
            timeline::Mob4News::Begin(frame) => {
                self.session.finish(players);
                let header = self.session.header.clone();
                let best_sections = players.save().best_sections(&header.player, &rules);
                let setup = Setup { exam, best_sections, ..Setup::of(rules) };
                (self.session, self.is_abandoned) = (Mob4Session::new(header, setup, frame, now), false);
                self.session.begin(recorder);
            }
            timeline::Mob4News::Frame(frame) => self.session.push(frame, now),
            timeline::Mob4News::Paused | timeline::Mob4News::Nothing => {}
        }
        self.session.is_paused = is_paused && !self.is_over();
        if self.session.is_over() {
            self.session.finish(players);
        }
    }

    /// False while the real game has yet to leave its menus.
    pub fn has_game(&self) -> bool {
        self.session.header.date.is_some()
    }

    /// No more frames of this game will come.
    pub fn abandon(&mut self) {
        (self.follower, self.is_abandoned) = (Mob4Follower::default(), self.has_game());
        (self.session.writer, self.session.is_paused) = (None, false);
    }

    /// Marks the recording as whole, but so that the game can be taken up again.
    pub fn suspend(&self) {
        self.session.writer.iter().for_each(ReplayWriter::end);
    }

    pub fn is_over(&self) -> bool {
        self.is_abandoned || self.session.is_over()
    }

    pub fn view(&self, now: Instant) -> Mob4View {
        Mob4View { is_spent: self.is_abandoned, is_waiting: !self.has_game(), ..self.session.view(now) }
    }
}
