//! A seat behind its delay. It says when its games begin and end, as the audience sees them.

use std::time::Instant;

use super::SeatView;
use super::delay::Delay;
use super::seat::Seat;
use crate::game::Millis;
use crate::game::tetris::{Frame, Level, Lines, Score};
use crate::records::Recorder;
use crate::timeline::{Ending, Header, Origin};
use crate::tournament::Figures;

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// `is_first` is for a connection's first game, which may have begun long before it.
    Begin { frame: Frame, source: Origin, is_first: bool, arrived: Instant },
    Frame(Frame),
    End,
    /// The source has left, and may come back.
    Suspend,
    Resume,
}

#[derive(Debug)]
pub(super) enum Moment {
    /// `joined_at` is for a game that was under way when its source connected.
    Began { ago: Millis, joined_at: Option<Lines> },
    /// Level 39 is reached, where some rules end the game.
    Capped(Box<(Figures, SeatView)>),
    Ended(Box<(Figures, SeatView)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Told {
    Nothing,
    Capped,
    Ended,
}

#[derive(Debug)]
pub(super) struct Feed {
    pub seat: Seat,
    pub delay: Delay<Step>,
    /// Whose the next game is, where players come and go.
    pub next_player: Option<String>,
    pub moments: Vec<Moment>,
    /// The score on the player's screen, up to the game's end.
    shown: Option<Score>,
    told: Told,
    is_suspended: bool,
}

impl Feed {
    pub fn new(header: Header, now: Instant) -> Self {
        Self {
            seat: Seat::new(header, now),
            delay: Delay::new(),
            next_player: None,
            moments: Vec::new(),
            shown: None,
            told: Told::Ended,
            is_suspended: false,
        }
    }

    /// `waits` holds a new game until the others of its group begin.
    pub fn push(&mut self, step: Step, waits: bool, now: Instant) {
        match step {
            Step::Begin { frame, is_first, .. } => self.delay.begin(step, waits && !(is_first && is_under_way(&frame)), now),
            Step::Frame(frame) => self.delay.push(step, Some(frame.time), now),
            Step::End | Step::Suspend | Step::Resume => self.delay.push(step, None, now),
        }
    }

    /// Plays what is due, and says whether there was any.
    pub fn advance(&mut self, recorder: Option<&Recorder>, now: Instant) -> bool {
        let mut changed = false;
        while let Some(step) = self.delay.pop(now) {
            self.play(step, recorder, now);
            changed = true;
        }
        changed
    }

    /// Plays all that is held back, and ends the game.
    pub fn close(&mut self, recorder: Option<&Recorder>, now: Instant) {
        while let Some(step) = self.delay.pop_early() {
            self.play(step, recorder, now);
        }
        self.play(Step::End, recorder, now);
    }

    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        let has_ended = self.seat.end_if_stuck(now);
        self.tell(now);
        has_ended
    }

    /// Throws the statistics away, or with `is_undone` brings them back.
    pub fn reset(&mut self, is_undone: bool) {
        if is_undone { self.seat.undo_reset() } else { self.seat.reset() }
        self.told = Told::Nothing;
    }

    fn play(&mut self, step: Step, recorder: Option<&Recorder>, now: Instant) {
        match step {
            Step::Begin { frame, source, is_first, arrived } => {
                self.play(Step::End, recorder, now);
                self.seat.edit_header(|header| {
                    header.source = source;
                    self.next_player.iter().for_each(|name| header.player.clone_from(name));
                });
                self.seat.begin(&frame, recorder, now);
                (self.shown, self.told) = (frame.score, Told::Nothing);
                let joined_at = frame.lines.filter(|_| is_first && is_under_way(&frame));
                self.moments.push(Moment::Began { ago: now.saturating_duration_since(arrived).into(), joined_at });
            }
            Step::Frame(frame) => {
                self.shown = frame.score.filter(|_| !self.seat.is_over()).or(self.shown);
                self.seat.push(&frame, now);
            }
            Step::End => self.seat.finish(),
            Step::Suspend => self.seat.suspend(),
            Step::Resume => self.seat.resume(),
        }
        self.is_suspended = matches!(step, Step::Suspend);
        self.tell(now);
    }

    fn tell(&mut self, now: Instant) {
        let stats = self.seat.stats();
        let reached = match stats.end {
            Some((ending, _)) if ending != Ending::Abandoned || !self.is_suspended => Told::Ended,
            _ if stats.totals.level >= Level(39) => Told::Capped,
            _ => Told::Nothing,
        };
        if reached > self.told {
            let result = Box::new((Figures::of(stats, self.shown), self.seat.view(now)));
            self.moments.push(if reached == Told::Ended { Moment::Ended(result) } else { Moment::Capped(result) });
            self.told = reached;
        }
    }
}

fn is_under_way(frame: &Frame) -> bool {
    frame.lines > Some(Lines(0)) || frame.field.shape().count() > 8
}
