//! A match: two players, and the games between them.

use jiff::Timestamp;

use super::{GameId, MatchId, PlayerId, Round, Side};

/// One game of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchGame {
    /// None for a heart given with no game seen.
    pub games: Option<[GameId; 2]>,
    pub winner: Option<Side>,
    /// This game's heart was taken back once, so only the organizer can give it again.
    pub is_contested: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub id: MatchId,
    /// An index into the event's divisions.
    pub division: usize,
    pub round: Round,
    /// None for a bye, or while an earlier match is undecided.
    pub players: [Option<PlayerId>; 2],
    /// No player will ever come to this side, so the match is a bye.
    pub stays_empty: [bool; 2],
    pub best_of: u8,
    pub match_games: Vec<MatchGame>,
    /// Who goes through without winning the games: by a bye, or because the other gave up.
    pub walkover: Option<Side>,
    /// Who goes through because the other is a no-show, unless the match is decided otherwise.
    pub forfeit: Option<Side>,
    pub is_called: bool,
    /// When the next game was armed, until both players have begun it.
    pub armed_at: Option<Timestamp>,
    /// Where the winner goes.
    pub next: Option<(MatchId, Side)>,
    /// Where the loser goes, unless they are out.
    pub loser_next: Option<(MatchId, Side)>,
}

impl Match {
    pub(super) fn new(id: MatchId, round: Round, best_of: u8) -> Self {
        Self {
            id,
            division: 0,
            round,
            players: [None; 2],
            stays_empty: [false; 2],
            best_of,
            match_games: Vec::new(),
            walkover: None,
            forfeit: None,
            is_called: false,
            armed_at: None,
            next: None,
            loser_next: None,
        }
    }

    pub fn hearts(&self) -> [u8; 2] {
        Side::BOTH.map(|side| self.match_games.iter().filter(|game| game.winner == Some(side)).count() as u8)
    }

    pub fn hearts_to_win(&self) -> u8 {
        self.best_of.div_ceil(2)
    }

    fn winner_on_hearts(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.hearts()[side] >= self.hearts_to_win())
    }

    pub fn winning_side(&self) -> Option<Side> {
        self.walkover.or_else(|| self.winner_on_hearts()).or(self.forfeit)
    }

    /// Whether a no-show is what decides it.
    pub fn is_forfeited(&self) -> bool {
        self.forfeit.is_some() && self.walkover.is_none() && self.winner_on_hearts().is_none()
    }

    pub fn winner(&self) -> Option<PlayerId> {
        self.players[self.winning_side()?]
    }

    pub fn loser(&self) -> Option<PlayerId> {
        self.players[self.winning_side()?.other()]
    }

    pub fn side_of(&self, player: PlayerId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.players[side] == Some(player))
    }

    pub fn is_bye(&self) -> bool {
        self.stays_empty.contains(&true)
    }

    /// Both players are known, and neither has won.
    pub fn is_ready(&self) -> bool {
        !self.players.contains(&None) && self.winning_side().is_none()
    }

    pub fn is_live(&self) -> bool {
        self.is_called && self.is_ready()
    }

    pub fn has_begun(&self) -> bool {
        !self.is_bye() && (self.walkover.is_some() || !self.match_games.is_empty())
    }

    /// The latest game that has no winner yet, with its number in the match.
    pub fn undecided_game(&self) -> Option<(usize, &MatchGame)> {
        let index = self.match_games.iter().rposition(|match_game| match_game.winner.is_none())?;
        Some((index + 1, &self.match_games[index]))
    }

    /// The number in the match, from 1, of the game that `game` is one half of. With none, that of the next game.
    pub fn number_of(&self, game: Option<GameId>) -> usize {
        let index = game.and_then(|game| self.match_games.iter().position(|match_game| match_game.has(game)));
        index.unwrap_or(self.match_games.len()) + 1
    }

    /// The game that `game` is one half of.
    pub(super) fn match_game_of(&mut self, game: GameId) -> Option<&mut MatchGame> {
        self.match_games.iter_mut().find(|match_game| match_game.has(game))
    }
}

impl MatchGame {
    pub fn has(&self, game: GameId) -> bool {
        self.games.is_some_and(|games| games.contains(&game))
    }
}
