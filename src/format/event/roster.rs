//! A roster, as it is typed, pasted or saved from a sign-up sheet.

use std::collections::BTreeSet;
use std::path::Path;

pub use super::roster_columns::RosterColumn;
use super::roster_columns::{RosterColumns, find_header, is_second_header};
use crate::format::column_choice::{ColumnChoice, NoSuchColumn};
use crate::format::sheet::{self, Row, SheetError};
use crate::format::sheet_note::{SheetColumns, SheetNote};
use crate::format::to_text;
use crate::timeline::clean_name;
use crate::tournament::{MAX_PLAYERS, PlayerDetails};

const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("a roster is at most {} MiB, with {MAX_PLAYERS} names", MAX_BYTES >> 20)]
    TooLarge,
    #[error("there are no names in it")]
    Empty,
    #[error(
        "line {line}: {headings} could each hold the names; head one of them Display name, or choose it as in \
        --column {}=name", .first + 1
    )]
    Ambiguous { line: usize, headings: String, first: usize },
    #[error("line {0}: the row has more cells than the header; put quotation marks round a name that has a comma")]
    TooWide(usize),
    #[error("line {0}: a second table with other headings begins here; put all players under one header")]
    SecondTable(usize),
    #[error(transparent)]
    NoSuchColumn(#[from] NoSuchColumn),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterEntry {
    pub name: String,
    pub details: PlayerDetails,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    /// In the order of their seeds, or else of the file.
    pub players: Vec<RosterEntry>,
    /// Which column became what, and which columns and rows were left out.
    pub notes: Vec<SheetNote>,
    pub columns: SheetColumns,
}

impl Roster {
    fn new(players: Vec<RosterEntry>, notes: Vec<SheetNote>) -> Result<Self, RosterError> {
        match players.len() {
            0 => Err(RosterError::Empty),
            1..=MAX_PLAYERS => Ok(Self { players, notes, columns: SheetColumns::default() }),
            _ => Err(RosterError::TooLarge),
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.players.iter().map(|player| player.name.clone()).collect()
    }

    /// In the order of [`Self::names`].
    pub fn details(&self) -> Vec<PlayerDetails> {
        self.players.iter().map(|player| player.details.clone()).collect()
    }
}

/// A name a line. Cells copied from a spreadsheet are read as one.
pub fn from_text(text: &str) -> Result<Roster, RosterError> {
    if text.len() > MAX_BYTES || text.contains('\t') {
        return from_sheet(text.as_bytes(), &[]);
    }
    let names = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    Roster::new(
        names.map(|name| RosterEntry { name: name.to_owned(), details: PlayerDetails::default() }).collect(),
        Vec::new(),
    )
}

/// A `.txt` file is as pasted text, unless `choices` say that it has columns. Any other is a sheet.
pub fn from_file(name: &Path, bytes: &[u8], choices: &[ColumnChoice<RosterColumn>]) -> Result<Roster, RosterError> {
    let is_text = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let text = to_text(bytes);
    if is_text && choices.is_empty() && !text.contains('\0') { from_text(&text) } else { from_sheet(bytes, choices) }
}

pub fn from_sheet(bytes: &[u8], choices: &[ColumnChoice<RosterColumn>]) -> Result<Roster, RosterError> {
    if bytes.len() > MAX_BYTES {
        return Err(RosterError::TooLarge);
    }
    let rows = sheet::read(bytes)?;
    let (titles, header, body) = match find_header(&rows, choices) {
        Some(index) => (&rows[..index], Some(&rows[index]), &rows[index + 1..]),
        None => (&[][..], None, &rows[..]),
    };
    let line = header.or(body.first()).ok_or(RosterError::Empty)?.line;
    let places: BTreeSet<usize> = header.into_iter().chain(body).flat_map(Row::cells).map(|(place, _)| place).collect();
    for choice in choices {
        if !places.iter().any(|&place| choice.column.is(place, header.map_or("", |row| row.cell(place)))) {
            return Err(NoSuchColumn(choice.column.clone()).into());
        }
    }
    let columns = RosterColumns::find(header, body, &places, choices)?;

    let title = |row: &Row| Some(SheetNote::title(row.line, row.cells().next()?.1));
    let mut notes: Vec<SheetNote> = titles.iter().filter_map(title).collect();
    notes.extend(SheetNote::columns(line, header, places.iter().map(|&place| (place, columns.describe(place)))));
    let mut players = Vec::new();
    for row in body.iter().filter(|row| header.is_none_or(|header| !row.has_same_cells(header))) {
        if header.is_some() && is_second_header(row) {
            return Err(RosterError::SecondTable(row.line));
        }
        let is_extra = |place| header.is_some_and(|it| place >= it.written) && columns.describe(place).is_none();
        if row.cells().any(|(place, _)| is_extra(place)) {
            return Err(RosterError::TooWide(row.line));
        }
        let Some(name) = columns.name(row) else {
            notes.push(SheetNote::new(row.line, "left out the row, which has no name"));
            continue;
        };
        if sheet::is_sum(&name) && body.last().is_some_and(|last| last.line == row.line) && row.filled() > 1 {
            notes.push(SheetNote::new(row.line, format!("left out “{name}”, which is taken for a sum of the rows")));
            continue;
        }
        let name = name.replace(['\n', '\t'], " ");
        let written = columns.cell(row, RosterColumn::Seed);
        let seed = written.and_then(seed);
        if let (Some(text), None) = (written, seed) {
            notes.push(SheetNote::new(
                row.line,
                format!("“{}” is no seed, so the player is unseeded", clean_name(text)),
            ));
        }
        let country = columns.cell(row, RosterColumn::Country).map(clean_name).unwrap_or_default();
        let mark = columns.cell(row, RosterColumn::CheckedIn).unwrap_or_default();
        let checked_in = is_checked_in(mark).unwrap_or_else(|| {
            let note = format!("“{}” is neither yes nor no, so the player is not checked in", clean_name(mark));
            notes.push(SheetNote::new(row.line, note));
            false
        });
        let details = PlayerDetails { country, checked_in };
        players.push((seed.unwrap_or(f64::INFINITY), RosterEntry { name, details }));
    }
    players.sort_by(|a, b| a.0.total_cmp(&b.0));
    let meanings = places.iter().filter_map(|&place| Some((place, columns.describe(place)?))).collect();
    let columns = SheetColumns { header_line: header.map(|row| row.line), meanings };
    Ok(Roster { columns, ..Roster::new(players.into_iter().map(|(_, player)| player).collect(), notes)? })
}

/// Sign-up sites write the time of the check-in.
fn is_checked_in(mark: &str) -> Option<bool> {
    match mark.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" | "✓" | "✔" | "checked in" => Some(true),
        "" | "no" | "n" | "false" | "0" => Some(false),
        time => (time.starts_with(|letter: char| letter.is_ascii_digit()) && time.contains(':')).then_some(true),
    }
}

/// `2`, `2.`, `2.0`, `#2` or `2nd`.
fn seed(text: &str) -> Option<f64> {
    let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text);
    number.trim_start_matches(['#', ' ']).replace(',', ".").parse().ok().filter(|seed: &f64| seed.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(sheet: &str, choices: &[&str]) -> Result<Roster, RosterError> {
        from_sheet(sheet.as_bytes(), &choices.iter().map(|choice| choice.parse().unwrap()).collect::<Vec<_>>())
    }

    #[track_caller]
    fn names(sheet: &str) -> Vec<String> {
        read(sheet, &[]).unwrap().names()
    }

    #[test]
    fn typed_names_keep_their_commas_and_scripts() {
        assert_eq!(from_text(" Alpha, the bot \r\n\nボット\n").unwrap().names(), ["Alpha, the bot", "ボット"]);
        assert_eq!(from_text("1\tBot A\n2\tBot B").unwrap().names(), ["Bot A", "Bot B"]);
    }

    #[test]
    fn a_sheet_gives_its_name_column_in_seed_order() {
        let sheet = "Full name;Seed;Display Name\nA;;Late\nB;2,0;Second\nC;#1;First\nD;10th;Tenth\nE;TBD;Later";
        let roster = read(sheet, &[]).unwrap();
        assert_eq!(roster.names(), ["First", "Second", "Tenth", "Late", "Later"]);
        assert_eq!(roster.notes[1].to_string(), "line 6: “TBD” is no seed, so the player is unseeded");
    }

    #[test]
    fn titles_and_headings_never_become_players() {
        for sheet in [
            "Seed,Participant\n2,Bot B\n1,Bot A",
            "Seed,Who\n2,Bot B\n1,Bot A",
            "Timestamp,Email Address,What is your name?\n1/2/2026 10:00:00 AM,a@example.com,Bot A\n,,Bot B",
            "Timestamp,Email,Who plays?\n1/2/2026 10:00:00 AM,a@example.com,Bot A\n,,Bot B",
            "Winter Cup,,\n\nName,Seed,Country\nBot B,2,NL\nBot A,1,SE",
            "Winter Cup\nSign-ups\nPlayers\nBot A\nBot B",
            "Name,Seed\nBot A,1\nName,Seed\nBot B,2",
            "Team name,Your name?\nReds,Bot A\nBlues,Bot B",
            "Name,Fee\nBot A,5\n\"Bot\nB\",5\nTotal,10",
            "# Exported today\n# By the club\n# 2 rows\nName\nBot A\nBot B",
            "Players\nBot A\nBot B",
            "Name:\nBot A\nBot B",
        ] {
            assert_eq!(names(sheet), ["Bot A", "Bot B"], "{sheet}");
        }
        assert_eq!(names("Bot A\nTag\nBot B"), ["Bot A", "Tag", "Bot B"]);
        assert_eq!(names("Player 1\nPlayer 2"), ["Player 1", "Player 2"]);
    }

    #[test]
    fn a_player_without_a_nickname_is_entered_by_name() {
        assert_eq!(names("Surname,Given name,Handle\nOne,Bot,\nTwo,Bot,b2"), ["Bot One", "b2"]);
        assert_eq!(names("Name,Surname\nBot,One\nBot,Two"), ["Bot One", "Bot Two"]);
        assert_eq!(names("Twitch,Name\nb1,Bot One"), ["Bot One"]);
    }

    #[test]
    fn what_is_left_out_is_told() {
        let notes = read("Cup\nName,Paid,Country\nBot A,yes,SE\n,no,", &[]).unwrap().notes;
        let expected = [
            "line 1: left out the title “Cup”",
            "line 2: read “Name” as Name, “Country” as Country",
            "line 2: left out “Paid”",
            "line 4: left out the row, which has no name",
        ];
        assert_eq!(notes.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn an_ambiguous_sheet_is_refused_with_its_line() {
        for (sheet, cause) in [
            ("Seed,Who,Club\n1,Bot A,Reds", "line 1: “Who” and “Club” could each"),
            ("Name,,Name\nBot A,,Bot B", "line 1: “Name” and “Name” could each"),
            ("Name,Seed\nBot A,1\nBot, B,2", "line 3: the row has more cells"),
            ("Name,Seed\nBot A,1\nSeed,Name\n2,Bot B", "line 3: a second table"),
        ] {
            let error = read(sheet, &[]).unwrap_err().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }

    #[test]
    fn a_choice_changes_a_columns_meaning() {
        let chosen = |sheet, choices| read(sheet, choices).unwrap().names();
        assert_eq!(chosen("Who,Club,Order\nBot B,Reds,2\nBot A,Reds,1", &["who=name", "3=seed"]), ["Bot A", "Bot B"]);
        assert_eq!(chosen("Name,Nickname,Rank\nB,b,2\nA,a,1", &["Nickname=none", "Rank=none"]), ["B", "A"]);
        assert_eq!(chosen("SE,Bot A\nNL,Bot B", &["2=name"]), ["Bot A", "Bot B"]);
        assert!(matches!(read("Name\nBot A", &["Nick=name"]), Err(RosterError::NoSuchColumn(_))));
    }

    #[test]
    fn an_empty_or_endless_list_is_refused() {
        assert_eq!(read("name\n", &[]), Err(RosterError::Empty));
        assert_eq!(from_text(&"x\n".repeat(MAX_PLAYERS + 1)), Err(RosterError::TooLarge));
    }
}
