//! When things happen in each frame.

use crate::nes::timing::DOTS_PER_LINE;
use crate::nes::{Region, Timing};

/// From dot 0 of the pre-render line to the vblank flag, on dot 1 of line 241.
const PICTURE_TO_RISE: u64 = 242 * DOTS_PER_LINE + 1;
/// The frame is short if rendering is on at dot 339 of the pre-render line, and a write to $2001 takes a dot to act.
const SKIP_DOT: u64 = 338;

/// In the order in which they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    RowEnd,
    /// Of the vblank flag.
    Rise,
    /// Only with atomic instructions. Otherwise the NMI follows from the flag.
    Nmi,
    /// Of all three flags, on the pre-render line.
    Fall,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameClock {
    frame_dots: u64,
    row_lead: u64,
    nmi_delay: Option<u64>,
    skips: Skips,
    next: Event,
    next_dot: u64,
    /// The dot of the latest rise, or from the fall on, of the next.
    pub rise: u64,
    /// Rows that end before the one which leads up to the first vblank.
    extra_rows: u64,
    is_short_frame: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Skips {
    Never,
    WhenRendering,
    Always,
}

impl FrameClock {
    pub fn new(region: Region, timing: &Timing, start: u64) -> Self {
        let frame_dots = region.lines() * DOTS_PER_LINE;
        let mut clock = Self {
            frame_dots,
            row_lead: timing.row_lead,
            nmi_delay: timing.is_atomic.then_some(timing.nmi_delay),
            skips: match region {
                _ if timing.always_skips_dot => Skips::Always,
                Region::Ntsc => Skips::WhenRendering,
                Region::Pal => Skips::Never,
            },
            next: Event::RowEnd,
            next_dot: 0,
            rise: start + timing.dead_rows * frame_dots + timing.alignment.first_vblank,
            extra_rows: timing.dead_rows.saturating_sub(1),
            is_short_frame: !timing.alignment.short_after_odd,
        };
        clock.next_dot = clock.row_end();
        clock
    }

    fn row_end(&self) -> u64 {
        self.rise.saturating_sub(self.row_lead + self.extra_rows * self.frame_dots)
    }

    pub fn next_dot(&self) -> u64 {
        self.next_dot
    }

    /// How many dots lie between the start of the pre-render line and `dot`.
    pub fn position(&self, dot: u64) -> u64 {
        (dot + PICTURE_TO_RISE).saturating_sub(self.rise)
    }

    /// Passes the next event, and says which it was.
    pub fn advance(&mut self, is_rendering: bool) -> Event {
        let event = self.next;
        let fall = self.rise + self.frame_dots - PICTURE_TO_RISE + 1;
        (self.next, self.next_dot) = match (event, self.nmi_delay) {
            (Event::RowEnd, _) if self.extra_rows > 0 => {
                self.extra_rows -= 1;
                (Event::RowEnd, self.row_end())
            }
            (Event::RowEnd, _) => (Event::Rise, self.rise),
            (Event::Rise, Some(delay)) => (Event::Nmi, self.rise + delay),
            (Event::Rise | Event::Nmi, _) => (Event::Fall, fall),
            (Event::Fall, _) => {
                self.rise += self.frame_dots;
                (Event::Skip, fall - 1 + SKIP_DOT)
            }
            (Event::Skip, _) => {
                let skips = self.skips == Skips::Always || self.skips == Skips::WhenRendering && is_rendering;
                self.rise -= u64::from(self.is_short_frame && skips);
                self.is_short_frame = !self.is_short_frame;
                (Event::RowEnd, self.row_end())
            }
        };
        event
    }
}
