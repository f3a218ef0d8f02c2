//! Runs the engine over whole games, on the threads of the caller's rayon pool.
//!
//! A move has the same rating whoever asks, so the process remembers its answers. A game that was rated on air is then
//! filed and reviewed at no further cost.

mod insight;

pub use insight::{InsightQuery, Insights};

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use crate::eval::{Decision, GameMoves, GameReview, Position, Profile, RatedMove, ReviewedMove};
use crate::game::tetris::Placement;
use crate::jobs::{Analyses, Progress};
use crate::stats::Move;

static RATINGS: LazyLock<Analyses<(Decision, Placement), Arc<RatedMove>>> =
    LazyLock::new(|| Analyses::new(|(decision, played): &(Decision, _), _| Arc::new(decision.rate(*played))));
static RATES_NEEDED: LazyLock<Analyses<(Position, Placement), Option<u8>>> =
    LazyLock::new(|| Analyses::new(|(position, played), _| GameMoves::rate_needed(position, *played)));

/// It takes a few milliseconds.
pub fn rate(decision: Decision, played: Placement) -> Arc<RatedMove> {
    RATINGS.wait(&(decision, played))
}

pub fn rate_move(game: &GameMoves, played: &Move, profile: Profile) -> ReviewedMove {
    let decision = game.decision(played, profile);
    ReviewedMove { played: *played, decision, rated: rate(decision, played.placed.placement) }
}

pub fn estimate_profile(game: &GameMoves) -> Profile {
    game.estimate_profile(|position, played| RATES_NEEDED.wait(&(*position, played)))
}

/// Each move is a step of `progress`. None if that is cancelled.
pub fn review(game: &GameMoves, profile: Profile, progress: &Progress) -> Option<GameReview> {
    progress.expect(game.moves.len());
    review_with(game, profile, progress.cancel_flag(), || progress.step())
}

/// Calls `step` after each move. None once `is_cancelled` is set.
pub fn review_with(
    game: &GameMoves,
    profile: Profile,
    is_cancelled: &AtomicBool,
    step: impl Fn() + Sync,
) -> Option<GameReview> {
    let moves: Vec<&Move> = game.moves.iter().collect();
    let rate = |played| (!is_cancelled.load(Ordering::Relaxed)).then(|| rate_move(game, played, profile));
    let moves = moves.into_par_iter().map(rate).inspect(|_| step()).collect::<Option<_>>()?;
    Some(GameReview { profile, moves })
}
