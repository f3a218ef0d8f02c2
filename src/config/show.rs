//! The settings of the show that belong to no layout: avatars, flags, title cards, record tables and motion. These names are stored.

use serde::{Deserialize, Serialize};

use super::outputs::SceneKind;
use crate::format::record_csv::player_key;
use crate::records::CustomTable;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerSettings {
    pub name: String,
    /// A country's code, or empty.
    pub flag: String,
    /// The name of a file in the pictures folder, or empty.
    pub avatar: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CardSettings {
    /// If it is empty, the scene's name stands in.
    pub headline: String,
    pub text: String,
    /// As for an avatar.
    pub picture: String,
    /// The countdown starts when the card goes on air. With 0 there is none.
    pub minutes: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Show {
    pub reduces_motion: bool,
    pub keeps_invisible: bool,
    pub players: Vec<PlayerSettings>,
    /// In the order of [`SceneKind::TITLE_CARDS`].
    pub cards: [CardSettings; 3],
    pub tables: Vec<CustomTable>,
}

impl Show {
    pub fn card(&self, scene: SceneKind) -> Option<&CardSettings> {
        self.cards.get(SceneKind::TITLE_CARDS.iter().position(|&card| card == scene)?)
    }

    pub fn player(&self, name: &str) -> PlayerSettings {
        let known = self.players.iter().find(|player| player_key(&player.name) == player_key(name));
        known.cloned().unwrap_or_else(|| PlayerSettings { name: name.to_owned(), ..PlayerSettings::default() })
    }

    /// A player with neither a flag nor an avatar is forgotten.
    pub fn set_player(&mut self, player: PlayerSettings) {
        self.players.retain(|other| player_key(&other.name) != player_key(&player.name));
        if !player.flag.is_empty() || !player.avatar.is_empty() {
            self.players.push(player);
        }
    }

    /// It takes the place of the table with its id, if there is one.
    pub fn set_table(&mut self, table: CustomTable) {
        self.tables.retain(|other| other.id != table.id);
        self.tables.push(table);
        self.tables.sort_by_key(|table| table.id);
    }

    /// The names of the pictures in use.
    pub fn pictures(&self) -> impl Iterator<Item = &String> {
        let avatars = self.players.iter().map(|player| &player.avatar);
        let logos = self.tables.iter().map(|table| &table.logo);
        avatars.chain(logos).chain(self.cards.iter().map(|card| &card.picture)).filter(|name| !name.is_empty())
    }
}
