//! The capture card that is remembered, and how it is opened.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Pin;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CaptureChoice {
    pub device: Device,
    /// Empty unless the user has placed corners.
    pub pins: Vec<Pin>,
    #[serde(skip_serializing_if = "DeviceSetup::is_automatic")]
    pub setup: DeviceSetup,
}

/// A capture card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// What the driver calls it: a path on Linux, and a name elsewhere.
    pub id: String,
    /// What the user is shown.
    pub name: String,
}

/// What the user has chosen for a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceSetup {
    /// None for the best.
    pub mode: Option<VideoMode>,
    /// The input socket, by the driver's number. None leaves the card as it is.
    pub socket: Option<u8>,
}

impl DeviceSetup {
    fn is_automatic(&self) -> bool {
        *self == Self::default()
    }
}

/// A size, rate and format that a card offers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct VideoMode {
    pub width: u16,
    pub height: u16,
    /// From one frame to the next, in DirectShow's units of 100 ns. None where the driver does not list rates.
    pub interval: Option<u32>,
    /// ffmpeg's name for the codec or the pixel format. It is empty where the driver does not list formats.
    pub format: String,
    pub is_compressed: bool,
}

impl VideoMode {
    pub const UNITS_PER_SECOND: f64 = 1e7;

    /// Frames a second.
    pub fn rate(&self) -> Option<f64> {
        self.interval.map(|interval| Self::UNITS_PER_SECOND / f64::from(interval.max(1)))
    }
}

/// `1280×720, 59.94 fps, MJPEG`.
impl fmt::Display for VideoMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)?;
        if let Some(rate) = self.rate() {
            write!(f, ", {} fps", (rate * 100.0).round() / 100.0)?;
        }
        if self.format.is_empty() { Ok(()) } else { write!(f, ", {}", self.format.to_uppercase()) }
    }
}
