//! What the event controls can ask of an event, by button or as a line of JSON.

use std::path::PathBuf;
use std::time::Instant;

use serde::Deserialize;

use super::OpenEvent;
use crate::engine::CommandError;
use crate::engine::live::Live;
use crate::library::event_file::new_secrets;
use crate::tournament::{Action, EventRules, MAX_STATIONS, Refusal, StationId};

/// All but the first four become an [`Action`], filled in from the event as it stands.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[rustfmt::skip]
pub enum EventOrder {
    #[serde(skip)]
    New { name: String, rules: EventRules },
    #[serde(skip)]
    Open(PathBuf),
    /// The built-in event, with its waits `pace` times as short.
    #[serde(skip)]
    Demo { pace: u32 },
    Close {},
    #[serde(skip)]
    Act(Action),
    /// Names that the roster has already are passed over.
    AddPlayers { names: Vec<String> },
    AddStations { count: usize },
    RenewSecret { station: StationId },
    /// Seats players who have yet to play at the empty stations.
    FillStations {},
    /// Seeds the bracket from the standings.
    Draw {},
    Undo {},
    Redo {},
}

impl EventOrder {
    pub fn from_json(line: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(line).or_else(|_| serde_json::from_str(line).map(Self::Act))
    }
}

impl OpenEvent {
    pub(in crate::engine) fn apply_order(
        &mut self,
        order: EventOrder,
        live: &mut Live,
        now: Instant,
    ) -> Result<(), CommandError> {
        let (journal, event) = (&self.journal, self.journal.event());
        let secrets = |count| {
            new_secrets(count).map_err(|error| CommandError::Refused(format!("No secret could be made: {error}")))
        };
        let action = match order {
            EventOrder::Act(action) => action,
            EventOrder::AddPlayers { names } => {
                let (names, known) = event.sort_out(&names);
                if let Some(first) = known.into_iter().next().filter(|_| names.is_empty()) {
                    return Err(CommandError::refused(Refusal::Namesake(first)));
                }
                Action::AddPlayers { names }
            }
            EventOrder::AddStations { count: count @ 1..=MAX_STATIONS } => {
                Action::InstallStations { secrets: secrets(count)? }
            }
            EventOrder::AddStations { .. } => {
                return Err(CommandError::Refused(format!("Add 1 to {MAX_STATIONS} stations")));
            }
            EventOrder::RenewSecret { station } => Action::SetSecret {
                station,
                secret: secrets(1)?.pop().ok_or(CommandError::refused("No secret could be made"))?,
            },
            EventOrder::FillStations {} if event.vacancies().is_empty() => {
                return Err(CommandError::refused("There is no empty station, or nobody waits for one"));
            }
            EventOrder::FillStations {} => Action::SeatAll { seats: event.vacancies() },
            EventOrder::Draw {} => Action::Draw { seeds: self.results.seeds(event.rules.bracket.into()) },
            EventOrder::Undo {} => {
                Action::Undo { entry: journal.undoable().ok_or(CommandError::refused("There is nothing to undo"))?.id }
            }
            EventOrder::Redo {} => {
                Action::Redo { entry: journal.redoable().ok_or(CommandError::refused("There is nothing to redo"))?.id }
            }
            EventOrder::New { .. } | EventOrder::Open(_) | EventOrder::Demo { .. } | EventOrder::Close {} => {
                return Ok(());
            }
        };
        self.act(action, live, now).map_err(CommandError::refused)
    }
}
