//! How the live slots, the open event and the followed room act on each other.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use super::feed::Storage;
use super::live::Admission;
use super::open_event::{EventDraft, OpenEvent};
use super::room::Room;
use super::state::State;
use super::{CommandError, EngineHandle, Shared};
use crate::library::EventWriter;
use crate::source::Report;
use crate::source::follow::{RoomFollower, RoomNews, RoomUrl};
use crate::tournament::Journal;
use crate::view::Snapshot;

impl State {
    /// Plays the live frames that are due, and tells the event of them. Says whether there were any.
    pub fn advance_live(&mut self, now: Instant) -> bool {
        let mut storage = Storage { recorder: self.recorder.as_ref(), players: &mut self.players };
        let changed = self.live.advance(&mut storage, now);
        self.take_game_news(now);
        changed
    }

    fn take_game_news(&mut self, now: Instant) {
        let news = self.live.take_news();
        let Some(open_event) = &mut self.open_event else { return };
        open_event.take_game_news(news, &mut self.live, now);
        std::mem::take(&mut open_event.warnings).into_iter().for_each(|text| self.warn(text));
    }

    pub fn live_snapshot(&self, now: Instant) -> Snapshot {
        if let Some(open_event) = &self.open_event {
            return open_event.on_air(&self.live, now);
        }
        let (players, room_seats) = self.live.on_air(now);
        Snapshot {
            players,
            match_context: self.room.as_ref().map(|room| room.match_context(&room_seats)).unwrap_or_default(),
            ..Default::default()
        }
    }

    /// Hands over the event that was open, to be dropped outside the lock.
    pub fn open_event(&mut self, journal: Journal, file: Option<EventWriter>, now: Instant) -> Option<OpenEvent> {
        let earlier = self.close_event(now);
        self.live.set_entry(if file.is_some() { Admission::Guarded } else { Admission::Demo });
        (self.open_event, self.scene) = (Some(OpenEvent::open(journal, file, &mut self.live, now)), None);
        earlier
    }

    /// Returns what tells this demo from the next.
    pub fn open_demo_event(&mut self, journal: Journal, now: Instant) -> Result<Instant, CommandError> {
        match &self.open_event {
            Some(open_event) if !open_event.is_demo() => return Err(CommandError::refused("Close the event first")),
            None if self.live.is_being_played() => {
                return Err(CommandError::refused("The demo would cut off a live game"));
            }
            _ => drop(self.open_event(journal, None, now)),
        }
        Ok(now)
    }

    /// What the delays hold still counts. A game that is being played can go on when the event is opened again.
    pub fn close_event(&mut self, now: Instant) -> Option<OpenEvent> {
        self.live.flush(&mut Storage { recorder: self.recorder.as_ref(), players: &mut self.players }, now);
        self.take_game_news(now);
        let open_event = self.open_event.take()?;
        open_event.unplug(&mut self.live, now);
        self.live.set_entry(Admission::Open);
        Some(open_event)
    }

    /// See [`OpenEvent::commit`].
    pub fn commit_event(&mut self, draft: &EventDraft, now: Instant) -> bool {
        let is_committed = self.open_event.as_mut().is_some_and(|event| event.commit(draft, &mut self.live, now));
        self.advance_live(now);
        is_committed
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
        if state.open_event.as_ref().is_some_and(|open_event| !open_event.is_demo()) && !peer.is_loopback() {
            return None;
        }
        let players = state.live.players(|room_seat| state.room.as_ref().map(|room| room.victories(room_seat)));
        let results = state.open_event.as_ref().map(|open_event| Arc::clone(open_event.results()));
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
            let follower = RoomFollower::start(url, tell)?;
            state.room = Some(Room::new(number, &host, follower));
            Ok(())
        })
    }
}
