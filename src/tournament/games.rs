//! The actions that concern one game: its beginning and end, corrections, and whose it is.

use jiff::Timestamp;

use super::action::require;
use super::{Event, Game, GameId, GameStats, MatchId, PlayerId, Purpose, Refusal, StationId, Verdict};
use crate::game::tetris::Score;

const MAX_GAMES: usize = 50_000;
pub const MAX_CARD_SCORES: usize = 50;
const MAX_SCORE: Score = Score(99_999_999);
const SCORE_RANGE: &str = "A score has at most eight digits";

impl Event {
    pub(super) fn game_mut(&mut self, id: GameId) -> Result<&mut Game, Refusal> {
        let index = self.games.binary_search_by_key(&id, |game| game.id).ok();
        index.and_then(|index| self.games.get_mut(index)).ok_or(Refusal::Missing("game"))
    }

    /// Adds as many qualifying games with no station, and returns them.
    fn add_games(&mut self, count: usize, player: Option<PlayerId>, began: Timestamp) -> Result<&mut [Game], Refusal> {
        let first = self.games.len();
        if first + count > MAX_GAMES {
            return Err(Refusal::TooMany(MAX_GAMES, "games"));
        }
        self.games.extend((self.issued.games + 1..).take(count).map(|id| Game {
            id: GameId(id),
            player,
            station: None,
            began,
            purpose: Purpose::Qualifying,
            figures: None,
            correction: None,
            is_counted_by_hand: false,
            is_struck_out: false,
            is_joined: false,
            replay_dates: Vec::new(),
        }));
        Ok(&mut self.games[first..])
    }

    pub(super) fn begin_game(
        &mut self,
        station: StationId,
        began: Timestamp,
        is_joined: bool,
        replay_date: Option<Timestamp>,
    ) -> Result<(), Refusal> {
        let player = self.station(station).ok_or(Refusal::Missing("station"))?.player;
        let qualifies = self.clock.was_running(began) && player.is_none_or(|id| self.live_match_of(id).is_none());
        let game = &mut self.add_games(1, player, began)?[0];
        game.station = Some(station);
        game.purpose = if qualifies { Purpose::Qualifying } else { Purpose::Practice };
        game.is_joined = is_joined;
        game.replay_dates.extend(replay_date);
        let game = game.id;
        self.pair_if_due(game);
        Ok(())
    }

    pub(super) fn enter_scores(&mut self, player: PlayerId, scores: &[Score], at: Timestamp) -> Result<(), Refusal> {
        require((1..=MAX_CARD_SCORES).contains(&scores.len()), "A score card has 1 to 50 scores")?;
        require(scores.iter().all(|&score| score <= MAX_SCORE), SCORE_RANGE)?;
        self.player_mut(player)?;
        for (game, &score) in self.add_games(scores.len(), Some(player), at)?.iter_mut().zip(scores) {
            game.correction = Some(score);
        }
        Ok(())
    }

    /// The match whose heart for `changed` would be wrong with that game in place of the stored one.
    fn overturned_by(&self, changed: &Game) -> Option<MatchId> {
        let Purpose::Match(id) = changed.purpose else { return None };
        let match_game = self.match_game_of(changed)?;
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
        game.is_struck_out = !counts;
        game.purpose = if counts { Purpose::Qualifying } else { Purpose::Practice };
        Ok(())
    }
}
