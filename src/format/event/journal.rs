//! An event's file: a line that names the version, and then a line for each entry.
//!
//! An entry is JSON after its CRC-32, so a torn or damaged line is never taken for another action.

use crate::format::without_bom;
use crate::tournament::JournalEntry;

pub const EXTENSION: &str = "stackevent";
const MAGIC: &str = "Stackcast event ";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JournalError {
    #[error("this is not a Stackcast event")]
    Foreign,
    #[error("this event is version {0}, and Stackcast reads up to {VERSION}; update Stackcast")]
    Newer(u32),
    #[error("line {0} holds an action that this Stackcast does not know; update Stackcast")]
    UnknownAction(usize),
    #[error("the file is damaged in its first entry")]
    NoEntry,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decoded {
    pub entries: Vec<JournalEntry>,
    /// The bytes that hold them. Any more are torn or damaged.
    pub whole: usize,
    pub damage: Option<DamagedLine>,
}

/// The first line that is torn or damaged. Entries name each other by position, so none after it can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of {lines} is damaged, so the event is read only as far as the line before it")]
pub struct DamagedLine {
    pub line: usize,
    pub lines: usize,
}

pub fn header() -> String {
    format!("{MAGIC}{VERSION}\n")
}

pub fn encode(entry: &JournalEntry) -> String {
    let json = serde_json::to_string(entry).unwrap_or_default();
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
}

/// The JSON of a line that is whole.
fn checked(line: &[u8]) -> Option<&str> {
    let (sum, json) = str::from_utf8(line.strip_suffix(b"\n")?).ok()?.trim_end().split_once(' ')?;
    (u32::from_str_radix(sum, 16) == Ok(crc32fast::hash(json.as_bytes()))).then_some(json)
}

pub fn decode(bytes: &[u8]) -> Result<Decoded, JournalError> {
    let mut lines = without_bom(bytes).split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    let version = str::from_utf8(first).ok().and_then(|line| line.strip_prefix(MAGIC)?.trim_end().parse().ok());
    match version.ok_or(JournalError::Foreign)? {
        ..=VERSION => {}
        newer => return Err(JournalError::Newer(newer)),
    }
    let whole = bytes.len() - without_bom(bytes).len() + first.len();
    let mut decoded = Decoded { entries: Vec::new(), whole, damage: None };
    for (number, line) in (2..).zip(lines.clone()) {
        let Some(json) = checked(line) else {
            decoded.damage = Some(DamagedLine { line: number, lines: lines.count() + 1 });
            break;
        };
        decoded.entries.push(serde_json::from_str(json).map_err(|_| JournalError::UnknownAction(number))?);
        decoded.whole += line.len();
    }
    if decoded.entries.is_empty() { Err(JournalError::NoEntry) } else { Ok(decoded) }
}
