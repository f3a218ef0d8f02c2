//! Gathers a player's recent mistakes from the library.

use std::sync::Arc;

use crate::fs::Folders;
use crate::jobs::Job;
use crate::library::Puzzle;
use crate::records::{Catalogue, Entry};
use crate::ui::UiContext;

const MAX_PUZZLES: usize = 20;

/// The newest first.
fn games_with_puzzles(catalogue: &Catalogue, player: &str) -> Vec<Arc<Entry>> {
    let has_puzzles = |entry: &Arc<Entry>| entry.review.as_ref().is_some_and(|review| !review.puzzles.is_empty());
    let games = catalogue.history_in(player, |category| category.region().is_some());
    games.into_iter().rev().filter(has_puzzles).take(MAX_PUZZLES).collect()
}

/// A game whose replay cannot be read is passed over.
fn gather(games: &[Arc<Entry>], folders: &Folders) -> Vec<Puzzle> {
    let puzzles = games.iter().filter_map(|game| Puzzle::all_of(game, folders).ok()).flatten();
    let mut puzzles: Vec<Puzzle> = puzzles.take(MAX_PUZZLES).collect();
    // Mistakes come in runs, and one would give away the next.
    fastrand::shuffle(&mut puzzles);
    puzzles
}

/// None, with a message, if the player has no mistakes to drill.
pub fn start(app: UiContext, player: &str) -> Option<Job<Vec<Puzzle>>> {
    let games = games_with_puzzles(&app.engine.library().snapshot().catalogue, player);
    if games.is_empty() {
        app.refuse(format!(
            "There is nothing to drill yet: the library has no rated game of {player} with a mistake in it."
        ));
        return None;
    }
    let folders = app.engine.folders().clone();
    Some(Job::start("drill", move |_| gather(&games, &folders)))
}
