//! Finds inputs that bring the RNG to a wanted seed.
//!
//! The search is breadth-first over frames, on all cores, and keeps a bounded number of states from each. Once it has
//! enough, it tries only the inputs that could end a route. It skims its frames, so an answer counts only once the
//! core has replayed it instruction by instruction.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rayon::prelude::*;

use super::machine::Machine;
use super::pass::can_end_on;
use super::traps::{Addresses, Trap};
use crate::game::Pad;
use crate::game::flipull::Seed;

/// Frames to try, unless the user says otherwise.
pub const DEFAULT_TRIES: u64 = 1_000_000;
/// The buttons of pad 1 that do nothing in Flipull, as far as is known.
pub const SPARE_BUTTONS: Pad = Pad(Pad::SELECT.0 | Pad::LEFT.0 | Pad::RIGHT.0);
/// States carried from one frame to the next, at about 3 KiB each.
const WIDTH: usize = 8192;
/// A cartridge changes its zero page from frame to frame, and one state leads to few seeds whatever is pressed. So
/// many states are kept, and they share the inputs out among them.
const CARTRIDGE_TRIES_PER_FRAME: usize = WIDTH;
/// About this many tries are shared among the cores at a time.
const BATCH: usize = 256;
/// A little less than any frame of the own program has.
const PASSES_PER_FRAME: u16 = 780;
/// No route is longer than a minute.
const MAX_FRAMES: usize = 3600;
const IDLE: [Pad; 2] = [Pad::NONE; 2];

/// The pads of each frame, and the seed that the core had after it. Empty if the seed is there already.
pub type Route = Vec<([Pad; 2], Seed)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub seed: Seed,
    /// On a cartridge, whether the seed is wanted at the next NMI, and not at the end of the row.
    pub is_at_nmi: bool,
    /// On a cartridge, what may be pressed on pad 1.
    pub pad_1: Pad,
}

impl From<Seed> for Target {
    fn from(seed: Seed) -> Self {
        Self { seed, is_at_nmi: false, pad_1: SPARE_BUTTONS }
    }
}

impl Target {
    fn seed_of(&self, machine: &Machine) -> Option<Seed> {
        if self.is_at_nmi { machine.seed_at_nmi() } else { Some(machine.seed()) }
    }

    fn is_met_by(&self, machine: &Machine) -> bool {
        machine.is_between_frames() && self.seed_of(machine) == Some(self.seed)
    }
}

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

/// What is tried from each state.
struct Plan {
    inputs: Vec<[Pad; 2]>,
    /// Tried in place of `inputs` once enough states are kept for the next frame.
    finishers: Vec<[Pad; 2]>,
    /// Over all states. Where they cannot all try every input, each goes on where the one before left off.
    tries_per_frame: usize,
    /// What is certain to hold rand0 throughout.
    trap: Option<Trap>,
}

impl Plan {
    fn for_own_program(start: &Machine, wanted: Seed) -> Result<Self, Failure> {
        let (trap, rand0) = (start.trap(), wanted.rand0());
        if let Some(trap) = trap.filter(|&trap| !can_show(start, trap, rand0)) {
            return Err(Failure::Trapped { trap, rand0 });
        }
        let inputs = if trap.is_some() { vec![IDLE] } else { thumb_inputs() };
        Ok(Self { finishers: finishers(start, &inputs, wanted), inputs, tries_per_frame: usize::MAX, trap })
    }

    /// Any buttons at once, as a movie allows. What the handler will do is unknown, so nothing is ruled out.
    fn for_cartridge(start: &Machine, pad_1: Pad) -> Self {
        let [one, two] = start.console().setup().controllers.buttons();
        let subsets = |buttons: Pad| (0..=u8::MAX).map(Pad).filter(move |pad| pad.without(buttons) == Pad::NONE);
        let inputs = fewest_buttons_first(subsets(one & pad_1).flat_map(|one| subsets(two).map(move |two| [one, two])));
        Self { finishers: inputs.clone(), inputs, tries_per_frame: CARTRIDGE_TRIES_PER_FRAME, trap: None }
    }
}

/// Tries at most `max_tries` frames. `on_progress` is called often, and can stop the search.
pub fn steer(
    start: &Machine,
    target: impl Into<Target>,
    max_tries: u64,
    mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Route, Failure> {
    let target: Target = target.into();
    if target.is_met_by(start) {
        return Ok(Route::new());
    }
    let plan = if start.is_cartridge() {
        Plan::for_cartridge(start, target.pad_1)
    } else {
        Plan::for_own_program(start, target.seed)?
    };
    let mut progress = Progress::default();
    let mut states = vec![(start.clone(), Vec::new())];
    'search: while progress.frames < MAX_FRAMES && progress.tries < max_tries {
        progress.frames += 1;
        let (mut next_states, mut seen, mut rest) = (Vec::new(), HashSet::new(), states.as_slice());
        while !rest.is_empty() {
            if on_progress(progress).is_break() {
                return Err(Failure::Stopped(progress));
            }
            let inputs = if next_states.len() < WIDTH { &plan.inputs } else { &plan.finishers };
            let share = (plan.tries_per_frame / states.len()).clamp(1, inputs.len());
            let mut turns = inputs.iter().cycle().skip((states.len() - rest.len()) * share % inputs.len());
            let (batch, later) = rest.split_at((BATCH / share).clamp(1, rest.len()));
            rest = later;
            let mut tries = Vec::new();
            for state in batch {
                tries.extend(turns.by_ref().take(share).map(|&pads| (state, pads)));
            }
            let results: Vec<_> = tries
                .into_par_iter()
                .map(|((state, path), pads)| {
                    let mut next = Box::new(state.clone());
                    next.skim_frame(pads);
                    (target.is_met_by(&next), next, path, pads)
                })
                .collect();
            for (is_met, next, path, pads) in results {
                if progress.tries == max_tries {
                    break 'search;
                }
                progress.tries += 1;
                let path = || [path.as_slice(), &[pads]].concat();
                if is_met && let Some(route) = prove(start, &path(), &target) {
                    return Ok(route);
                }
                if next_states.len() < WIDTH && seen.insert(next.rand()) {
                    next_states.push((*next, path()));
                }
            }
        }
        states = next_states;
    }
    // rand0 may have had a way to the pads at first, and fallen into a trap whatever was pressed.
    let all_trapped = || states.iter().map(|(state, _)| state.trap()).reduce(|a, b| a.filter(|_| a == b)).flatten();
    // A cartridge changes its zero page, so none of its traps is sure to last.
    Err(match plan.trap.or_else(all_trapped).filter(|_| !start.is_cartridge()) {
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

/// Whatever thumbs can press on one pad while the other rests.
fn thumb_inputs() -> Vec<[Pad; 2]> {
    let is_possible = |pad: &Pad| [Pad::UP | Pad::DOWN, Pad::LEFT | Pad::RIGHT].iter().all(|&both| *pad & both != both);
    let pressed = (1..=u8::MAX).map(Pad).filter(is_possible).flat_map(|pad| [[pad, Pad::NONE], [Pad::NONE, pad]]);
    fewest_buttons_first(std::iter::once(IDLE).chain(pressed))
}

fn fewest_buttons_first(inputs: impl Iterator<Item = [Pad; 2]>) -> Vec<[Pad; 2]> {
    let mut inputs: Vec<[Pad; 2]> = inputs.collect();
    inputs.sort_by_key(|[one, two]| one.0.count_ones() + two.0.count_ones());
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

fn prove(start: &Machine, path: &[[Pad; 2]], target: &Target) -> Option<Route> {
    let mut machine = start.clone();
    let replay = |&pads: &[Pad; 2]| {
        machine.run_frame(pads);
        (pads, target.seed_of(&machine).unwrap_or(machine.seed()))
    };
    let route: Route = path.iter().map(replay).collect();
    target.is_met_by(&machine).then_some(route)
}
