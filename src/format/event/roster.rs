//! A roster, as it is typed, pasted or saved from a sign-up sheet.

use std::path::Path;

use crate::format::sheet::{self, Row, SheetError};
use crate::format::without_bom;
use crate::tournament::MAX_PLAYERS;

const MAX_BYTES: usize = 1 << 20;
/// The headings of a column of names. Of several, the one that comes first here is taken.
const NAME_HEADINGS: [&str; 13] = [
    "displayname",
    "nickname",
    "handle",
    "gamertag",
    "player",
    "playername",
    "name",
    "fullname",
    "username",
    "participant",
    "entrant",
    "competitor",
    "tag",
];
const SEED_HEADINGS: [&str; 2] = ["seed", "rank"];
/// What only a row of headings has, whatever the names' column is called.
const OTHER_HEADINGS: [&str; 6] = ["seed", "rank", "timestamp", "email", "emailaddress", "country"];
/// Titles may stand above the headings.
const MAX_TITLE_ROWS: usize = 5;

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

fn plain(cell: &str) -> String {
    cell.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The column of the first of `headings` that the row has, in the singular or the plural.
fn headed(row: &Row, headings: &[&str]) -> Option<usize> {
    let is = |cell: &str, heading: &str| matches!(plain(cell).strip_prefix(heading), Some("" | "s"));
    headings.iter().find_map(|heading| row.cells.iter().position(|cell| is(cell, heading)))
}

/// Neither a number, a date nor an e-mail address.
fn is_name(cell: &str) -> bool {
    let is_address = cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    let is_date = cell.starts_with(|letter: char| letter.is_ascii_digit()) && cell.contains(':');
    !is_address && !is_date && cell.chars().any(|letter| !letter.is_ascii() || letter.is_alphabetic())
}

/// The column headed as names, or else the first that holds names. A `seed` column gives the order.
pub fn from_sheet(bytes: &[u8]) -> Result<Vec<String>, RosterError> {
    if bytes.len() > MAX_BYTES {
        return Err(RosterError::TooLarge);
    }
    let rows = sheet::read(bytes)?;
    // A title is narrower than the headings under it. In a bare list, a later "Tag" is somebody's name.
    let is_heading = |(index, row): (usize, &Row)| {
        rows[..index].iter().all(|title| title.cells.len() < row.cells.len())
            && headed(row, &NAME_HEADINGS)
                .or(headed(row, &OTHER_HEADINGS).filter(|_| index == 0 || row.cells.len() > 2))
                .is_some()
    };
    let heading = rows.iter().enumerate().take(MAX_TITLE_ROWS + 1).position(is_heading);
    let (heading, mut body): (_, Vec<&Row>) =
        (heading.map(|index| &rows[index]), rows.iter().skip(heading.map_or(0, |index| index + 1)).collect());
    // A form's heading is a question.
    let asked = |row: &Row| row.cells.iter().position(|cell| plain(cell).contains("name"));
    let has_names = |&column: &usize| body.iter().any(|row| row.cells.get(column).is_some_and(|cell| is_name(cell)));
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let column = heading.and_then(|row| headed(row, &NAME_HEADINGS).or_else(|| asked(row)));
    let column = column.or_else(|| (0..width).find(has_names)).unwrap_or(0);
    if let Some(seeds) = heading.and_then(|row| headed(row, &SEED_HEADINGS)) {
        let seed = |row: &Row| row.cells.get(seeds)?.trim_end_matches('.').parse().ok();
        body.sort_by_key(|row| seed(row).unwrap_or(u32::MAX));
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
    fn titles_and_headings_never_become_players() {
        for sheet in [
            "Seed,Participant\n2,Bot B\n1,Bot A",
            "Seed,Who\n2,Bot B\n1,Bot A",
            "Timestamp,Email Address,What is your name?\n1/2/2026 10:00:00 AM,a@example.com,Bot A\n,,Bot B",
            "Timestamp,Email,Who plays?\n1/2/2026 10:00:00 AM,a@example.com,Bot A\n,,Bot B",
            "Winter Cup,,\n\nName,Seed,Country\nBot B,2,NL\nBot A,1,SE",
            "Players\nBot A\nBot B",
            "Name:\nBot A\nBot B",
        ] {
            assert_eq!(from_sheet(sheet.as_bytes()).unwrap(), ["Bot A", "Bot B"], "{sheet}");
        }
        assert_eq!(from_sheet(b"Bot A\nTag").unwrap(), ["Bot A", "Tag"]);
    }

    #[test]
    fn an_empty_or_endless_list_is_refused() {
        assert_eq!(from_sheet(b"name\n"), Err(RosterError::Empty));
        assert_eq!(from_text(&"x\n".repeat(MAX_PLAYERS + 1)), Err(RosterError::TooLarge));
    }
}
