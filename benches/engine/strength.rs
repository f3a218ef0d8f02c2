//! The engine's scores to 230 lines on the real core, and its time for a move.

use std::ops::RangeInclusive;
use std::time::Duration;

use rayon::prelude::*;
use stackcast::eval::{Effort, Hands, Profile, SelfPlay};
use stackcast::game::Region;
use stackcast::game::tetris::{Level, Lines};

use crate::timed;

const LINES: Lines = Lines(230);
/// Each start level with its tap rate.
const STARTS: [(u8, u8); 3] = [(18, 12), (18, 20), (29, 30)];

pub fn run(games: RangeInclusive<u32>) {
    println!("Games {} to {}, to {LINES} lines", games.start(), games.end());
    for (level, rate) in STARTS {
        for effort in [Effort::Full, Effort::Fast] {
            series(level, Profile::instant(Hands::Hz(rate)), effort, games.clone());
        }
    }
}

pub fn with_human_hands(games: RangeInclusive<u32>) {
    println!("Games {} to {}, with a reaction time or DAS", games.start(), games.end());
    for (level, rate) in STARTS {
        series(level, Profile { reaction: 18, ..Profile::instant(Hands::Hz(rate)) }, Effort::Full, games.clone());
    }
    series(18, Profile::instant(Hands::Das), Effort::Full, games);
}

pub fn series(level: u8, profile: Profile, effort: Effort, games: RangeInclusive<u32>) {
    let series = SelfPlay { region: Region::Ntsc, level: Level(level), profile, effort, lines: LINES };
    let play = |number| {
        let (game, time) = timed(|| series.play(SelfPlay::seed(number)));
        (f64::from(game.console.totals().0.0), game.console.outcome().is_some(), game.pieces, time)
    };
    let games: Vec<(f64, bool, u32, Duration)> = games.into_par_iter().map(play).collect();
    let count = games.len() as f64;
    let mean = games.iter().map(|game| game.0).sum::<f64>() / count;
    let error = games.iter().map(|game| (game.0 - mean).powi(2)).sum::<f64>().sqrt() / count;
    let top_outs = games.iter().filter(|game| game.1).count();
    let per_move = games.iter().map(|game| game.3).sum::<Duration>() / games.iter().map(|game| game.2).sum();
    println!(
        "  level {level}, {profile}, {effort:?}: mean {mean:.0} ± {error:.0}, {top_outs} top-outs, {:.3} ms a move",
        per_move.as_secs_f64() * 1000.0
    );
}
