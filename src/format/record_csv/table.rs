//! Reads one table of a sheet, and says how it was read.

use std::collections::BTreeSet;

use super::column::Certainty;
use super::header::ColumnCandidate;
use super::section::{TableRange, begins_table, has_number};
use super::title::Title;
use super::{Column, Context, Record, Rows, TableError, parse, value};
use crate::format::column_choice::ColumnName;
use crate::format::sheet::{MAX_COLUMNS, Row, is_sum, plain};
use crate::format::sheet_note::{SheetColumns, SheetNote};

pub(super) struct SheetTable<'a> {
    section: TableRange<'a>,
    columns: Vec<ColumnCandidate>,
    /// Whose results these are, if no column says.
    player: Option<&'a str>,
}

impl<'a> SheetTable<'a> {
    pub fn new(section: TableRange<'a>, file_name: &str, player: Option<&'a str>) -> Result<Self, TableError> {
        let mut table = Self { columns: section.header.resolve()?, section, player: None };
        if table.place(Column::Name).is_none() {
            table.player = Some(player.ok_or(TableError::NoName(table.line()))?);
        }
        table.find_maxout_lines(file_name)?;
        table.find_milliseconds();
        Ok(table)
    }

    fn line(&self) -> usize {
        self.section.header.row.line
    }

    fn headings(&self) -> Option<&'a Row> {
        Some(self.section.header.row).filter(|_| self.section.has_headings)
    }

    fn heading(&self, place: usize) -> &'a str {
        self.headings().map_or("", |row| row.cell(place))
    }

    fn cells(&self, row: &'a Row) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        row.cells_in(self.section.header.places.clone())
    }

    fn place(&self, column: Column) -> Option<usize> {
        self.columns.iter().find(|it| it.column == column).map(|it| it.place)
    }

    fn column(&self, place: usize) -> Option<Column> {
        self.columns.iter().find(|it| it.place == place).map(|it| it.column)
    }

    /// The rows of the body, without the header where it is repeated.
    fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.section.body.iter().filter(|row| self.headings().is_none_or(|headings| !row.has_same_cells(headings)))
    }

    /// The cells of a column that are not empty.
    pub fn values(&self, column: Column) -> impl Iterator<Item = &'a str> {
        let cells = self.place(column).into_iter().flat_map(|place| self.rows().map(move |row| row.cell(place)));
        cells.filter(|cell| !cell.is_empty())
    }

    pub fn columns(&self) -> SheetColumns {
        let meanings = self.columns.iter().map(|it| (it.place, it.column.header())).collect();
        SheetColumns { header_line: self.headings().map(|row| row.line), meanings }
    }

    pub fn has_column(&self, name: &ColumnName) -> bool {
        self.used_places().into_iter().any(|place| name.is(place, self.heading(place)))
    }

    /// The columns of the sheet that have a heading or a value in this table.
    fn used_places(&self) -> BTreeSet<usize> {
        self.headings().into_iter().chain(self.rows()).flat_map(|row| self.cells(row)).map(|(place, _)| place).collect()
    }

    /// The titles and headings that may name a category. Of `NTSC score` and `PAL score`, that is the one that is read.
    fn title_texts(&self) -> impl Iterator<Item = &'a str> {
        let headings = self.headings().into_iter().flat_map(|row| self.cells(row));
        let headings =
            headings.filter(|&(place, text)| self.column(place).is_some() || Column::of_heading(text).is_none());
        self.section.titles.iter().flat_map(|row| self.cells(row)).chain(headings).map(|(_, text)| text)
    }

    /// This table's own title, or else `before`, which is that of the table before it or the file's name.
    pub fn title(&self, before: Option<Title>) -> Option<Title> {
        self.title_texts().find_map(Title::named).or_else(|| {
            let mut titles = self.section.titles.iter().flat_map(|row| self.cells(row));
            let names_start = titles.any(|(_, text)| plain(text).contains("start") || plain(text).contains("level"));
            let is_other_level = |title: &Title| {
                let level = title.start.unwrap_or_default().to_string();
                names_start && !self.title_texts().any(|text| text.contains(&level))
            };
            before.map(|title| Title { start: title.start.filter(|_| !is_other_level(&title)), ..title })
        })
    }

    /// Reads `from` as `to`, unless the user has said that it is `from`.
    fn reinterpret(&mut self, from: Column, to: Column) {
        if let Some(found) = self.columns.iter_mut().find(|it| it.column == from && it.certainty != Certainty::Chosen) {
            found.column = to;
        }
    }

    /// The community's tabs of max-out lines may head their values with just "Lines".
    fn find_maxout_lines(&mut self, file_name: &str) -> Result<(), TableError> {
        let has = |column| self.place(column).is_some();
        if !has(Column::Lines) || has(Column::MaxoutLines) || has(Column::Maxout) {
            return Ok(());
        }
        let titles: Vec<Title> = self.title_texts().chain([file_name]).filter_map(Title::named).collect();
        let is_titled = |word| !has(Column::Score) && titles.iter().any(|title| title.value.starts_with(word));
        if is_titled("rollover") {
            return Err(TableError::Rollover);
        }
        let is_fraction = |text: &&str| value::decimal(text).is_some_and(|lines| lines > 100.0 && lines.fract() > 0.0);
        let fractions = self.values(Column::Lines).filter(is_fraction).count();
        if is_titled("max") || 2 * fractions >= self.values(Column::Lines).count().max(1) {
            self.reinterpret(Column::Lines, Column::MaxoutLines);
        }
        Ok(())
    }

    /// NestrisChamps' score list has its durations in milliseconds, except on its web page.
    fn find_milliseconds(&mut self) {
        let is_score_list = self.cells(self.section.header.row).any(|(_, heading)| plain(heading) == "numdroughts");
        if is_score_list && !self.values(Column::Time).any(|time| time.contains(':')) {
            self.reinterpret(Column::Time, Column::Milliseconds);
        }
    }

    /// `from_title` is what a title or the file's name has said of the rows.
    pub fn describe(&self, from_title: Vec<String>, notes: &mut Vec<SheetNote>) {
        for row in self.section.titles.iter().filter(|row| !self.is_stray(row)) {
            notes.extend(self.cells(row).next().map(|(_, text)| SheetNote::title(row.line, text)));
        }
        // A table that goes on under a new title is reported at that title.
        let line = self.section.titles.last().map_or(0, |row| row.line).max(self.line());
        let meaning = |place| self.column(place).or(self.continues_notes(place).then_some(Column::Notes));
        let columns = self.used_places().into_iter().map(|place| (place, meaning(place).map(Column::header)));
        notes.extend(SheetNote::columns(line, self.headings(), columns));
        if !from_title.is_empty() {
            let text = format!("took {} from the title or the file's name", from_title.join(" and "));
            notes.push(SheetNote::new(line, text));
        }
    }

    /// Whether a row above the header looks more like a result than like a title.
    fn is_stray(&self, row: &'a Row) -> bool {
        self.cells(row).count() > 1 && self.section.header.results().any(|it| has_number(row, it.place..it.place + 1))
    }

    /// A column with no heading directly after the notes belongs to them, as in the community's sheet.
    fn continues_notes(&self, place: usize) -> bool {
        let Some(notes) = self.place(Column::Notes).filter(|&notes| notes < place) else { return false };
        self.section.has_headings && self.heading(place).is_empty() && (place == notes + 1 || self.ends_with(notes))
    }

    fn ends_with(&self, place: usize) -> bool {
        self.section.header.row.written == place + 1
    }

    pub fn read(&self, context: &Context, read: &mut Rows) {
        for row in self.section.titles.iter().filter(|row| self.is_stray(row)) {
            read.bad.push(SheetNote::new(row.line, format!("the row is above the header on line {}", self.line())));
        }
        let places = &self.section.header.places;
        let is_beside_another = places.len() < MAX_COLUMNS;
        let mut other_header = None;
        for (index, row) in self.section.body.iter().enumerate() {
            if self.cells(row).next().is_none() || self.headings().is_some_and(|it| self.cells(it).eq(self.cells(row)))
            {
                continue;
            }
            if is_beside_another && begins_table(&self.section.body[index..], places.clone(), &[]) {
                other_header = Some(row.line);
            }
            let record = match other_header {
                Some(line) => Err(format!("a table begins on line {line} beside another's rows; give it its own file")),
                None => self.read_row(row, context),
            };
            match record {
                Ok(record) => read.records.push(record),
                Err(cause) => read.bad.push(SheetNote::new(row.line, cause)),
            }
        }
    }

    fn read_row(&self, row: &'a Row, context: &Context) -> Result<Record, String> {
        self.check_separators(row)?;
        let label = self.cells(row).next().filter(|&(place, text)| self.column(place).is_none() && is_sum(text));
        if let Some((_, text)) = label {
            return Err(format!("“{text}” is taken for a sum of other rows"));
        }
        let mut cells: Vec<(Column, &str)> = self.player.map(|player| (Column::Name, player)).into_iter().collect();
        let mut notes = Vec::new();
        for (place, text) in self.cells(row) {
            match self.column(place) {
                Some(Column::Notes) => notes.push(text),
                Some(column) => cells.push((column, text)),
                None if self.continues_notes(place) => notes.push(text),
                None => {}
            }
        }
        let note = notes.join(" ");
        cells.push((Column::Notes, &note));
        parse(&cells, context)
    }

    /// Refuses a row in which a comma without quotation marks has pushed values under other headings.
    fn check_separators(&self, row: &Row) -> Result<(), String> {
        let header_cells = self.headings().map_or(usize::MAX, |headings| headings.written);
        // A last column of notes may have commas of its own.
        let notes = self.place(Column::Notes).filter(|&notes| self.ends_with(notes));
        let has_long_note = notes.is_some_and(|notes| !value::is_numeric(row.cell(notes)));
        let is_too_wide = |place| place >= header_cells && self.column(place).is_none();
        if !has_long_note && row.cells().any(|(place, _)| is_too_wide(place)) {
            return Err(format!(
                "the row has more cells ({}) than the header ({header_cells}); write numbers without commas, or give \
                each column a heading",
                row.width()
            ));
        }
        let Some(place) = self.place(Column::Score) else { return Ok(()) };
        let (score, next) = (row.cell(place), row.cell(place + 1));
        let is_group = |text: &str| text.len() <= 3 && value::whole(text).is_some();
        // No game has a hundred lines and less than a thousand points.
        let is_out_of_place = |column: Column| column.is_text() || (column == Column::Lines && next >= "100");
        let is_shifted = row.written > header_cells || self.column(place + 1).is_none_or(is_out_of_place);
        if is_group(score) && is_group(next) && next.len() == 3 && is_shifted {
            return Err(format!("the score is split over cells at “{score},{next}”; write it without commas"));
        }
        Ok(())
    }
}
