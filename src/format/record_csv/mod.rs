//! Results, and the record sheets that hold them: the community's, and Stackcast's own export.
//!
//! Columns are found by their headers, and each number is read as its column's kind.
//! `docs/library.md` lists them.

mod category;
mod column;
mod record;
mod row;
mod value;

pub use category::{Category, Contest, FlipullMode};
pub use column::Column;
pub use record::{
    Clock, Credits, Figures, Grade, MAX_NOTE_LETTERS, Outcome, Reached, Record, StageTime, clean_note, player_key,
};
pub use row::{Context, parse};
pub use value::{date, score};

use super::sheet::{self, Row, SheetError};
use crate::game::Region;
use crate::game::tetris::Level;
use value::DateOrder;

/// The header must be among this many rows.
const TITLE_ROWS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("the file is empty")]
    Empty,
    #[error("no row is a header: one needs a Name column, and Score, Lines, Level, Max-out lines, Grade or Frames")]
    NoHeader,
    #[error("this is a table of rollover lines, which Stackcast does not keep")]
    Rollover,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadRow {
    pub line: usize,
    pub cause: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    /// In the file's order.
    pub records: Vec<Record>,
    pub bad: Vec<BadRow>,
}

/// A region or start level that `context` leaves open is taken from the sheet's titles, or else from its `name`.
pub fn read(bytes: &[u8], name: &str, mut context: Context) -> Result<Rows, TableError> {
    let rows = sheet::read(bytes)?;
    let header = |(index, row): (usize, &Row)| Some((index, Column::of_header(&row.cells)?));
    let missing = if rows.is_empty() { TableError::Empty } else { TableError::NoHeader };
    let (index, mut columns) = rows.iter().take(TITLE_ROWS).enumerate().find_map(header).ok_or(missing)?;
    let (head, body) = rows.split_at(index + 1);
    let header = &head[index];

    let titles = head.iter().flat_map(|row| &row.cells).map(String::as_str).chain([name]);
    let tabs: Vec<Tab> = titles.filter_map(Tab::named).collect();
    context.region = context.region.or(tabs.first().map(|tab| tab.region));
    context.start = context.start.or(tabs.first().and_then(|tab| tab.start));
    let place = |wanted| columns.iter().position(|&column| column == Some(wanted));
    let values = |wanted| place(wanted).into_iter().flat_map(|at| body.iter().filter_map(move |row| row.cells.get(at)));
    context.date_order = values(Column::Date).find_map(|text| DateOrder::shown_by(text));

    // The community's tabs of max-out lines may head their values with just "Lines".
    if let (Some(lines), None, None) = (place(Column::Lines), place(Column::MaxoutLines), place(Column::Maxout)) {
        let is_titled = |word| place(Column::Score).is_none() && tabs.iter().any(|tab| tab.value.starts_with(word));
        let is_fraction =
            |text: &&String| value::decimal(text).is_some_and(|lines| lines > 100.0 && lines.fract() > 0.0);
        let fractions = values(Column::Lines).filter(is_fraction).count();
        if is_titled("rollover") {
            return Err(TableError::Rollover);
        }
        if is_titled("max") || 2 * fractions >= values(Column::Lines).filter(|text| !text.is_empty()).count().max(1) {
            columns[lines] = Some(Column::MaxoutLines);
        }
    }

    let mut table = Rows::default();
    for row in body.iter().filter(|row| row.cells != header.cells) {
        match read_row(row, header, &columns, &context) {
            Ok(record) => table.records.push(record),
            Err(cause) => table.bad.push(BadRow { line: row.line, cause }),
        }
    }
    Ok(table)
}

fn read_row(row: &Row, header: &Row, columns: &[Option<Column>], context: &Context) -> Result<Record, String> {
    let mut cells: Vec<(Column, &str)> = Vec::new();
    let mut notes = Vec::new();
    let mut previous = None;
    for (index, text) in row.cells.iter().enumerate() {
        let column = columns.get(index).copied().flatten();
        let is_unnamed = header.cells.get(index).is_none_or(String::is_empty);
        let is_group = |text: &str| text.len() <= 3 && value::whole(text).is_some();
        match (previous, column) {
            // `1,234,567` with no quotation marks, in a file that commas separate.
            (Some((Column::Score, score)), _)
                if is_group(score) && is_group(text) && text.len() == 3 && column.is_none_or(Column::is_text) =>
            {
                return Err(format!("the score is split over cells at “{score},{text}”; write it without commas"));
            }
            (_, Some(Column::Notes)) => notes.push(text.as_str()),
            (Some((Column::Notes, _)), None) if is_unnamed => notes.push(text),
            (_, Some(column)) => cells.push((column, text)),
            (_, None) => {}
        }
        previous = column.map(|column| (column, text.as_str()));
    }
    let note = notes.join(" ");
    cells.push((Column::Notes, &note));
    parse(&cells, context)
}

/// What a title such as `PAL 19 Score` says of the rows under it.
struct Tab {
    region: Region,
    start: Option<Level>,
    /// The words after those, run together.
    value: String,
}

impl Tab {
    fn named(title: &str) -> Option<Self> {
        let words: Vec<&str> = title.split([' ', '_', '.', ',', '(', ')', ':']).filter(|it| !it.is_empty()).collect();
        let region = |(index, word): (usize, &&str)| Some((index, word.split('-').find_map(|it| it.parse().ok())?));
        let [(index, region)] = words.iter().enumerate().filter_map(region).collect::<Vec<_>>()[..] else {
            return None;
        };
        let rest = &words[index + 1..];
        let value = column::plain(&rest.concat()).trim_start_matches(|it: char| it.is_ascii_digit()).to_owned();
        let names_value = ["score", "lines", "level", "max", "start"].iter().any(|word| value.starts_with(word));
        let start = rest.first().and_then(|word| word.parse().ok()).filter(|_| names_value).map(Level);
        Some(Self { region, start, value })
    }
}

/// A sheet that [`read`] turns into the same records.
pub fn write<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<u8> {
    let header = Column::exported().map(|column| column.header().to_owned()).collect();
    let cells = |record| Column::exported().map(|column| row::cell(record, column).unwrap_or_default()).collect();
    sheet::write(std::iter::once(header).chain(records.into_iter().map(cells)))
}
