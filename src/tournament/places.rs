//! Final places. Players who go out in one round share a place, and each division ranks below the one before.

use serde::Serialize;

use super::{Event, Match, PlayerId, Results, Round, Side, Standing};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Placement {
    /// In the whole event, from 1.
    pub place: usize,
    pub player: PlayerId,
    pub name: String,
    /// The index of the player's division and their place in it. None for a player who did not qualify.
    #[serde(skip)]
    pub in_division: Option<(usize, usize)>,
}

/// `1st`, `12th`, `23rd`.
pub fn ordinal(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

impl Results {
    /// Where a place was earned, if that is not plain: `Silver champion`, `3rd in Silver` or `Qualifying`.
    pub fn note_on(&self, placement: &Placement) -> String {
        let Some((division, place)) = placement.in_division else { return "Qualifying".to_owned() };
        match (self.divisions.get(division).map_or("", |it| &it.name), place) {
            ("", 1) => "Champion".to_owned(),
            ("", _) => String::new(),
            (name, 1) => format!("{name} champion"),
            (name, _) if division == 0 => name.to_owned(),
            (name, _) => format!("{} in {name}", ordinal(place)),
        }
    }
}

impl Event {
    /// The match that has made the division's champion.
    pub fn deciding_match(&self, division: usize) -> Option<&Match> {
        let is_deciding = |match_: &&Match| {
            let needs_reset = match_.next.is_some() && match_.winning_side() == Some(Side::Right);
            match_.division == division && match_.round.is_final() && match_.winner().is_some() && !needs_reset
        };
        self.bracket().find(is_deciding)
    }

    /// The winner of the first division.
    pub fn champion(&self) -> Option<PlayerId> {
        self.deciding_match(0)?.winner()
    }

    /// Whether every place of every division is decided.
    pub fn is_over(&self) -> bool {
        !self.seeds.is_empty() && !self.bracket().any(Match::is_ready)
    }

    /// The division's places that are decided, the best first.
    fn places_in(&self, division: usize) -> Vec<(usize, PlayerId)> {
        let decider = self.deciding_match(division);
        let mut places = vec![(1, decider.and_then(Match::winner)), (2, decider.and_then(Match::loser))];
        let matches: Vec<&Match> =
            self.bracket().filter(|it| it.division == division && !it.round.is_final()).collect();
        for round in matches.chunk_by(|a, b| a.round == b.round).rev() {
            if round[0].round == Round::ThirdPlace {
                places.push((3, round[0].winner()));
            }
            let shared = places.len() + 1;
            let eliminating = round.iter().filter(|match_| match_.loser_next.is_none() && !match_.is_bye());
            places.extend(eliminating.map(|match_| (shared, match_.loser())));
        }
        let mut decided: Vec<_> = places.into_iter().filter_map(|(place, player)| Some((place, player?))).collect();
        decided.sort_by_key(|&(place, player)| (place, self.seed_of(player)));
        decided
    }

    /// The places that are decided, the best first. Players who have a game but did not qualify come last, by the standings.
    pub(super) fn placements(&self, standings: &[Standing]) -> Vec<Placement> {
        let placement = |place, player, in_division| Placement {
            place,
            player,
            name: self.name_of(player).to_owned(),
            in_division,
        };
        let (mut placements, mut above) = (Vec::new(), 0);
        for (index, division) in self.divisions.iter().enumerate() {
            let own = self.places_in(index).into_iter();
            placements.extend(own.map(|(place, player)| placement(above + place, player, Some((index, place)))));
            above += usize::from(division.players);
        }
        let has_missed = |it: &&Standing| above > 0 && !it.scores.is_empty() && !self.seeds.contains(&it.player);
        let missed: Vec<&Standing> = standings.iter().filter(has_missed).collect();
        for standing in &missed {
            let ahead = missed.partition_point(|other| other.rank < standing.rank);
            placements.push(placement(above + ahead + 1, standing.player, None));
        }
        placements
    }
}
