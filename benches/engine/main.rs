//! The engine's figures in `docs/performance.md`.
//!
//! `cargo bench --bench engine [-- strength | hands | fresh | chances | GAME.ngf ...]`. With no words, the first four run.

mod chances;
mod review;
mod strength;

use std::path::Path;
use std::time::{Duration, Instant};

fn main() -> anyhow::Result<()> {
    let mut parts: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if parts.is_empty() {
        parts = ["strength", "hands", "fresh", "chances"].map(str::to_owned).into();
    }
    for part in parts {
        match part.as_str() {
            "strength" => strength::run(1..=200),
            "hands" => strength::with_human_hands(1..=200),
            "fresh" => strength::run(10_001..=10_100),
            "chances" => chances::run(0..2000),
            path => review::run(Path::new(path))?,
        }
    }
    Ok(())
}

/// What `work` gives, and the CPU time that it takes on this thread. Where the system does not tell, it is wall time.
fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let on_cpu = || {
        let counters = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
        counters.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    let (before, began) = (on_cpu(), Instant::now());
    let result = work();
    (result, on_cpu().zip(before).map_or(began.elapsed(), |(after, before)| after - before))
}
