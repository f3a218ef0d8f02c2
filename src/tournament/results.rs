//! What an event may show to anybody: on air, in exports and in `/api/state`. It holds no secret.

use std::collections::HashMap;

use serde::Serialize;

use super::{Elimination, Event, Format, Match, MatchId, Placement, PlayerId, Purpose, Record, Round, Side, StationId};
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
    /// The named division that the player is in, or before the draw is on course for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub division: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub country: String,
    /// They are in a bracket, or before the draw on course for one.
    #[serde(skip)]
    pub qualifies: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchPlayer {
    pub player: PlayerId,
    pub name: String,
    pub seed: Option<u8>,
    pub hearts: u8,
    #[serde(skip)]
    pub station: Option<StationId>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchResult {
    #[serde(rename = "match")]
    pub id: MatchId,
    pub round: Round,
    /// See [`Event::title_of`].
    pub title: String,
    #[serde(skip)]
    pub division_index: usize,
    pub best_of: u8,
    pub players: [Option<MatchPlayer>; 2],
    pub winner: Option<Side>,
    pub live: bool,
    pub bye: bool,
    pub walkover: bool,
    /// The counted scores of each game that was seen.
    pub games: Vec<[Option<Score>; 2]>,
    pub armed: bool,
    /// How far down its round it stands, from 0 to 1.
    #[serde(skip)]
    pub height: f32,
    /// The match that the winner plays next.
    #[serde(skip)]
    pub next: Option<MatchId>,
    /// For a side with no player yet, as `Loser of 7`.
    #[serde(skip)]
    pub waits_for: [String; 2],
}

impl MatchResult {
    pub fn is_ready(&self) -> bool {
        self.winner.is_none() && self.players.iter().all(Option::is_some)
    }

    /// The player's hearts, or `W` for a walkover. It is empty before the match.
    pub fn score_text(&self, side: Side) -> String {
        let has_begun = self.live || self.players.iter().flatten().any(|player| player.hearts > 0);
        match &self.players[side] {
            Some(_) if self.walkover && self.winner == Some(side) => "W".to_owned(),
            Some(player) if !self.walkover && has_begun => player.hearts.to_string(),
            _ => String::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DivisionResult {
    /// It is empty for a lone bracket.
    pub name: String,
    pub players: usize,
    pub elimination: Elimination,
    pub champion: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Results {
    pub name: String,
    #[serde(skip)]
    pub format: Format,
    /// How many qualify.
    pub cut: usize,
    pub standings: Vec<Standing>,
    /// The byes of a losers bracket are left out, and so is a reset of the grand final until it is needed.
    pub matches: Vec<MatchResult>,
    pub champion: Option<String>,
    pub records: Vec<Record>,
    /// Empty until the draw.
    pub divisions: Vec<DivisionResult>,
    /// Those that are decided, the best first.
    pub placements: Vec<Placement>,
    /// Every place is decided.
    pub over: bool,
}

impl Results {
    /// The bracket's matches, round by round.
    pub fn bracket(&self) -> impl Iterator<Item = &MatchResult> {
        self.matches.iter().filter(|result| result.round != Round::Exhibition)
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
        let standings = self.standings();
        let is_listed = |match_: &&Match| match match_.round {
            Round::Reset => !match_.players.contains(&None),
            Round::Losers { .. } => !match_.is_bye(),
            _ => true,
        };
        Results {
            name: self.name.clone(),
            format: self.rules.qualifying,
            cut: if self.seeds.is_empty() { self.rules.qualifiers() } else { self.seeds.len() },
            matches: self.matches.iter().filter(is_listed).map(|match_| self.match_result(match_)).collect(),
            champion: self.champion().map(|player| self.name_of(player).to_owned()),
            records: self.records(),
            divisions: (0..self.divisions.len()).map(|division| self.division_result(division)).collect(),
            placements: self.placements(&standings),
            over: self.is_over(),
            standings,
        }
    }

    fn division_result(&self, index: usize) -> DivisionResult {
        let is_double = self.bracket().any(|match_| match_.round == Round::GrandFinal);
        DivisionResult {
            name: self.divisions[index].name.clone(),
            players: self.divisions[index].players.into(),
            elimination: if is_double { Elimination::Double } else { Elimination::Single },
            champion: self.deciding_match(index).map(|decider| self.name_of(decider.winner()).to_owned()),
        }
    }

    /// The name of the division of the player who is at `index` in the standings, if they qualify.
    fn division_of(&self, player: PlayerId, index: usize) -> Option<String> {
        if !self.seeds.is_empty() {
            return Some(self.divisions.get(self.place_in_draw(player)?.0)?.name.clone());
        }
        let mut above = 0;
        let holds_index = |division: &super::Division| {
            above += usize::from(division.players);
            index < above
        };
        Some(self.rules.split(usize::MAX).into_iter().find(holds_index)?.name)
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
        let standing = |(index, (key, player, scores)): (usize, &(_, &super::Entrant, Vec<Score>))| {
            let (result, tie_break) = format.columns(key);
            let mut scores = scores.clone();
            scores.sort_unstable_by(|a, b| b.cmp(a));
            let rank = ranked.partition_point(|(other, ..)| other > key) + 1;
            let division = self.division_of(player.id, index);
            let has_earned_it = !scores.is_empty() || !self.seeds.is_empty();
            Standing {
                rank,
                player: player.id,
                name: player.name.clone(),
                result,
                tie_break,
                qualifies: division.is_some(),
                division: division.filter(|name| has_earned_it && !name.is_empty()),
                country: player.details.country.clone(),
                scores,
            }
        };
        ranked.iter().enumerate().map(standing).collect()
    }

    fn match_result(&self, match_: &Match) -> MatchResult {
        let player_on = |side: Side| {
            let player = match_.players[side]?;
            let (name, seed) = (self.name_of(player).to_owned(), self.seed_of(player));
            let station = self.station_of(player).map(|station| station.id);
            Some(MatchPlayer { player, name, seed, hearts: match_.hearts()[side], station })
        };
        let games = match_.match_games.iter().filter_map(|match_game| self.games_of(match_game));
        MatchResult {
            id: match_.id,
            round: match_.round,
            title: self.title_of(match_),
            division_index: match_.division,
            best_of: match_.best_of,
            players: Side::BOTH.map(player_on),
            winner: match_.winning_side().filter(|_| match_.winner().is_some()),
            live: match_.is_live(),
            bye: match_.is_bye(),
            walkover: (match_.walkover.is_some() && !match_.is_bye()) || match_.is_forfeited(),
            games: games.map(|games| games.map(|game| game.counted(self.rules.level_39))).collect(),
            armed: match_.is_live() && match_.armed_at.is_some(),
            height: self.height_of(match_),
            next: self.next_played(match_),
            waits_for: Side::BOTH.map(|side| self.waits_for(match_, side).unwrap_or_default()),
        }
    }

    fn height_of(&self, match_: &Match) -> f32 {
        let round = self.bracket().filter(|other| (other.division, other.round) == (match_.division, match_.round));
        let above = round.take_while(|other| other.id != match_.id).count();
        (2 * above + 1) as f32 / f32::from(match_.round.places().max(2))
    }

    fn next_played(&self, match_: &Match) -> Option<MatchId> {
        let next = self.find_match(match_.next?.0)?;
        if next.is_bye() { self.next_played(next) } else { Some(next.id) }
    }

    fn waits_for(&self, match_: &Match, side: Side) -> Option<String> {
        if match_.players[side].is_some() || match_.stays_empty[side] {
            return None;
        }
        let place = Some((match_.id, side));
        let earlier = self.bracket().find(|earlier| earlier.next == place || earlier.loser_next == place)?;
        match earlier.walkover.filter(|_| earlier.is_bye()) {
            Some(through) => self.waits_for(earlier, through),
            None => Some(format!("{} of {}", if earlier.next == place { "Winner" } else { "Loser" }, earlier.id)),
        }
    }
}
