//! The actions that concern games and matches.
//!
//! Two games are one game of a called match if they begin together. Warm-ups, and a game that a
//! player starts while the other is still chasing, so count for nothing.

use std::collections::HashSet;
use std::time::Duration;

use jiff::Timestamp;

use super::action::require;
use super::rules::{BEST_OF_RANGE, is_best_of};
use super::{
    Action, Awarding, Event, Game, GameId, GameStats, MAX_BRACKET, Match, MatchGame, MatchId, PlayerId, Progress,
    Purpose, Refusal, Round, RulesError, Scene, Side, StationId, Verdict, bracket,
};
use crate::game::tetris::Score;

const MAX_GAMES: usize = 50_000;
const MAX_SCORE: Score = Score(99_999_999);
const MAX_EXHIBITIONS: usize = 100;
const SCORE_RANGE: &str = "A score has at most eight digits";

impl Event {
    pub(super) fn match_mut(&mut self, id: MatchId) -> Result<&mut Match, Refusal> {
        self.matches.iter_mut().find(|match_| match_.id == id).ok_or(Refusal::Missing("match"))
    }

    fn game_mut(&mut self, id: GameId) -> Result<&mut Game, Refusal> {
        let index = self.games.binary_search_by_key(&id, |game| game.id).ok();
        index.and_then(|index| self.games.get_mut(index)).ok_or(Refusal::Missing("game"))
    }

    fn set_purpose(&mut self, games: impl IntoIterator<Item = GameId>, purpose: Purpose) {
        for game in games {
            if let Ok(game) = self.game_mut(game) {
                game.purpose = purpose;
            }
        }
    }

    fn add_game(&mut self, player: Option<PlayerId>, began: Timestamp) -> Result<&mut Game, Refusal> {
        if self.games.len() >= MAX_GAMES {
            return Err(Refusal::TooMany(MAX_GAMES, "games"));
        }
        let (id, purpose) = (GameId(self.issued.games + 1), Purpose::Qualifying);
        self.games.push(Game {
            id,
            player,
            station: None,
            began,
            purpose,
            figures: None,
            correction: None,
            is_counted_by_hand: false,
        });
        self.game_mut(id)
    }

    pub(super) fn begin_game(&mut self, station: StationId, ago_ms: u32, at: Timestamp) -> Result<(), Refusal> {
        let player = self.station(station).ok_or(Refusal::Missing("station"))?.player;
        let began = at.checked_sub(Duration::from_millis(ago_ms.into())).unwrap_or(at);
        let qualifies = self.clock.was_running(began) && player.is_none_or(|id| self.live_match_of(id).is_none());
        let game = self.add_game(player, began)?;
        game.station = Some(station);
        game.purpose = if qualifies { Purpose::Qualifying } else { Purpose::Practice };
        let game = game.id;
        self.pair_if_together(game);
        Ok(())
    }

    pub(super) fn enter_score(&mut self, player: PlayerId, score: Score, at: Timestamp) -> Result<(), Refusal> {
        require(score <= MAX_SCORE, SCORE_RANGE)?;
        self.player_mut(player)?;
        self.add_game(Some(player), at)?.correction = Some(score);
        Ok(())
    }

    fn latest_game_of(&self, player: Option<PlayerId>) -> Option<&Game> {
        self.games.iter().rfind(|game| game.player == player && game.station.is_some())
    }

    pub(super) fn pair_if_together(&mut self, id: GameId) -> Option<()> {
        let (game, rule) = (self.game(id)?, self.rules.level_39);
        let live = self.live_match_of(game.player?)?;
        let (match_id, side) = (live.id, live.side_of(game.player?)?);
        let rival = self.latest_game_of(live.players[side.other()])?;
        let apart = game.began.duration_since(rival.began).unsigned_abs();
        let has_no_lines = rival.figures.as_ref().is_some_and(|stats| stats.lines.0 == 0);
        let is_taken = ![Purpose::Practice, Purpose::Match(match_id)].contains(&rival.purpose);
        if apart > Duration::from_secs(self.rules.start_seconds.into()) || has_no_lines || is_taken {
            return None;
        }
        let mut games = [id; 2];
        games[side.other()] = rival.id;
        if let Some(match_game) = live.match_games.iter().find(|match_game| match_game.has(rival.id)) {
            // A false start: the player has reset at once, and the rival plays on.
            let own = self.games_of(match_game)?[side];
            let is_false_start =
                own.counted_score(rule).progress != Progress::Finished && rival.counted(rule).is_none();
            self.void(match_id, Some(own.id).filter(|_| is_false_start && match_game.winner.is_none())?).ok()?;
        }
        self.add_match_game(match_id, games).ok()
    }

    /// The players' latest games, if they could be counted against each other.
    pub fn unpaired(&self, live: &Match) -> Option<[GameId; 2]> {
        let latest = |player| self.latest_game_of(player).filter(|game| game.purpose == Purpose::Practice);
        let [left, right] = live.players.map(latest);
        Some([left?.id, right?.id]).filter(|_| live.is_ready())
    }

    pub(super) fn pair_latest(&mut self, id: MatchId) -> Result<(), Refusal> {
        let games = self.unpaired(self.find_match(id).ok_or(Refusal::Missing("match"))?);
        self.add_match_game(id, games.ok_or(Refusal::Because("Each player needs a game that counts for nothing yet"))?)
    }

    /// An earlier game that both players gave up was a restart, and is removed.
    fn add_match_game(&mut self, id: MatchId, games: [GameId; 2]) -> Result<(), Refusal> {
        let is_cut = |game: &&Game| game.counted_score(self.rules.level_39).progress == Progress::CutOff;
        let last = self.find_match(id).and_then(|match_| match_.match_games.last());
        let undecided = last.filter(|last| last.winner.is_none()).and_then(|last| self.games_of(last));
        if let Some([left, _]) = undecided.filter(|games| games.iter().all(is_cut)) {
            self.void(id, left.id)?;
        }
        self.match_mut(id)?.match_games.push(MatchGame { games: Some(games), ..MatchGame::default() });
        self.set_purpose(games, Purpose::Match(id));
        Ok(())
    }

    /// Refuses to touch a result on which a later match rests.
    fn check_unsettled(&self, id: MatchId) -> Result<(), Refusal> {
        let next = self.find_match(id).and_then(|match_| self.find_match(match_.next?.0));
        let why = "The winner's next match has begun. Undo its games in the log first";
        require(!next.is_some_and(Match::has_begun), why)
    }

    /// The match whose heart for `changed` would be wrong with that game in place of the stored one.
    fn overturned_by(&self, changed: &Game) -> Option<MatchId> {
        let Purpose::Match(id) = changed.purpose else { return None };
        let match_game = self.find_match(id)?.match_games.iter().find(|match_game| match_game.has(changed.id))?;
        let games = self.games_of(match_game)?.map(|game| if game.id == changed.id { changed } else { game });
        let verdict = Verdict::of(games.map(|game| game.counted_score(self.rules.level_39)));
        let is_over = games.iter().all(|game| game.counted(self.rules.level_39).is_some());
        let has_changed = self.verdict(match_game).is_some_and(|before| before != verdict);
        (is_over && has_changed && verdict != Verdict::Won(match_game.winner?)).then_some(id)
    }

    /// Stores a changed game, and takes back a heart that it no longer earns.
    fn replace_game(&mut self, changed: Game) -> Result<(), Refusal> {
        if let Some(id) = self.overturned_by(&changed) {
            self.check_unsettled(id)?;
            if let Some(match_game) = self.match_mut(id)?.match_game_of(changed.id) {
                match_game.winner = None;
            }
        }
        self.game_mut(changed.id).map(|game| *game = changed)
    }

    pub(super) fn end_game(&mut self, id: GameId, stats: &GameStats) -> Result<(), Refusal> {
        let game = Game { figures: Some(stats.clone()), ..self.game_mut(id)?.clone() };
        self.replace_game(game)
    }

    pub(super) fn correct(&mut self, id: GameId, correction: Option<Score>) -> Result<(), Refusal> {
        require(correction.is_none_or(|score| score <= MAX_SCORE), SCORE_RANGE)?;
        let game = Game { correction, ..self.game_mut(id)?.clone() };
        require(correction.is_some() || game.station.is_some(), "This score was typed in, so it has no other")?;
        self.replace_game(game)
    }

    pub(super) fn reassign(&mut self, id: GameId, player: PlayerId) -> Result<(), Refusal> {
        self.player_mut(player)?;
        let game = self.game_mut(id)?;
        require(game.player != Some(player), "The game is that player's already")?;
        let Purpose::Match(match_id) = game.purpose else {
            game.player = Some(player);
            return Ok(());
        };
        self.check_unsettled(match_id)?;
        let match_ = self.match_mut(match_id)?;
        require(match_.side_of(player).is_some(), "A game of a match can only go to the opponent")?;
        let players = match_.players;
        let match_game = match_.match_game_of(id).ok_or(Refusal::Missing("game"))?;
        match_game.games = match_game.games.map(|[left, right]| [right, left]);
        match_game.winner = None;
        for (game, player) in match_game.games.into_iter().flatten().zip(players) {
            self.game_mut(game)?.player = player;
        }
        Ok(())
    }

    pub(super) fn count(&mut self, id: GameId, counts: bool) -> Result<(), Refusal> {
        let game = self.game_mut(id)?;
        require(!matches!(game.purpose, Purpose::Match(_)), "This game is part of a match")?;
        game.is_counted_by_hand = counts;
        game.purpose = if counts { Purpose::Qualifying } else { Purpose::Practice };
        Ok(())
    }

    pub(super) fn draw(&mut self, seeds: &[PlayerId], at: Timestamp) -> Result<(), Refusal> {
        require((2..=MAX_BRACKET).contains(&seeds.len()), "A bracket has 2 to 64 players")?;
        require(seeds.iter().collect::<HashSet<_>>().len() == seeds.len(), "A player has only one place")?;
        for &player in seeds {
            self.player_mut(player)?;
        }
        let has_begun = self.matches.iter().any(|match_| match_.round != Round::EXHIBITION && match_.has_begun());
        require(!has_begun, "The bracket has begun. Undo its games in the log first")?;
        self.matches.retain(|match_| match_.round == Round::EXHIBITION);
        self.matches.splice(..0, bracket::draw(seeds, &self.rules));
        self.seeds = seeds.to_vec();
        self.scene = Scene::Bracket;
        self.clock.end(at);
        Ok(())
    }

    pub(super) fn add_exhibition(&mut self, players: [PlayerId; 2]) -> Result<(), Refusal> {
        require(players[0] != players[1], "A match takes two players")?;
        for player in players {
            self.player_mut(player)?;
        }
        if self.matches.iter().filter(|match_| match_.round == Round::EXHIBITION).count() >= MAX_EXHIBITIONS {
            return Err(Refusal::TooMany(MAX_EXHIBITIONS, "exhibitions"));
        }
        let new = Match::new(MatchId(101 + self.issued.exhibitions), Round::EXHIBITION, self.rules.best_of);
        self.matches.push(Match { players: players.map(Some), ..new });
        Ok(())
    }

    /// The matches that are being played, or else the last that was started.
    pub fn matches_scene(&self) -> Option<Scene> {
        let called = || self.matches.iter().filter(|match_| match_.is_called);
        let live: Vec<_> =
            called().filter(|match_| match_.is_live()).map(|match_| match_.id).take(Scene::MAX_MATCHES).collect();
        Some(Scene::Matches(if live.is_empty() { vec![called().next_back()?.id] } else { live }))
    }

    fn ready_match(&mut self, id: MatchId) -> Result<&mut Match, Refusal> {
        let match_ = self.match_mut(id)?;
        require(match_.is_ready(), "That match is over, or still waits for a player").map(|()| match_)
    }

    /// The match joins those on air that are still being played, if there is room.
    pub(super) fn call(&mut self, id: MatchId) -> Result<(), Refusal> {
        let players = self.ready_match(id)?.players;
        let is_busy = |&player: &PlayerId| self.live_match_of(player).is_some_and(|other| other.id != id);
        require(!players.iter().flatten().any(is_busy), "One of the players is in another match")?;
        self.match_mut(id)?.is_called = true;
        let mut shown = if let Scene::Matches(shown) = &self.scene { shown.clone() } else { Vec::new() };
        shown.retain(|&other| other != id && self.find_match(other).is_some_and(Match::is_live));
        shown.push(id);
        shown.truncate(Scene::MAX_MATCHES);
        self.scene = Scene::Matches(shown);
        Ok(())
    }

    pub(super) fn set_best_of(&mut self, id: MatchId, games: u8) -> Result<(), Refusal> {
        if !is_best_of(games) {
            return Err(RulesError(BEST_OF_RANGE).into());
        }
        self.check_unsettled(id)?;
        let match_ = self.match_mut(id)?;
        let is_undecided = match_.hearts().iter().all(|&hearts| hearts < games.div_ceil(2));
        require(is_undecided, "A player has too many hearts for that")?;
        match_.best_of = games;
        Ok(())
    }

    pub(super) fn award(&mut self, id: MatchId, winner: PlayerId, game: Option<GameId>) -> Result<(), Refusal> {
        let match_ = self.ready_match(id)?;
        let winner = Some(match_.side_of(winner).ok_or(Refusal::Missing("player in that match"))?);
        match game {
            Some(game) => {
                let match_game = match_.match_game_of(game).ok_or(Refusal::Missing("game in that match"))?;
                require(match_game.winner.is_none(), "That game has its winner already")?;
                match_game.winner = winner;
            }
            None => match_.match_games.push(MatchGame { winner, ..MatchGame::default() }),
        }
        Ok(())
    }

    pub(super) fn revoke(&mut self, id: MatchId, player: PlayerId) -> Result<(), Refusal> {
        self.check_unsettled(id)?;
        let match_ = self.match_mut(id)?;
        let side = match_.side_of(player).ok_or(Refusal::Missing("player in that match"))?;
        let last_won = match_.match_games.iter_mut().rfind(|game| game.winner == Some(side));
        let match_game = last_won.ok_or(Refusal::Missing("heart"))?;
        match_game.winner = None;
        match_game.is_contested = true;
        match_.match_games.retain(|match_game| match_game.games.is_some() || match_game.winner.is_some());
        Ok(())
    }

    pub(super) fn void(&mut self, id: MatchId, game: GameId) -> Result<(), Refusal> {
        self.check_unsettled(id)?;
        let match_game = self.match_mut(id)?.match_games.extract_if(.., |match_game| match_game.has(game)).next();
        let games = match_game.and_then(|removed| removed.games).ok_or(Refusal::Missing("game in that match"))?;
        self.set_purpose(games, Purpose::Practice);
        Ok(())
    }

    pub(super) fn walkover(&mut self, id: MatchId, winner: PlayerId) -> Result<(), Refusal> {
        let match_ = self.ready_match(id)?;
        match_.walkover = Some(match_.side_of(winner).ok_or(Refusal::Missing("player in that match"))?);
        Ok(())
    }

    /// The side that has beyond doubt won a game whose two halves are over.
    fn clear_winner(&self, match_game: &MatchGame) -> Option<Side> {
        let is_doubtful = |game: &&Game| game.is_estimate(self.rules.level_39) || game.practice().is_some();
        let is_sure = !self.games_of(match_game)?.iter().any(is_doubtful);
        if let Some(Verdict::Won(side)) = self.verdict(match_game).filter(|_| is_sure) { Some(side) } else { None }
    }

    /// The next heart that can be awarded automatically. Ties, doubts, estimates and practice wait for the organizer.
    pub fn due_award(&self) -> Option<Action> {
        if self.rules.awarding != Awarding::Automatic {
            return None;
        }
        self.matches.iter().filter(|match_| match_.is_ready()).find_map(|match_| {
            let mut undecided = match_.match_games.iter().filter(|game| game.winner.is_none() && !game.is_contested);
            undecided.find_map(|game| {
                let side = self.clear_winner(game)?;
                Some(Action::Award { r#match: match_.id, winner: match_.players[side]?, game: Some(game.games?[side]) })
            })
        })
    }
}
