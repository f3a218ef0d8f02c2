//! Records on air: the tables, a player's bests, and the banner when one falls.

mod personal;
mod tables;

pub(super) use personal::{bests, pace, today};
pub(super) use tables::draw as tables;

use super::canvas::Canvas;
use super::panels::player::{Banner, MAXOUT_BANNER};
use crate::game::Millis;
use crate::records::Table;
use crate::view::{Feat, Past};

const BANNER: Millis = Millis(6000);

/// What a table is called in a banner, a tag or a list.
fn short_name(table: Table) -> String {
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

/// An earliest max-out waits for the max-out's own banner.
pub(super) fn banner(canvas: &Canvas, past: Option<&Past>, now: Millis) -> Option<Banner> {
    let past = past?;
    let start = |feat: &Feat| if feat.table == Table::Maxout { feat.at + MAXOUT_BANNER } else { feat.at };
    let feat = past.feats.iter().find(|feat| (start(feat)..start(feat) + BANNER).contains(&now))?;
    let figure = feat.table.figure(&past.figures)?;
    let value = match feat.table {
        Table::Lines => format!("{figure} lines"),
        Table::Level | Table::Stage => format!("{} {figure}", short_name(feat.table)),
        Table::Frames(_) => format!("{figure} frames"),
        _ => figure,
    };
    let title = if feat.is_record { "NEW RECORD" } else { "PERSONAL BEST" };
    Some(Banner { title, value, colour: canvas.theme.gold, since: start(feat), length: BANNER })
}

/// For the nameplate of a finished game.
pub(super) fn tag(past: Option<&Past>) -> Option<String> {
    let feats = &past?.feats;
    let is_record = feats.iter().any(|feat| feat.is_record);
    let names = feats.iter().filter(|feat| feat.is_record == is_record).take(4).map(|feat| short_name(feat.table));
    let names = names.collect::<Vec<_>>().join(", ").to_uppercase();
    (!feats.is_empty()).then(|| format!("{}: {names}", if is_record { "NEW RECORD" } else { "PERSONAL BEST" }))
}
