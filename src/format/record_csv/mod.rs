//! Results, and the record sheets that hold them: the community's, and Stackcast's own export.
//!
//! Columns are found by their headers, and each number is read as its column's kind.
//! `docs/library.md` lists them.

mod category;
mod column;
mod header;
mod record;
mod row;
mod section;
mod table;
mod title;
mod value;

pub use category::{Category, Contest, FlipullMode};
pub use column::Column;
pub use record::{
    Clock, Credits, Grade, MAX_NOTE_LETTERS, Outcome, Record, RecordStats, RecordedMaxOut, StageTime, clean_note,
    player_key,
};
pub use row::{Context, parse};
pub use value::{date, score};

use super::column_choice::{ColumnChoice, ColumnName};
use super::sheet::{self, SheetError};
use super::sheet_note::{SheetColumns, SheetNote};
use table::SheetTable;
use title::Title;
use value::DateOrder;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("the file is empty")]
    Empty,
    #[error(
        "no row is a header: one needs a Name column, and Score, Lines, Level, Max-out lines, Grade or Frames; \
        rename the headings, or say what they mean with --column"
    )]
    NoHeader,
    #[error("line {0}: the header has no Name column; give the player with --player, or the column with --column")]
    NoName(usize),
    #[error(
        "line {line}: {headings} could each be the {}; rename the others, or choose one as in --column {}={}",
        .column.header(), .first + 1, sheet::plain(.column.header())
    )]
    Ambiguous { line: usize, column: Column, headings: String, first: usize },
    #[error("this is a table of rollover lines, which Stackcast does not keep")]
    Rollover,
}

impl TableError {
    /// Whether the file was recognised as a table of players' results.
    pub fn has_table(&self) -> bool {
        !matches!(self, Self::Sheet(_) | Self::Empty | Self::NoHeader | Self::NoName(_))
    }
}

/// What the user says about a sheet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// Whose results are in a table that has no column of names.
    pub player: Option<&'a str>,
    pub columns: &'a [ColumnChoice<Column>],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    /// Table by table, in the file's order.
    pub records: Vec<Record>,
    /// The rows that could not be read.
    pub bad: Vec<SheetNote>,
    /// Which column became what, and which columns and titles were left out.
    pub notes: Vec<SheetNote>,
    /// The columns that the hints name and no table has.
    pub unused: Vec<ColumnName>,
    /// Of the first table.
    pub columns: SheetColumns,
}

/// A region or start level that `context` leaves open is taken from the table's titles, or else from the file's `name`.
pub fn read(bytes: &[u8], name: &str, context: Context, hints: Hints) -> Result<Rows, TableError> {
    let rows = sheet::read(bytes)?;
    if rows.is_empty() {
        return Err(TableError::Empty);
    }
    let player = hints.player.filter(|name| !name.trim().is_empty());
    let sections = section::find(&rows, hints.columns).ok_or(TableError::NoHeader)?;
    let tables = sections.into_iter().map(|section| SheetTable::new(section, name, player));
    let tables = tables.collect::<Result<Vec<_>, _>>()?;
    let date_order = DateOrder::of_column(tables.iter().flat_map(|table| table.values(Column::Date)));

    let mut read = Rows { columns: tables.first().map(SheetTable::columns).unwrap_or_default(), ..Rows::default() };
    let mut title = Title::named(name);
    for table in &tables {
        title = table.title(title);
        let mut context = Context { date_order, ..context.clone() };
        table.describe(title.as_ref().map(|title| title.fill_in(&mut context)).unwrap_or_default(), &mut read.notes);
        table.read(&context, &mut read);
    }
    let is_unused = |name: &ColumnName| !tables.iter().any(|table| table.has_column(name));
    read.unused = hints.columns.iter().map(|choice| choice.column.clone()).filter(is_unused).collect();
    read.bad.sort_by_key(|row| row.line);
    Ok(read)
}

/// A sheet that [`read`] turns into the same records.
pub fn write<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<u8> {
    let header = Column::exported().map(|column| column.header().to_owned()).collect();
    let cells = |record| Column::exported().map(|column| row::cell(record, column).unwrap_or_default()).collect();
    sheet::write(std::iter::once(header).chain(records.into_iter().map(cells)))
}
