//! What the event controls can ask of an event, by button or as a line of JSON.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;

use crate::engine::CommandError;
use crate::library::event_file::new_secrets;
use crate::tournament::{Action, Author, EventRules, Journal, JournalEntry, MAX_STATIONS, Refusal, Results, StationId};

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

/// The event as an order leaves it. An undo replays the whole journal, so this is worked out without the engine's lock.
pub(in crate::engine) struct EventDraft {
    /// The draft holds only while this is still the open event's journal.
    pub(super) base: Arc<Journal>,
    pub(super) journal: Arc<Journal>,
    pub(super) results: Arc<Results>,
}

impl EventDraft {
    pub fn new(base: Arc<Journal>, order: EventOrder) -> Result<Self, CommandError> {
        let action = order.into_action(&base)?;
        let mut journal = Journal::clone(&base);
        let entry = |by, action| JournalEntry { at: Timestamp::now(), by, action };
        journal.record(entry(Author::Desk, action)).map_err(CommandError::refused)?;
        while journal.event().due_award().is_some_and(|award| journal.record(entry(Author::Rules, award)).is_ok()) {}
        Ok(Self { base, results: Arc::new(journal.event().results()), journal: Arc::new(journal) })
    }
}

impl EventOrder {
    pub fn from_json(line: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(line).or_else(|_| serde_json::from_str(line).map(Self::Act))
    }

    fn into_action(self, journal: &Journal) -> Result<Action, CommandError> {
        let event = journal.event();
        let secrets = |count| {
            new_secrets(count).map_err(|error| CommandError::Refused(format!("No secret could be made: {error}")))
        };
        let action = match self {
            Self::Act(action) => action,
            Self::AddPlayers { names } => {
                let (names, known) = event.sort_out(&names);
                if let Some(first) = known.into_iter().next().filter(|_| names.is_empty()) {
                    return Err(CommandError::refused(Refusal::Namesake(first)));
                }
                Action::AddPlayers { names }
            }
            Self::AddStations { count: count @ 1..=MAX_STATIONS } => {
                Action::InstallStations { secrets: secrets(count)? }
            }
            Self::AddStations { .. } => {
                return Err(CommandError::Refused(format!("Add 1 to {MAX_STATIONS} stations")));
            }
            Self::RenewSecret { station } => Action::SetSecret {
                station,
                secret: secrets(1)?.pop().ok_or(CommandError::refused("No secret could be made"))?,
            },
            Self::FillStations {} if event.vacancies().is_empty() => {
                return Err(CommandError::refused("There is no empty station, or nobody waits for one"));
            }
            Self::FillStations {} => Action::SeatAll { seats: event.vacancies() },
            Self::Draw {} => Action::Draw { seeds: event.results().seeds(event.rules.bracket.into()) },
            Self::Undo {} => {
                Action::Undo { entry: journal.undoable().ok_or(CommandError::refused("There is nothing to undo"))?.id }
            }
            Self::Redo {} => {
                Action::Redo { entry: journal.redoable().ok_or(CommandError::refused("There is nothing to redo"))?.id }
            }
            Self::New { .. } | Self::Open(_) | Self::Demo { .. } | Self::Close {} => {
                return Err(CommandError::refused("This order does not change the open event"));
            }
        };
        Ok(action)
    }
}
