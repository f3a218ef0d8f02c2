//! One player's place: their current game, tracked and recorded as its frames come.

use std::time::Instant;

use super::status::{GameState, PlayerState};
use crate::game::Millis;
use crate::game::tetris::Frame;
use crate::library::{Recorder, ReplayWriter};
use crate::stats::{Analysis, Stats, Summary};
use crate::timeline::{Ending, Header, STILL_TOP};
use crate::view::TetrisView;

/// A player may leave the game-over screen up all night; the recording stops this long after it.
const RECORDED_TAIL: Millis = Millis(60_000);

/// Counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct SlotId(pub u32);

#[derive(Debug)]
pub(super) struct TetrisSession {
    header: Header,
    analysis: Analysis,
    writer: Option<ReplayWriter>,
    /// The game as it stood when its source left, in case that comes back.
    suspended: Option<Analysis>,
    /// The game as it would stand without each reset, in case that is undone.
    discarded: Vec<Analysis>,
    /// The finished game that this one replaced, until a piece is played.
    replaced: Option<Box<TetrisSession>>,
    /// The newest frame, and the moment at which the game's clock read its time.
    last: Frame,
    last_at: Instant,
}

impl TetrisSession {
    pub fn new(header: Header, now: Instant) -> Self {
        Self {
            analysis: Analysis::new(header.source),
            header,
            writer: None,
            suspended: None,
            discarded: Vec::new(),
            replaced: None,
            last: Frame::default(),
            last_at: now,
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn edit_header(&mut self, edit: impl FnOnce(&mut Header)) {
        ReplayWriter::edit_header(self.writer.as_ref(), &mut self.header, edit);
    }

    /// Starts a new game with its first frame.
    pub fn begin(&mut self, header: Header, frame: &Frame, recorder: Option<&Recorder>, now: Instant) {
        let header = Header { date: Some(jiff::Timestamp::now()), ..header };
        let earlier = std::mem::replace(self, Self::new(header, now));
        if earlier.has_post_game() {
            self.replaced = Some(Box::new(Self { writer: None, replaced: None, ..earlier }));
        }
        self.writer = recorder.map(|recorder| recorder.begin(&self.header));
        self.push(frame, now);
    }

    /// Brings back the post-game screen that a game replaced, if that game was left before a piece was played.
    pub fn restore_if_unplayed(&mut self) {
        if let Some(earlier) = self.replaced.take().filter(|_| !self.stats().is_played) {
            *self = *earlier;
        }
    }

    pub fn has_post_game(&self) -> bool {
        self.stats().end.is_some_and(|(ending, _)| ending != Ending::Abandoned)
    }

    pub fn push(&mut self, frame: &Frame, now: Instant) {
        let frame = Frame { time: frame.time.max(self.last.time), ..*frame };
        // Once the game is over its clock never steps back, or the post-game screen would blink.
        // Nor does a repeat with its old time restart the clock.
        let clock = self.clock(now);
        if frame.time > self.last.time {
            let ahead = if self.is_over() { clock - frame.time } else { Millis(0) };
            self.last_at = now.checked_sub(ahead.into()).unwrap_or(now);
        }
        self.last = frame;
        self.analysis.push(&frame);
        self.discarded.iter_mut().for_each(|analysis| analysis.push(&frame));
        self.writer.take_if(|_| self.analysis.stats().end.is_some_and(|(_, at)| frame.time - at > RECORDED_TAIL));
        if let Some(writer) = &mut self.writer {
            writer.push(&frame);
        }
    }

    /// No more frames of this game will come.
    pub fn finish(&mut self) {
        self.analysis.finish();
        self.discarded.iter_mut().for_each(Analysis::finish);
        (self.writer, self.suspended) = (None, None);
    }

    /// Ends the game for all to see, but so that it can be taken up again.
    pub fn suspend(&mut self) {
        self.suspended = Some(self.analysis.clone());
        self.analysis.finish();
        self.writer.iter().for_each(ReplayWriter::end);
    }

    pub fn resume(&mut self) {
        if let Some(analysis) = self.suspended.take() {
            self.analysis = analysis;
        }
    }

    /// Reads the game afresh from its next frame. The recording goes on.
    pub fn reset(&mut self) {
        self.resume();
        self.discarded.push(std::mem::take(&mut self.analysis));
    }

    pub fn undo_reset(&mut self) {
        if let Some(analysis) = self.discarded.pop() {
            (self.analysis, self.suspended) = (analysis, None);
        }
    }

    pub fn stats(&self) -> &Stats {
        self.analysis.stats()
    }

    pub fn has_game(&self) -> bool {
        self.analysis.frames() > 0
    }

    /// The emulator connector says nothing after a top-out with no curtain, so this speaks for it.
    /// Returns whether it did.
    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        let is_stuck = self.clock(now) - self.last.time > STILL_TOP && self.analysis.is_stuck();
        if is_stuck {
            self.push(&Frame { time: self.clock(now), ..self.last }, now);
        }
        is_stuck
    }

    fn clock(&self, now: Instant) -> Millis {
        self.last.time + now.saturating_duration_since(self.last_at).into()
    }

    pub fn is_over(&self) -> bool {
        self.analysis.stats().end.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.has_game() && !self.last.is_in_game() && !self.is_over()
    }

    pub fn view(&self, now: Instant) -> TetrisView {
        TetrisView::new(&self.header, &self.analysis, self.clock(now))
    }

    pub fn player_state(&self, seat: SlotId, connected: bool) -> PlayerState {
        let shown = self.analysis.shown(self.last.time).unwrap_or_default();
        PlayerState {
            seat,
            station: None,
            victories: None,
            connected,
            paused: shown.paused,
            next: shown.next.map(|piece| piece.letter().to_owned()),
            field: shown.field.to_text(),
            pad: self.analysis.taps().held().map(u8::from),
            summary: GameState::Tetris(Box::new(Summary::of(&self.header, &self.analysis))),
        }
    }
}
