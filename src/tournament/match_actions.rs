//! The actions that run a match: starting it, its hearts, and ending it with no games.

use super::action::require;
use super::bracket::FIRST_EXHIBITION;
use super::rules::{BEST_OF_RANGE, is_best_of};
use super::{
    Action, Awarding, Event, Game, GameId, Match, MatchGame, MatchId, PlayerId, Refusal, Round, RulesError,
    RunningGames, Scene, Side, Verdict,
};

const MAX_EXHIBITIONS: usize = 100;

impl Event {
    pub(super) fn match_mut(&mut self, id: MatchId) -> Result<&mut Match, Refusal> {
        self.matches.iter_mut().find(|match_| match_.id == id).ok_or(Refusal::Missing("match"))
    }

    /// Whether a match has begun that this one's result leads to, directly or through byes and no-shows.
    fn has_later_begun(&self, match_: &Match) -> bool {
        let mut later = [match_.next, match_.loser_next].into_iter().filter_map(|place| self.find_match(place?.0));
        later.any(|it| it.has_begun() || ((it.is_bye() || it.is_forfeited()) && self.has_later_begun(it)))
    }

    /// Refuses to touch a result on which a later match rests.
    pub(super) fn check_unsettled(&self, id: MatchId) -> Result<(), Refusal> {
        let is_settled = self.find_match(id).is_some_and(|it| it.winner().is_some() && self.has_later_begun(it));
        require(!is_settled, "A player's next match has begun. Undo its games in the log first")
    }

    pub(super) fn add_exhibition(&mut self, players: [PlayerId; 2]) -> Result<(), Refusal> {
        require(players[0] != players[1], "A match takes two players")?;
        for player in players {
            self.player_mut(player)?;
        }
        let id = MatchId(FIRST_EXHIBITION + self.issued.exhibitions);
        if self.matches.len() - self.bracket().count() >= MAX_EXHIBITIONS || self.find_match(id).is_some() {
            return Err(Refusal::TooMany(MAX_EXHIBITIONS, "exhibitions"));
        }
        let new = Match::new(id, Round::Exhibition, self.rules.best_of);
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

    pub(super) fn ready_match(&mut self, id: MatchId) -> Result<&mut Match, Refusal> {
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
        let is_arming = self.rules.arming;
        let match_ = self.ready_match(id)?;
        let winner = Some(match_.side_of(winner).ok_or(Refusal::Missing("player in that match"))?);
        match game {
            Some(game) => {
                let match_game = match_.match_game_of(game).ok_or(Refusal::Missing("game in that match"))?;
                require(match_game.winner.is_none(), "That game has its winner already")?;
                match_game.winner = winner;
            }
            None => {
                let is_passed_over = is_arming && match_.undecided_game().is_some();
                require(!is_passed_over, "A game of that match has no winner yet. Give the heart for that game")?;
                match_.match_games.push(MatchGame { winner, ..MatchGame::default() });
                match_.armed_at = None;
            }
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

    pub(super) fn walkover(&mut self, id: MatchId, winner: PlayerId) -> Result<(), Refusal> {
        let match_ = self.ready_match(id)?;
        match_.walkover = Some(match_.side_of(winner).ok_or(Refusal::Missing("player in that match"))?);
        Ok(())
    }

    /// The side that has beyond doubt won a game whose two halves are over.
    fn clear_winner(&self, match_game: &MatchGame) -> Option<Side> {
        let is_doubtful = |game: &&Game| game.is_estimate(self.rules.level_39) || game.practice().is_some();
        let Verdict::Won(side) = self.verdict(match_game)? else { return None };
        let is_flagged = self.rules.arming && !self.match_flags(match_game, &RunningGames::new()).is_empty();
        (!is_flagged && !self.games_of(match_game)?.iter().any(is_doubtful)).then_some(side)
    }

    /// The next heart that can be awarded automatically. Ties, doubts, estimates and flags wait for the organizer.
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
