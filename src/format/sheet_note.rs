//! What the readers of record sheets and rosters tell the user about how they read a sheet.

use std::fmt;

use super::sheet::Row;
use crate::timeline::clean_name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetNote {
    /// The line of the file, from 1.
    pub line: usize,
    pub text: String,
}

/// What the columns of a table were read as.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetColumns {
    /// The line of the headings, if there are any.
    pub header_line: Option<usize>,
    /// By the column's place, from 0.
    pub meanings: Vec<(usize, &'static str)>,
}

impl fmt::Display for SheetNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

impl SheetNote {
    pub fn new(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into() }
    }

    /// Says that a row was taken for a title, which begins with `text`.
    pub fn title(line: usize, text: &str) -> Self {
        Self::new(line, format!("left out the title “{}”", clean_name(text)))
    }

    /// Says what each of `columns` became, and which were left out because they have no meaning.
    pub fn columns<'a>(
        line: usize,
        header: Option<&Row>,
        columns: impl Iterator<Item = (usize, Option<&'a str>)>,
    ) -> Vec<Self> {
        let (mut read, mut left_out) = (Vec::new(), Vec::new());
        for (place, meaning) in columns {
            match meaning {
                Some(meaning) => read.push(format!("{} as {meaning}", column_label(header, place))),
                None => left_out.push(column_label(header, place)),
            }
        }
        let lists = [("read", read), ("left out", left_out)].into_iter().filter(|(_, list)| !list.is_empty());
        lists.map(|(verb, list)| Self::new(line, format!("{verb} {}", list.join(", ")))).collect()
    }
}

/// A column by its heading, or by its number if it has none.
pub fn column_label(header: Option<&Row>, place: usize) -> String {
    match header.map_or("", |row| row.cell(place)) {
        "" => format!("column {}", place + 1),
        heading => format!("“{}”", clean_name(heading)),
    }
}

/// `“Score 1”, “Score 2” and “Score 3”`.
pub fn column_list(header: Option<&Row>, places: &[usize]) -> String {
    let labels: Vec<String> = places.iter().map(|&place| column_label(header, place)).collect();
    match labels.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => labels.concat(),
    }
}
