//! Which two games are one game of a match. Any other game that its players play is a warm-up.
//!
//! Where games are armed, they are the first that each player begins after that. Otherwise they are two that begin together.

use std::time::Duration;

use jiff::Timestamp;

use super::action::require;
use super::{Event, Game, GameId, Match, MatchGame, MatchId, PlayerId, Progress, Purpose, Refusal, Scene};

impl Event {
    /// The match goes on air, unless it is being played already and the output shows a match.
    pub(super) fn arm(&mut self, id: MatchId, at: Timestamp) -> Result<(), Refusal> {
        require(self.rules.arming, "This event's rules do not arm games")?;
        let armed = self.ready_match(id)?;
        require(armed.undecided_game().is_none(), "The last game has no winner yet. Give its heart, or void it")?;
        let is_called = armed.is_called;
        let is_live = |&shown: &MatchId| self.find_match(shown).is_some_and(Match::is_live);
        if !is_called || !matches!(&self.scene, Scene::Matches(shown) if shown.iter().any(is_live)) {
            self.call(id)?;
        }
        self.match_mut(id)?.armed_at = Some(at);
        Ok(())
    }

    /// The game that will count for `player`, if they have begun it. One that they have reset is passed over.
    pub fn armed_game(&self, match_: &Match, player: PlayerId) -> Option<&Game> {
        let since = match_.armed_at?;
        self.games.iter().find(|game| {
            let is_fresh = game.player == Some(player) && game.began >= since && !game.is_joined;
            let is_free = game.station.is_some() && game.purpose == Purpose::Practice && !game.is_struck_out;
            is_fresh && is_free && game.counted_score(self.rules.level_39).progress != Progress::CutOff
        })
    }

    /// Whether a game counts for nothing. An armed game that waits for the opponent's to begin is no warm-up.
    pub fn is_warm_up(&self, game: &Game) -> bool {
        let armed = || self.armed_game(self.live_match_of(game.player?)?, game.player?);
        game.purpose == Purpose::Practice && armed().is_none_or(|armed| armed.id != game.id)
    }

    fn latest_game_of(&self, player: Option<PlayerId>) -> Option<&Game> {
        self.games.iter().rfind(|game| game.player == player && game.station.is_some())
    }

    /// Makes a game that has just begun part of its player's match, if it is due to be.
    pub(super) fn pair_if_due(&mut self, id: GameId) -> Option<()> {
        let (game, rule) = (self.game(id)?, self.rules.level_39);
        let live = self.live_match_of(game.player?)?;
        let (match_id, side) = (live.id, live.side_of(game.player?)?);
        if live.armed_at.is_some() {
            let [left, right] = live.players.map(|player| Some(self.armed_game(live, player?)?.id));
            return self.add_match_game(match_id, [left?, right?]).ok();
        }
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
        } else if self.rules.arming {
            return None;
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
        let match_ = self.match_mut(id)?;
        match_.match_games.push(MatchGame { games: Some(games), ..MatchGame::default() });
        match_.armed_at = None;
        self.set_purpose(games, Purpose::Match(id));
        Ok(())
    }

    /// Takes the game out of its match, and returns both its halves.
    pub(super) fn void(&mut self, id: MatchId, game: GameId) -> Result<[GameId; 2], Refusal> {
        self.check_unsettled(id)?;
        let match_game = self.match_mut(id)?.match_games.extract_if(.., |match_game| match_game.has(game)).next();
        let games = match_game.and_then(|removed| removed.games).ok_or(Refusal::Missing("game in that match"))?;
        self.set_purpose(games, Purpose::Practice);
        Ok(games)
    }

    fn set_purpose(&mut self, games: [GameId; 2], purpose: Purpose) {
        for game in games {
            if let Ok(game) = self.game_mut(game) {
                game.purpose = purpose;
                game.is_struck_out = false;
            }
        }
    }
}
