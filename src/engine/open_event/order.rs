//! What the event controls can ask of an event, by button or as a line of JSON.

use std::path::PathBuf;

use serde::Deserialize;

use crate::engine::CommandError;
use crate::library::event_file::new_secrets;
use crate::tournament::{Action, EventRules, Journal, MAX_STATIONS, Refusal, StationId};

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

    pub(super) fn into_action(self, journal: &Journal) -> Result<Action, CommandError> {
        let event = journal.event();
        let secrets = |count| new_secrets(count).map_err(CommandError::NoSecret);
        let action = match self {
            Self::Act(action) => action,
            Self::AddPlayers { names } => {
                let (names, known) = event.sort_out(&names);
                if let Some(first) = known.into_iter().next().filter(|_| names.is_empty()) {
                    return Err(Refusal::Namesake(first).into());
                }
                Action::AddPlayers { names }
            }
            Self::AddStations { count: count @ 1..=MAX_STATIONS } => {
                Action::InstallStations { secrets: secrets(count)? }
            }
            Self::AddStations { .. } => return Err(CommandError::StationCount),
            Self::RenewSecret { station } => Action::SetSecret {
                station,
                secret: secrets(1)?.pop().ok_or(CommandError::NotNow("No secret could be made"))?,
            },
            Self::FillStations {} if event.vacancies().is_empty() => {
                return Err(CommandError::NotNow("There is no empty station, or nobody waits for one"));
            }
            Self::FillStations {} => Action::SeatAll { seats: event.vacancies() },
            Self::Draw {} => Action::Draw { seeds: event.results().seeds(event.rules.bracket.into()) },
            Self::Undo {} => {
                Action::Undo { entry: journal.undoable().ok_or(CommandError::NotNow("There is nothing to undo"))?.id }
            }
            Self::Redo {} => {
                Action::Redo { entry: journal.redoable().ok_or(CommandError::NotNow("There is nothing to redo"))?.id }
            }
            Self::New { .. } | Self::Open(_) | Self::Demo { .. } | Self::Close {} => {
                return Err(CommandError::NotNow("This order does not change the open event"));
            }
        };
        Ok(action)
    }
}
