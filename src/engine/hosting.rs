//! How the live seats, the open event and the followed room act on each other.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use super::feed::Archive;
use super::live::Entry;
use super::room::Room;
use super::state::State;
use super::venue::Venue;
use super::{CommandError, DeskOrder, EngineHandle, Shared};
use crate::library::EventWriter;
use crate::source::Report;
use crate::source::follow::{Follower, RoomNews, RoomUrl};
use crate::tournament::Journal;
use crate::view::OnAir;

impl State {
    /// Plays the live frames that are due, and tells the event of them. Says whether there were any.
    pub fn advance_live(&mut self, now: Instant) -> bool {
        let mut archive = Archive { recorder: self.recorder.as_ref(), players: &mut self.players };
        let changed = self.live.advance(&mut archive, now);
        self.attend(now);
        changed
    }

    fn attend(&mut self, now: Instant) {
        let moments = self.live.take_moments();
        let Some(venue) = &mut self.venue else { return };
        venue.attend(moments, &mut self.live, now);
        std::mem::take(&mut venue.warnings).into_iter().for_each(|text| self.warn(text));
    }

    pub fn live_programme(&self, now: Instant) -> OnAir {
        if let Some(venue) = &self.venue {
            return venue.on_air(&self.live, now);
        }
        let (seats, slots) = self.live.on_air(now);
        OnAir { seats, billing: self.room.as_ref().map(|room| room.billing(&slots)).unwrap_or_default() }
    }

    /// Hands over the event that was open, to be dropped outside the lock.
    pub fn open_event(&mut self, journal: Journal, file: Option<EventWriter>, now: Instant) -> Option<Venue> {
        let earlier = self.close_event(now);
        self.live.set_entry(if file.is_some() { Entry::Guarded } else { Entry::Demo });
        (self.venue, self.stage) = (Some(Venue::open(journal, file, &mut self.live, now)), None);
        earlier
    }

    /// Returns what tells this demo from the next.
    pub fn open_demo_event(&mut self, journal: Journal, now: Instant) -> Result<Instant, CommandError> {
        match &self.venue {
            Some(venue) if !venue.is_demo() => return Err(CommandError::refused("Close the event first")),
            None if self.live.is_being_played() => {
                return Err(CommandError::refused("The demo would cut off a live game"));
            }
            _ => drop(self.open_event(journal, None, now)),
        }
        Ok(now)
    }

    /// What the delays hold still counts. A game that is being played can go on when the event is opened again.
    pub fn close_event(&mut self, now: Instant) -> Option<Venue> {
        self.live.flush(&mut Archive { recorder: self.recorder.as_ref(), players: &mut self.players }, now);
        self.attend(now);
        let venue = self.venue.take()?;
        venue.unplug(&mut self.live, now);
        self.live.set_entry(Entry::Open);
        Some(venue)
    }

    pub fn obey(&mut self, order: DeskOrder, now: Instant) -> Result<(), CommandError> {
        let outcome =
            self.venue.as_mut().ok_or(CommandError::refused("No event is open"))?.obey(order, &mut self.live, now);
        self.advance_live(now);
        outcome
    }

    /// `number` is the room's, which may be one that was followed earlier.
    fn hear(&mut self, number: u64, news: RoomNews, now: Instant) {
        let Some(room) = self.room.as_mut().filter(|room| room.number == number) else { return };
        match room.hear(news, &mut self.live, self.settings.region, now) {
            Some((connection, message)) => _ = self.report(connection, Report::Frame(message), now),
            None => _ = self.advance_live(now),
        }
    }
}

impl Shared {
    /// Changes the state for a source, and wakes the clock thread if a frame is now due before it would wake.
    pub(super) fn feed<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.change(|state| {
            let result = change(state);
            if state.is_clock_late() {
                self.rescheduled.notify_one();
            }
            result
        })
    }
}

impl EngineHandle {
    /// The JSON of `/api/state`. During an event, only this computer is answered.
    pub fn api_state(&self, peer: IpAddr) -> Option<String> {
        let state = self.shared.state.lock();
        if state.venue.as_ref().is_some_and(|venue| !venue.is_demo()) && !peer.is_loopback() {
            return None;
        }
        let players = state.live.players(|slot| state.room.as_ref().map(|room| room.victories(slot)));
        let results = state.venue.as_ref().map(|venue| Arc::clone(venue.results()));
        drop(state);
        // A result that a script has read must outlast a crash. A failure has been told to the user.
        let _ = self.shared.save_event();
        let mut json = serde_json::json!({ "players": players });
        results.into_iter().for_each(|results| json["event"] = serde_json::json!(*results));
        Some(json.to_string())
    }

    /// Leaves the room that was followed, and follows `url`.
    pub(super) fn follow(&self, url: Option<RoomUrl>) -> Result<(), CommandError> {
        let shared = Arc::clone(&self.shared);
        self.shared.feed(|state| {
            if let Some(room) = state.room.take() {
                room.leave(&mut state.live, Instant::now());
            }
            let Some(url) = url else { return Ok(()) };
            state.rooms_followed += 1;
            let (number, host) = (state.rooms_followed, url.host().to_owned());
            let tell = move |news| shared.feed(|state| state.hear(number, news, Instant::now()));
            let follower = Follower::start(url, tell)?;
            state.room = Some(Room::new(number, &host, follower));
            Ok(())
        })
    }
}
