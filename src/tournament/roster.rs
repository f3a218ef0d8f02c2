//! The players: adding them, their details, and the queue for the stations.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::action::require;
use super::{Action, Event, PlayerId, Refusal, StationId};
use crate::timeline::{clean_name, fold_name};

pub const MAX_PLAYERS: usize = 512;
/// A list of players in a sentence is cut short after this many.
const LISTED_NAMES: usize = 6;

/// What a roster says of a player, besides the name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerDetails {
    /// A name or a code, as it was written. It is empty if there is none.
    pub country: String,
    pub checked_in: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub id: PlayerId,
    pub name: String,
    pub details: PlayerDetails,
    pub is_out: bool,
    /// They were in a group that has made way for the next, so with no game they wait at the back of the queue.
    pub has_had_turn: bool,
}

impl Event {
    pub fn player(&self, id: PlayerId) -> Option<&Entrant> {
        self.players.get(self.players.binary_search_by_key(&id, |player| player.id).ok()?)
    }

    pub(super) fn player_mut(&mut self, id: PlayerId) -> Result<&mut Entrant, Refusal> {
        self.players.iter_mut().find(|player| player.id == id).ok_or(Refusal::Missing("player"))
    }

    pub fn name_of(&self, id: impl Into<Option<PlayerId>>) -> &str {
        id.into().and_then(|id| self.player(id)).map_or("Nobody", |player| &player.name)
    }

    /// As `Bot A, Bot B and 3 more`.
    pub fn list_of(&self, players: &[PlayerId]) -> String {
        let names: Vec<&str> = players.iter().take(LISTED_NAMES).map(|&player| self.name_of(player)).collect();
        match players.len() - names.len() {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }

    /// Splits `names` into those that can be added and those that the roster or the list has already.
    pub fn sort_out(&self, names: &[String]) -> (Vec<String>, Vec<String>) {
        self.partition_names(names, fold_name)
    }

    /// Two names with the same `key` are one player's.
    fn partition_names(&self, names: &[String], key: fn(&str) -> String) -> (Vec<String>, Vec<String>) {
        let mut keys: HashSet<String> = self.players.iter().map(|player| key(&player.name)).collect();
        let names = names.iter().map(|name| clean_name(name)).filter(|name| !name.is_empty());
        names.partition(|name| keys.insert(key(name)))
    }

    /// Adds those of `names` that the roster lacks. `details` goes with `names`, and may be shorter.
    pub fn action_to_add(&self, names: &[String], details: &[PlayerDetails]) -> Result<Action, Refusal> {
        let (new, known) = self.sort_out(names);
        if let Some(first) = known.into_iter().next().filter(|_| new.is_empty()) {
            return Err(Refusal::Namesake(first));
        }
        let details_of = |name: &String| {
            let given = names.iter().zip(details).find(|(given, _)| clean_name(given) == *name);
            given.map(|(_, details)| details.clone()).unwrap_or_default()
        };
        let has_details = details.iter().any(|it| *it != PlayerDetails::default());
        Ok(Action::AddPlayers { details: new.iter().filter(|_| has_details).map(details_of).collect(), names: new })
    }

    /// Refuses a name that a player has in another Unicode form. This is asked only of new actions, because a stored
    /// event may have both forms as two players, and must keep them.
    pub(super) fn check_new_names(&self, action: &Action) -> Result<(), Refusal> {
        let namesake = match action {
            Action::AddPlayers { names, .. } => self.sort_out(names).1.into_iter().next(),
            Action::RenamePlayer { player, name } => {
                Some(clean_name(name)).filter(|name| self.has_namesake(*player, name, fold_name))
            }
            _ => None,
        };
        namesake.map_or(Ok(()), |name| Err(Refusal::Namesake(name)))
    }

    pub(super) fn has_namesake(&self, player: PlayerId, name: &str, key: fn(&str) -> String) -> bool {
        self.players.iter().any(|other| other.id != player && key(&other.name) == key(name))
    }

    pub(super) fn add_players(&mut self, names: &[String], details: &[PlayerDetails]) -> Result<(), Refusal> {
        if self.players.len() + names.len() > MAX_PLAYERS {
            return Err(Refusal::TooMany(MAX_PLAYERS, "players"));
        }
        let (new, namesakes) = self.partition_names(names, str::to_lowercase);
        if let Some(name) = namesakes.into_iter().next() {
            return Err(Refusal::Namesake(name));
        }
        require(!new.is_empty() && new.len() == names.len(), "A name cannot be empty")?;
        for (index, name) in new.into_iter().enumerate() {
            let given = details.get(index).cloned().unwrap_or_default();
            self.players.push(Entrant {
                id: PlayerId(self.issued.players + 1 + index as u32),
                name,
                details: PlayerDetails { country: clean_name(&given.country), ..given },
                is_out: false,
                has_had_turn: false,
            });
        }
        Ok(())
    }

    /// Those with a game that counts, whether or not it is over.
    pub fn players_with_a_game(&self) -> HashSet<PlayerId> {
        self.games.iter().filter(|game| game.counts()).filter_map(|game| game.player).collect()
    }

    /// Check-in matters from when the first player is checked in.
    pub fn uses_check_in(&self) -> bool {
        self.players.iter().any(|player| player.details.checked_in)
    }

    /// The players who wait for a station to qualify at, the next first.
    pub fn queue(&self) -> Vec<PlayerId> {
        let (played, uses_check_in) = (self.players_with_a_game(), self.uses_check_in());
        let is_present = |player: &&Entrant| !player.is_out && (player.details.checked_in || !uses_check_in);
        let waits = |player: &&Entrant| !played.contains(&player.id) && self.station_of(player.id).is_none();
        let mut waiting: Vec<&Entrant> = self.players.iter().filter(is_present).filter(waits).collect();
        waiting.sort_by_key(|player| player.has_had_turn);
        waiting.into_iter().map(|player| player.id).collect()
    }

    /// The front of the queue, each with an empty station.
    pub fn vacancies(&self) -> Vec<(StationId, PlayerId)> {
        let empty = self.stations.iter().filter(|station| station.player.is_none());
        empty.map(|station| station.id).zip(self.queue()).collect()
    }

    /// The front of the queue, each with a station that the present group is to leave.
    pub fn next_group(&self) -> Vec<(StationId, PlayerId)> {
        self.stations.iter().map(|station| station.id).zip(self.queue()).collect()
    }
}
