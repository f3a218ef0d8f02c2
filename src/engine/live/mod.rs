//! The slots that live sources feed.
//!
//! A connection takes a slot with its first game, or for Flipull and MoB4 with its first menu: the vacant one of the same key,
//! or a new one. A sender that reconnects in mid-game goes on with that game.
//! A slot that is in use goes to another connection only as `reconnect` allows.

mod reconnect;
mod stations;
mod status;

pub(super) use stations::{Admission, StationConfig};

use std::time::Instant;

use super::deferred::Deferred;
use super::delay::align;
use super::feed::{Feed, FeedInput};
use super::live_game::Storage;
use super::{SlotId, SourceStatus};
use crate::config::Settings;
use crate::format::event::room::RoomSeat;
use crate::game::flipull::rng::RngSnapshot;
use crate::game::{Millis, Region};
use crate::session::{Follower, Input, Reading};
use crate::source::capture::Capture;
use crate::source::{ConnectionId, Delivery, HangUp, Introduction, PlayerKey, Refused, limits};
use crate::timeline::{Header, MAX_ABSENCE, clean_name};

struct LiveConnection {
    id: ConnectionId,
    key: PlayerKey,
    region: Option<Region>,
    hang_up: Option<HangUp>,
    status: SourceStatus,
    follower: Follower,
    /// The player file that MoB4 named last.
    player_file: Option<String>,
    opened_at: Instant,
    last_frame_at: Instant,
}

struct PlayerSlot {
    id: SlotId,
    /// None for a station, whose `station_config` has its keys.
    key: Option<PlayerKey>,
    station_config: Option<StationConfig>,
    feed: Feed,
    link: Option<ConnectionId>,
    /// Where the last source was in its stream when it left, and when that was.
    left: Option<(Follower, Instant)>,
    /// A slot whose source has left stays on air until another source takes a slot.
    on_air: bool,
    /// The slot's region came from a source, and so does not hold for the next.
    has_detected_region: bool,
}

impl PlayerSlot {
    fn new(id: SlotId, key: Option<PlayerKey>, header: Header, now: Instant) -> Self {
        let feed = Feed::new(header, now);
        Self { id, key, station_config: None, feed, link: None, left: None, on_air: false, has_detected_region: false }
    }

    fn takes(&self, key: PlayerKey) -> bool {
        self.key == Some(key)
            || self.station_config.as_ref().is_some_and(|station_config| station_config.keys.contains(&key))
    }

    fn room_seat(&self) -> Option<RoomSeat> {
        self.key?.room_seat()
    }

    /// The slots of one group start their games together.
    fn group(&self, aligns_starts: bool) -> Option<u32> {
        match &self.station_config {
            Some(station_config) => station_config.group,
            None => (aligns_starts && self.link.is_some()).then_some(0),
        }
    }

    /// Until its first game, a slot goes by MoB4's player file. A station's player and the user's own name win over that.
    fn name_after_player_file(&mut self, name: Option<&str>, settings: &Settings) {
        let is_named = self.station_config.is_some() || (self.is_own() && settings.name != Settings::default().name);
        if !is_named && !self.feed.game.has_game() {
            let name = default_name(self.id, name, settings);
            self.feed.game.edit_header(|header| header.player = name);
        }
    }
}

#[derive(Default)]
pub(super) struct Live {
    links: Vec<LiveConnection>,
    slots: Vec<PlayerSlot>,
    admission: Admission,
    /// For slots outside an event.
    pub aligns_starts: bool,
    /// Whether the first game of a captured picture feeds the first station, and so on.
    pub capture_feeds_stations: bool,
    pub deferred: Deferred,
}

impl Live {
    pub fn connect(&mut self, id: ConnectionId, introduction: Introduction, now: Instant) -> Result<(), Refused> {
        let Introduction { protocol, mut key, peer, region, hang_up } = introduction;
        if protocol == Capture::PROTOCOL && self.capture_feeds_stations {
            key = key.local_index().and_then(|index| self.key_of_station(index)).unwrap_or(key);
        }
        if !self.admits(key) {
            return Err(Refused);
        }
        let may_replace =
            |slot: &&PlayerSlot| slot.takes(key) || (slot.station_config.is_none() && slot.link.is_none());
        let follows_game = self.slots.iter().filter(may_replace).any(|slot| slot.feed.game.has_post_game());
        self.links.push(LiveConnection {
            id,
            key,
            region,
            hang_up,
            status: SourceStatus { protocol, peer, frames: 0, malformed: 0, silence: Millis(0) },
            follower: if follows_game { Follower::after_game() } else { Follower::default() },
            player_file: None,
            opened_at: now,
            last_frame_at: now,
        });
        Ok(())
    }

    fn link(&self, id: ConnectionId) -> Option<&LiveConnection> {
        self.links.iter().find(|link| link.id == id)
    }

    fn slot_of(&self, id: ConnectionId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.link == Some(id))
    }

    pub fn has_slot(&self, id: ConnectionId) -> bool {
        self.slot_of(id).is_some()
    }

    /// A station keeps the event's region.
    pub fn set_detected_region(&mut self, id: ConnectionId, region: Region) {
        if let Some(link) = self.links.iter_mut().find(|link| link.id == id) {
            link.region = Some(region);
        }
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.link == Some(id) && slot.station_config.is_none()) {
            slot.feed.choose_region(region);
            slot.has_detected_region = true;
        }
    }

    pub fn count_malformed(&mut self, id: ConnectionId) {
        if let Some(link) = self.links.iter_mut().find(|link| link.id == id) {
            link.status.malformed += 1;
        }
    }

    /// Returns what would close its socket.
    pub fn disconnect(&mut self, id: ConnectionId, now: Instant) -> Option<HangUp> {
        let link = self.links.extract_if(.., |link| link.id == id).next()?;
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.link == Some(id)) {
            self.deferred.log(format!("Player {} lost its source", slot.id.0));
            slot.link = None;
            slot.left = Some((link.follower, now));
            slot.feed.delay.push(FeedInput::Suspend, None, now);
        }
        link.hang_up
    }

    fn disconnect_if(&mut self, is_ended: impl Fn(&Self, &LiveConnection) -> bool, now: Instant) {
        let ended: Vec<_> = self.links.iter().filter(|link| is_ended(self, link)).map(|link| link.id).collect();
        for id in ended {
            self.disconnect(id, now);
        }
    }

    /// The capture connects again with its next frames, under the keys that now apply.
    pub fn set_capture_feeds_stations(&mut self, feeds: bool, now: Instant) {
        self.capture_feeds_stations = feeds;
        self.disconnect_if(|_, link| link.status.protocol == Capture::PROTOCOL, now);
    }

    /// A reading for which there is no slot, as at a station that another source feeds, is counted and dropped.
    pub fn receive(
        &mut self,
        id: ConnectionId,
        reading: Reading,
        settings: &Settings,
        now: Instant,
    ) -> Result<Delivery, Refused> {
        self.replace_stale_link(id, &reading, now);
        let index = self.links.iter().position(|link| link.id == id).ok_or(Refused)?;
        self.links[index].status.frames += 1;
        self.links[index].last_frame_at = now;
        if !self.has_slot_for(id, self.links[index].key) {
            return Ok(Delivery::Taken);
        }
        let mut fed_slot = self.slot_of(id).or_else(|| self.resume_left_slot(index, &reading, now));
        let name = reading.player().filter(|_| fed_slot.is_none()).map(str::to_owned);
        let link = &mut self.links[index];
        let mut new_player_file = match &reading {
            Reading::Mob4(message) if message.player != link.player_file => Some(message.player.clone()),
            _ => None,
        };
        let mut inputs = Vec::new();
        let arrival = now.saturating_duration_since(link.opened_at).into();
        link.follower.push(reading, link.status.protocol.origin, arrival, |input| inputs.push(input));

        let mut delivery = Delivery::Taken;
        for input in inputs {
            let is_first = fed_slot.is_none();
            let slot = *fed_slot.get_or_insert_with(|| self.take_slot(index, name.as_deref(), settings, now));
            let slot = &mut self.slots[slot];
            if let Some(file) = new_player_file.take() {
                slot.name_after_player_file(file.as_deref(), settings);
                self.links[index].player_file = file;
            }
            if matches!(input, Input::Begin(..)) {
                delivery = Delivery::BeganGame;
            }
            slot.feed.push(input, is_first, slot.group(self.aligns_starts).is_some(), now);
        }
        Ok(delivery)
    }

    /// Returns the index of the slot that the connection with index `link` now feeds.
    fn take_slot(&mut self, link: usize, name: Option<&str>, settings: &Settings, now: Instant) -> usize {
        let LiveConnection { id, key, region, .. } = self.links[link];
        let own = self.slots.iter().position(|slot| slot.takes(key) && slot.link.is_none());
        let index = own.unwrap_or_else(|| {
            if self.slots.len() >= limits::MAX_CONNECTIONS
                && let Some(vacant) = self.slots.iter().position(|slot| slot.link.is_none())
            {
                self.slots.remove(vacant);
            }
            let id = self.free_id();
            let header =
                Header { player: default_name(id, name, settings), region: settings.region, ..Header::default() };
            self.slots.push(PlayerSlot::new(id, Some(key), header, now));
            self.slots.len() - 1
        });
        let slot = &mut self.slots[index];
        slot.link = Some(id);
        slot.left = None;
        if slot.station_config.is_none() && (region.is_some() || slot.has_detected_region) {
            slot.feed.choose_region(region.unwrap_or(settings.region));
            slot.has_detected_region = region.is_some();
        }
        self.deferred.log(format!("Player {} is live", slot.id.0));
        if !slot.on_air {
            self.put_fed_slots_on_air();
        }
        index
    }

    fn put_fed_slots_on_air(&mut self) {
        for slot in &mut self.slots {
            slot.on_air = slot.link.is_some() || slot.room_seat().is_some();
        }
    }

    fn free_id(&self) -> SlotId {
        (1..u32::MAX).map(SlotId).find(|&id| self.slots.iter().all(|slot| slot.id != id)).unwrap_or(SlotId(0))
    }

    /// The RNG of the first slot whose emulator runs Flipull.
    pub fn flipull_rng(&self) -> Option<RngSnapshot> {
        self.slots.iter().find_map(|slot| self.link(slot.link?)?.follower.flipull_rng())
    }

    /// Plays the frames that are due. True if there were any.
    pub fn advance(&mut self, storage: &mut Storage, now: Instant) -> bool {
        let aligns = self.aligns_starts;
        let waiting = self.slots.iter().filter(|slot| slot.feed.delay.is_waiting());
        for group in waiting.map(|slot| slot.group(aligns)).collect::<Vec<_>>() {
            // A connection that has no slot yet may be about to begin its first game.
            let is_whole = group != Some(0) || self.links.iter().all(|link| self.has_slot(link.id));
            let members = self.slots.iter_mut().filter(|slot| slot.group(aligns) == group);
            align(&mut members.map(|slot| &mut slot.feed.delay).collect::<Vec<_>>(), is_whole, now);
        }
        self.slots.iter_mut().fold(false, |changed, slot| slot.feed.advance(storage, now) | changed)
    }

    /// Plays all that is held back.
    pub fn flush(&mut self, storage: &mut Storage, now: Instant) {
        self.slots.iter_mut().for_each(|slot| slot.feed.flush(storage, now));
    }

    /// When the next frame that is held back goes out.
    pub fn due(&self) -> Option<Instant> {
        self.slots.iter().filter_map(|slot| slot.feed.delay.due()).min()
    }

    /// Ends the games whose sources are stuck, or gone for good. True if the picture changed.
    pub fn end_silent_games(&mut self, now: Instant) -> bool {
        for slot in &mut self.slots {
            if slot.left.take_if(|(_, at)| now.saturating_duration_since(*at) > MAX_ABSENCE.into()).is_some() {
                slot.feed.push(Input::End, false, false, now);
            }
        }
        self.slots.iter_mut().fold(false, |ended, slot| slot.feed.end_if_stuck(now) | ended)
    }

    /// With no slot named, the user's own. A station has none: it is changed through the event, so that this is logged.
    pub fn feed_or_own(&mut self, id: Option<SlotId>) -> Option<&mut Feed> {
        let is_wanted = |slot: &PlayerSlot| id.map_or(slot.is_own(), |id| slot.id == id && slot.station().is_none());
        self.slots.iter_mut().find(|slot| is_wanted(slot)).map(|slot| &mut slot.feed)
    }

    pub fn remove(&mut self, id: SlotId) {
        self.slots.retain(|slot| slot.id != id || slot.link.is_some() || slot.station_config.is_some());
    }

    /// Gives a player of the followed room a slot, game or no game. In an event, only stations have one.
    pub fn add_member(&mut self, room_seat: RoomSeat, name: &str, region: Region, now: Instant) {
        let key = PlayerKey::in_room(room_seat);
        match self.slots.iter_mut().find(|slot| slot.key == Some(key)) {
            Some(slot) if !name.is_empty() => slot.feed.game.edit_header(|it| name.clone_into(&mut it.player)),
            None if self.admission == Admission::Open => {
                let player =
                    if name.is_empty() { format!("Player {}", room_seat.index() + 1) } else { name.to_owned() };
                let header = Header { player, region, ..Header::default() };
                self.slots.push(PlayerSlot::new(self.free_id(), Some(key), header, now));
                self.put_fed_slots_on_air();
                self.slots.sort_by_key(PlayerSlot::room_seat);
            }
            _ => {}
        }
    }

    /// The seat in the followed room of a connection that has no slot for it yet.
    pub fn unknown_member(&self, id: ConnectionId) -> Option<RoomSeat> {
        let room_seat = self.link(id)?.key.room_seat()?;
        self.slots.iter().all(|slot| slot.room_seat() != Some(room_seat)).then_some(room_seat)
    }

    pub fn remove_member(&mut self, room_seat: RoomSeat, now: Instant) {
        self.disconnect_if(|_, link| link.key.room_seat() == Some(room_seat), now);
        self.slots.retain(|slot| slot.room_seat() != Some(room_seat));
    }
}

/// The name that the source gives, or else the usual one.
fn default_name(id: SlotId, given: Option<&str>, settings: &Settings) -> String {
    match given.map(clean_name).filter(|name| !name.is_empty()) {
        Some(name) => name,
        None if id == SlotId(1) => settings.name.clone(),
        None => format!("Player {}", id.0),
    }
}
