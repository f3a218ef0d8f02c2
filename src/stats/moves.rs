//! The pieces that were placed, for the engine to rate.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::game::Millis;
use crate::timeline::PlacedPiece;

/// The stats are copied at each change while a picture holds them. Full chunks are shared, so that stays cheap.
const CHUNK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub placed: PlacedPiece,
    /// Among the pieces that were seen, from 0.
    pub index: usize,
    pub spawned: Millis,
    /// When the next piece spawned.
    pub ended: Millis,
    /// The DAS charge at its spawn, where the source has one.
    pub charge: Option<u8>,
    /// A hash of this move and all before it. It is never stored.
    fingerprint: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    chunks: Vec<Arc<Vec<Move>>>,
    spawns: usize,
    /// Of the piece in play.
    spawned: Millis,
    charge: Option<u8>,
}

impl Moves {
    /// Later moves are not kept. A game of 3,300 lines, which takes the level round to 0, has about 8,300.
    pub const MAX: usize = 10_000;

    pub(super) fn spawn(&mut self, at: Millis) {
        self.spawns += 1;
        self.spawned = at;
        self.charge = None;
    }

    pub(super) fn set_charge(&mut self, charge: u8) {
        self.charge = Some(charge);
    }

    pub(super) fn place(&mut self, placed: PlacedPiece, at: Millis) {
        if self.len() == Self::MAX {
            return;
        }
        let mut hasher = DefaultHasher::new();
        (self.fingerprint(), placed, at.0, self.charge).hash(&mut hasher);
        let (index, fingerprint) = (self.spawns.saturating_sub(1), hasher.finish());
        let new = Move { placed, index, spawned: self.spawned, ended: at, charge: self.charge, fingerprint };
        match self.chunks.last_mut().filter(|chunk| chunk.len() < CHUNK) {
            Some(chunk) => Arc::make_mut(chunk).push(new),
            None => self.chunks.push(Arc::new(vec![new])),
        }
    }

    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn get(&self, number: usize) -> Option<&Move> {
        self.chunks.get(number / CHUNK)?.get(number % CHUNK)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Move> {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn last(&self) -> Option<&Move> {
        self.chunks.last()?.last()
    }

    /// Equal for equal moves.
    pub fn fingerprint(&self) -> u64 {
        self.last().map_or(0, |last| last.fingerprint)
    }

    /// Whether `earlier` is the same game some moves ago, or now.
    pub fn continues(&self, earlier: &Self) -> bool {
        let Some(last) = earlier.len().checked_sub(1) else { return true };
        self.get(last).is_some_and(|last| last.fingerprint == earlier.fingerprint())
    }
}
