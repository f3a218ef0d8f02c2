//! What an event says of a library entry: its round and match, and the organizer's corrections.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Category, Contest, Record, RecordStats};
use crate::game::Region;
use crate::game::tetris::{Mode, Score};
use crate::tournament::{Event, Game, GameId, Purpose};

/// The reason for practice of a game that the organizer has voided or struck out.
const VOIDED: &str = "voided";

/// These names are stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventName {
    /// See [`Event::created`].
    pub created: Timestamp,
    pub name: String,
}

impl EventName {
    pub fn of(event: &Event) -> Self {
        Self { created: event.created, name: event.name.clone() }
    }
}

/// These names are stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventLink {
    pub event: EventName,
    pub game: GameId,
    /// `Qualifying`, `Warm-up`, `Voided` or a round.
    pub stage: String,
    /// As `Bot A v Bot B, game 2`.
    pub in_match: Option<String>,
    pub player: Option<String>,
    /// The organizer's, in place of the station's.
    pub score: Option<Score>,
    /// It went into the standings or a match.
    pub counts: bool,
    pub is_voided: bool,
}

impl EventLink {
    pub fn of(event: &Event, game: &Game) -> Self {
        let in_match = if let Purpose::Match(id) = game.purpose { event.find_match(id) } else { None };
        Self {
            event: EventName::of(event),
            game: game.id,
            stage: event.occasion_of(game),
            in_match: in_match.map(|it| format!("{}, game {}", event.players_of(it), it.number_of(Some(game.id)))),
            player: game.player.map(|player| event.name_of(player).to_owned()),
            score: game.correction,
            counts: game.counts(),
            is_voided: game.is_struck_out,
        }
    }

    /// The record of a score that was typed in, and so has no replay.
    pub fn typed_record(&self, date: Timestamp) -> Record {
        let contest = Contest::Tetris { region: Region::default(), mode: Mode::A, start: None, height: None };
        Record {
            player: self.player.clone().unwrap_or_default(),
            category: Category { is_bot: false, contest },
            date: Some(date),
            note: String::new(),
            figures: RecordStats { score: self.score, ..RecordStats::default() },
            credits: None,
        }
    }

    pub fn applied_to(&self, mut record: Record) -> Record {
        record.player = self.player.clone().unwrap_or(record.player);
        let stats = &mut record.figures;
        if let Some(score) = self.score {
            stats.score = Some(score);
            stats.maxout.take_if(|_| score < Score::CAP);
        }
        if self.is_voided {
            stats.practice = Some(VOIDED.to_owned());
        } else if self.counts {
            stats.practice = None;
        }
        record
    }

    /// As `Winter Cup · Final · Bot A v Bot B, game 2`.
    pub fn text(&self) -> String {
        let parts = [Some(&self.event.name), Some(&self.stage), self.in_match.as_ref()];
        parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" · ")
    }
}
