//! The record tables on air: which page of which is showing.

use jiff::{SignedDuration, Timestamp};

use crate::game::Millis;
use crate::records::{RecordRow, RecordTable, TableChoice};

/// When all tables take turns, each gets no more pages than this.
const PAGES_IN_TURN: usize = 2;
/// A new entry brings up its page, and holds it for this long.
const NEW_ENTRY_TIME: SignedDuration = SignedDuration::from_secs(20);

#[derive(Clone, Debug)]
pub struct RecordsPage {
    /// With the rows of this page alone.
    pub board: RecordTable,
    /// For each row.
    pub is_new: Vec<bool>,
    /// This page's place among its table's, from 0, and their number.
    pub place: (usize, usize),
    pub shown_for: Millis,
    /// None if no other page follows.
    pub time_left: Option<Millis>,
}

impl RecordsPage {
    pub const ROWS: usize = 10;
    pub const TIME: Millis = Millis(9000);
}

#[derive(Clone, Debug, Default)]
pub struct RecordsView {
    /// None for all tables in turn.
    pub only: Option<TableChoice>,
    pub elapsed: Millis,
    /// None while there is no table to show.
    pub page: Option<RecordsPage>,
}

impl RecordsView {
    /// Bots' tables take a turn only if there are no others.
    pub fn turn_to_page(&mut self, boards: &[RecordTable], now: Timestamp) {
        let has_people = boards.iter().any(|board| !board.category.is_bot);
        // A table that has been removed gives way to all the others.
        let only = self.only.as_ref().filter(|&only| boards.iter().any(|board| board.is(only)));
        let boards = boards.iter().filter(|board| match only {
            Some(only) => board.is(only),
            None => board.custom.is_some() || board.category.is_bot != has_people,
        });
        let most = if only.is_some() { usize::MAX } else { PAGES_IN_TURN };
        let count = |board: &RecordTable| board.rows.len().div_ceil(RecordsPage::ROWS).max(1);
        let pages: Vec<_> =
            boards.clone().flat_map(|board| (0..count(board).min(most)).map(move |page| (board, page))).collect();
        let age = |row: &RecordRow| row.added.map(|added| now.duration_since(added));
        // Of the tables that an entry has joined, the one where it stands highest.
        let newest = boards.flat_map(|board| {
            board.rows.iter().enumerate().filter_map(move |(index, row)| Some((age(row)?, index, board)))
        });
        let newest = newest.filter(|&(age, ..)| age < NEW_ENTRY_TIME).min_by_key(|&(age, index, _)| (age, index));
        let shown = match newest {
            Some((age, index, board)) => Some((board, index / RecordsPage::ROWS, age.unsigned_abs().into(), None)),
            None if pages.len() == 1 => pages.first().map(|&(board, page)| (board, page, self.elapsed, None)),
            None => {
                let (turn, shown_for) =
                    (self.elapsed.0 / RecordsPage::TIME.0, Millis(self.elapsed.0 % RecordsPage::TIME.0));
                let page = pages.get(turn as usize % pages.len().max(1));
                page.map(|&(board, page)| (board, page, shown_for, Some(RecordsPage::TIME - shown_for)))
            }
        };
        self.page = shown.map(|(board, page, shown_for, time_left)| {
            let rows: Vec<_> =
                board.rows.iter().skip(page * RecordsPage::ROWS).take(RecordsPage::ROWS).cloned().collect();
            let is_new = rows.iter().map(|row| age(row).is_some_and(|age| age < RecordTable::NEW_FOR)).collect();
            let place = (page, count(board).min(most).max(page + 1));
            RecordsPage { board: board.with_rows(rows), is_new, place, shown_for, time_left }
        });
    }
}
