//! What an event puts on air.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::OpenEvent;
use crate::engine::live::Live;
use crate::game::Millis;
use crate::stats::Stats;
use crate::timeline::{Ending, ShownState, Totals};
use crate::tournament::{Game, GameStats, Match, MatchGame, PlayerId, Progress, Purpose, Scene, Side, Station};
use crate::view::{AnyView, EventBoard, Hearts, MatchContext, Pairing, PlayerContext, Snapshot, TetrisView};

const STANDINGS_PAGE: Duration = Duration::from_secs(10);
const BRACKET_PAGE: Duration = Duration::from_secs(15);
const STATIONS_PAGE: Duration = Duration::from_secs(20);

impl OpenEvent {
    /// Pages turn from `shown_at`.
    pub(in crate::engine) fn on_air(&self, scene: &Scene, shown_at: Instant, live: &Live, now: Instant) -> Snapshot {
        let event = self.event();
        let mut match_context = MatchContext {
            event: Some((Arc::clone(&self.results), event.clock.state(Timestamp::now()))),
            level_39: event.rules.level_39,
            ..MatchContext::default()
        };
        let page = |each: Duration| (now.saturating_duration_since(shown_at).as_secs() / each.as_secs()) as usize;
        let mut players = Vec::new();
        match scene {
            Scene::Stations(chosen) => {
                let mut stations: Vec<&Station> = chosen.iter().filter_map(|&id| event.station(id)).collect();
                if stations.is_empty() {
                    stations.extend(event.stations.iter().filter(|station| station.player.is_some()));
                }
                let pages = stations.len().div_ceil(Scene::MAX_STATIONS).max(1);
                let shown = stations.chunks(stations.len().div_ceil(pages).max(1)).nth(page(STATIONS_PAGE) % pages);
                players.extend(shown.into_iter().flatten().map(|station| self.at_station(station, live, now)));
                match_context.is_qualifying = true;
            }
            Scene::Matches(matches) => {
                for shown_match in matches.iter().filter_map(|&id| event.find_match(id)) {
                    let (pair, pairing) = self.in_match(shown_match, live, now);
                    players.extend(pair);
                    match_context.pairings.push(pairing);
                }
            }
            Scene::Standings if !self.results.over => {}
            Scene::Standings | Scene::Placements => {
                match_context.board = Some(EventBoard::Placements(page(BRACKET_PAGE)));
            }
            Scene::Bracket | Scene::Division(_) => {
                let only = if let Scene::Division(number) = scene { usize::from(*number).checked_sub(1) } else { None };
                let pages = self.results.current_pages(only);
                let shown = pages.get(page(BRACKET_PAGE) % pages.len().max(1));
                match_context.board = Some(EventBoard::Bracket(shown.copied().unwrap_or_default()));
            }
            Scene::Records => match_context.board = Some(EventBoard::Records),
        }
        if players.is_empty() {
            match_context.board.get_or_insert(EventBoard::Standings(page(STANDINGS_PAGE)));
        }
        let view = |(view, player_context): (TetrisView, PlayerContext)| {
            let station = player_context.station.or_else(|| Some(event.station_of(player_context.player?)?.id));
            let other_game =
                station.and_then(|station| live.view_of(station, now)).filter(|view| view.tetris().is_none());
            (other_game.unwrap_or(AnyView::Tetris(view)), player_context)
        };
        let (players, entrants) = players.into_iter().map(view).unzip();
        Snapshot { players, match_context: MatchContext { entrants, ..match_context }, ..Default::default() }
    }

    /// Gives the games that are over, among pictures from anywhere, the scores that the organizer has corrected them to.
    pub(in crate::engine) fn correct_scores(&self, views: &mut [AnyView]) {
        for view in views.iter_mut().filter(|view| !self.corrections.is_empty() && view.since_end().is_some()) {
            if let AnyView::Tetris(view) = view
                && let Some(date) = view.header.date
                && let Some(&score) = self.corrections.get(&(date.as_millisecond(), view.header.player.clone()))
            {
                view.correct_score(score);
            }
        }
    }

    fn game_at(&self, station: &Station) -> Option<&Game> {
        self.event().game(*self.playing.get(&station.id)?)
    }

    /// A player who has just sat down does not show the game of the one before.
    fn at_station(&self, station: &Station, live: &Live, now: Instant) -> (TetrisView, PlayerContext) {
        let game = self.game_at(station).filter(|game| game.player == station.player || game.figures.is_none());
        let (mut view, player_context) =
            self.player_view(game.map_or(station.player, |game| game.player), game, live, now);
        if player_context.player.is_none() {
            view.header.player = station.name();
        }
        (view, PlayerContext { station: Some(station.id), ..player_context })
    }

    /// The games to show of a match, and the game of the match that they are, unless they are warm-ups or armed.
    ///
    /// The latest game stays up until the next is armed, or until both players have gone on to warm up.
    fn shown_games<'a>(&'a self, shown_match: &'a Match) -> ([Option<&'a Game>; 2], Option<&'a MatchGame>) {
        let event = self.event();
        if shown_match.is_live() && shown_match.armed_at.is_some() {
            return (shown_match.players.map(|player| event.armed_game(shown_match, player?)), None);
        }
        let at_stations =
            shown_match.players.map(|player| self.game_at(event.station_of(player?)?).filter(|it| it.player == player));
        let Some((last, games)) = shown_match.match_games.last().and_then(|last| Some((last, event.games_of(last)?)))
        else {
            return (at_stations.map(|game| game.filter(|game| game.figures.is_none())), None);
        };
        let is_warming_up = |game: &Option<&Game>| {
            game.is_some_and(|game| game.purpose == Purpose::Practice && !game.is_struck_out && game.id > games[0].id)
        };
        let is_settled = last.winner.is_some() || !event.rules.arming;
        if shown_match.is_ready() && is_settled && at_stations.iter().all(is_warming_up) {
            return (at_stations, None);
        }
        (games.map(Some), Some(last))
    }

    fn in_match(&self, shown_match: &Match, live: &Live, now: Instant) -> ([(TetrisView, PlayerContext); 2], Pairing) {
        let (event, hearts) = (self.event(), shown_match.hearts());
        let (games, match_game) = self.shown_games(shown_match);
        let countdown = shown_match.armed_at.filter(|_| shown_match.is_live()).map(|armed_at| {
            let passed = Timestamp::now().duration_since(armed_at).unsigned_abs();
            Millis::from(Duration::from_secs(event.rules.countdown_seconds.into()).saturating_sub(passed))
        });
        let players = Side::BOTH.map(|side| {
            let (view, mut context) = self.player_view(shown_match.players[side], games[side], live, now);
            context.hearts = Some(Hearts { won: hearts[side], needed: shown_match.hearts_to_win() });
            context.countdown = countdown.filter(|_| games[side].is_none());
            (view, context)
        });
        let awarded = match_game.and_then(|match_game| match_game.winner);
        let pairing = Pairing {
            stage: format!("{} · Best of {}", event.title_of(shown_match), shown_match.best_of),
            game: hearts[0] + hearts[1] + u8::from(awarded.is_none()),
            counts: Some(match_game.is_some()),
            awarded,
            winner: shown_match.winning_side(),
            won_for: self
                .won_at
                .get(&shown_match.id)
                .copied()
                .flatten()
                .map(|at| now.saturating_duration_since(at).into()),
            is_final: event.deciding_match(shown_match.division).is_some_and(|decider| decider.id == shown_match.id),
        };
        (players, pairing)
    }

    fn player_view(
        &self,
        player: Option<PlayerId>,
        game: Option<&Game>,
        live: &Live,
        now: Instant,
    ) -> (TetrisView, PlayerContext) {
        let event = self.event();
        let mut view = game.map(|game| self.picture_of(game, live, now)).unwrap_or_default();
        view.header.player = player.map_or("To be decided", |player| event.name_of(player)).to_owned();
        let is_running = view.shown.is_some() && view.stats.end.is_none();
        // A game that was cut off and has been taken up again is not over.
        let game_over = game.filter(|game| match game.counted_score(event.rules.level_39).progress {
            Progress::Playing => false,
            _ => !is_running || game.correction.is_some() || event.rules.level_39.ends_at(view.stats.totals.level),
        });
        view.is_spent = game_over.is_some();
        let correction = game.and_then(|game| game.correction);
        if let Some(score) = correction {
            view.correct_score(score);
        }
        let as_corrected = |stats: &GameStats| correction.map_or_else(|| stats.clone(), |score| stats.corrected(score));
        let player_context = PlayerContext {
            player,
            seed: player.and_then(|player| event.seed_of(player)),
            counted_score: game_over.map(|game| game.counted_score(event.rules.level_39)),
            figures: game_over.and_then(|game| game.figures.as_ref()).map(as_corrected),
            is_practice: game.is_some_and(|game| event.is_warm_up(game)),
            ..PlayerContext::default()
        };
        (view, player_context)
    }

    /// From its station, or as it was last seen, or after a restart from the event's stats alone.
    fn picture_of(&self, game: &Game, live: &Live, now: Instant) -> TetrisView {
        let station = game.station.filter(|station| self.playing.get(station) == Some(&game.id));
        let kept = || {
            let (view, at) = self.kept.get(&game.id)?;
            Some(TetrisView { now: view.now + now.saturating_duration_since(*at).into(), ..view.clone() })
        };
        let noted = || {
            let figures = game.figures.as_ref()?;
            let totals = Totals { score: figures.score, lines: figures.lines, level: figures.level };
            let ending = if figures.is_whole { Ending::TopOut } else { Ending::Abandoned };
            let (shown, mut stats) = (Some(ShownState { totals, ..ShownState::default() }), Stats::default());
            stats.totals = totals;
            stats.end = Some((ending, Millis(0)));
            Some(TetrisView { shown, stats: Arc::new(stats), now: Millis::MAX, ..TetrisView::default() })
        };
        station
            .and_then(|station| live.view_of(station, now)?.tetris().cloned())
            .or_else(kept)
            .or_else(noted)
            .unwrap_or_default()
    }
}
