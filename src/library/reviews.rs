//! The engine's part of the library: rating its games, and turning their worst moves into puzzles.

use std::sync::Arc;

use super::{Library, LibraryError, Report, schema};
use crate::eval::{ErrorKind, GameMoves, GameReview, Profile, Rating};
use crate::format::replay;
use crate::fs::{FileError, Folders};
use crate::game::tetris::{Placement, Scenario};
use crate::jobs::Progress;
use crate::records::{Entry, StoredReview};
use crate::reviewer;
use crate::stats::Analysis;
use crate::timeline::{AnyRecording, Recording};

const PUZZLES_PER_GAME: usize = 5;

/// A position in which the player went wrong.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub entry: Arc<Entry>,
    pub scenario: Scenario,
    pub profile: Profile,
    pub played: Placement,
}

/// An entry's game under its corrected region, and the length of its file.
fn load(entry: &Entry, folders: &Folders) -> Result<(Recording, usize), FileError> {
    let path = entry.replay_path(&folders.replays).unwrap_or_default();
    let bytes = crate::fs::read(&path)?;
    let contents = replay::decode(&bytes).map_err(|error| FileError::new(&path, error))?;
    let Some(AnyRecording::Tetris(mut game)) = contents.games.into_iter().next() else {
        return Err(FileError::new(&path, "this is not a game of NES Tetris"));
    };
    entry.correct(&mut game.header);
    Ok((game, bytes.len()))
}

/// A misdrop is a slip of the fingers, and so is no puzzle.
fn stored(review: &GameReview) -> StoredReview {
    let worst = review.costliest().into_iter().map(|at| &review.moves[at]).filter(|it| {
        it.rated.rating >= Rating::Mistake && it.rated.error != Some(ErrorKind::Misdrop) && !it.rated.is_hopeless()
    });
    let puzzles = worst.take(PUZZLES_PER_GAME).map(|it| it.played.index).collect();
    StoredReview { accuracy: review.accuracy(), profile: review.profile, puzzles }
}

impl Library {
    /// Rates these games by their estimated profiles. Each is stored as soon as it is done.
    pub fn review(&mut self, entries: &[Arc<Entry>], progress: &Progress) -> Result<Report, LibraryError> {
        let mut report = Report { rated: Some(0), ..Report::default() };
        progress.expect(entries.len());
        for entry in entries {
            match load(entry, &self.folders) {
                Ok((game, bytes)) => {
                    let moves = GameMoves::new(&game.header, Analysis::of(&game).stats());
                    let profile = reviewer::estimate_profile(&moves);
                    let Some(review) = reviewer::review_with(&moves, profile, progress.cancel_flag(), || {}) else {
                        break;
                    };
                    self.store_review(entry, bytes, &stored(&review))?;
                    report.rated = report.rated.map(|rated| rated + 1);
                }
                Err(error) => report.warnings.push(error.to_string()),
            }
            progress.step();
        }
        Ok(report)
    }

    /// Nothing is stored if the replay has grown or the region has been corrected meanwhile.
    fn store_review(&mut self, entry: &Entry, bytes: usize, review: &StoredReview) -> Result<(), LibraryError> {
        let region = entry.record.category.region().map(|region| region.name());
        self.write(|database, revision| {
            let update = "UPDATE entries SET revision = ?2, details = json_set(details, '$.review', json(?3))
                WHERE id = ?1 AND replay_bytes = ?4 AND coalesce(corrected_region, ?5) IS ?5";
            database.execute(update, (entry.id.0, revision, schema::to_json(review)?, bytes as i64, region))?;
            Ok(())
        })
    }
}

impl Puzzle {
    /// Those of a game that has been rated.
    pub fn all_of(entry: &Arc<Entry>, folders: &Folders) -> Result<Vec<Self>, FileError> {
        let Some(review) = entry.review.as_ref().filter(|review| !review.puzzles.is_empty()) else {
            return Ok(Vec::new());
        };
        let (game, _) = load(entry, folders)?;
        let analysis = Analysis::of(&game);
        let (moves, pieces) = (GameMoves::new(&game.header, analysis.stats()), analysis.stats().pieces.sequence());
        let puzzle = |&index: &usize| {
            let played = moves.moves.iter().find(|played| played.index == index)?;
            let scenario = reviewer::rate_move(&moves, played, review.profile).scenario(&game, pieces);
            Some(Self { entry: Arc::clone(entry), scenario, profile: review.profile, played: played.placed.placement })
        };
        Ok(review.puzzles.iter().filter_map(puzzle).collect())
    }
}
