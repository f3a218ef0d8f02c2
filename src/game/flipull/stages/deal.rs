//! The deal of a Normal pile from a seed, as the cartridge does it.
//!
//! The pile's rim (top row and right column) and its core each have a quota of every kind. Kinds are drawn from a
//! table of bytes, which in the cartridge is the start of the program itself.

use super::LAYOUTS;
use crate::game::flipull::{Cell, Kind, Pile, Row, Seed};

pub const TABLE_BYTES: usize = 0x2000;
/// For one cell. With an even table, this many misses in a row are as good as impossible.
const MOST_DRAWS: usize = 1 << 16;

type Quota = [u8; 4];

struct PileSize {
    width: u8,
    height: u8,
    /// The quotas of rim and core, by bits 3-2 of rand0.
    mixes: [(Quota, Quota); 4],
}

#[rustfmt::skip]
const SMALL: PileSize = PileSize { width: 5, height: 5, mixes: [
    ([3, 2, 2, 2], [4; 4]), ([2, 3, 2, 2], [4; 4]), ([2, 2, 3, 2], [4; 4]), ([2, 2, 2, 3], [4; 4]),
] };
#[rustfmt::skip]
const TALL: PileSize = PileSize { width: 5, height: 6, mixes: [
    ([2, 2, 3, 3], [5; 4]), ([3, 3, 2, 2], [5; 4]), ([2, 3, 2, 3], [5; 4]), ([3, 2, 3, 2], [5; 4]),
] };
#[rustfmt::skip]
const LARGE: PileSize = PileSize { width: 6, height: 6, mixes: [
    ([2, 3, 3, 3], [7, 6, 6, 6]), ([3, 2, 3, 3], [6, 7, 6, 6]),
    ([3, 3, 2, 3], [6, 6, 7, 6]), ([3, 3, 3, 2], [6, 6, 6, 7]),
] };

impl PileSize {
    fn of(stage: u8) -> &'static Self {
        match stage % LAYOUTS {
            0..=2 | 29 => &SMALL,
            3..=6 | 11 | 15..=22 | 30 | 31 => &TALL,
            _ => &LARGE,
        }
    }

    /// In reading order, each with whether it is on the rim.
    fn cells(&self) -> impl Iterator<Item = (Cell, bool)> {
        let rows = Row::all().skip(usize::from(Row::FLOOR.number() - self.height)).enumerate();
        rows.flat_map(move |(depth, row)| {
            (0..self.width).map(move |column| (Cell { column, row }, depth == 0 || column + 1 == self.width))
        })
    }
}

struct Generator<'a> {
    table: &'a [u8; TABLE_BYTES],
    rising: u8,
    falling: u8,
    pointer: usize,
}

impl Generator<'_> {
    /// The index of an ordinary kind.
    fn draw(&mut self) -> usize {
        let byte = self.table[self.pointer];
        self.rising = self.rising.wrapping_add(1);
        self.falling = self.falling.wrapping_sub(1);
        let word = |high, low| usize::from(u16::from_be_bytes([high, low]));
        self.pointer = (self.pointer + word(self.falling, self.rising)) % TABLE_BYTES;
        let shift = self.table[word(self.rising, self.falling).wrapping_sub(self.pointer) % TABLE_BYTES] & 6;
        usize::from(byte >> shift & 3)
    }
}

/// A pile of the stage's size, all of one kind.
pub fn outline(stage: u8) -> Pile {
    let mut pile = Pile::default();
    PileSize::of(stage).cells().for_each(|(cell, _)| pile.set(cell, Some(Kind::Circle)));
    pile
}

/// None if `table` never yields a kind that is needed.
pub fn deal(table: &[u8; TABLE_BYTES], stage: u8, seed: Seed, wild: bool) -> Option<Pile> {
    let (rising, falling) = (seed.rand0(), seed.rand1());
    let pointer = 256 * usize::from(rising % 32) + usize::from(32 * (falling % 8) + 8 * (stage & 2) + falling / 16);
    let mut generator = Generator { table, rising, falling, pointer };
    let (size, mut pile) = (PileSize::of(stage), Pile::default());
    let (rim, core) = size.mixes[usize::from(rising >> 2 & 3)];
    for (mut quota, is_rim) in [(rim, true), (core, false)] {
        for (cell, _) in size.cells().filter(|&(_, on_rim)| on_rim == is_rim) {
            let kind = (0..MOST_DRAWS).map(|_| generator.draw()).find(|&kind| quota[kind] > 0)?;
            quota[kind] -= 1;
            pile.set(cell, Some(Kind::ALL[kind]));
        }
    }
    if wild {
        pile.set(Cell { column: 1, row: Row::FLOOR.above()? }, Some(Kind::Wild));
    }
    Some(pile)
}
