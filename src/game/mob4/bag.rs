//! The random numbers behind every draw, and the randomizer that deals the pieces.

use std::sync::Arc;

use super::{Kind, Piece, System};

#[derive(Clone, Debug)]
pub enum Dice {
    Random(fastrand::Rng),
    /// Given results, and how many have been asked for.
    Scripted(Arc<[u8]>, usize),
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self::Random(fastrand::Rng::with_seed(seed))
    }

    pub fn scripted(results: &[u8]) -> Self {
        Self::Scripted(results.into(), 0)
    }

    /// A number from 1 to `sides`.
    pub fn draw(&mut self, sides: u8) -> u8 {
        let sides = sides.max(1);
        match self {
            Self::Random(rng) => rng.u8(1..=sides),
            Self::Scripted(results, asked) => {
                *asked += 1;
                results.get(*asked - 1).map_or(1, |&result| result.clamp(1, sides))
            }
        }
    }

    /// Whether a script has been asked for more results than it has.
    pub fn has_run_out(&self) -> bool {
        matches!(self, Self::Scripted(results, asked) if *asked > results.len())
    }
}

/// The place in `counts` of the item at `position`, from 1, of the sorted list that they describe.
pub(super) fn nth(counts: &[u8], position: u8) -> usize {
    let mut passed = 0;
    let reaches = |&count: &u8| {
        passed += u32::from(count);
        passed >= position.into()
    };
    counts.iter().position(reaches).unwrap_or(0)
}

/// Four of each piece, drawn so as to avoid the last four dealt.
#[derive(Clone, Debug)]
pub struct Bag {
    dice: Dice,
    left: [u8; 7],
    history: [Kind; 4],
}

impl Bag {
    const FRESH: [u8; 7] = [4; 7];
    /// A bag with fewer pieces than this may be thrown away.
    const LOW: u8 = 15;
    const REDRAWS: usize = 6;

    pub fn new(dice: Dice) -> Self {
        Self { dice, left: Self::FRESH, history: [Kind::S, Kind::Z, Kind::S, Kind::Z] }
    }

    /// A piece's type, and its disguise.
    pub fn deal(&mut self) -> (Kind, Kind) {
        let (size, mut position) = loop {
            let size: u8 = self.left.iter().sum();
            if size > 0 {
                let position = self.dice.draw(size + u8::from(size < Self::LOW));
                if position <= size {
                    break (size, position);
                }
            }
            self.left = Self::FRESH;
        };
        for _ in 0..Self::REDRAWS {
            if self.history.contains(&Kind::ALL[nth(&self.left, position)]) {
                position = self.dice.draw(size);
            }
        }
        let kind = Kind::ALL[nth(&self.left, position)];
        self.left[kind as usize] -= 1;
        self.history = [self.history[1], self.history[2], self.history[3], kind];
        (kind, Kind::ALL[usize::from(self.dice.draw(7) - 1)])
    }
}

#[derive(Clone, Debug)]
pub enum Dealer {
    Bag(Bag),
    /// Given types and disguises, and how many have been asked for.
    Scripted(Arc<[(Kind, Kind)]>, usize),
}

impl Dealer {
    pub(super) fn deal(&mut self, system: System) -> Piece {
        let (kind, disguise) = match self {
            Self::Bag(bag) => bag.deal(),
            Self::Scripted(pieces, asked) => {
                *asked += 1;
                pieces.get(*asked - 1).copied().unwrap_or_default()
            }
        };
        Piece { kind, disguise, system }
    }

    pub fn has_run_out(&self) -> bool {
        match self {
            Self::Bag(bag) => bag.dice.has_run_out(),
            Self::Scripted(pieces, asked) => *asked > pieces.len(),
        }
    }
}
