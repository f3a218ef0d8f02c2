//! A match: two players, and the games between them.

use super::{GameId, MatchId, PlayerId, Side};

/// A round, by the number of places in it. An exhibition has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Round(pub u8);

impl Round {
    pub const FINAL: Self = Self(2);
    pub const EXHIBITION: Self = Self(0);

    pub fn name(self) -> String {
        match self.0 {
            0 => "Exhibition".to_owned(),
            2 => "Final".to_owned(),
            4 => "Semi-final".to_owned(),
            8 => "Quarter-final".to_owned(),
            places => format!("Round of {places}"),
        }
    }
}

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
    pub round: Round,
    /// None for a bye, or while an earlier match is undecided.
    pub players: [Option<PlayerId>; 2],
    pub best_of: u8,
    pub match_games: Vec<MatchGame>,
    /// Who goes through without winning the games: by a bye, or because the other gave up.
    pub walkover: Option<Side>,
    pub is_called: bool,
    /// Where the winner goes.
    pub next: Option<(MatchId, Side)>,
}

impl Match {
    pub(super) fn new(id: MatchId, round: Round, best_of: u8) -> Self {
        Self {
            id,
            round,
            players: [None; 2],
            best_of,
            match_games: Vec::new(),
            walkover: None,
            is_called: false,
            next: None,
        }
    }

    pub fn hearts(&self) -> [u8; 2] {
        Side::BOTH.map(|side| self.match_games.iter().filter(|game| game.winner == Some(side)).count() as u8)
    }

    pub fn hearts_to_win(&self) -> u8 {
        self.best_of.div_ceil(2)
    }

    pub fn winning_side(&self) -> Option<Side> {
        self.walkover.or_else(|| Side::BOTH.into_iter().find(|&side| self.hearts()[side] >= self.hearts_to_win()))
    }

    pub fn winner(&self) -> Option<PlayerId> {
        self.players[self.winning_side()?]
    }

    pub fn side_of(&self, player: PlayerId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.players[side] == Some(player))
    }

    pub fn is_bye(&self) -> bool {
        self.walkover.is_some() && self.players.contains(&None)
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
