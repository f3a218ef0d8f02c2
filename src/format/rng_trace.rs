//! Flipull's RNG at the end of each movie row, as CSV: what `flipull rng --movie` prints and the emulator script writes.

use super::sheet::{self, Row, SheetError, plain};
use crate::game::flipull::rng::Trace;

pub const HEADER: &str = "row,rand0,rand1,counter";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("this is not a trace of the RNG: line 1 should be `{HEADER}`")]
    Header,
    #[error("line {0} must give a row and three numbers from 0 to 255")]
    Row(usize),
    #[error("the trace has no rows; play the movie while the script runs")]
    Empty,
}

/// The columns may be in any order, and under titles. Of a row that was played twice, the later counts.
pub fn decode(bytes: &[u8]) -> Result<Trace, TraceError> {
    let mut rows = sheet::read(bytes)?.into_iter();
    let [number, rand0, rand1, counter] = rows.find_map(|row| header(&row)).ok_or(TraceError::Header)?;
    let read = |row: &Row| {
        let byte = |column| row.cell(column).parse().ok();
        Some((row.cell(number).parse().ok()?, [byte(rand0)?, byte(rand1)?, byte(counter)?]))
    };
    let trace: Trace = rows.map(|row| read(&row).ok_or(TraceError::Row(row.line))).collect::<Result<_, _>>()?;
    if trace.is_empty() { Err(TraceError::Empty) } else { Ok(trace) }
}

fn header(row: &Row) -> Option<[usize; 4]> {
    let column = |heading: &str| row.cells().find(|(_, cell)| plain(cell) == heading).map(|(column, _)| column);
    Some([column("row")?, column("rand0")?, column("rand1")?, column("counter")?])
}
