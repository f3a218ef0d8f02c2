//! A row of headings, and which of its cells is read as which column.

use std::ops::Range;

use super::column::Certainty;
use super::{Column, TableError};
use crate::format::column_choice::{ColumnChoice, choice_for};
use crate::format::sheet::{MAX_COLUMNS, Row, plain};
use crate::format::sheet_note::column_list;

/// A heading that could be read as a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColumnCandidate {
    pub place: usize,
    pub column: Column,
    pub certainty: Certainty,
}

#[derive(Clone, Debug)]
pub(super) struct HeaderRow<'a> {
    pub row: &'a Row,
    /// The columns of the sheet that its table takes up.
    pub places: Range<usize>,
    pub candidates: Vec<ColumnCandidate>,
}

impl<'a> HeaderRow<'a> {
    /// Reads any row as if it were a header.
    pub fn new(row: &'a Row, places: Range<usize>, choices: &[ColumnChoice<Column>]) -> Self {
        let candidate = |place| {
            let heading = row.cell(place);
            let (column, certainty) = match choice_for(choices, place, heading) {
                Some(choice) => (choice.meaning?, Certainty::Chosen),
                None if heading.is_empty() => return None,
                None => Column::of_heading(heading)?,
            };
            Some(ColumnCandidate { place, column, certainty })
        };
        let end = if choices.is_empty() { row.width() } else { MAX_COLUMNS };
        Self { row, candidates: (places.start..places.end.min(end)).filter_map(candidate).collect(), places }
    }

    pub fn results(&self) -> impl Iterator<Item = &ColumnCandidate> {
        self.candidates.iter().filter(|candidate| candidate.column.is_result())
    }

    fn names(&self) -> impl Iterator<Item = usize> {
        self.candidates.iter().filter(|candidate| candidate.column == Column::Name).map(|candidate| candidate.place)
    }

    /// The number of headings that have a meaning.
    pub fn understood(&self) -> usize {
        self.candidates.iter().filter(|candidate| !self.row.cell(candidate.place).is_empty()).count()
    }

    pub fn has_name_and_result(&self) -> bool {
        // Columns that are chosen by number give any row a name and a result, and a title too.
        let is_title = self.row.filled() == 1 && self.row.cells().all(|(_, cell)| Column::of_heading(cell).is_none());
        self.names().next().is_some() && self.results().next().is_some() && !is_title
    }

    /// Whether it heads one player's results. A title such as `High scores` does not.
    pub fn has_result(&self) -> bool {
        let is_sure = |result: &ColumnCandidate| result.certainty >= Certainty::Alias;
        self.results().any(|result| self.understood() > 1 || (is_sure(result) && self.understood() > 0))
    }

    /// A header for each of the tables that stand side by side under this one.
    ///
    /// The next table begins after an empty heading, or where the heading of the names comes again.
    pub fn split(self) -> Vec<Self> {
        let stem = |place| plain(self.row.cell(place)).trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
        let has_result = |places: Range<usize>| self.results().any(|result| places.contains(&result.place));
        let mut starts = vec![self.places.start];
        let mut names = self.names();
        let mut name = names.next().unwrap_or_default();
        let columns_before_name = self.row.cells_in(0..name).count();
        for next in names {
            let after_gap = (name + 1..next).rfind(|&place| self.row.cell(place).is_empty()).map(|gap| gap + 1);
            let repeat = (stem(name) == stem(next)).then(|| (next - columns_before_name).max(name + 1));
            let last = starts[starts.len() - 1];
            if let Some(start) = after_gap.or(repeat)
                && has_result(last..start)
                && has_result(start..self.places.end)
            {
                starts.push(start);
                name = next;
            }
        }
        let ends = starts.iter().skip(1).chain([&self.places.end]);
        let part = |(&start, &end): (&usize, &usize)| {
            let candidates = self.candidates.iter().filter(|it| (start..end).contains(&it.place)).copied().collect();
            Self { row: self.row, places: start..end, candidates }
        };
        starts.iter().zip(ends).map(part).collect()
    }

    /// The candidates that are read. Of those for one column that is the surest, or the first of equally sure ones.
    /// Equally sure results are an error.
    pub fn resolve(&self) -> Result<Vec<ColumnCandidate>, TableError> {
        let mut read = Vec::new();
        for &candidate in &self.candidates {
            let ColumnCandidate { place, column, certainty } = candidate;
            let rivals = self.candidates.iter().filter(|other| other.column == column && other.certainty >= certainty);
            let is_surest = rivals.clone().all(|other| other.certainty == certainty);
            let places: Vec<usize> = rivals.map(|other| other.place).collect();
            let is_chosen = certainty == Certainty::Chosen;
            if column == Column::Notes && is_chosen {
                read.push(candidate);
            } else if is_surest && places.len() > 1 && (column.is_result() || is_chosen) {
                let headings = column_list(Some(self.row), &places);
                return Err(TableError::Ambiguous { line: self.row.line, column, headings, first: place });
            } else if is_surest && places.first() == Some(&place) {
                read.push(candidate);
            }
        }
        Ok(read)
    }
}
