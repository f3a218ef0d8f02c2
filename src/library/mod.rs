//! What Stackcast keeps of games: the database of entries, the replays beside it, event files and MoB4's player files.
//!
//! [`Library`] does the database's work, and blocks. [`LibraryHandle`] has it done on threads, and hands out
//! snapshots. Every query runs on such a snapshot. `docs/library.md` is the manual.

mod claim;
mod damage;
pub mod event_file;
mod event_links;
mod event_writer;
mod filing;
mod handle;
mod import;
mod measure;
pub mod players;
mod rater;
mod recorder;
mod report;
mod reviews;
mod schema;
mod store;

pub use event_writer::{EventFile, EventWriter};
pub use handle::{Edit, LibraryHandle, LibrarySnapshot};
pub use import::{ImportOptions, is_sheet};
pub use recorder::{Recorder, ReplayWriter, file_stem};
pub use report::{Report, export};
pub use reviews::Puzzle;
pub use store::{Library, LibraryError};
