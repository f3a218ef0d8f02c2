//! What the event controls can ask of an event, by button or as a line of JSON.

use std::path::PathBuf;

use serde::Deserialize;

use crate::engine::CommandError;
use crate::library::event_file::new_secrets;
use crate::tournament::{Action, EventRules, Journal, MAX_STATIONS, PlayerDetails, Secret, StationId};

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
    /// From a scorekeeper's phone. One whose `id` the event has already is passed over.
    #[serde(skip)]
    Submit { token: Secret, id: String, action: Action },
    /// Names that the roster has already are passed over.
    AddPlayers { names: Vec<String>, #[serde(default)] details: Vec<PlayerDetails> },
    AddScorekeeper { name: String },
    AddStations { count: usize },
    RenewSecret { station: StationId },
    /// Seats players who have yet to play at the empty stations.
    FillStations {},
    /// The same at all stations, which their players leave.
    SeatNextGroup {},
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
        let secret = || secrets(1)?.pop().ok_or(CommandError::NotNow("No secret could be made"));
        let action = match self {
            Self::Act(action) | Self::Submit { action, .. } => action,
            Self::AddPlayers { names, details } => event.action_to_add(&names, &details)?,
            Self::AddScorekeeper { name } => Action::InstallScorekeeper { name, token: secret()? },
            Self::AddStations { count: count @ 1..=MAX_STATIONS } => {
                Action::InstallStations { secrets: secrets(count)? }
            }
            Self::AddStations { .. } => return Err(CommandError::StationCount),
            Self::RenewSecret { station } => Action::SetSecret { station, secret: secret()? },
            Self::FillStations {} if event.vacancies().is_empty() => {
                return Err(CommandError::NotNow("There is no empty station, or nobody waits for one"));
            }
            Self::FillStations {} => Action::SeatAll { seats: event.vacancies() },
            Self::SeatNextGroup {} if event.next_group().is_empty() => {
                return Err(CommandError::NotNow("There is no station, or nobody waits for one"));
            }
            Self::SeatNextGroup {} => Action::SeatGroup { seats: event.next_group() },
            Self::Draw {} => Action::Draw { seeds: event.usual_seeds() },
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
