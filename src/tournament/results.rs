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
        self.matches.iter().filter(|fixture| fixture.round != Round::EXHIBITION)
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
            matches: self.matches.iter().map(|known| self.fixture(known)).collect(),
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
        let mut ranked: Vec<_> = players.map(|(player, scores)| (format.merit(&scores), player, scores)).collect();
        ranked.sort_by(|a, b| b.0.cmp(&a.0));
        let standing = |(merit, player, scores): &(_, &super::Entrant, Vec<Score>)| {
            let ((result, tie_break), mut scores) = (format.figures(merit), scores.clone());
            scores.sort_unstable_by(|a, b| b.cmp(a));
            let rank = ranked.partition_point(|(other, ..)| other > merit) + 1;
            Standing { rank, player: player.id, name: player.name.clone(), result, tie_break, scores }
        };
        ranked.iter().map(standing).collect()
    }

    fn fixture(&self, known: &Match) -> MatchResult {
        let contender = |side: Side| {
            let player = known.players[side]?;
            let (name, seed) = (self.name_of(player).to_owned(), self.seed_of(player));
            Some(MatchPlayer { player, name, seed, hearts: known.hearts()[side] })
        };
        let games = known.match_games.iter().filter_map(|match_game| self.games_of(match_game));
        MatchResult {
            id: known.id,
            round: known.round,
            best_of: known.best_of,
            players: Side::BOTH.map(contender),
            winner: known.winning_side(),
            live: known.is_live(),
            bye: known.is_bye(),
            walkover: known.walkover.is_some() && !known.is_bye(),
            games: games.map(|games| games.map(|game| game.counted(self.rules.level_39))).collect(),
        }
    }
}
