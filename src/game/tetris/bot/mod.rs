//! A bot that plays for tetrises through the pad, like anybody else.
//!
//! It sees what a player sees, the board and one next piece, and taps twenty times a second.
//! It drops pieces straight down, with no tucks or spins.

mod route;
mod weights;

use super::{Console, Phase, Piece, Shape};
use crate::game::Pad;
use route::{FallSpeed, TapPlan};
pub(crate) use weights::Weights;

#[derive(Clone, Debug, Default)]
pub struct Bot {
    /// The way for the current piece, and the frames spent on it so far.
    plan: Option<(TapPlan, u32)>,
}

impl Bot {
    /// The buttons to hold in the console's next frame.
    pub fn pad(&mut self, console: &Console) -> Pad {
        if console.phase() != Phase::Control {
            self.plan = None;
            return Pad::NONE;
        }
        let (route, frame) = self.plan.get_or_insert_with(|| (choose(console), 0));
        *frame += 1;
        route.pad(*frame - 1, FallSpeed::of(console))
    }
}

/// The route whose best follow-up with the next piece leaves the best board.
fn choose(console: &Console) -> TapPlan {
    let speed = FallSpeed::of(console);
    let stack = console.board().field().shape();
    let weights = Weights::new(speed.frames_per_row, stack.height());
    let outcomes = |stack: Shape, piece: Piece| {
        TapPlan::all(piece).filter_map(move |route| {
            let (after, rows) = route.play(&stack, piece, speed)?;
            Some((route, after, weights.clear(rows)))
        })
    };
    outcomes(stack, console.piece().orientation.piece())
        .max_by_key(|&(_, after, reward)| {
            let follow_ups = outcomes(after, console.next()).map(|(_, last, reward)| reward + weights.stack(&last));
            reward + follow_ups.max().unwrap_or(i32::MIN / 2)
        })
        .map_or_else(TapPlan::default, |(route, ..)| route)
}
