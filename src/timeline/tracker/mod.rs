//! Turns one game's frames, with their misreads, gaps and half-drawn pictures, into events.
//!
//! No single reading is trusted: a change counts when two witnesses agree on it, or when it lasts.
//! All waiting is measured in frame times, since senders keep no steady rate.

mod das;
mod explain;
mod ledger;
mod run;
mod screen;
mod spawns;
mod top_out;

pub use screen::Wipe;
pub use top_out::STILL_TOP;

use super::{Ending, Event, Totals};
use crate::game::Millis;
use crate::game::tetris::{Field, Frame, Level, Lines, Mode, Piece, Shape};
use das::DasWatch;
use explain::Reading;
use ledger::Ledger;
use screen::Screen;
use spawns::SpawnWatch;
use top_out::TopOutWatch;

/// What to show now: the newest frame, less its known faults.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sight {
    /// Includes readings that may yet be retracted.
    pub totals: Totals,
    pub field: Field,
    /// The latest line clear, which may be long over.
    pub wipe: Option<Wipe>,
    pub next: Option<Piece>,
    pub das: Option<u8>,
    pub paused: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tracker {
    /// Made by the first frame that is in a game.
    ledger: Option<Ledger>,
    screen: Screen,
    spawns: SpawnWatch,
    das: DasWatch,
    top_out: TopOutWatch,
    last: Frame,
    paused: bool,
    ended: bool,
    /// The game ended by its rules, so the last reading is no news.
    is_final: bool,
}

impl Tracker {
    /// Takes the next frame, appends what it settles to `events`, and says whether it was in a game.
    pub fn push(&mut self, frame: &Frame, events: &mut Vec<Event>) -> bool {
        let Some(reading) = self.reading(frame) else {
            self.paused = !self.ended;
            self.top_out.interrupt();
            return false;
        };
        self.paused = false;
        if self.ended {
            return true;
        }
        let shape = frame.field.shape();
        let topped_out = self.top_out.observe(frame.time, &shape);
        let is_curtained = self.top_out.is_covered();
        let wiped = if is_curtained { None } else { self.screen.observe(frame.time, &frame.field) };

        let ledger = self.ledger.get_or_insert_with(|| Ledger::open(reading, frame.time, events));
        let lines_before = ledger.totals().lines;
        ledger.observe(reading, wiped, frame.time, events);
        if wiped.is_some() {
            self.spawns.rebase(self.screen.after_clear());
        }
        if ledger.totals().lines > lines_before {
            self.screen.collapse();
        }
        let won = ledger.mode() == Mode::B && ledger.committed().lines >= Lines::GOAL;

        if !is_curtained {
            // One misread counter does not make a new game a joined one.
            let opens = reading.opens().or((reading.score.0 == 0 || reading.lines.0 == 0).then_some(Mode::A));
            let spawned = self.spawns.observe(frame, self.screen.steady_shape(), opens, events);
            self.das.observe(frame, spawned, events);
        }
        self.last = *frame;
        if topped_out || won {
            self.end(if won { Ending::Won } else { Ending::TopOut }, events);
        }
        true
    }

    fn reading(&self, frame: &Frame) -> Option<Reading> {
        // NestrisChamps frames cannot tell level 255 from an unknown level.
        let last_level =
            || self.ledger.as_ref().filter(|ledger| ledger.totals().level >= Level(254)).map(|_| Level(255));
        Some(Reading { score: frame.score?, lines: frame.lines?, level: frame.level.or_else(last_level)? })
    }

    /// No more frames will come.
    pub fn finish(&mut self, events: &mut Vec<Event>) {
        if !self.ended && self.ledger.is_some() {
            let topped_out = self.is_stuck() || self.last.field.shape().0[..5] == [Shape::FULL_ROW; 5];
            self.end(if topped_out { Ending::TopOut } else { Ending::Abandoned }, events);
        }
    }

    fn end(&mut self, ending: Ending, events: &mut Vec<Event>) {
        if let Some(ledger) = &mut self.ledger {
            ledger.close(ending == Ending::TopOut && !self.last.is_exact(), events);
        }
        if ending == Ending::TopOut {
            self.spawns.count_last_piece(events);
        }
        self.das.close_piece(events);
        events.push(Event::End(ending));
        (self.ended, self.paused, self.is_final) = (true, false, ending != Ending::Abandoned);
    }

    /// Whether the newest piece spawned into the stack and is still there.
    ///
    /// A sender that falls silent in this state has topped out on a ROM with no curtain.
    pub fn is_stuck(&self) -> bool {
        !self.ended && !self.paused && self.spawns.is_blocked(&self.last.field.shape())
    }

    /// `now` may be later than the newest frame: what is held back against flicker then runs out.
    pub fn sight(&self, now: Millis) -> Option<Sight> {
        Some(Sight {
            totals: self.ledger.as_ref().map(|ledger| if self.is_final { ledger.totals() } else { ledger.shown() })?,
            field: self.screen.field(now),
            wipe: self.screen.wipe(now),
            next: self.last.next,
            das: self.last.das,
            paused: self.paused,
        })
    }
}
