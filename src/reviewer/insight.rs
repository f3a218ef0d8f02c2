//! Works out the [`Insight`] of a game that is on air.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use jiff::Timestamp;

use super::{estimate_profile, review_with};
use crate::eval::{Forecast, ForecastQuery, Form, GameMoves, GameReview, RatedMove};
use crate::game::Millis;
use crate::game::tetris::{Level, Mode, Rules};
use crate::jobs::Analyses;
use crate::timeline::Totals;
use crate::tournament::Level39;
use crate::view::{Insight, LastMove, TetrisView};

/// The graphs have a forecast after every so many moves.
const MOVES_PER_FORECAST: usize = 8;
/// Enough for the latest moves of every player on every output.
const CAPACITY: usize = 256;

static FORECASTS: LazyLock<Analyses<ForecastQuery, Arc<Forecast>>> =
    LazyLock::new(|| Analyses::with_capacity(4096, |query: &ForecastQuery, _| Arc::new(query.forecast())));

/// An answer is None if the work was stopped.
pub type Insights = Analyses<InsightQuery, Option<Arc<Insight>>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InsightQuery {
    player: String,
    date: Option<Timestamp>,
    game: GameMoves,
    /// Where the game stands, if its moves do not tell: at its start, or where the source shows no board.
    totals: Option<Totals>,
    /// From the player's earlier games. None for B-type, which has no forecast.
    form: Option<Form>,
    last_level: Option<Level>,
}

impl InsightQuery {
    pub fn new_cache() -> Insights {
        Analyses::with_capacity(CAPACITY, Self::answer)
    }

    pub fn new(view: &TetrisView, level_39: Level39) -> Self {
        let (stats, mut game) = (&view.stats, GameMoves::new(&view.header, &view.stats));
        if level_39 == Level39::DoubleSpeed {
            game.set_double_speed(Rules::DOUBLE_SPEED_LEVEL);
        }
        let is_told = stats.moves.last().is_some_and(|last| stats.totals.lines <= last.placed.after.lines.plus(4));
        let form = view.bests.as_ref().map(|bests| bests.personal.form).unwrap_or_default();
        Self {
            player: view.header.player.clone(),
            date: view.header.date,
            game,
            totals: (!is_told).then_some(stats.totals),
            form: (stats.mode == Mode::A).then_some(form),
            last_level: Some(Rules::DOUBLE_SPEED_LEVEL).filter(|&level| level_39.ends_at(level)),
        }
    }

    /// Whether the answer to `earlier` may be shown until this one's is known. It never tells of a move still to come.
    pub fn follows(&self, earlier: &Self) -> bool {
        let is_same_game = self.date == earlier.date && self.player == earlier.player;
        is_same_game && self.game.moves.continues(&earlier.game.moves)
    }

    fn answer(&self, is_cancelled: &AtomicBool) -> Option<Arc<Insight>> {
        let review = review_with(&self.game, estimate_profile(&self.game), is_cancelled, || {})?;
        let last_move = review.moves.last().map(|last| LastMove {
            piece: last.played.placed.piece(),
            at: last.played.ended,
            rating: last.rated.rating,
            error: last.rated.error,
            points_lost: last.points_lost(),
        });
        let latest = &review.moves[review.moves.len().saturating_sub(Insight::RECENT)..];
        Some(Arc::new(Insight {
            profile: review.profile,
            accuracy: review.accuracy(),
            last_move,
            recent: latest.iter().map(|it| it.rated.rating).collect(),
            forecasts: self.form.map_or(Some(Vec::new()), |form| self.forecasts(&review, form, is_cancelled))?,
        }))
    }

    fn forecasts(
        &self,
        review: &GameReview,
        mut form: Form,
        is_cancelled: &AtomicBool,
    ) -> Option<Vec<(Millis, Arc<Forecast>)>> {
        let forecast = |totals: Totals, form: Form, last: Option<&RatedMove>| {
            let query = ForecastQuery::new(self.game.conditions(totals), totals.score, form, last);
            (!is_cancelled.load(Ordering::Relaxed)).then(|| FORECASTS.wait(&query.ending_at(self.last_level)))
        };
        let mut forecasts = Vec::new();
        for (number, reviewed) in (1..).zip(&review.moves) {
            let placed = &reviewed.played.placed;
            if number == 1 {
                forecasts.push((Millis(0), forecast(placed.before, form, None)?));
            }
            form.add_clear(&reviewed.decision.position.conditions, placed.rows_cleared());
            if number % MOVES_PER_FORECAST == 0 || number == review.moves.len() {
                forecasts.push((reviewed.played.ended, forecast(placed.after, form, Some(&reviewed.rated))?));
            }
        }
        if let Some(totals) = self.totals {
            let at = forecasts.last().map_or(Millis(0), |&(at, _)| at);
            forecasts.push((at, forecast(totals, form, None)?));
        }
        Some(forecasts)
    }
}
