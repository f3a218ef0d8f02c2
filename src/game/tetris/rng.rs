//! The cartridge's random numbers, and the pieces that it deals from them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Piece;

/// A 16-bit shift register with a period of 32,767.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rng(pub u16);

impl Rng {
    /// Steps once, and returns the new upper byte.
    pub fn step(&mut self) -> u8 {
        self.0 = self.0 >> 1 | ((self.0 >> 1 ^ self.0 >> 9) & 1) << 15;
        self.high()
    }

    fn high(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

/// A TetrisGYM piece set: six hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Seed(u32);

impl Seed {
    /// The last six hexadecimal digits of `number`. One that would freeze the register is moved up to a usable one.
    pub fn wrapping(number: u32) -> Self {
        let seed = number % (1 << 24);
        Self(if seed < 0x200 { seed + 0x200 } else { seed })
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_hex = text.len() == 6 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(text, 16) {
            Ok(0..0x200) if is_hex => Err("a seed cannot begin with 0000 or 0001"),
            Ok(seed) if is_hex => Ok(Self(seed)),
            _ => Err("a seed is six hexadecimal digits, such as 87AB12"),
        }
    }
}

impl TryFrom<String> for Seed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06X}", self.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    count: u8,
    /// The orientation id of the piece dealt last.
    last: u8,
    /// With a seed: its private register, and how often that steps before each draw.
    seeded: Option<(Rng, u8)>,
    /// Pieces that are dealt before any are drawn, the last first.
    queued: Vec<Piece>,
}

impl Dealer {
    pub fn new(spawn_count: u8, seed: Option<Seed>) -> Self {
        let Some(Seed(seed)) = seed else {
            return Self { count: spawn_count, last: 0, seeded: None, queued: Vec::new() };
        };
        let steps = match seed as u8 >> 4 {
            0 => 16,
            digit => digit,
        };
        Self { count: seed as u8, last: 0, seeded: Some((Rng((seed >> 8) as u16), steps + 3)), queued: Vec::new() }
    }

    pub fn beginning_with(mut self, pieces: impl DoubleEndedIterator<Item = Piece>) -> Self {
        self.queued = pieces.rev().collect();
        self
    }

    pub fn draw(&mut self, shared: &mut Rng) -> Piece {
        let id = |piece: Piece| piece.spawn().orientation.id();
        if let Some(piece) = self.queued.pop() {
            self.last = id(piece);
            return piece;
        }
        let rng = match &mut self.seeded {
            Some((rng, steps)) => {
                for _ in 0..*steps {
                    rng.step();
                }
                rng
            }
            None => shared,
        };
        self.count = self.count.wrapping_add(1);
        let piece = Piece::from_index(usize::from(rng.high().wrapping_add(self.count) % 8))
            .filter(|&first_try| id(first_try) != self.last)
            .unwrap_or_else(|| Piece::ALL[usize::from((rng.step() % 8 + self.last) % 7)]);
        self.last = id(piece);
        piece
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_deal_the_same_pieces_as_tetrisgym() {
        for (seed, expected) in [
            ("101010", "ZJOTLTZJLZJSZISIJOLITJSILZJILI"),
            ("123456", "ZTZIJIJOZTSOSZJZOSLIOIJIJSTZST"),
            ("87ab12", "OZIJSOTZSJTSTJZLOLJOJISOZOIOZJ"),
            ("133702", "OJSTZSIOLSIJTSZILJZJJLZLISISJT"),
        ] {
            let mut dealer = Dealer::new(0, seed.parse().ok());
            let pieces: String = (0..30).map(|_| dealer.draw(&mut Rng(0x8988)).letter()).collect();
            assert_eq!(pieces, expected);
        }
    }

    #[test]
    fn seeds_that_would_freeze_the_register_are_refused() {
        for bad in ["000055", "0001FF", "12345", "+12345", "12345G"] {
            assert!(bad.parse::<Seed>().is_err(), "{bad}");
        }
    }
}
