//! Records on air: the tables, a player's bests, and the celebration when one falls.

mod personal;
mod tables;

pub(super) use personal::{bests, pace, today};
pub(super) use tables::draw as tables;

use super::celebration::{self, Celebration};
use crate::game::Millis;
use crate::records::Table;
use crate::view::{BestsView, NewBest};

/// What a table is called in a banner, a tag or a list.
pub(super) fn short_name(table: Table) -> String {
    match table {
        Table::Grade => "Grade",
        Table::Score => "Score",
        Table::Maxout => "Max-out",
        Table::Lines => "Lines",
        Table::Level => "Level",
        Table::Time => "Time",
        Table::Stage | Table::StageBests => "Stage",
        Table::Frames(stage) => return format!("Stage {stage}"),
    }
    .to_owned()
}

/// An earliest max-out waits for the max-out's own celebration.
pub(super) fn celebration(bests: &BestsView, now: Millis) -> Option<Celebration> {
    let start = |new_best: &NewBest| {
        if new_best.table == Table::Maxout { new_best.at + celebration::LENGTH } else { new_best.at }
    };
    let new_best = bests
        .new_bests
        .iter()
        .find(|new_best| (start(new_best)..start(new_best) + celebration::LENGTH).contains(&now))?;
    let value = new_best.table.value_text(&bests.stats)?;
    let value = match new_best.table {
        Table::Lines => format!("{value} lines"),
        Table::Level | Table::Stage => format!("{} {value}", short_name(new_best.table)),
        Table::Frames(_) => format!("{value} frames"),
        _ => value,
    };
    let title = if new_best.is_record { "NEW RECORD" } else { "PERSONAL BEST" };
    Some(Celebration { title, value, age: now - start(new_best) })
}

/// For the nameplate of a finished game.
pub(super) fn tag(bests: Option<&BestsView>) -> Option<String> {
    let new_bests = &bests?.new_bests;
    let is_record = new_bests.iter().any(|new_best| new_best.is_record);
    let names = new_bests
        .iter()
        .filter(|new_best| new_best.is_record == is_record)
        .take(4)
        .map(|new_best| short_name(new_best.table));
    let names = names.collect::<Vec<_>>().join(", ").to_uppercase();
    (!new_bests.is_empty()).then(|| format!("{}: {names}", if is_record { "NEW RECORD" } else { "PERSONAL BEST" }))
}
