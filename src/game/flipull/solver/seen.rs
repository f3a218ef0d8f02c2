//! The transposition table: positions already searched, and how cheaply they were reached.
//!
//! Keys are whole, so a hit is never false. A new entry evicts whatever has its slot, which only costs time.

use super::board::Bitboard;
use super::costs::{Costs, NEVER};

const FEWEST_SLOTS: usize = 1 << 9;
/// 40 MiB.
const MOST_SLOTS: usize = 1 << 20;
/// Most repeats come soon after the first visit, so a table that fits the processor's cache is quicker than one that
/// keeps everything. It grows only after this many positions a slot.
const TURNOVER: usize = 32;
const THROWS_BITS: usize = 6;
const ROUND_SHIFT: usize = Bitboard::KEY_BITS + THROWS_BITS;
const ROUNDS: u32 = 1 << (128 - ROUND_SHIFT);

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Two halves, since a `u128` would pad the slot.
    key: [u64; 2],
    costs: Costs,
}

#[derive(Default)]
pub struct TranspositionTable {
    slots: Vec<Slot>,
    /// Part of every key, so that forgetting needs no sweep.
    round: u32,
    added: usize,
}

impl TranspositionTable {
    /// Must come before each search.
    pub fn forget(&mut self) {
        self.round += 1;
        self.added = 0;
        if self.slots.is_empty() || self.round == ROUNDS {
            self.slots = vec![Slot::default(); FEWEST_SLOTS];
            self.round = 1;
        }
    }

    /// Notes a visit with `throws` left, and sets to [`NEVER`] each of `costs` that an earlier one matched.
    #[inline]
    pub fn visit(&mut self, board: &Bitboard, throws: u8, costs: &mut Costs) {
        let key = board.key() | u128::from(throws) << Bitboard::KEY_BITS | u128::from(self.round) << ROUND_SHIFT;
        let key = [key as u64, (key >> 64) as u64];
        let index = slot_of(key, self.slots.len());
        let slot = &mut self.slots[index];
        if slot.key == key {
            for (old, new) in slot.costs.iter_mut().zip(costs) {
                let is_cheaper = *new < *old;
                *old = (*old).min(*new);
                *new = if is_cheaper { *new } else { NEVER };
            }
        } else {
            *slot = Slot { key, costs: *costs };
            self.added += 1;
            if self.added > TURNOVER * self.slots.len() && self.slots.len() < MOST_SLOTS {
                self.grow();
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = (self.slots.len() * 8).min(MOST_SLOTS);
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); size]) {
            self.slots[slot_of(slot.key, size)] = slot;
        }
    }
}

/// `size` is a power of two.
#[inline]
fn slot_of([low, high]: [u64; 2], size: usize) -> usize {
    let product = u128::from(low ^ 0x9E37_79B9_7F4A_7C15) * u128::from(high ^ 0xD1B5_4A32_D192_ED03);
    (product as u64 ^ (product >> 64) as u64) as usize & (size - 1)
}
