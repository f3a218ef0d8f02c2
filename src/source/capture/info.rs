//! What a running capture shows the controls.

use std::sync::Arc;

use super::{Input, Offer};
use crate::config::{DeviceSetup, Pin, VideoMode};
use crate::game::Region;
use crate::vision::{Fit, Picture, Reading, Spot};

/// In frames a second, a little below PAL's 25.
const LOW_RATE: f32 = 24.0;
/// Below this share of the stated rate, frames are being dropped.
const KEEPING_UP: f32 = 0.8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    Opening,
    Live,
    /// For this reason. A device is tried again until it comes back.
    Lost(String),
    /// The file has been played to its end.
    Ended,
    /// The file cannot be played, or no further.
    Failed(String),
}

/// One game's place in the picture, and what is read there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CapturedPlayer {
    pub fit: Fit,
    pub reading: Reading,
    pub is_woven: bool,
}

impl CapturedPlayer {
    pub(super) fn of(spot: &Spot) -> Self {
        Self { fit: *spot.fit(), reading: *spot.reading(), is_woven: spot.is_woven() }
    }
}

#[derive(Clone, Debug)]
pub struct CaptureInfo {
    pub input: Input,
    pub signal: Signal,
    /// The latest.
    pub picture: Option<Arc<Picture>>,
    /// Pictures a second, once measured.
    pub rate: Option<f32>,
    /// What the source says that it sends, once `rate` is measured.
    pub stated_rate: f32,
    /// What a card has, once it has been asked.
    pub offer: Arc<Offer>,
    pub setup: DeviceSetup,
    /// The mode in use. None for a file, and for a card in its own mode.
    pub mode: Option<VideoMode>,
    /// The card has refused a better mode, or the one that the user chose.
    pub is_fallback: bool,
    /// Where the game tells it.
    pub region: Option<Region>,
    pub players: Vec<CapturedPlayer>,
    /// Empty while games are found automatically.
    pub pins: Vec<Pin>,
}

impl CaptureInfo {
    pub fn opening(input: Input, pins: Vec<Pin>, setup: DeviceSetup) -> Self {
        Self {
            input,
            signal: Signal::Opening,
            picture: None,
            rate: None,
            stated_rate: 0.0,
            offer: Arc::default(),
            setup,
            mode: None,
            is_fallback: false,
            region: None,
            players: Vec::new(),
            pins,
        }
    }

    pub fn is_slow(&self) -> bool {
        self.rate.is_some_and(|rate| rate < LOW_RATE)
    }

    /// What is wrong with a card's rate, and what to do.
    pub fn warning(&self) -> Option<String> {
        let rate = self.rate.filter(|_| matches!(self.input, Input::Device(_)))?;
        if rate < KEEPING_UP * self.stated_rate {
            return Some(format!(
                "only {rate:.0} of {:.0} frames a second are read. The card or the decoding falls behind, and the rest are \
                 dropped. Choose a smaller mode, or close other programs",
                self.stated_rate
            ));
        }
        self.is_slow().then(|| {
            format!("only {rate:.0} frames a second arrive, so fast play may be misread. Choose a faster mode")
        })
    }
}
