//! Results and what follows from them: searches, record tables and personal bests. The `library` module stores them.

mod board;
mod catalogue;
mod entry;
mod pace;
mod personal;
mod ranking;
mod rates;
mod stats;

pub use board::{Heading, RecordRow, RecordTable};
pub use catalogue::{Catalogue, Filter, Order, SortKey};
pub use entry::{Correction, Entry, EntryId, Source, StoredReview};
pub use pace::Pace;
pub use personal::{Bests, Personal, PlaySession};
pub use ranking::{Place, Ranking, Table};
pub use rates::{Share, TetrisRates};

pub use crate::format::record_csv::{
    Category, Clock, Contest, FlipullMode, Outcome, Record, RecordStats, RecordedMaxOut,
};
