//! Stackcast's own stages, from the sheets in `assets/flipull/`.
//!
//! A sheet has bands of fields side by side, with a blank line between bands. Above each field is a number: the
//! target in Normal, the held kind in Advance.

use super::{AdvanceStage, NormalStage, Stages, TABLE_BYTES};
use crate::game::flipull::{Cell, Kind, Layout, Obstacle, PERFECT, Pile};

const NORMAL: &str = include_str!("../../../../assets/flipull/normal.txt");
const ADVANCE: &str = include_str!("../../../../assets/flipull/advance.txt");

pub fn stages() -> Stages {
    let normal = |index| field(NORMAL, index).map(|(target, layout, _)| NormalStage { layout, target });
    let advance = |index| {
        let (held, layout, pile) = field(ADVANCE, index)?;
        Some(AdvanceStage { layout, pile, held: Kind::from_number(held)?, throws: pile.count().checked_sub(PERFECT)? })
    };
    Stages { is_built_in: true, ..Stages::from_rom(&table(), normal, advance) }
}

/// The top bytes of Knuth's 64-bit linear congruential generator. Recorded games depend on them, so they are fixed.
fn table() -> [u8; TABLE_BYTES] {
    let mut state = u64::from_be_bytes(*b"Flipull!");
    std::array::from_fn(|_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        state.to_be_bytes()[0]
    })
}

fn field(sheet: &str, index: u8) -> Option<(u8, Layout, Pile)> {
    let lines: Vec<&str> = sheet.lines().collect();
    let bands = lines.split(|line| line.is_empty());
    let mut fields = bands.flat_map(|band| {
        let across = band.first().map_or(0, |heading| heading.split_whitespace().count());
        (0..across).map(move |place| band.iter().filter_map(move |line| line.split_whitespace().nth(place)))
    });
    let mut words = fields.nth(index.into())?;
    let (number, mut layout, mut pile) = (words.next()?.parse().ok()?, Layout::default(), Pile::default());
    for (cell, symbol) in Cell::all().zip(words.flat_map(str::bytes)) {
        match symbol {
            b'#' => layout.add(cell, Obstacle::Wall),
            b'|' => layout.add(cell, Obstacle::Pipe),
            _ => pile.set(cell, Kind::from_number(symbol.wrapping_sub(b'0'))),
        }
    }
    Some((number, layout, pile))
}
