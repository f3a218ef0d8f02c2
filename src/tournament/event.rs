//! Where an event stands.

use std::collections::HashSet;

use jiff::Timestamp;

use super::{
    Clock, CountedScore, EventRules, GameId, GameStats, Level39, Match, MatchGame, MatchId, PlayerId, Progress, Round,
    Scene, Station, StationId, Verdict,
};
use crate::game::tetris::Score;
use crate::timeline::{NO_GAME, clean_name, fold_name};

pub const MAX_PLAYERS: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub id: PlayerId,
    pub name: String,
    pub is_out: bool,
}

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
    pub rules: EventRules,
    pub is_on_lan: bool,
    pub aligns_starts: bool,
    pub scene: Scene,
    pub clock: Clock,
    pub players: Vec<Entrant>,
    pub stations: Vec<Station>,
    pub games: Vec<Game>,
    /// The bracket's players, the best first. Empty until the draw.
    pub seeds: Vec<PlayerId>,
    /// The bracket's matches, round by round, and then the exhibitions.
    pub matches: Vec<Match>,
    pub(super) issued: Issued,
}

impl Event {
    pub fn player(&self, id: PlayerId) -> Option<&Entrant> {
        self.players.get(self.players.binary_search_by_key(&id, |player| player.id).ok()?)
    }

    pub fn name_of(&self, id: impl Into<Option<PlayerId>>) -> &str {
        id.into().and_then(|id| self.player(id)).map_or("Nobody", |player| &player.name)
    }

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

    /// The player's seed, counted from 1.
    pub fn seed_of(&self, player: PlayerId) -> Option<u8> {
        self.seeds.iter().position(|&seed| seed == player).map(|index| index as u8 + 1)
    }

    pub fn champion(&self) -> Option<PlayerId> {
        self.matches.iter().find(|match_| match_.round == Round::FINAL)?.winner()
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

    /// Splits `names` into those that can be added and those that the roster or the list has already.
    pub fn sort_out(&self, names: &[String]) -> (Vec<String>, Vec<String>) {
        self.partition_names(names, fold_name)
    }

    /// Two names with the same `key` are one player's.
    pub(super) fn partition_names(&self, names: &[String], key: fn(&str) -> String) -> (Vec<String>, Vec<String>) {
        let mut keys: HashSet<String> = self.players.iter().map(|player| key(&player.name)).collect();
        let names = names.iter().map(|name| clean_name(name)).filter(|name| !name.is_empty());
        names.partition(|name| keys.insert(key(name)))
    }

    /// Players who have neither a station nor a qualifying game, each with an empty station.
    pub fn vacancies(&self) -> Vec<(StationId, PlayerId)> {
        let has_played = |id| self.games.iter().any(|game| game.player == Some(id) && game.counts());
        let waiting = self.players.iter().filter(|player| !player.is_out && self.station_of(player.id).is_none());
        let empty = self.stations.iter().filter(|station| station.player.is_none()).map(|station| station.id);
        empty.zip(waiting.map(|player| player.id).filter(|&id| !has_played(id))).collect()
    }
}
