//! What an event may show to anybody: on air, in exports and in `/api/state`. It holds no secret.

use std::collections::HashMap;

use serde::Serialize;

use super::{Event, Format, Match, MatchId, PlayerId, Purpose, Record, Round, Side};
use crate::game::tetris::Score;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Players who are tied share a rank.
    pub rank: usize,
    pub player: PlayerId,
    pub name: String,
    /// Max-outs, the mean or points.
    pub result: u32,
    /// The kicker, or the best game.
    pub tie_break: Score,
    /// The best first.
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchPlayer {
    pub player: PlayerId,
    pub name: String,
    pub seed: Option<u8>,
    pub hearts: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchResult {
    #[serde(rename = "match")]
    pub id: MatchId,
    pub round: Round,
    pub best_of: u8,
    pub players: [Option<MatchPlayer>; 2],
    pub winner: Option<Side>,
    pub live: bool,
    pub bye: bool,
    pub walkover: bool,
    /// The counted scores of each game that was seen.
    pub games: Vec<[Option<Score>; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results {
    pub name: String,
    #[serde(skip)]
    pub format: Format,
    /// How many qualify.
    pub cut: usize,
    pub standings: Vec<Standing>,
    pub matches: Vec<MatchResult>,
    pub champion: Option<String>,
    pub records: Vec<Record>,
}

impl Results {
    /// The bracket's matches, round by round.
    pub fn bracket(&self) -> impl Iterator<Item = &MatchResult> {
        self.matches.iter().filter(|result| result.round != Round::EXHIBITION)
    }

    pub fn standing_of(&self, player: PlayerId) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.player == player)
    }

    /// The best `count` players. Those who are level go by the roster's order.
    pub fn seeds(&self, count: usize) -> Vec<PlayerId> {
        self.standings.iter().take(count).map(|standing| standing.player).collect()
    }
}

impl Event {
    pub fn results(&self) -> Results {
        Results {
            name: self.name.clone(),
            format: self.rules.qualifying,
            cut: if self.seeds.is_empty() { self.rules.bracket.into() } else { self.seeds.len() },
            standings: self.standings(),
            matches: self.matches.iter().map(|match_| self.match_result(match_)).collect(),
            champion: self.champion().map(|player| self.name_of(player).to_owned()),
            records: self.records(),
        }
    }

    fn standings(&self) -> Vec<Standing> {
        let format = self.rules.qualifying;
        let mut scores: HashMap<Option<PlayerId>, Vec<Score>> = HashMap::new();
        for game in self.games.iter().filter(|game| game.purpose == Purpose::Qualifying && game.counts()) {
            scores.entry(game.player).or_default().extend(game.counted(self.rules.level_39));
        }
        let players = self.players.iter().filter(|player| !player.is_out);
        let players = players.map(|player| (player, scores.remove(&Some(player.id)).unwrap_or_default()));
        let mut ranked: Vec<_> = players.map(|(player, scores)| (format.rank(&scores), player, scores)).collect();
        ranked.sort_by(|a, b| b.0.cmp(&a.0));
        let standing = |(key, player, scores): &(_, &super::Entrant, Vec<Score>)| {
            let (result, tie_break) = format.columns(key);
            let mut scores = scores.clone();
            scores.sort_unstable_by(|a, b| b.cmp(a));
            let rank = ranked.partition_point(|(other, ..)| other > key) + 1;
            Standing { rank, player: player.id, name: player.name.clone(), result, tie_break, scores }
        };
        ranked.iter().map(standing).collect()
    }

    fn match_result(&self, match_: &Match) -> MatchResult {
        let player_on = |side: Side| {
            let player = match_.players[side]?;
            let (name, seed) = (self.name_of(player).to_owned(), self.seed_of(player));
            Some(MatchPlayer { player, name, seed, hearts: match_.hearts()[side] })
        };
        let games = match_.match_games.iter().filter_map(|match_game| self.games_of(match_game));
        MatchResult {
            id: match_.id,
            round: match_.round,
            best_of: match_.best_of,
            players: Side::BOTH.map(player_on),
            winner: match_.winning_side(),
            live: match_.is_live(),
            bye: match_.is_bye(),
            walkover: match_.walkover.is_some() && !match_.is_bye(),
            games: games.map(|games| games.map(|game| game.counted(self.rules.level_39))).collect(),
        }
    }
}
