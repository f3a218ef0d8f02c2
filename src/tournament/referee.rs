//! What a referee should look at before a game counts: its start level, its pieces, pauses and practice modes.
//!
//! A flag decides nothing by itself. Where games are armed, it keeps a heart from being given automatically.

use std::collections::HashMap;

use serde::Serialize;

use super::{Event, Game, GameId, GameStats, MatchGame, Purpose};
use crate::game::tetris::Level;

/// Fewer pieces than this may agree by chance.
const MIN_PIECES: usize = 8;

/// The stats so far of the games that are still being played.
pub type RunningGames = HashMap<GameId, GameStats>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    StartLevel,
    Pieces,
    Pause,
    Practice,
}

impl FlagKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::StartLevel => "Start level",
            Self::Pieces => "Pieces",
            Self::Pause => "Pause",
            Self::Practice => "Practice",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RefereeFlag {
    pub kind: FlagKind,
    pub game: GameId,
    /// A whole sentence.
    pub text: String,
}

/// A capture may misread or miss a piece now and then. Two seeds differ in about three pieces of four.
fn pieces_differ(left: &str, right: &str) -> bool {
    let length = left.len().min(right.len());
    let Some((left, right)) = left.get(..length).zip(right.get(..length)) else { return false };
    length >= MIN_PIECES && strsim::levenshtein(left, right) > length / 3
}

fn stats_of<'a>(game: &'a Game, running: &'a RunningGames) -> Option<&'a GameStats> {
    game.figures.as_ref().or(running.get(&game.id))
}

impl Event {
    /// For a game of a match, the flags of both players.
    pub fn flags(&self, game: &Game, running: &RunningGames) -> Vec<RefereeFlag> {
        match game.purpose {
            Purpose::Practice => Vec::new(),
            Purpose::Qualifying => self.own_flags(game, running),
            Purpose::Match(_) => self.match_game_of(game).map(|it| self.match_flags(it, running)).unwrap_or_default(),
        }
    }

    /// The flags of the matches' games that have no winner yet.
    pub fn open_flags(&self, running: &RunningGames) -> Vec<RefereeFlag> {
        let match_games = self.matches.iter().filter(|it| it.is_ready()).flat_map(|it| &it.match_games);
        match_games.filter(|it| it.winner.is_none()).flat_map(|it| self.match_flags(it, running)).collect()
    }

    pub fn match_flags(&self, match_game: &MatchGame, running: &RunningGames) -> Vec<RefereeFlag> {
        let Some(games) = self.games_of(match_game) else { return Vec::new() };
        let mut flags: Vec<RefereeFlag> = games.iter().flat_map(|game| self.own_flags(game, running)).collect();
        let [Some(left), Some(right)] = games.map(|game| stats_of(game, running)) else { return flags };
        let mut add = |kind, text| flags.push(RefereeFlag { kind, game: games[0].id, text });
        if let (None, Some(first), Some(second)) = (self.rules.start_level, left.start_level, right.start_level)
            && first != second
        {
            add(FlagKind::StartLevel, format!("The players started on levels {first} and {second}."));
        }
        if self.rules.same_pieces && pieces_differ(&left.pieces, &right.pieces) {
            add(FlagKind::Pieces, "The players got different pieces, so their seeds differ.".to_owned());
        }
        flags
    }

    fn own_flags(&self, game: &Game, running: &RunningGames) -> Vec<RefereeFlag> {
        let (Some(stats), mut flags) = (stats_of(game, running), Vec::new()) else { return Vec::new() };
        let mut add = |kind, what: String| {
            flags.push(RefereeFlag { kind, game: game.id, text: format!("{} {what}.", self.name_of(game.player)) });
        };
        let wanted = self.rules.start_level.map(Level).filter(|_| game.purpose != Purpose::Qualifying);
        if let Some((found, wanted)) = stats.start_level.zip(wanted).filter(|(found, wanted)| found != wanted) {
            add(FlagKind::StartLevel, format!("started on level {found}, not {wanted}"));
        }
        match stats.pauses {
            0 => {}
            1 => add(FlagKind::Pause, "paused the game".to_owned()),
            times => add(FlagKind::Pause, format!("paused the game {times} times")),
        }
        if let Some(reason) = stats.practice_mode().filter(|_| !game.is_counted_by_hand) {
            add(FlagKind::Practice, format!("used a practice mode ({reason})"));
        }
        flags
    }
}
