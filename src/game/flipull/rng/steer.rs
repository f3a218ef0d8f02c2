//! Finds inputs that bring the RNG to a wanted seed.
//!
//! The search is breadth-first over frames, and keeps a bounded number of states from each. Once it has
//! enough, it tries only the inputs that could end a route. It skims its frames, so an answer
//! counts only once the core has replayed it instruction by instruction.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::machine::Machine;
use super::pass::can_end_on;
use super::traps::{Addresses, Trap};
use crate::game::Pad;
use crate::game::flipull::Seed;

/// Frames to try, unless the user says otherwise.
pub const DEFAULT_TRIES: u64 = 1_000_000;
/// States carried from one frame to the next, at about 2 KiB each.
const WIDTH: usize = 8192;
/// A little less than any frame has.
const PASSES_PER_FRAME: u16 = 780;
/// No route is longer than a minute.
const MAX_FRAMES: usize = 3600;
const IDLE: [Pad; 2] = [Pad::NONE; 2];

/// The pads of each frame, and the seed that the core had after it. Empty if the seed is there already.
pub type Route = Vec<([Pad; 2], Seed)>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Frames tried, over all routes.
    pub tries: u64,
    /// The length of the longest route tried.
    pub frames: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("rand0 is {trap}, where no input reaches it, and it can never be ${rand0:02X}")]
    Trapped { trap: Trap, rand0: u8 },
    #[error("rand0 is {trap}, where no input reaches it, and the seed did not come up in {frames} frames of waiting")]
    WaitedInVain { trap: Trap, frames: usize },
    #[error("no route turned up in {} tries, with routes of up to {} frames; some seeds need another zero page", .0.tries, .0.frames)]
    NotFound(Progress),
    #[error("the search was stopped after {} tries", .0.tries)]
    Stopped(Progress),
}

/// Tries at most `max_tries` frames. `on_progress` is called often, and can stop the search.
pub fn steer(
    start: &Machine,
    wanted: Seed,
    max_tries: u64,
    mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Route, Failure> {
    if start.seed() == wanted && start.cycle_in_frame() == 0 {
        return Ok(Route::new());
    }
    let trap = start.trap();
    let rand0 = wanted.rand0();
    if let Some(trap) = trap.filter(|&trap| !can_show(start, trap, rand0)) {
        return Err(Failure::Trapped { trap, rand0 });
    }
    let inputs = if trap.is_some() { vec![IDLE] } else { inputs() };
    let finishers = finishers(start, &inputs, wanted);
    let mut progress = Progress::default();
    let mut states = vec![(start.clone(), Vec::new())];
    'search: while progress.frames < MAX_FRAMES && progress.tries < max_tries {
        progress.frames += 1;
        let (mut next_states, mut seen) = (Vec::new(), HashSet::new());
        for (state, path) in &states {
            if on_progress(progress).is_break() {
                return Err(Failure::Stopped(progress));
            }
            for &pads in if next_states.len() < WIDTH { &inputs } else { &finishers } {
                if progress.tries == max_tries {
                    break 'search;
                }
                progress.tries += 1;
                let mut next = state.clone();
                next.skim_frame(pads);
                let path = || [path.as_slice(), &[pads]].concat();
                if next.seed() == wanted
                    && let Some(route) = prove(start, &path(), wanted)
                {
                    return Ok(route);
                }
                if next_states.len() < WIDTH && seen.insert(next.rand()) {
                    next_states.push((next, path()));
                }
            }
        }
        states = next_states;
    }
    // rand0 may have had a way to the pads at first, and fallen into a trap whatever was pressed.
    let all_trapped = || states.iter().map(|(state, _)| state.trap()).reduce(|a, b| a.filter(|_| a == b)).flatten();
    Err(match trap.or_else(all_trapped) {
        Some(trap) => Failure::WaitedInVain { trap, frames: progress.frames },
        None => Failure::NotFound(progress),
    })
}

/// Whether a trapped machine's handler may yet see this `rand0`.
fn can_show(machine: &Machine, trap: Trap, rand0: u8) -> bool {
    let ahead = match trap {
        Trap::Frozen { at } => at == rand0,
        _ => Addresses::reachable(&machine.zero_page(), machine.next_pass().rand0).contains(rand0),
    };
    ahead || machine.rand().rand0 == rand0
}

/// Whatever thumbs can press on one pad while the other rests, fewest buttons first.
fn inputs() -> Vec<[Pad; 2]> {
    let is_possible = |pad: &Pad| [Pad::UP | Pad::DOWN, Pad::LEFT | Pad::RIGHT].iter().all(|&both| *pad & both != both);
    let pressed = (1..=u8::MAX).map(Pad).filter(is_possible).flat_map(|pad| [[pad, Pad::NONE], [Pad::NONE, pad]]);
    let mut inputs: Vec<[Pad; 2]> = std::iter::once(IDLE).chain(pressed).collect();
    inputs.sort_by_key(|[one, two]| (one.0 | two.0).count_ones());
    inputs
}

/// The inputs that are worth trying in a route's last frame.
///
/// It is only a guide, since $F5-$F8 also depend on the frame before. Idling leads rand0 there, so it always counts.
fn finishers(start: &Machine, inputs: &[[Pad; 2]], wanted: Seed) -> Vec<[Pad; 2]> {
    let mut idle = start.clone();
    idle.skim_frame(IDLE);
    let can_finish = |pads: &[Pad; 2]| {
        let mut pressed = idle.clone();
        pressed.skim_frame(*pads);
        *pads == IDLE || can_end_on(&pressed.zero_page(), wanted, PASSES_PER_FRAME)
    };
    inputs.iter().copied().filter(can_finish).collect()
}

fn prove(start: &Machine, path: &[[Pad; 2]], wanted: Seed) -> Option<Route> {
    let mut machine = start.clone();
    let replay = |&pads: &[Pad; 2]| {
        machine.run_frame(pads);
        (pads, machine.seed())
    };
    let route: Route = path.iter().map(replay).collect();
    (machine.seed() == wanted).then_some(route)
}
