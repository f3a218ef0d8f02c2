//! The game's eight buttons.

use std::ops::BitOr;

/// A set of buttons, with the bits that traces use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u8);

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const CCW: Self = Self(1);
    pub const CW: Self = Self(2);
    /// The 180 turn. In Activation it draws the card.
    pub const FLIP: Self = Self(4);
    pub const HOLD: Self = Self(8);
    pub const UP: Self = Self(16);
    pub const DOWN: Self = Self(32);
    pub const LEFT: Self = Self(64);
    pub const RIGHT: Self = Self(128);
    pub const TURNS: Self = Self(7);

    /// Whether any of `buttons` is in the set.
    pub fn any(self, buttons: Self) -> bool {
        self.0 & buttons.0 != 0
    }

    pub fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<Buttons> for u8 {
    fn from(buttons: Buttons) -> Self {
        buttons.0
    }
}
