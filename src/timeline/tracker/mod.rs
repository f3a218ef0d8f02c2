//! Turns one game's frames, with their misreads, gaps and half-drawn boards, into events.
//!
//! No single reading is trusted: a change counts when two witnesses agree on it, or when it lasts.
//! All waiting is measured in frame times, since senders keep no steady rate.

mod clock;
mod das;
mod explain;
mod pauses;
mod placements;
mod practice;
mod score_tracker;
mod screen;
mod spawns;
mod top_out;

pub use screen::Wipe;
pub use top_out::STILL_TOP;

use super::play::has_playable_board;
use super::{Ending, Event, Origin, Totals};
use crate::game::tetris::{Field, Frame, Level, Lines, Mode, Piece, Score, Shape};
use crate::game::{Millis, Repeats};
use clock::PlayClock;
use das::DasDetector;
use explain::ShownTotals;
use pauses::PauseDetector;
use placements::PlacementDetector;
use practice::PracticeDetector;
use score_tracker::{ScoreTracker, Trust};
use screen::BoardTracker;
use spawns::SpawnDetector;
use top_out::TopOutDetector;

/// How long a score that was hidden must stand to be believed.
const REVEAL: Millis = Millis(100);

/// What to show now: the newest frame, less its known faults.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShownState {
    /// Includes readings that may yet be retracted.
    pub totals: Totals,
    pub field: Field,
    /// The latest line clear, which may be long over.
    pub wipe: Option<Wipe>,
    pub next: Option<Piece>,
    pub das: Option<u8>,
    pub paused: bool,
    /// The time played, without pauses.
    pub clock: Millis,
}

#[derive(Clone, Debug, Default)]
pub struct Tracker {
    is_exact: bool,
    /// Made by the first frame that is in a game.
    score_tracker: Option<ScoreTracker>,
    screen: BoardTracker,
    spawns: SpawnDetector,
    placements: PlacementDetector,
    das: DasDetector,
    top_out: TopOutDetector,
    practice: PracticeDetector,
    clock: PlayClock,
    pauses: PauseDetector,
    is_score_hidden: bool,
    /// A hidden score as it is shown after the game.
    revealed: Repeats<Option<Score>>,
    last: Frame,
    paused: bool,
    ended: bool,
    /// The game ended by its rules, so the totals are shown and not the last reading.
    is_final: bool,
}

impl Tracker {
    pub fn new(origin: Origin) -> Self {
        Self { is_exact: origin.is_exact(), spawns: SpawnDetector::new(origin.is_exact()), ..Self::default() }
    }

    /// Appends what the next frame settles to `events`. Returns false for a frame that is not in a game.
    pub fn push(&mut self, frame: &Frame, events: &mut Vec<Event>) -> bool {
        let Some(reading) = self.reading(frame) else {
            self.paused = !self.ended;
            self.top_out.interrupt();
            self.clock.stop(frame.time);
            return false;
        };
        let was_paused = std::mem::take(&mut self.paused);
        if self.ended {
            self.reveal_score(reading, frame.time, events);
            return true;
        }
        let is_new_frame = was_paused || !frame.looks_like(&self.last);
        if is_new_frame {
            self.clock.run(frame);
            if self.pauses.ends_pause(frame, was_paused) && !self.spawns.is_blocked(&self.last.field.shape()) {
                events.push(Event::Paused);
            }
        }
        let shape = frame.field.shape();
        let topped_out = self.top_out.observe(frame.time, &shape);
        let is_curtained = self.top_out.is_covered();
        let wiped = if is_curtained { None } else { self.screen.observe(frame.time, &frame.field) };

        let score_tracker = self.score_tracker.get_or_insert_with(|| ScoreTracker::open(reading, frame.time, events));
        let lines_before = score_tracker.totals().lines;
        score_tracker.observe(reading, trust_in(frame, self.is_exact), wiped, frame.time, events);
        if self.is_score_hidden != reading.score.is_none() {
            self.is_score_hidden = reading.score.is_none();
            events.push(Event::ScoreHidden(self.is_score_hidden));
        }
        self.practice.observe(frame, events);
        if wiped.is_some() {
            self.spawns.rebase(self.screen.after_clear());
        }
        if score_tracker.totals().lines > lines_before {
            self.screen.collapse();
        }
        let won = score_tracker.mode() == Mode::B && score_tracker.committed().lines >= Lines::GOAL;

        if !is_curtained {
            // One misread counter does not make a new game a joined one.
            let opens =
                reading.opens().or((reading.score == Some(Score(0)) || reading.lines.0 == 0).then_some(Mode::A));
            let spawned =
                self.spawns.observe(frame, self.screen.steady_shape(), opens, score_tracker.totals().lines, events);
            self.placements.observe(&shape, frame.next);
            if spawned {
                self.placements.observe_spawn(score_tracker.totals(), events);
            }
            self.das.observe(frame, spawned, events);
        }
        self.last = *frame;
        if topped_out || won {
            self.end(if won { Ending::Won } else { Ending::TopOut }, events);
        }
        true
    }

    /// TetrisGYM shows a hidden score once the game is over.
    fn reveal_score(&mut self, reading: ShownTotals, now: Millis, events: &mut Vec<Event>) {
        let Some(score_tracker) = self.score_tracker.as_mut().filter(|_| self.is_score_hidden) else { return };
        self.revealed.update(reading.score, now);
        if reading.score.is_some() && self.revealed.has_lasted(REVEAL) && score_tracker.shows_lines(reading) {
            score_tracker.take_final_score(reading, events);
            self.is_score_hidden = false;
            events.push(Event::ScoreHidden(false));
        }
    }

    fn reading(&self, frame: &Frame) -> Option<ShownTotals> {
        // NestrisChamps frames cannot tell level 255 from an unknown level.
        let is_near_255 = self.score_tracker.as_ref().is_some_and(|scores| scores.totals().level >= Level(254));
        Some(ShownTotals {
            score: frame.score,
            lines: frame.lines?,
            level: frame.level.or(is_near_255.then_some(Level(255)))?,
        })
    }

    /// No more frames will come.
    pub fn finish(&mut self, events: &mut Vec<Event>) {
        if !self.ended && self.score_tracker.is_some() {
            let topped_out = self.is_stuck() || self.last.field.shape().0[..5] == [Shape::FULL_ROW; 5];
            self.end(if topped_out { Ending::TopOut } else { Ending::Abandoned }, events);
        }
    }

    fn end(&mut self, ending: Ending, events: &mut Vec<Event>) {
        if let Some(score_tracker) = &mut self.score_tracker {
            score_tracker.close(ending == Ending::TopOut, events);
        }
        if ending == Ending::TopOut {
            self.spawns.count_last_piece(events);
        }
        self.das.close_piece(events);
        self.clock.stop(self.last.time);
        events.push(Event::End(ending));
        self.ended = true;
        self.paused = false;
        self.is_final = ending != Ending::Abandoned;
    }

    /// Whether the newest piece spawned into the stack and is still there.
    ///
    /// A sender that falls silent in this state has topped out on a ROM with no curtain.
    pub fn is_stuck(&self) -> bool {
        !self.ended && !self.paused && self.spawns.is_blocked(&self.last.field.shape())
    }

    /// `now` may be later than the newest frame: what is held back against flicker then runs out.
    pub fn shown(&self, now: Millis) -> Option<ShownState> {
        let scores = self.score_tracker.as_ref()?;
        Some(ShownState {
            totals: if self.is_final { scores.totals() } else { scores.shown() },
            field: self.screen.field(now),
            wipe: self.screen.wipe(now),
            next: self.last.next,
            das: self.last.das,
            paused: self.paused,
            clock: self.clock.read(now),
        })
    }
}

fn trust_in(frame: &Frame, is_exact: bool) -> Trust {
    if is_exact {
        Trust::Exact
    } else if has_playable_board(frame) {
        Trust::Usual
    } else {
        Trust::Doubtful
    }
}
