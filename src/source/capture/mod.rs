//! Console capture: pictures from a device or a file, by way of ffmpeg, read by [`crate::vision`].

mod card;
mod decoder;
pub mod devices;
mod driver;
mod ffmpeg;
mod footage;
mod games;
mod info;
mod input;
mod live;
mod log;
mod modes;
mod scan;
mod skim;
mod still;
mod y4m;

pub use ffmpeg::{Ffmpeg, NoFfmpeg};
pub use games::{ScannedGames, games_in};
pub use info::{CaptureInfo, CapturedPlayer, Signal};
pub use input::{Input, VIDEO_EXTENSIONS, is_video};
pub use live::Capture;
pub use modes::{Offer, Socket};
pub use scan::{Detail, Scan, Scanned};

use crate::game::{Millis, Region};
use crate::timeline::Stamped;
use crate::vision::{Shot, Sighting};

/// PAL where a whole frame has PAL's lines and rate. This is only likely, and the game's gravity overrules it.
fn region_of(shot: &Shot) -> Option<Region> {
    let is_pal = matches!(shot.picture.raster().height(), 288 | 576) && matches!(shot.period, Millis(20 | 40));
    (is_pal && shot.picture.crop().is_none()).then_some(Region::Pal)
}

/// A sighting as a network client would have sent it.
fn stamped(Sighting { game, frame, .. }: Sighting) -> Stamped {
    // Id 1 at time 0 is what an idle emulator connector sends.
    Stamped { game_id: Some(game.0.wrapping_add(2)), clock: Some(frame.time.0), frame }
}
