//! Real time for a built-in core: says when each frame is due, and what the keyboard holds in it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::game::{Pad, Region};

/// After a longer hold-up, such as a suspend, the game goes on from where it was.
const MAX_CATCH_UP: Duration = Duration::from_millis(200);
/// Keys come in a batch after the window has been held up, and none may be lost.
const MAX_QUEUED_PADS: usize = 64;

#[derive(Debug)]
pub struct Pacer<P = Pad> {
    /// None for a computer game's even 60 frames a second.
    region: Option<Region>,
    /// When frame 0 was, by the console's clock. None until it is started.
    epoch: Option<Instant>,
    frames: u32,
    held: P,
    /// Changes of the pad that no frame has seen yet.
    changes: VecDeque<P>,
}

impl<P: Copy + Default + Into<u8>> Pacer<P> {
    pub fn new(region: Region) -> Self {
        Self { region: Some(region), ..Self::at_sixty() }
    }

    pub fn at_sixty() -> Self {
        Self { region: None, epoch: None, frames: 0, held: P::default(), changes: VecDeque::new() }
    }

    pub fn is_started(&self) -> bool {
        self.epoch.is_some()
    }

    pub fn start(&mut self, now: Instant) {
        self.epoch = Some(now);
    }

    pub fn set_pad(&mut self, pad: P) {
        if self.changes.len() == MAX_QUEUED_PADS {
            self.changes.pop_back();
        }
        self.changes.push_back(pad);
    }

    /// When the next frame is due.
    pub fn due(&self) -> Option<Instant> {
        let frames = self.frames.saturating_add(1);
        Some(
            self.epoch?
                + self.region.map_or(Duration::from_secs(frames.into()) / 60, |region| region.duration_of(frames)),
        )
    }

    /// The pad for the next frame, if that is due.
    pub fn next_frame(&mut self, now: Instant) -> Option<P> {
        let late = now.checked_duration_since(self.due()?)?;
        if late > MAX_CATCH_UP {
            self.epoch = self.epoch.map(|epoch| epoch + late);
        }
        self.frames = self.frames.saturating_add(1);
        // Changes are taken in until a button would change twice, so that no quick tap is lost.
        let (before, differs) = (self.held, |one: P, other: P| one.into() ^ other.into());
        while let Some(pad) =
            self.changes.pop_front_if(|pad| differs(*pad, self.held) & differs(self.held, before) == 0)
        {
            self.held = pad;
        }
        Some(self.held)
    }
}
