//! Finds a roster's header, and the columns of its names, seeds, countries and check-ins.

use std::collections::BTreeSet;
use std::str::FromStr;

use strum::{EnumIter, IntoStaticStr};

use super::roster::RosterError;
use crate::format::column_choice::{ColumnChoice, ColumnName, UnknownMeaning, choice_for};
use crate::format::sheet::{Row, plain};
use crate::format::sheet_note::column_list;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum RosterColumn {
    Name,
    #[strum(serialize = "First name")]
    FirstName,
    #[strum(serialize = "Last name")]
    LastName,
    Seed,
    Country,
    #[strum(serialize = "Checked in")]
    CheckedIn,
}

/// Each column's headings. Of several headings in a sheet, the one that comes first here is taken.
#[rustfmt::skip]
const HEADINGS: [(RosterColumn, &[&str]); 6] = [
    (RosterColumn::Name, &[
        "displayname", "nickname", "nick", "handle", "shortgamertag", "gamertag", "player", "playername", "name",
        "fullname", "username", "participant", "entrant", "competitor", "tag",
    ]),
    (RosterColumn::FirstName, &["firstname", "givenname", "forename"]),
    (RosterColumn::LastName, &["lastname", "surname", "familyname"]),
    (RosterColumn::Seed, &["seed", "seeding", "rank"]),
    (RosterColumn::Country, &["country", "countrycode", "nationality"]),
    (RosterColumn::CheckedIn, &["checkedin", "checkin"]),
];
/// Headings that may also be somebody's name.
const DOUBTFUL_HEADINGS: [&str; 3] = ["tag", "nick", "handle"];
/// These give the names only where no other column does.
const ACCOUNT_HEADINGS: [&str; 2] = ["twitch", "discord"];
/// Headings of columns that never hold the players' names.
const OTHER_HEADINGS: [&str; 7] = ["timestamp", "email", "emailaddress", "pronoun", "team", "teamname", "clubname"];
/// Titles may stand above the header.
const MAX_TITLE_ROWS: usize = 5;
/// In a sheet of one column, titles look like names, so fewer are expected.
const MAX_BARE_TITLE_ROWS: usize = 2;

impl RosterColumn {
    fn name(self) -> &'static str {
        self.into()
    }
}

/// As `--column` names it.
impl FromStr for RosterColumn {
    type Err = UnknownMeaning;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let columns = HEADINGS.map(|(column, _)| column);
        let found = columns.into_iter().find(|column| plain(column.name()) == plain(text));
        found.ok_or_else(|| UnknownMeaning(columns.map(Self::name).to_vec()))
    }
}

/// Where `cell` is among `headings`, in the singular or the plural.
fn position(cell: &str, headings: &[&str]) -> Option<usize> {
    let letters = plain(cell);
    headings.iter().position(|heading| matches!(letters.strip_prefix(heading), Some("" | "s")))
}

/// The column that a heading stands for, and the heading's rank among that column's.
fn meaning(heading: &str) -> Option<(RosterColumn, usize)> {
    HEADINGS.iter().find_map(|&(column, headings)| Some((column, position(heading, headings)?)))
}

fn is_heading(cell: &str) -> bool {
    meaning(cell).is_some() || position(cell, &OTHER_HEADINGS).or(position(cell, &ACCOUNT_HEADINGS)).is_some()
}

/// Neither a number, a date nor an e-mail address.
fn is_name(cell: &str) -> bool {
    let is_address = cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    let is_date = cell.starts_with(|letter: char| letter.is_ascii_digit()) && cell.contains(':');
    !is_address && !is_date && cell.chars().any(|letter| !letter.is_ascii() || letter.is_alphabetic())
}

/// The index of the row of headings, if the sheet has one.
pub(super) fn find_header(rows: &[Row], choices: &[ColumnChoice<RosterColumn>]) -> Option<usize> {
    let is_chosen = |place, cell: &str| {
        choices.iter().any(|choice| matches!(choice.column, ColumnName::Heading(_)) && choice.column.is(place, cell))
    };
    let is_header = |(index, row): &(usize, &Row)| {
        // A title is usually narrower than the header under it.
        let is_widest = rows[..*index].iter().all(|title| title.filled() < row.filled());
        let bare_titles = rows[..*index].iter().filter(|title| !title.cell(0).starts_with('#')).count();
        let may_follow_bare_titles = bare_titles <= MAX_BARE_TITLE_ROWS && index + 1 < rows.len();
        row.cells().any(|(place, cell)| {
            let is_question = cell.ends_with('?') && plain(cell).contains("name");
            let is_sure = meaning(cell).is_some() && position(cell, &DOUBTFUL_HEADINGS).is_none();
            let is_known = is_heading(cell) || is_question;
            is_chosen(place, cell) || (is_known && is_widest) || (is_sure && may_follow_bare_titles)
        }) || is_second_header(row)
    };
    let mut headers = rows.iter().enumerate().take(MAX_TITLE_ROWS + 1).filter(is_header);
    let (first, row) = headers.next()?;
    // The title `Players` may stand over the real header.
    let wider = headers.next().filter(|(next, other)| *next == first + 1 && row.filled() == 1 && other.filled() > 1);
    Some(wider.filter(|(_, other)| is_second_header(other)).map_or(first, |(next, _)| next))
}

/// Whether a row has two different headings, which no player's row has.
pub(super) fn is_second_header(row: &Row) -> bool {
    let headings = row.cells().filter(|(_, cell)| is_heading(cell) && position(cell, &DOUBTFUL_HEADINGS).is_none());
    headings.map(|(_, cell)| plain(cell)).collect::<BTreeSet<_>>().len() > 1
}

/// The columns that are read, each with its place. Of several for names, the first that a row has filled in is used.
pub(super) struct RosterColumns(Vec<(RosterColumn, usize)>);

impl RosterColumns {
    /// `places` are the columns of the sheet that hold anything.
    pub fn find(
        header: Option<&Row>,
        body: &[Row],
        places: &BTreeSet<usize>,
        choices: &[ColumnChoice<RosterColumn>],
    ) -> Result<Self, RosterError> {
        let heading = |place: usize| header.map_or("", |row| row.cell(place));
        let ambiguous = |places: &[usize]| RosterError::Ambiguous {
            line: header.map_or(1, |row| row.line),
            headings: column_list(header, places),
            first: places[0],
        };
        let (mut columns, mut headed, mut unknown) = (Self(Vec::new()), Vec::new(), Vec::new());
        for &place in places {
            match (choice_for(choices, place, heading(place)), meaning(heading(place))) {
                (Some(choice), _) => columns.0.extend(choice.meaning.map(|column| (column, place))),
                (None, Some((column, rank))) => headed.push((column, rank, place)),
                (None, None) if position(heading(place), &OTHER_HEADINGS).is_none() => unknown.push(place),
                (None, None) => {}
            }
        }
        let is_name_chosen = columns.has_name();
        headed.sort_by_key(|&(_, rank, _)| rank);
        let has = |wanted| headed.iter().any(|&(column, ..)| column == wanted);
        let lacks_first_name = has(RosterColumn::LastName) && !has(RosterColumn::FirstName);
        for &(column, rank, place) in &headed {
            let twins: Vec<usize> = headed.iter().filter(|it| (it.0, it.1) == (column, rank)).map(|it| it.2).collect();
            match column {
                RosterColumn::Name | RosterColumn::FirstName | RosterColumn::LastName if is_name_chosen => {}
                RosterColumn::Name if twins.len() > 1 => return Err(ambiguous(&twins)),
                RosterColumn::Name if lacks_first_name && plain(heading(place)) == "name" => {
                    columns.0.push((RosterColumn::FirstName, place));
                }
                RosterColumn::Name => columns.0.push((column, place)),
                _ if columns.place(column).is_none() => columns.0.push((column, place)),
                _ => {}
            }
        }
        if columns.has_name() {
            return Ok(columns);
        }

        // A form's heading is a question.
        let is_asked = |place| plain(heading(place)).contains("name");
        let is_account = |place| position(heading(place), &ACCOUNT_HEADINGS).is_some();
        let holds_names = |place| body.iter().any(|row| is_name(row.cell(place)));
        let tests: [&dyn Fn(usize) -> bool; 4] = [&is_asked, &is_account, &holds_names, &|_| true];
        let passing = |test: &dyn Fn(usize) -> bool| unknown.iter().copied().filter(|&it| test(it)).collect::<Vec<_>>();
        let candidates = tests.into_iter().map(passing).find(|places| !places.is_empty()).ok_or(RosterError::Empty)?;
        if header.is_some() && candidates.len() > 1 {
            return Err(ambiguous(&candidates));
        }
        columns.0.push((RosterColumn::Name, candidates[0]));
        Ok(columns)
    }

    fn place(&self, wanted: RosterColumn) -> Option<usize> {
        self.0.iter().find(|&&(column, _)| column == wanted).map(|&(_, place)| place)
    }

    fn has_name(&self) -> bool {
        let parts = [RosterColumn::Name, RosterColumn::FirstName, RosterColumn::LastName];
        parts.into_iter().any(|column| self.place(column).is_some())
    }

    /// What the column at `place` is read as, in words.
    pub fn describe(&self, place: usize) -> Option<&'static str> {
        let &(column, _) = self.0.iter().find(|&&(_, own)| own == place)?;
        let is_fallback = column == RosterColumn::Name && self.place(column) != Some(place);
        Some(if is_fallback { "Name where there is no other" } else { column.name() })
    }

    pub fn cell<'a>(&self, row: &'a Row, wanted: RosterColumn) -> Option<&'a str> {
        let places = self.0.iter().filter(|&&(column, _)| column == wanted);
        places.map(|&(_, place)| row.cell(place)).find(|cell| !matches!(*cell, "" | "-"))
    }

    pub fn name(&self, row: &Row) -> Option<String> {
        if let Some(name) = self.cell(row, RosterColumn::Name) {
            return Some(name.to_owned());
        }
        let parts = [RosterColumn::FirstName, RosterColumn::LastName].map(|column| self.cell(row, column));
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
    }
}
