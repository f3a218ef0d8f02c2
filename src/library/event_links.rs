//! Makes the entries of an event's games say what the event says.
//!
//! The two are compared whole each time, so an undo, a crash or a replay that is filed late needs nothing of its own.

use std::collections::HashMap;

use super::{Library, LibraryError, schema};
use crate::records::{Entry, EventLink, Source};
use crate::tournament::{Event, Game, GameId};

const SET_LINK: &str =
    "UPDATE entries SET revision = ?2, details = json_set(details, '$.event', json(?3)) WHERE id = ?1";
/// A typed score is nothing without its event, so its entry is deleted.
const REMOVE_LINK: &str = "UPDATE entries SET revision = ?2, details = json_remove(details, '$.event'),
    deleted = deleted OR replay IS NULL WHERE id = ?1";

impl Library {
    pub fn follow_event(&mut self, event: &Event) -> Result<(), LibraryError> {
        let by_date = event.games.iter().flat_map(|game| game.replay_dates.iter().map(move |date| (date, game)));
        let recorded: HashMap<i64, &Game> = by_date.map(|(date, game)| (date.as_microsecond(), game)).collect();
        let mut unfiled: HashMap<GameId, &Game> =
            event.games.iter().filter(|game| game.station.is_none()).map(|game| (game.id, game)).collect();
        let mut changes: Vec<(i64, Option<EventLink>)> = Vec::new();
        for entry in &self.entries {
            let Entry { id, began, event: stored, .. } = &**entry;
            let stored = stored.as_deref().filter(|link| link.event.created == event.created);
            let game = match began {
                Some(began) => recorded.get(began).copied(),
                None => stored.and_then(|link| unfiled.remove(&link.game)),
            };
            let link = game.map(|game| EventLink::of(event, game));
            if link.as_ref() != stored {
                changes.push((id.0, link));
            }
        }
        if changes.is_empty() && unfiled.is_empty() {
            return Ok(());
        }
        self.write(|database, revision| {
            for game in event.games.iter().filter(|game| unfiled.contains_key(&game.id)) {
                let link = EventLink::of(event, game);
                let id = schema::put(database, revision, Source::Typed, &link.typed_record(game.began), None)?;
                changes.push((id.0, Some(link)));
            }
            for (id, link) in changes {
                match link {
                    Some(link) => {
                        database.prepare_cached(SET_LINK)?.execute((id, revision, schema::to_json(&link)?))?
                    }
                    None => database.prepare_cached(REMOVE_LINK)?.execute((id, revision))?,
                };
            }
            Ok(())
        })
    }
}
