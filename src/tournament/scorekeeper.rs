//! Scorekeepers: helpers who enter score cards and seat players from a phone, each with a token of their own.

use serde::{Deserialize, Serialize};

use super::action::require;
use super::{Event, Refusal, Secret};
use crate::timeline::{clean_name, fold_name};

const MAX_SCOREKEEPERS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Scorekeeper {
    pub name: String,
    pub token: Secret,
}

/// Who sent an action from a phone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub scorekeeper: String,
    /// The phone makes it up, and sends the same again if it gets no answer.
    pub id: String,
}

impl Event {
    pub fn scorekeeper_with(&self, token: &str) -> Option<&Scorekeeper> {
        self.scorekeepers.iter().find(|scorekeeper| scorekeeper.token.is(token))
    }

    pub(super) fn add_scorekeeper(&mut self, name: &str, token: &Secret) -> Result<(), Refusal> {
        let name = clean_name(name);
        require(!name.is_empty(), "A name cannot be empty")?;
        let is_new = self.scorekeepers.iter().all(|other| fold_name(&other.name) != fold_name(&name));
        require(is_new, "Another scorekeeper has that name")?;
        let is_unused = self.scorekeeper_with(token.reveal()).is_none();
        require(token.is_valid() && is_unused, "Each token is different, and has 8 to 64 letters, digits and hyphens")?;
        if self.scorekeepers.len() == MAX_SCOREKEEPERS {
            return Err(Refusal::TooMany(MAX_SCOREKEEPERS, "scorekeepers"));
        }
        self.scorekeepers.push(Scorekeeper { name, token: token.clone() });
        Ok(())
    }

    pub(super) fn withdraw_scorekeeper(&mut self, name: &str) -> Result<(), Refusal> {
        let index = self.scorekeepers.iter().position(|scorekeeper| scorekeeper.name == name);
        self.scorekeepers.remove(index.ok_or(Refusal::Missing("scorekeeper"))?);
        Ok(())
    }
}
