//! One snapshot of a Flipull game: all that statistics and overlays ever learn of it.

use super::rng::Trap;
use super::{Problem, Row, Seed, Throw};
use crate::game::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before the first stage. The press that ends the wait deals the pile.
    Waiting,
    Dealing,
    Ready,
    /// The position is already that of the new row.
    Moving {
        from: Row,
    },
    /// The position is still that from before the throw.
    Throwing,
    /// An illegal throw comes back.
    Bouncing,
    /// A spare wildcard is being spent.
    Miss,
    Clearing,
    /// Between stages, until a press deals the next.
    Cleared,
    /// The game is lost, and a press would continue it.
    Failed,
    /// Lost for good.
    Over,
    Won,
}

impl Phase {
    /// Whether the frame counts towards the stage's cost.
    pub fn is_timed(self) -> bool {
        matches!(
            self,
            Self::Ready | Self::Moving { .. } | Self::Throwing | Self::Bouncing | Self::Miss | Self::Clearing
        )
    }

    /// Whether a press would deal a pile.
    pub fn awaits_deal(self) -> bool {
        matches!(self, Self::Waiting | Self::Cleared | Self::Failed)
    }

    pub fn is_final(self) -> bool {
        matches!(self, Self::Over | Self::Won)
    }
}

/// What the player can see of the RNG and of what steers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RngState {
    pub seed: Seed,
    /// $D5: the next pile gets a wildcard.
    pub wildcard_next: bool,
    /// $E9: the last stage was a just clear.
    pub just_clear: bool,
    pub trap: Option<Trap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub time: Millis,
    /// From 0.
    pub stage: u8,
    /// One given problem, which has no place among the stages.
    pub is_single: bool,
    pub position: Problem,
    /// None in Advance, and for a pile that was given.
    pub dealt_from: Option<Seed>,
    pub phase: Phase,
    /// The frames of the phase that have passed, and its length; 0 if it has none.
    pub progress: (u8, u8),
    /// The frames of this stage, from the first that accepts input.
    pub spent: u32,
    pub score: u32,
    /// None in Advance.
    pub seconds: Option<u8>,
    /// Spare wildcards.
    pub lives: u8,
    pub had_miss: bool,
    pub paused: bool,
    pub rng: RngState,
}

impl Frame {
    /// The throw that is in the air.
    pub fn throw(&self) -> Option<Throw> {
        let Problem { layout, pile, held, row, .. } = &self.position;
        Throw::new(layout, pile, *held, *row).filter(|_| self.phase == Phase::Throwing)
    }

    /// The position that the next throw is made from. Solving it during a throw leaves the answer
    /// ready when that lands.
    pub fn coming_position(&self) -> Problem {
        let landed = (self.phase == Phase::Throwing).then(|| self.position.after(self.position.row)).flatten();
        landed.map_or(self.position, |(after, _)| after)
    }

    /// Why the game was lost, if it was.
    pub fn failure(&self) -> Option<&'static str> {
        matches!(self.phase, Phase::Failed | Phase::Over).then(|| match self.seconds {
            Some(0) => "out of time",
            _ if self.position.is_stuck() => "stuck",
            _ => "out of throws",
        })
    }

    /// Whether the position, taken as a clear, earns fireworks.
    pub fn is_perfect(&self) -> bool {
        self.position.goal.is_perfect(self.position.pile.count()) && !self.had_miss
    }
}
