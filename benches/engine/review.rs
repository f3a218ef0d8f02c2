//! The CPU time of a whole review, on one thread and with nothing remembered.

use std::path::Path;

use anyhow::{Context, Result};
use stackcast::eval::{GameMoves, Rating};
use stackcast::stats::Analysis;

use crate::timed;

pub fn run(path: &Path) -> Result<()> {
    let contents = stackcast::format::decode(&std::fs::read(path)?)?;
    let game = contents.games[0].tetris().context("this is no game of NES Tetris")?;
    let ((profile, ratings, pieces), time) = timed(|| {
        let analysis = Analysis::of(game);
        let moves = GameMoves::new(&game.header, analysis.stats());
        let profile = moves.estimate_profile(GameMoves::rate_needed);
        let ratings = moves.moves.iter().map(|it| moves.decision(it, profile).rate(it.placed.placement));
        (profile, ratings.collect::<Vec<_>>(), analysis.stats().pieces.total())
    });
    let share = |sum: f32| 100.0 * sum / ratings.len() as f32;
    let accuracy = share(ratings.iter().map(|rated| rated.score()).sum());
    println!("{}: {} of {pieces} pieces rated in {time:.2?}, at {profile}", path.display(), ratings.len());
    let shares = Rating::ALL.map(|rating| {
        format!("{} {:.1}%", rating.name(), share(ratings.iter().filter(|it| it.rating == rating).count() as f32))
    });
    println!("  accuracy {accuracy:.1}%; {}", shares.join(", "));
    Ok(())
}
