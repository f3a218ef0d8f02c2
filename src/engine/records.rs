//! What the library adds to the programme.

use std::time::Instant;

use super::View;
use crate::records::library::Librarian;

/// A player's earlier games of the kind that is on air.
#[derive(Clone, Debug, Default)]
pub struct Past {}

/// The record tables, on air.
#[derive(Clone, Debug, Default)]
pub struct RecordsView {}

#[derive(Debug)]
pub(super) struct RecordsShow {}

impl RecordsShow {
    pub fn new(_only: Option<String>, _now: Instant) -> Self {
        Self {}
    }

    pub fn view(&self, _now: Instant) -> RecordsView {
        RecordsView {}
    }
}

/// Fills in what only the library knows. It never waits.
pub(super) fn dress(_views: &mut [View], _librarian: &Librarian) {}
