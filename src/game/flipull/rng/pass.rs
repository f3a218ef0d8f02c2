//! One pass of the main loop, as arithmetic. It serves to look ahead; the core confirms the result.

use crate::game::flipull::Seed;

/// All that one pass hands to the next. Nothing in the loop sets or clears the carry, so it is state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rand {
    pub rand0: u8,
    pub rand1: u8,
    pub carry: bool,
}

impl Rand {
    pub fn seed(self) -> Seed {
        Seed(u16::from_be_bytes([self.rand0, self.rand1]))
    }

    /// The state after a pass that finds `byte` at the zero-page address rand0.
    #[inline(always)]
    pub fn after(self, byte: u8) -> Self {
        let (rand0, carry) = byte.carrying_add(self.rand0, self.carry);
        let (sum, carry) = rand0.carrying_add(self.rand1, carry);
        let (rand1, carry) = sum.carrying_add(!0x11, carry);
        Self { rand0, rand1, carry }
    }
}

/// Whether an NMI can find `seed` after `passes` passes over `zero_page`, from any state at all.
///
/// Passes merge states, so for most zero pages a given seed is never seen that late.
pub fn can_end_on(zero_page: &[u8; 256], seed: Seed, passes: u16) -> bool {
    let mut sources = vec![Vec::new(); 256];
    for (rand0, byte) in (0..=u8::MAX).zip(zero_page) {
        for carry in [false, true] {
            sources[usize::from(byte.carrying_add(rand0, carry).0)].push((rand0, carry));
        }
    }
    let (rand0, rand1) = (seed.rand0(), seed.rand1());
    let between_passes = [(rand0, false), (rand0, true)];
    // The NMI may also fall between the two stores, and find the new rand0 with the old rand1.
    let ends = between_passes.iter().chain(&sources[usize::from(rand0)]);
    let mut stack: Vec<(Rand, u16)> = ends.map(|&(rand0, carry)| (Rand { rand0, rand1, carry }, passes)).collect();
    while let Some((later, left)) = stack.pop() {
        if left == 0 {
            return true;
        }
        // Each of the two carries inside a pass may have added one to rand1.
        let most = later.rand1.wrapping_sub(later.rand0).wrapping_add(0x12);
        for &(rand0, carry) in &sources[usize::from(later.rand0)] {
            let guesses = (0..=2).map(|carried| Rand { rand0, rand1: most.wrapping_sub(carried), carry });
            let earlier = guesses.filter(|guess| guess.after(zero_page[usize::from(rand0)]) == later);
            stack.extend(earlier.map(|earlier| (earlier, left - 1)));
        }
    }
    false
}
