//! The library: every game and record entry, in SQLite, with the replays beside it.
//!
//! [`Library`] does the work, and blocks. [`Librarian`] has it done on threads, and hands out
//! snapshots. Every query runs on such a snapshot, a [`Catalogue`]. `docs/library.md` is the manual.

mod board;
mod catalogue;
mod claim;
mod damage;
mod entry;
mod filing;
mod import;
mod librarian;
mod measure;
mod personal;
mod ranking;
mod schema;
mod store;
mod task;

pub use board::{Board, BoardRow, Heading};
pub use catalogue::{Catalogue, Filter, Order, SortKey};
pub use claim::Claim;
pub use entry::{Correction, Entry, EntryId, Source};
pub use import::ImportOptions;
pub use librarian::{Edit, Librarian, Shelf};
pub use measure::Pace;
pub use personal::{Bests, Personal, Sitting};
pub use ranking::{Place, Ranking, Table};
pub use store::{Library, LibraryError};
pub use task::{Progress, Report, Task, export};

pub use crate::format::record_csv::{Category, Clock, Contest, Figures, FlipullMode, Outcome, Reached, Record};
