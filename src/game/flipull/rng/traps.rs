//! Where rand0 can go in a given zero page, and what keeps it from the pads.
//!
//! From address x it moves to x + the byte there, plus the carry. Both carries are taken to be possible
//! everywhere, so a trap found here is certain, for as long as the zero page stays as it is.

use std::fmt;

use super::ram::PADS;

/// A set of zero-page addresses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Addresses([u64; 4]);

impl Addresses {
    /// `from`, and every address that rand0 can go on to.
    pub fn reachable(zero_page: &[u8; 256], from: u8) -> Self {
        let mut found = Self::default();
        found.insert(from);
        let (mut stack, mut height) = ([from; 256], 1);
        while height > 0 {
            height -= 1;
            let without_carry = stack[height].wrapping_add(zero_page[usize::from(stack[height])]);
            for next in [without_carry, without_carry.wrapping_add(1)] {
                if !found.contains(next) {
                    found.insert(next);
                    stack[height] = next;
                    height += 1;
                }
            }
        }
        found
    }

    pub fn contains(self, address: u8) -> bool {
        self.0[usize::from(address / 64)] >> (address % 64) & 1 != 0
    }

    fn insert(&mut self, address: u8) {
        self.0[usize::from(address / 64)] |= 1 << (address % 64);
    }

    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        (0..=u8::MAX).filter(move |&address| self.contains(address))
    }

    pub fn has_pads(self) -> bool {
        PADS.into_iter().any(|address| self.contains(address))
    }

    /// The ends of the shortest stretch that holds them all. It may run past $FF.
    fn span(self) -> (u8, u8) {
        let neighbours = self.iter().zip(self.iter().cycle().skip(1));
        let (last, first) = neighbours.max_by_key(|(before, after)| after.wrapping_sub(*before)).unwrap_or_default();
        (first, last)
    }
}

/// Something that rand0 cannot leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// On the bytes `00 FF`, which begin at `at`. rand1 keeps changing.
    Parked { at: u8 },
    /// Going round a stretch of the zero page.
    Loop { first: u8, last: u8 },
    /// In a state that maps to itself, so that rand1 stands still too.
    Frozen { at: u8 },
}

impl Trap {
    fn of(closed: Addresses) -> Self {
        match closed.span() {
            (at, last) if last == at.wrapping_add(1) => Self::Parked { at },
            (first, last) => Self::Loop { first, last },
        }
    }
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parked { at } => write!(f, "parked at ${at:02X}-${:02X}", at.wrapping_add(1)),
            Self::Loop { first, last } => write!(f, "looping in ${first:02X}-${last:02X}"),
            Self::Frozen { at } => write!(f, "frozen at ${at:02X}"),
        }
    }
}

/// The trap that rand0 is in or bound for, if it cannot reach the pads.
///
/// Parking on the pads themselves is no trap, since the player can end it.
pub fn trap(zero_page: &[u8; 256], rand0: u8) -> Option<Trap> {
    if Addresses::reachable(zero_page, rand0).has_pads() {
        return None;
    }
    // The carry is nearly always set, so of several traps this leads to the likeliest.
    let mut at = (0..256).fold(rand0, |at, _| at.wrapping_add(zero_page[usize::from(at)]).wrapping_add(1));
    while let Some(further) = point_of_no_return(zero_page, at) {
        at = further;
    }
    Some(Trap::of(Addresses::reachable(zero_page, at)))
}

/// Every trap in the zero page with its addresses, wherever rand0 is. `00 FF` on the pads counts here.
pub fn closed_loops(zero_page: &[u8; 256]) -> Vec<(Trap, Addresses)> {
    let reach: Vec<Addresses> = (0..=u8::MAX).map(|from| Addresses::reachable(zero_page, from)).collect();
    (0..=u8::MAX)
        .zip(reach.iter().copied())
        .filter(|&(from, set)| set.iter().next() == Some(from) && set.iter().all(|to| reach[usize::from(to)] == set))
        .map(|(_, set)| (Trap::of(set), set))
        .filter(|(trap, set)| matches!(trap, Trap::Parked { .. }) || !set.has_pads())
        .collect()
}

/// An address that rand0 can reach from `from`, and not come back.
fn point_of_no_return(zero_page: &[u8; 256], from: u8) -> Option<u8> {
    Addresses::reachable(zero_page, from).iter().find(|&to| !Addresses::reachable(zero_page, to).contains(from))
}
