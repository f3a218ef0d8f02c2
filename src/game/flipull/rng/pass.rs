//! One pass of the main loop, as arithmetic. It serves to look ahead; the core has the last word.

/// All that one pass hands to the next. Nothing in the loop sets or clears the carry, so it is state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rand {
    pub rand0: u8,
    pub rand1: u8,
    pub carry: bool,
}

impl Rand {
    /// The state after a pass that finds `byte` at the zero-page address rand0.
    #[inline(always)]
    pub fn after(self, byte: u8) -> Self {
        let (rand0, carry) = byte.carrying_add(self.rand0, self.carry);
        let (sum, carry) = rand0.carrying_add(self.rand1, carry);
        let (rand1, carry) = sum.carrying_add(!0x11, carry);
        Self { rand0, rand1, carry }
    }
}
