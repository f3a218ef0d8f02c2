//! Results and what follows from them: searches, record tables and personal bests. The `library` module stores them.

mod board;
mod catalogue;
mod custom;
mod entry;
mod event_link;
mod pace;
mod personal;
mod ranking;
mod rates;
mod stats;

pub use board::{Heading, RecordRow, RecordTable};
pub use catalogue::{Catalogue, Filter, Order, SortKey};
pub use custom::{CustomTable, Limits, Scope, Starts, TableChoice};
pub use entry::{Correction, Entry, EntryId, Source, StoredReview};
pub use event_link::{EventLink, EventName};
pub use pace::Pace;
pub use personal::{Bests, Personal, PlaySession};
pub use ranking::{Place, Ranking, Table};
pub use rates::{Share, TetrisRates};

pub use crate::format::record_csv::{
    Category, Clock, Contest, FlipullMode, Outcome, Record, RecordStats, RecordedMaxOut,
};
