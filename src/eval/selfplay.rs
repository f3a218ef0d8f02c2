//! The engine's own games on the real core, by which its strength is measured.

use super::{Bot, Effort, Profile};
use crate::game::tetris::{Console, Level, Lines, Phase, Rules, Seed, Setup};
use crate::game::{Pad, Region};

#[derive(Clone, Copy, Debug)]
pub struct SelfPlay {
    pub region: Region,
    pub level: Level,
    pub profile: Profile,
    pub effort: Effort,
    /// A game ends with the clear that reaches this many lines, which counts in full.
    pub lines: Lines,
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct SelfPlayed {
    pub console: Console,
    pub pieces: u32,
    /// The buttons of each frame.
    pub pads: Vec<Pad>,
}

impl SelfPlay {
    /// The console's state as each game begins. With a seed, it has no bearing on the pieces.
    pub const SETUP: Setup = Setup { rng: 0x8988, spawn_count: 0, frame_counter: 0, held: Pad::NONE, das: 0 };

    /// The pieces of game `number` of a series, counted from 1.
    pub fn seed(number: u32) -> Seed {
        Seed::wrapping(number.wrapping_mul(0x9E_3779))
    }

    pub fn rules(&self, seed: Seed) -> Rules {
        Rules { start_level: self.level, seed: Some(seed), ..Rules::default() }
    }

    pub fn play(&self, seed: Seed) -> SelfPlayed {
        let console = Console::new(self.region, self.rules(seed), Self::SETUP);
        let mut game = SelfPlayed { console, pieces: 0, pads: Vec::new() };
        let mut bot = Bot::new(self.profile, self.effort, Some(self.lines));
        while game.console.outcome().is_none() && game.console.totals().1 < self.lines {
            let pad = bot.pad(&game.console);
            game.console.step(pad);
            game.pads.push(pad);
            game.pieces += u32::from(game.console.phase() == Phase::Goal);
        }
        game
    }
}
