//! A player's earlier results, and those that the game on air has beaten.

use std::sync::Arc;

use crate::game::Millis;
use crate::records::{Category, Personal, RecordStats, Table};

/// A personal best that has fallen. A first result beats nothing, and so is none.
#[derive(Clone, Debug, PartialEq)]
pub struct NewBest {
    pub table: Table,
    /// By the game's clock.
    pub at: Millis,
    /// It is also ahead of every other player in the table.
    pub is_record: bool,
    /// What was beaten.
    pub old: RecordStats,
}

#[derive(Clone, Debug)]
pub struct BestsView {
    pub category: Category,
    pub personal: Arc<Personal>,
    /// Of the game on air, so far.
    pub stats: RecordStats,
    /// In the order of their tables.
    pub new_bests: Vec<NewBest>,
}

impl BestsView {
    /// The best in the category's first table: the score, or in MoB4 the grade.
    pub fn main_best(&self) -> Option<String> {
        let (table, entry) = self.personal.bests.tables.first()?;
        table.value_text(&entry.record.figures)
    }
}
