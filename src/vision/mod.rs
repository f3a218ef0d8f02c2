//! Picture in, frame out: finds NES Tetris in any picture and reads it. `docs/capture.md` describes how.
//!
//! [`search`] finds the games in a picture, and each [`Calibration`] then reads pictures quickly. A [`Watcher`]
//! does both for a stream, and cuts what it reads into games.

mod block_art;
mod board;
mod calibration;
mod colours;
mod crop;
mod digits;
mod edges;
mod fit;
pub mod font;
mod games;
mod glitched;
mod hidden_level;
mod layout;
mod lettering;
mod level;
mod mode_name;
mod pattern;
mod picture;
mod piece_box;
mod reading;
mod refine;
mod sampler;
mod search;
mod spot;
mod watcher;
mod weave;

pub use calibration::Calibration;
pub use crop::Crop;
pub use fit::{Corners, Fit, Point};
pub use games::GameNumber;
pub use mode_name::ModeName;
pub use picture::{Chroma, MAX_PIXELS, MAX_SIDE, Parity, Picture, PictureError, Raster};
pub use reading::{Confidence, Reading, Rom, Screen};
pub use search::{MAX_GAMES, search};
pub use spot::Spot;
pub use watcher::{Findings, Outlook, Shot, Sighting, Survey, Watcher};
