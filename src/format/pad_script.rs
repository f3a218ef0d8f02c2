//! Both pads, frame by frame, as CSV: what `flipull steer` prints and `flipull rng --inputs` reads.
//!
//! ```text
//! frame,pad1,pad2,seed
//! 1,A+Up,-,0x8C41
//! ```
//!
//! Row n holds the buttons that lead to frame n. Its seed is for the reader, and may be left out.

use super::without_bom;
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
    #[error("line 1 must begin with `{HEADER}`")]
    Header,
    #[error("line {line} must give frame {} and two pads, such as `{},A+Up,-`", line - 1, line - 1)]
    Row { line: usize },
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

pub fn decode(bytes: &[u8]) -> Result<Vec<[Pad; 2]>, ScriptError> {
    let text = String::from_utf8_lossy(without_bom(bytes));
    let mut lines = text.trim_end().lines();
    lines.next().filter(|header| header.starts_with(HEADER)).ok_or(ScriptError::Header)?;
    (1..).zip(lines).map(|(frame, line)| row(frame, line).ok_or(ScriptError::Row { line: frame + 1 })).collect()
}

fn row(frame: usize, line: &str) -> Option<[Pad; 2]> {
    let mut cells = line.split(',').map(str::trim);
    cells.next().filter(|cell| cell.parse() == Ok(frame))?;
    Some([pad(cells.next()?)?, pad(cells.next()?)?])
}

fn pad(cell: &str) -> Option<Pad> {
    if cell == NOTHING {
        return Some(Pad::NONE);
    }
    cell.split('+').try_fold(Pad::NONE, |pad, word| {
        BUTTONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(word.trim())).map(|(button, _)| pad | *button)
    })
}
