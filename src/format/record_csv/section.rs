//! Finds the tables of a sheet, which may stand under one another or side by side.

use std::ops::Range;

use super::Column;
use super::column::Certainty;
use super::header::HeaderRow;
use super::title::Title;
use super::value::is_numeric;
use crate::format::column_choice::{ColumnChoice, ColumnName};
use crate::format::sheet::{MAX_COLUMNS, Row};

/// The first header must be among this many rows.
const TITLE_ROWS: usize = 50;
const ALL_COLUMNS: Range<usize> = 0..MAX_COLUMNS;

/// The part of a sheet that one table takes up.
pub(super) struct TableRange<'a> {
    pub titles: &'a [Row],
    pub header: HeaderRow<'a>,
    /// False where the columns are chosen by number and the first row is a result already.
    pub has_headings: bool,
    pub body: &'a [Row],
}

/// Where a table begins, as indices of rows.
struct TableStart {
    titles: Range<usize>,
    header: usize,
    body: usize,
}

/// None if no row is a header.
pub(super) fn find<'a>(rows: &'a [Row], choices: &[ColumnChoice<Column>]) -> Option<Vec<TableRange<'a>>> {
    let header = |row| HeaderRow::new(row, ALL_COLUMNS, choices);
    let first_rows = || rows.iter().take(TITLE_ROWS);
    let is_nameless = |row| header(row).has_result() && (!choices.is_empty() || !has_number(row, ALL_COLUMNS));
    let first = first_rows().position(|row| header(row).has_name_and_result());
    let first = first.or_else(|| first_rows().position(is_nameless))?;
    let is_result = |choice: &ColumnChoice<Column>| match (&choice.column, choice.meaning) {
        (&ColumnName::Place(place), Some(column)) => column.is_result() && is_numeric(rows[first].cell(place)),
        _ => false,
    };
    let has_headings = !choices.iter().any(is_result);
    // A choice by number would fit every row.
    let by_heading: Vec<_> = choices.iter().filter(|it| matches!(it.column, ColumnName::Heading(_))).cloned().collect();

    let mut starts = Vec::new();
    let mut current = TableStart { titles: 0..first, header: first, body: first + usize::from(has_headings) };
    for (index, row) in rows.iter().enumerate().skip(first + 1) {
        let next = if begins_table(&rows[index..], ALL_COLUMNS, &by_heading) {
            let is_title = |above: &&Row| above.filled() < row.filled() && !has_number(above, ALL_COLUMNS);
            let titles = rows[current.body..index].iter().rev().take_while(is_title).count();
            if titles == 0 && index > current.body && row.has_same_cells(&rows[current.header]) {
                continue;
            }
            TableStart { titles: index - titles..index, header: index, body: index + 1 }
        } else if names_category(row) {
            TableStart { titles: index..index + 1, header: current.header, body: index + 1 }
        } else {
            continue;
        };
        if current.titles.end == next.titles.start {
            // Only titles have come since the last table.
            current = TableStart { titles: current.titles.start..next.titles.end, ..next };
        } else {
            starts.push(std::mem::replace(&mut current, next));
        }
    }
    starts.push(current);

    let ends = starts.iter().skip(1).map(|next| next.titles.start).chain([rows.len()]);
    let mut sections = Vec::new();
    for (start, end) in starts.iter().zip(ends) {
        let (titles, body) = (&rows[start.titles.clone()], &rows[start.body..end]);
        let has_headings = has_headings || start.header != first;
        let headers = header(&rows[start.header]).split();
        sections.extend(headers.into_iter().map(|header| TableRange { titles, header, has_headings, body }));
    }
    Some(sections)
}

pub(super) fn has_number(row: &Row, places: Range<usize>) -> bool {
    row.cells_in(places).any(|(_, cell)| is_numeric(cell))
}

/// Whether the first of `rows` is a header at `places`, and not a row of the table above it.
///
/// A row for the player `Player` with the note `no score yet` is no header, because no number stands under the note.
pub(super) fn begins_table(rows: &[Row], places: Range<usize>, choices: &[ColumnChoice<Column>]) -> bool {
    let Some(row) = rows.first().filter(|row| !has_number(row, places.clone())) else { return false };
    let header = HeaderRow::new(row, places, choices);
    let is_over_number = |place| rows.get(1).is_some_and(|below| is_numeric(below.cell(place)));
    header.understood() > 1 && header.results().any(|it| it.certainty >= Certainty::Alias || is_over_number(it.place))
}

/// A title such as `PAL 19 Score` between two rows. Only capitals count, because `Pal` may be a player.
fn names_category(row: &Row) -> bool {
    row.cells().all(|(_, cell)| (cell.contains("PAL") || cell.contains("NTSC")) && Title::named(cell).is_some())
}
