//! The speed of Flipull's RNG machine on one core, and how well steering does. Run with `cargo bench --bench rng`.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use stackcast::game::Pad;
use stackcast::game::flipull::Seed;
use stackcast::game::flipull::rng::{DEFAULT_TRIES, Machine, Preset, steer, trap};

const FRAMES_PER_SECOND: f64 = 60.0988;
const STEERED_SEEDS: usize = 100;

fn main() {
    speed("6502 core", 6_000, Machine::run_frame);
    speed("skimmed, as the search runs it", 60_000, Machine::skim_frame);
    for preset in [Preset::Free, Preset::JustClear] {
        let start = preset.start();
        let each = median(1_000, |_| _ = black_box(trap(black_box(&start.zero_page), start.seed.rand0())));
        println!("trap check, preset {}: {each:.1?}", preset.name());
    }
    steering();
}

/// The time of one call: the median of five rounds.
fn median(calls: u32, mut call: impl FnMut(u32)) -> Duration {
    let mut rounds = [(); 5].map(|()| {
        let began = Instant::now();
        (0..calls).for_each(&mut call);
        began.elapsed() / calls
    });
    rounds.sort_unstable();
    rounds[2]
}

fn speed(name: &str, frames: u32, run: fn(&mut Machine, [Pad; 2])) {
    let mut machine = Preset::Free.machine();
    let each = median(frames, |frame| run(black_box(&mut machine), [Pad((frame / 16) as u8 & 0x8C), Pad::NONE]));
    println!("{name}: {each:.1?} a frame, {:.0} times real time", 1.0 / FRAMES_PER_SECOND / each.as_secs_f64());
}

fn steering() {
    let (start, mut random) = (Preset::Free.machine(), fastrand::Rng::with_seed(1989));
    let (mut found, mut longest_search) = (Vec::new(), Duration::ZERO);
    for _ in 0..STEERED_SEEDS {
        let began = Instant::now();
        let route = steer(&start, Seed(random.u16(..)), DEFAULT_TRIES, |_| ControlFlow::Continue(()));
        found.extend(route.map(|route| (began.elapsed(), route.len())));
        longest_search = longest_search.max(began.elapsed());
    }
    found.sort_unstable();
    let typical = found.get(found.len() / 2).map_or(Duration::ZERO, |&(time, _)| time);
    let frames = found.iter().map(|&(_, frames)| frames).max().unwrap_or(0);
    println!(
        "steering: reached {} of {STEERED_SEEDS} random seeds, within {frames} frames, in a median {typical:.1?}; \
         the longest search took {longest_search:.1?}",
        found.len()
    );
}
