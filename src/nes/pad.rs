//! The NES controller.

use std::ops::{BitAnd, BitOr};

/// A set of buttons, in the console's own bit order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad(pub u8);

impl Pad {
    pub const NONE: Self = Self(0);
    pub const A: Self = Self(128);
    pub const B: Self = Self(64);
    pub const SELECT: Self = Self(32);
    pub const START: Self = Self(16);
    pub const UP: Self = Self(8);
    pub const DOWN: Self = Self(4);
    pub const LEFT: Self = Self(2);
    pub const RIGHT: Self = Self(1);
    pub const ALL: Self = Self(255);
    /// Up, down, left and right.
    pub const DIRECTIONS: Self = Self(15);

    /// Whether any of `buttons` is in the set.
    pub fn any(self, buttons: Self) -> bool {
        self.0 & buttons.0 != 0
    }

    pub fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }
}

impl From<Pad> for u8 {
    fn from(pad: Pad) -> Self {
        pad.0
    }
}

impl BitOr for Pad {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Pad {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
