//! A slot that the real Flipull feeds. Each run is recorded from its first frame.

use std::time::Instant;

use serde::Serialize;

use super::flipull_game::RECORDED_WAIT;
use crate::game::flipull::rng::{RngSnapshot, trap};
use crate::game::flipull::{Cell, Frame, PILE_SIDE, Row};
use crate::game::{GameKind, Millis, Region};
use crate::library::{Recorder, ReplayWriter};
use crate::stats::Run;
use crate::timeline::{FlipullFollower, FlipullNews, FlipullReading, Header, Origin};
use crate::view::FlipullView;

#[derive(Debug)]
pub(super) struct FlipullSession {
    header: Header,
    follower: FlipullFollower,
    run: Run,
    writer: Option<ReplayWriter>,
    /// The newest frame, and when it came.
    frame: Frame,
    frame_at: Instant,
    /// When the game last ran, as opposed to waiting for a press.
    active_at: Millis,
    /// The run was left, or its source is gone for good.
    is_abandoned: bool,
    /// None while the emulator has another game, or is away.
    rng: Option<RngSnapshot>,
}

/// For `/api/state`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct FlipullState {
    game: GameKind,
    name: String,
    source: Origin,
    mode: &'static str,
    score: u32,
    /// Every game has these two keys. Here they are nothing, and the stage.
    lines: (),
    level: u16,
    stage: u16,
    cleared: usize,
    blocks: u8,
    target: u8,
    held: u8,
    row: u8,
    seed: String,
}

impl FlipullSession {
    pub fn new(header: Header, reading: &FlipullReading, now: Instant) -> Self {
        let frame = reading.blank();
        Self {
            header: Header { game: GameKind::Flipull, region: Region::Ntsc, source: Origin::Emulator, ..header },
            follower: FlipullFollower::default(),
            run: Run::default(),
            writer: None,
            frame,
            frame_at: now,
            active_at: Millis(0),
            is_abandoned: false,
            rng: None,
        }
    }

    pub fn receive(&mut self, reading: &FlipullReading, recorder: Option<&Recorder>, now: Instant) {
        let mut frame = match self.follower.push(reading) {
            FlipullNews::Begin(frame) => {
                self.header.date = Some(jiff::Timestamp::now());
                self.writer = recorder.map(|recorder| recorder.begin(&self.header));
                (self.run, self.active_at, self.is_abandoned) = (Run::default(), Millis(0), false);
                frame
            }
            FlipullNews::Frame(frame) => frame,
            FlipullNews::Idle if self.header.date.is_none() => reading.blank(),
            FlipullNews::Idle => {
                (self.writer, self.is_abandoned) = (None, true);
                Frame { rng: reading.blank().rng, ..self.frame }
            }
        };
        frame.rng.trap = trap(&reading.rng.start.zero_page, frame.rng.seed.rand0());
        let was_recorded = self.frame.time - self.active_at <= RECORDED_WAIT;
        if !frame.paused && !frame.phase.awaits_deal() {
            self.active_at = frame.time;
        }
        match &mut self.writer {
            Some(writer) if frame.time - self.active_at <= RECORDED_WAIT => writer.push_flipull(&frame),
            // The game does not say when a run is given up, so it is filed whenever it rests.
            Some(writer) if was_recorded => writer.end(),
            _ => {}
        }
        self.writer.take_if(|_| frame.phase.is_final());
        self.run.push(&frame);
        (self.frame, self.frame_at, self.rng) = (frame, now, Some(reading.rng));
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn edit_header(&mut self, edit: impl FnOnce(&mut Header)) {
        ReplayWriter::edit_header(self.writer.as_ref(), &mut self.header, edit);
    }

    /// No more frames of this run will come.
    pub fn abandon(&mut self) {
        (self.follower, self.writer, self.rng) = (FlipullFollower::default(), None, None);
        self.is_abandoned = self.header.date.is_some();
    }

    /// Marks the recording as whole, but so that the run can be taken up again.
    pub fn suspend(&mut self) {
        self.writer.iter().for_each(ReplayWriter::end);
        self.rng = None;
    }

    pub fn is_over(&self) -> bool {
        self.is_abandoned || self.frame.phase.is_final() || self.frame.failure().is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.frame.paused && !self.is_abandoned
    }

    pub fn rng(&self) -> Option<RngSnapshot> {
        self.rng
    }

    pub fn view(&self, now: Instant) -> FlipullView {
        let clock = self.frame.time + now.saturating_duration_since(self.frame_at).into();
        FlipullView { is_spent: self.is_abandoned, ..FlipullView::new(&self.header, &self.run, self.frame, clock) }
    }

    /// Rows 7 to 12, joined by `/`, with `.` or a kind's number for each cell.
    pub fn pile_text(&self) -> String {
        let letter = |cell| self.frame.position.pile.get(cell).map_or('.', |kind| char::from(b'0' + kind as u8));
        let text = |row| (0..PILE_SIDE).map(|column| letter(Cell { column, row })).collect::<String>();
        Row::all().filter(|&row| row >= Row::PILE_TOP).map(text).collect::<Vec<_>>().join("/")
    }

    pub fn state(&self) -> FlipullState {
        let (frame, position) = (&self.frame, &self.frame.position);
        let stage = u16::from(frame.stage) + 1;
        FlipullState {
            game: self.header.game,
            name: self.header.player.clone(),
            source: self.header.source,
            mode: self.run.mode_name(),
            score: frame.score,
            lines: (),
            level: stage,
            stage,
            cleared: self.run.attempts().iter().filter(|attempt| attempt.clear_frames().is_some()).count(),
            blocks: position.pile.count(),
            target: position.goal.target(),
            held: position.held as u8,
            row: position.row.number(),
            seed: frame.rng.seed.to_string(),
        }
    }
}
