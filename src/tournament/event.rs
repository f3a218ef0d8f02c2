//! Where an event stands.

use jiff::Timestamp;

use super::{
    Clock, CountedScore, Division, Entrant, EventRules, GameId, GameStats, Level39, Match, MatchGame, MatchId,
    PlayerId, Progress, Round, Scene, Scorekeeper, Station, StationId, Verdict,
};
use crate::game::tetris::Score;
use crate::timeline::NO_GAME;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The game does not count.
    Practice,
    Qualifying,
    Match(MatchId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: GameId,
    /// None if the station had no player.
    pub player: Option<PlayerId>,
    /// None for a score that was typed in.
    pub station: Option<StationId>,
    pub began: Timestamp,
    pub purpose: Purpose,
    /// None while it is played, and if Stackcast never saw it end.
    pub figures: Option<GameStats>,
    pub correction: Option<Score>,
    /// The organizer has counted it, practice or not.
    pub is_counted_by_hand: bool,
    /// The organizer has voided it, or struck it out of qualifying.
    pub is_struck_out: bool,
    /// It was under way when its station connected, so it began earlier than `began` says.
    pub is_joined: bool,
    /// The date in the header of its replay, which tells that from all others. A game that outlasts a crash has several.
    pub replay_dates: Vec<Timestamp>,
}

impl Game {
    /// Why it is left out of qualifying and the records, and earns no heart by itself.
    pub fn practice(&self) -> Option<&str> {
        let reason = self.figures.as_ref()?.practice.as_deref();
        // Typing a score for frames that were no game says that there was one.
        reason.filter(|&reason| !(self.is_counted_by_hand || (reason == NO_GAME && self.correction.is_some())))
    }

    /// Whether it goes into the standings or a match, and into the records.
    pub fn counts(&self) -> bool {
        self.purpose != Purpose::Practice && self.practice().is_none()
    }

    pub fn counted_score(&self, rule: Level39) -> CountedScore {
        match (self.correction, &self.figures) {
            (Some(score), _) => CountedScore { score, progress: Progress::Finished },
            (None, Some(stats)) => stats.counted_score(rule),
            (None, None) => CountedScore::default(),
        }
    }

    /// None until it is over.
    pub fn counted(&self, rule: Level39) -> Option<Score> {
        let CountedScore { score, progress } = self.counted_score(rule);
        (progress != Progress::Playing).then_some(score)
    }

    pub fn is_estimate(&self, rule: Level39) -> bool {
        self.correction.is_none() && self.figures.as_ref().is_some_and(|stats| stats.is_estimate(rule))
    }
}

/// The numbers given out so far, including those of actions that were undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Issued {
    pub players: u32,
    pub stations: u32,
    pub games: u32,
    pub exhibitions: u32,
}

/// The state of an event. Only the journal changes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub name: String,
    /// It tells the event from all others, whatever it is renamed to.
    pub created: Timestamp,
    pub rules: EventRules,
    pub is_on_lan: bool,
    pub aligns_starts: bool,
    pub scene: Scene,
    pub clock: Clock,
    pub players: Vec<Entrant>,
    pub stations: Vec<Station>,
    pub games: Vec<Game>,
    /// The brackets' players, the best first. Empty until the draw.
    pub seeds: Vec<PlayerId>,
    /// As they were drawn. A lone bracket is one division with no name.
    pub divisions: Vec<Division>,
    /// Each division's matches, round by round, and then the exhibitions.
    pub matches: Vec<Match>,
    /// The players who forfeit every match that they reach.
    pub no_shows: Vec<PlayerId>,
    pub scorekeepers: Vec<Scorekeeper>,
    pub(super) issued: Issued,
}

impl Event {
    pub fn station(&self, id: StationId) -> Option<&Station> {
        self.stations.iter().find(|station| station.id == id)
    }

    pub fn station_of(&self, player: PlayerId) -> Option<&Station> {
        self.stations.iter().find(|station| station.player == Some(player))
    }

    pub fn game(&self, id: GameId) -> Option<&Game> {
        self.games.get(self.games.binary_search_by_key(&id, |game| game.id).ok()?)
    }

    pub fn latest_game_at(&self, station: StationId) -> Option<&Game> {
        self.games.iter().rfind(|game| game.station == Some(station))
    }

    pub fn find_match(&self, id: MatchId) -> Option<&Match> {
        self.matches.iter().find(|match_| match_.id == id)
    }

    pub fn live_match_of(&self, player: PlayerId) -> Option<&Match> {
        self.matches.iter().find(|match_| match_.is_live() && match_.side_of(player).is_some())
    }

    /// Every match but the exhibitions.
    pub fn bracket(&self) -> impl Iterator<Item = &Match> {
        self.matches.iter().filter(|match_| match_.round != Round::Exhibition)
    }

    pub fn seeds_of(&self, division: usize) -> &[PlayerId] {
        let end = |count: usize| self.divisions.iter().take(count).map(|it| usize::from(it.players)).sum();
        self.seeds.get(end(division)..end(division + 1)).unwrap_or_default()
    }

    /// The index of the player's division, and their seed in it from 1.
    pub fn place_in_draw(&self, player: PlayerId) -> Option<(usize, u8)> {
        (0..self.divisions.len()).find_map(|division| {
            Some((division, self.seeds_of(division).iter().position(|&seed| seed == player)? as u8 + 1))
        })
    }

    pub fn seed_of(&self, player: PlayerId) -> Option<u8> {
        self.place_in_draw(player).map(|(_, seed)| seed)
    }

    /// The match's round, after its division if that has a name: `Gold · Winners final`.
    pub fn title_of(&self, match_: &Match) -> String {
        match self.divisions.get(match_.division).filter(|it| !it.name.is_empty() && match_.round != Round::Exhibition)
        {
            Some(division) => format!("{} · {}", division.name, match_.round.name()),
            None => match_.round.name(),
        }
    }

    /// As `Bot A v Bot B`.
    pub fn players_of(&self, match_: &Match) -> String {
        match_.players.map(|player| self.name_of(player)).join(" v ")
    }

    pub fn match_game_of(&self, game: &Game) -> Option<&MatchGame> {
        let Purpose::Match(id) = game.purpose else { return None };
        self.find_match(id)?.match_games.iter().find(|match_game| match_game.has(game.id))
    }

    pub fn games_of(&self, match_game: &MatchGame) -> Option<[&Game; 2]> {
        let [left, right] = match_game.games?.map(|game| self.game(game));
        Some([left?, right?])
    }

    /// None until both games are over.
    pub fn verdict(&self, match_game: &MatchGame) -> Option<Verdict> {
        let scores = self.games_of(match_game)?.map(|game| game.counted_score(self.rules.level_39));
        scores.iter().all(|score| score.progress != Progress::Playing).then(|| Verdict::of(scores))
    }
}
