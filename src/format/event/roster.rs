//! A roster, as it is typed, pasted or saved from a sign-up sheet.

use std::path::Path;

use crate::format::sheet::{self, Row, SheetError};
use crate::format::without_bom;
use crate::tournament::MAX_PLAYERS;

const MAX_BYTES: usize = 1 << 20;
/// The headings of a column of names. Of several, the one that comes first here is taken.
const NAME_HEADINGS: [&str; 9] =
    ["displayname", "nickname", "handle", "gamertag", "player", "playername", "name", "fullname", "username"];
const SEED_HEADINGS: [&str; 2] = ["seed", "rank"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("a roster is at most {} MiB, with {MAX_PLAYERS} names", MAX_BYTES >> 20)]
    TooLarge,
    #[error("there are no names in it")]
    Empty,
}

/// A name a line. Cells copied from a spreadsheet are read as one.
pub fn from_text(text: &str) -> Result<Vec<String>, RosterError> {
    match text.len() > MAX_BYTES || text.contains('\t') {
        true => from_sheet(text.as_bytes()),
        false => limited(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()),
    }
}

/// A `.txt` file is as pasted text, and any other a sheet.
pub fn from_file(name: &Path, bytes: &[u8]) -> Result<Vec<String>, RosterError> {
    let is_text = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    str::from_utf8(without_bom(bytes)).ok().filter(|_| is_text).map_or_else(|| from_sheet(bytes), from_text)
}

/// The column headed as names, or else the first that is not numbers. A `seed` column gives the order.
pub fn from_sheet(bytes: &[u8]) -> Result<Vec<String>, RosterError> {
    if bytes.len() > MAX_BYTES {
        return Err(RosterError::TooLarge);
    }
    let rows = sheet::read(bytes)?;
    let (first, rest) = rows.split_first().ok_or(RosterError::Empty)?;
    let headed = |headings: &[&str]| {
        let plain = |cell: &String| cell.to_lowercase().replace([' ', '_', '-'], "");
        headings.iter().find_map(|&heading| first.cells.iter().position(|cell| plain(cell) == heading))
    };
    let number = |row: &Row, column: usize| row.cells.get(column)?.trim_end_matches('.').parse::<u32>().ok();
    let has_words = |&column: &usize| {
        rows.iter()
            .any(|row| row.cells.get(column).is_some_and(|cell| !cell.is_empty()) && number(row, column).is_none())
    };
    let (column, mut body): (usize, Vec<&Row>) = match headed(&NAME_HEADINGS) {
        Some(column) => (column, rest.iter().collect()),
        None => ((0..first.cells.len()).find(has_words).unwrap_or(0), rows.iter().collect()),
    };
    if let Some(seeds) = headed(&SEED_HEADINGS) {
        body.sort_by_key(|row| number(row, seeds).unwrap_or(u32::MAX));
    }
    limited(body.into_iter().filter_map(|row| row.cells.get(column)).filter(|name| !name.is_empty()).cloned().collect())
}

fn limited(names: Vec<String>) -> Result<Vec<String>, RosterError> {
    match names.len() {
        0 => Err(RosterError::Empty),
        1..=MAX_PLAYERS => Ok(names),
        _ => Err(RosterError::TooLarge),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_names_keep_their_commas_and_scripts() {
        assert_eq!(from_text(" Alpha, the bot \r\n\nボット\n").unwrap(), ["Alpha, the bot", "ボット"]);
        assert_eq!(from_text("1\tBot A\n2\tBot B").unwrap(), ["Bot A", "Bot B"]);
    }

    #[test]
    fn a_sheet_gives_its_name_column_in_seed_order() {
        let sheet = "Full name;Seed;Display Name\nA;;Late\nB;2;Second\nC;1;First\n";
        assert_eq!(from_sheet(sheet.as_bytes()).unwrap(), ["First", "Second", "Late"]);
    }

    #[test]
    fn an_empty_or_endless_list_is_refused() {
        assert_eq!(from_sheet(b"name\n"), Err(RosterError::Empty));
        assert_eq!(from_text(&"x\n".repeat(MAX_PLAYERS + 1)), Err(RosterError::TooLarge));
    }
}
