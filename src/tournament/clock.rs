//! The qualifying clock. It goes by the time of day, so it runs on through a crash.

use std::ops::Range;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

use super::Refusal;
use crate::game::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockState {
    NotStarted,
    /// With the time left, unless there is no limit.
    Running(Option<Millis>),
    Paused(Option<Millis>),
    Over,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clock {
    /// The periods in which the clock ran. One with no limit runs to [`Timestamp::MAX`].
    spans: Vec<Range<Timestamp>>,
    paused: Option<Option<Millis>>,
}

fn after(at: Timestamp, span: Option<Millis>) -> Timestamp {
    span.and_then(|span| at.checked_add(Duration::from(span)).ok()).unwrap_or(Timestamp::MAX)
}

impl Clock {
    pub fn state(&self, now: Timestamp) -> ClockState {
        match (self.paused, self.spans.last()) {
            (Some(left), _) => ClockState::Paused(left),
            (None, None) => ClockState::NotStarted,
            (None, Some(span)) if span.end <= now => ClockState::Over,
            (None, Some(span)) => ClockState::Running(
                (span.end < Timestamp::MAX).then(|| span.end.duration_since(now).unsigned_abs().into()),
            ),
        }
    }

    /// Whether a game begun at `at` counts.
    pub fn was_running(&self, at: Timestamp) -> bool {
        self.spans.iter().any(|span| span.contains(&at))
    }

    /// Goes on after a pause, or else gives the whole `time`, as for another group of players.
    pub(super) fn start(&mut self, time: Option<Millis>, now: Timestamp) {
        self.spans.push(now..after(now, self.paused.take().unwrap_or(time)));
    }

    pub(super) fn pause(&mut self, now: Timestamp) {
        if let ClockState::Running(left) = self.state(now) {
            self.end(now);
            self.paused = Some(left);
        }
    }

    pub(super) fn end(&mut self, now: Timestamp) {
        self.paused = None;
        if let Some(span) = self.spans.last_mut() {
            span.end = span.end.min(now);
        }
    }

    /// Moves the time limit.
    pub(super) fn add(&mut self, minutes: i16, now: Timestamp) -> Result<(), Refusal> {
        let extra = SignedDuration::from_mins(minutes.into());
        let moved = |left: Millis| Millis((i128::from(left.0) + extra.as_millis()).clamp(0, u32::MAX.into()) as u32);
        match (self.state(now), self.spans.last_mut()) {
            (ClockState::Paused(Some(left)), _) => self.paused = Some(Some(moved(left))),
            (ClockState::Running(Some(left)), Some(span)) => span.end = after(now, Some(moved(left))),
            (ClockState::Over, _) if minutes > 0 => self.start(Some(moved(Millis(0))), now),
            _ => return Err(Refusal::Because("The clock has no limit to move")),
        }
        Ok(())
    }
}

impl ClockState {
    /// The text for the big screen. A part of a second is rounded up.
    pub fn text(self) -> String {
        let time = |left: Millis| (left + Millis(999)).to_string();
        match self {
            Self::NotStarted => "Starting soon".to_owned(),
            Self::Running(left) => left.map_or_else(|| "Open".to_owned(), time),
            Self::Paused(left) => format!("Break {}", left.map(time).unwrap_or_default()).trim_end().to_owned(),
            Self::Over => "Time is up".to_owned(),
        }
    }
}
