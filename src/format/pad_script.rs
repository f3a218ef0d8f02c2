//! Both pads, frame by frame, as CSV: what `flipull steer` prints and `flipull rng --inputs` reads.
//!
//! ```text
//! frame,pad1,pad2,seed
//! 1,A+Up,-,0x8C41
//! ```
//!
//! Row n holds the buttons that lead to frame n. Its seed is for the reader, and may be left out.

use super::sheet::{self, Row, SheetError, plain};
use crate::game::Pad;
use crate::game::flipull::rng::Route;

const HEADER: &str = "frame,pad1,pad2";
const NOTHING: &str = "-";

pub const BUTTONS: [(Pad, &str); 8] = [
    (Pad::A, "A"),
    (Pad::B, "B"),
    (Pad::SELECT, "Select"),
    (Pad::START, "Start"),
    (Pad::UP, "Up"),
    (Pad::DOWN, "Down"),
    (Pad::LEFT, "Left"),
    (Pad::RIGHT, "Right"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("no row is a header: line 1 should be `{HEADER}`")]
    Header,
    #[error("line {line} must give frame {frame} and two pads, such as `{frame},A+Up,-`")]
    Row { line: usize, frame: usize },
}

/// `A+Up`, or `-` for none.
pub fn buttons(pad: Pad) -> String {
    let names: Vec<&str> = BUTTONS.iter().filter(|(button, _)| pad.any(*button)).map(|(_, name)| *name).collect();
    if names.is_empty() { NOTHING.to_owned() } else { names.join("+") }
}

pub fn encode(route: &Route) -> String {
    let rows = (1..)
        .zip(route)
        .map(|(frame, ([one, two], seed))| format!("{frame},{},{},{seed}\n", buttons(*one), buttons(*two)));
    format!("{HEADER},seed\n{}", rows.collect::<String>())
}

/// The columns may be in any order, and under titles.
pub fn decode(bytes: &[u8]) -> Result<Vec<[Pad; 2]>, ScriptError> {
    let mut rows = sheet::read(bytes)?.into_iter();
    let columns = rows.find_map(|row| header(&row)).ok_or(ScriptError::Header)?;
    let read =
        |(frame, row): (usize, Row)| pads(frame, &row, columns).ok_or(ScriptError::Row { line: row.line, frame });
    (1..).zip(rows).map(read).collect()
}

/// The columns of the frame and of the two pads.
fn header(row: &Row) -> Option<[usize; 3]> {
    let column = |heading: &str| row.cells().find(|(_, cell)| plain(cell) == heading).map(|(column, _)| column);
    Some([column("frame")?, column("pad1")?, column("pad2")?])
}

fn pads(frame: usize, row: &Row, [number, one, two]: [usize; 3]) -> Option<[Pad; 2]> {
    if row.cell(number).parse() != Ok(frame) || row.written <= one.max(two) {
        return None;
    }
    Some([pad(row.cell(one))?, pad(row.cell(two))?])
}

/// The reverse of [`buttons`].
pub fn pad(cell: &str) -> Option<Pad> {
    if cell == NOTHING || cell.is_empty() {
        return Some(Pad::NONE);
    }
    cell.split('+').try_fold(Pad::NONE, |pad, word| {
        BUTTONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(word.trim())).map(|(button, _)| pad | *button)
    })
}
