//! Completes the players' views with slow answers, in the same way for every destination.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::bests::attach_bests;
use super::race::Race;
use crate::game::flipull::{Options, Problem};
use crate::jobs::Analyses;
use crate::library::LibraryHandle;
use crate::overlay::Layout;
use crate::reviewer::{InsightQuery, Insights};
use crate::tournament::Level39;
use crate::view::{Advice, AnyView, BestsView, Insight, Presentation, Snapshot, TetrisView};

/// How long an export waits for the library before it does without personal bests.
const LIBRARY_TIMEOUT: Duration = Duration::from_secs(10);

/// The best lines of Flipull positions.
pub(super) type Solutions = Analyses<(Problem, Options), Advice>;

/// Makes the [`Snapshot`] that a window, a text file, a PNG or a video is drawn from.
#[derive(Clone, Debug)]
pub struct SnapshotBuilder {
    pub(super) solutions: Arc<Solutions>,
    pub(super) insights: Arc<Insights>,
    /// Rating a game takes seconds, so an export does that only for a post-game screen or where its layout asks.
    pub(super) rates_running_games: bool,
    /// With none, there are no personal bests.
    pub(super) library: Option<LibraryHandle>,
    pub(super) hints: bool,
    pub(super) is_rng_safe: bool,
    pub(super) has_piece_names: bool,
    /// Whose personal bests are shown while nobody is on air.
    pub(super) own_name: Option<String>,
    /// An export waits for every answer. A live output never does, and shows it once it has come.
    pub(super) waits: bool,
    pub(super) race: Option<Race>,
    pub(super) presentation: Presentation,
}

impl SnapshotBuilder {
    pub fn for_export(library: Option<LibraryHandle>, hints: bool) -> Self {
        let solutions = Arc::new(Solutions::new(Advice::unless_cancelled));
        Self {
            solutions,
            insights: Arc::new(InsightQuery::new_cache()),
            rates_running_games: false,
            library,
            hints,
            is_rng_safe: false,
            has_piece_names: false,
            own_name: None,
            waits: true,
            race: None,
            presentation: Presentation::default(),
        }
    }

    pub fn presenting(self, presentation: Presentation) -> Self {
        Self { presentation, ..self }
    }

    /// Whether Flipull's best lines in Normal are the RNG-safe ones.
    pub fn rng_safe(self, is_rng_safe: bool) -> Self {
        Self { is_rng_safe, ..self }
    }

    pub fn rating_running_games(self) -> Self {
        Self { rates_running_games: true, ..self }
    }

    pub fn for_layout(self, layout: &Layout) -> Self {
        if layout.shows_insight() { self.rating_running_games() } else { self }
    }

    pub fn build(&self, snapshot: impl Into<Snapshot>) -> Snapshot {
        let Snapshot { mut players, mut match_context, is_replay, title_card, .. } = snapshot.into();
        for view in &mut players {
            let mut options = Options::default();
            if let AnyView::Flipull(view) = view
                && self.is_rng_safe
                && view.frame.seconds.is_some()
            {
                view.is_rng_safe = true;
                options = Options::RNG_SAFE;
            }
            view.advise(self.hints, |problem| self.advice(&(*problem, options)));
            if let AnyView::Mob4(view) = view {
                view.has_piece_names = self.has_piece_names;
            }
        }
        if let Some(library) = &self.library {
            self.add_bests(&mut players, library);
            if let Some(name) = self.own_name.as_ref().filter(|_| players.is_empty()) {
                match_context.own_bests = BestsView::before_game(name, library);
            }
        }
        for view in &mut players {
            if let AnyView::Tetris(view) = view {
                view.insight = self.insight(view, match_context.level_39);
            }
        }
        if let Some(race) = &self.race {
            race.join(&mut players, &mut match_context);
        }
        let mut presentation = self.presentation.clone();
        // An export has no clock but the game's.
        if self.waits {
            presentation.clock = players.first().map(AnyView::now).unwrap_or_default();
        }
        Snapshot { is_replay, title_card, presentation, ..Snapshot::new(players, match_context) }
    }

    fn add_bests(&self, players: &mut [AnyView], library: &LibraryHandle) {
        attach_bests(players, library);
        if self.waits {
            let began = Instant::now();
            while library.is_answering() && began.elapsed() < LIBRARY_TIMEOUT {
                std::thread::sleep(Duration::from_millis(2));
            }
            attach_bests(players, library);
        }
    }

    fn insight(&self, view: &TetrisView, level_39: Level39) -> Option<Arc<Insight>> {
        view.shown.filter(|_| self.rates_running_games || view.is_post_game())?;
        let query = InsightQuery::new(view, level_39);
        if self.waits {
            return self.insights.wait(&query);
        }
        self.insights.ask(&query).or_else(|| self.insights.latest(|earlier| query.follows(earlier)))?
    }

    fn advice(&self, problem: &(Problem, Options)) -> Advice {
        if self.waits { self.solutions.wait(problem) } else { self.solutions.ask(problem).unwrap_or(Advice::Pending) }
    }
}
