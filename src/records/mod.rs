//! Results and what follows from them: searches, record tables and personal bests. The `library` module stores them.

mod board;
mod catalogue;
mod entry;
mod figures;
mod pace;
mod personal;
mod ranking;

pub use board::{Board, BoardRow, Heading};
pub use catalogue::{Catalogue, Filter, Order, SortKey};
pub use entry::{Correction, Entry, EntryId, Source};
pub use pace::Pace;
pub use personal::{Bests, Personal, Sitting};
pub use ranking::{Place, Ranking, Table};

pub use crate::format::record_csv::{Category, Clock, Contest, Figures, FlipullMode, Outcome, Reached, Record};
