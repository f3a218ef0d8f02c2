//! A game as a log of frames, and the tracker that turns those lossy frames into events.

mod event;
mod gravity;
mod mob4_follower;
mod name;
mod play;
mod ram;
mod recording;
mod splitter;
mod tracker;

pub use event::{Ending, Event, PlacedPiece, Practice, Tally, Totals};
pub use gravity::GravityMeter;
pub use mob4_follower::{Mob4Follower, Mob4Reading, Mob4Screen};
pub use name::fold_name;
pub use play::{NO_GAME, drop_unplayed};
pub use ram::{FlipullFollower, FlipullReading, PlayState, TetrisFollower, TetrisReading};
pub use recording::{AnyRecording, Header, Origin, Recording, Timed, clean_name};
pub use splitter::{CLOCK_WRAP, MAX_ABSENCE, Split, Splitter, Stamped};
pub use tracker::{STILL_TOP, ShownState, Tracker, Wipe};
