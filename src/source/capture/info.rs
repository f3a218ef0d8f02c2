//! What a running capture shows the controls.

use std::sync::Arc;

use super::Input;
use crate::config::Pin;
use crate::game::Region;
use crate::vision::{Fit, Picture, Reading, Spot};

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
    /// Where the picture tells it.
    pub region: Option<Region>,
    pub players: Vec<CapturedPlayer>,
    /// Empty while games are found automatically.
    pub pins: Vec<Pin>,
}

impl CaptureInfo {
    pub fn opening(input: Input, pins: Vec<Pin>) -> Self {
        Self { input, signal: Signal::Opening, picture: None, rate: None, region: None, players: Vec::new(), pins }
    }
}
