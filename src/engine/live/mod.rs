//! The slots that network sources feed.
//!
//! A connection takes a slot with its first game, or for MoB4 with its first menu: the vacant one of the same key, or a new one.
//! A sender that reconnects in mid-game goes on with that game.
//! A slot that is in use goes to another connection only as `reconnect` allows.

mod emulator;
mod reconnect;
mod report;
mod stations;

pub(super) use stations::{Admission, StationConfig};

use std::net::IpAddr;
use std::time::Instant;

use super::delay::align;
use super::feed::{Feed, FeedInput, GameSetup, Storage};
use super::live_game::LiveGame;
use super::status::SourceStatus;
use super::tetris_session::SlotId;
use crate::config::Settings;
use crate::format::Message;
use crate::format::event::room::RoomSeat;
use crate::format::mob4::bridge;
use crate::game::{Millis, Region};
use crate::source::{ConnectionId, PlayerKey, Protocol, limits};
use crate::timeline::{Header, MAX_ABSENCE, Mob4Follower, Mob4News, Origin, Split, Splitter, clean_name};

#[derive(Debug)]
struct LiveConnection {
    id: ConnectionId,
    key: PlayerKey,
    status: SourceStatus,
    splitter: Splitter,
    /// Only to time MoB4's frames for the delay.
    follower: Mob4Follower,
    /// The emulator's frame count, while it runs Flipull.
    flipull_frame: Option<u32>,
    /// The player file that MoB4 named last.
    player_file: Option<String>,
    opened_at: Instant,
    heard_at: Instant,
}

#[derive(Debug)]
struct PlayerSlot {
    id: SlotId,
    /// None for a station, whose `station_config` has its keys.
    key: Option<PlayerKey>,
    station_config: Option<StationConfig>,
    feed: Feed,
    link: Option<ConnectionId>,
    /// Where the last source was in its stream when it left, and when that was.
    left: Option<(Splitter, Instant)>,
    /// A slot whose source has left stays on air until another source takes a slot.
    on_air: bool,
}

impl PlayerSlot {
    fn new(id: SlotId, key: Option<PlayerKey>, header: Header, now: Instant) -> Self {
        Self { id, key, station_config: None, feed: Feed::new(header, now), link: None, left: None, on_air: false }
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

    fn unlink(&mut self, splitter: Splitter, now: Instant) {
        tracing::info!("Player {} lost its source", self.id.0);
        (self.link, self.left) = (None, Some((splitter, now)));
        self.feed.push(FeedInput::Suspend, false, now);
    }
}

#[derive(Debug, Default)]
pub(super) struct Live {
    links: Vec<LiveConnection>,
    slots: Vec<PlayerSlot>,
    entry: Admission,
    replaced: Vec<ConnectionId>,
    /// For slots outside an event.
    pub aligns_starts: bool,
}

impl Live {
    /// Says whether the sender is let in.
    pub fn connect(
        &mut self,
        id: ConnectionId,
        key: PlayerKey,
        protocol: Protocol,
        peer: IpAddr,
        now: Instant,
    ) -> bool {
        match self.links.iter().position(|link| link.id == id) {
            Some(index) => self.links[index].status.protocol = protocol,
            None if !self.admits(key) => return false,
            None => {
                let status = SourceStatus { protocol, peer, frames: 0, malformed: 0, silence: Millis(0) };
                let (follower, flipull_frame) = Default::default();
                let shows_result =
                    |slot: &PlayerSlot| matches!(&slot.feed.game, LiveGame::Tetris(session) if session.has_post_game());
                let may_replace =
                    |slot: &&PlayerSlot| slot.takes(key) || (slot.station_config.is_none() && slot.link.is_none());
                let follows_game = self.slots.iter().filter(may_replace).any(shows_result);
                let splitter = if follows_game { Splitter::after_game() } else { Splitter::default() };
                self.links.push(LiveConnection {
                    id,
                    key,
                    status,
                    splitter,
                    follower,
                    flipull_frame,
                    player_file: None,
                    opened_at: now,
                    heard_at: now,
                });
            }
        }
        true
    }

    pub fn is_connected(&self, id: ConnectionId) -> bool {
        self.links.iter().any(|link| link.id == id)
    }

    pub fn count_malformed(&mut self, id: ConnectionId) {
        if let Some(link) = self.links.iter_mut().find(|link| link.id == id) {
            link.status.malformed += 1;
        }
    }

    pub fn disconnect(&mut self, id: ConnectionId, now: Instant) {
        let Some(link) = self.links.extract_if(.., |link| link.id == id).next() else { return };
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.link == Some(id)) {
            slot.unlink(link.splitter, now);
        }
    }

    fn slot_of(&self, id: ConnectionId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.link == Some(id))
    }

    /// Counts a frame. Returns the index of its link, unless there is no slot that it may feed.
    fn hear(&mut self, id: ConnectionId, continues: impl Fn(&LiveConnection) -> bool, now: Instant) -> Option<usize> {
        self.replace_stale_link(id, continues, now);
        let index = self.links.iter().position(|link| link.id == id)?;
        self.links[index].status.frames += 1;
        self.links[index].heard_at = now;
        self.has_slot_for(id, self.links[index].key).then_some(index)
    }

    /// Says whether the frame began a game.
    pub fn receive(&mut self, id: ConnectionId, message: &Message, settings: &Settings, now: Instant) -> bool {
        self.receive_tetris(id, message, GameSetup::default(), settings, now)
    }

    fn receive_tetris(
        &mut self,
        id: ConnectionId,
        message: &Message,
        setup: GameSetup,
        settings: &Settings,
        now: Instant,
    ) -> bool {
        let Some(index) = self.hear(id, |old| old.splitter.is_continued_by(&message.stamped), now) else {
            return false;
        };
        let mut fed_slot = self.slot_of(id);
        let link = &mut self.links[index];
        let source = match link.status.protocol {
            Protocol::NestrisChamps => Origin::NestrisChamps,
            Protocol::OcrTcp | Protocol::OcrWebSocket => Origin::NestrisOcr,
            Protocol::Mob4Bridge => Origin::Bridge,
            Protocol::Emulator(_) => Origin::Emulator,
            Protocol::Capture => Origin::Capture,
        };
        if fed_slot.is_none() {
            let continues = |(splitter, _): &mut (Splitter, Instant)| splitter.is_continued_by(&message.stamped);
            let mut own = self.slots.iter_mut().enumerate().filter(|(_, slot)| slot.takes(link.key));
            if let Some(((splitter, _), (index, slot))) =
                own.find_map(|(index, slot)| Some((slot.left.take_if(continues)?, (index, slot))))
            {
                tracing::info!("Player {} goes on with its game", slot.id.0);
                (link.splitter, slot.link, slot.on_air, fed_slot) = (splitter, Some(id), true, Some(index));
                slot.feed.push(FeedInput::Resume, false, now);
            }
        }
        let mut began = false;
        let arrival: Millis = now.saturating_duration_since(link.opened_at).into();
        link.splitter.push(message.stamped, arrival, |split| {
            let (is_first, name) = (fed_slot.is_none(), message.player.as_deref());
            let index = *fed_slot.get_or_insert_with(|| take_slot(&mut self.slots, id, link.key, name, settings, now));
            let step = match split {
                Split::Begin(frame) => FeedInput::Begin { frame, source, setup, is_first, arrived: now },
                Split::Frame(frame) => FeedInput::Frame(frame),
                Split::End => FeedInput::End,
            };
            began |= matches!(split, Split::Begin(_));
            let slot = &mut self.slots[index];
            slot.feed.push(step, slot.group(self.aligns_starts).is_some(), now);
        });
        began
    }

    /// Says whether the message began a game or took a slot.
    pub fn receive_mob4(
        &mut self,
        id: ConnectionId,
        message: bridge::Message,
        settings: &Settings,
        now: Instant,
    ) -> bool {
        let continues =
            |old: &LiveConnection| message.reading.as_ref().is_some_and(|it| old.follower.is_continued_by(it));
        let Some(link) = self.hear(id, continues, now) else { return false };
        let (fed_slot, key) = (self.slot_of(id), self.links[link].key);
        let index = fed_slot.unwrap_or_else(|| take_slot(&mut self.slots, id, key, None, settings, now));
        if self.links[link].player_file != message.player {
            self.links[link].player_file.clone_from(&message.player);
            self.slots[index].name_after_player_file(message.player.as_deref(), settings);
        }
        let followed = message.reading.clone().map(|reading| self.links[link].follower.push(reading));
        let (slot, step) = (&mut self.slots[index], FeedInput::Mob4(Box::new(message)));
        let waits = slot.group(self.aligns_starts).is_some();
        match &followed {
            Some(Mob4News::Begin(frame)) => slot.feed.delay.begin(step, waits && !frame.is_partial, now),
            Some(Mob4News::Frame(frame)) => slot.feed.delay.push(step, Some(frame.tick.millis()), now),
            _ => slot.feed.delay.push(step, None, now),
        }
        fed_slot.is_none() || followed.is_some_and(|followed| followed.is_beginning())
    }

    /// Plays the frames that are due. Says whether there were any.
    pub fn advance(&mut self, storage: &mut Storage, now: Instant) -> bool {
        let aligns = self.aligns_starts;
        let waiting = self.slots.iter().filter(|slot| slot.feed.delay.is_waiting());
        for group in waiting.map(|slot| slot.group(aligns)).collect::<Vec<_>>() {
            // A connection that has no slot yet may be about to begin its first game.
            let is_whole = group != Some(0) || self.links.iter().all(|link| self.slot_of(link.id).is_some());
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

    /// Ends the games whose sources are stuck, or gone for good. Says whether the picture changed.
    pub fn end_silent_games(&mut self, now: Instant) -> bool {
        for slot in &mut self.slots {
            if slot.left.take_if(|(_, at)| now.saturating_duration_since(*at) > MAX_ABSENCE.into()).is_some() {
                slot.feed.push(FeedInput::End, false, now);
            }
        }
        self.slots.iter_mut().fold(false, |ended, slot| slot.feed.end_if_stuck(now) | ended)
    }

    /// A slot that is no station. Those are changed through the event, so that it is logged.
    pub fn feed_mut(&mut self, id: SlotId) -> Option<&mut Feed> {
        self.slots.iter_mut().find(|slot| slot.id == id && slot.station_config.is_none()).map(|slot| &mut slot.feed)
    }

    /// With no slot named, the user's own.
    pub fn feed_or_own(&mut self, id: Option<SlotId>) -> Option<&mut Feed> {
        self.feed_mut(id.or_else(|| self.slots.iter().find(|slot| slot.is_own()).map(|slot| slot.id))?)
    }

    pub fn game_mut(&mut self, id: Option<SlotId>) -> Option<&mut LiveGame> {
        self.feed_or_own(id).map(|feed| &mut feed.game)
    }

    /// Unless it is a station.
    pub fn game_fed_by(&mut self, id: ConnectionId) -> Option<&mut LiveGame> {
        self.game_mut(Some(self.slots[self.slot_of(id)?].id))
    }

    pub fn remove(&mut self, id: SlotId) {
        self.slots.retain(|slot| slot.id != id || slot.link.is_some() || slot.station_config.is_some());
    }

    /// Gives a player of the followed room a slot, game or no game. In an event, only stations have one.
    pub fn add_member(&mut self, room_seat: RoomSeat, name: &str, region: Region, now: Instant) {
        let key = PlayerKey::in_room(room_seat);
        match self.slots.iter_mut().find(|slot| slot.key == Some(key)) {
            Some(slot) if !name.is_empty() => slot.feed.game.edit_header(|it| name.clone_into(&mut it.player)),
            None if self.entry == Admission::Open => {
                let player =
                    if name.is_empty() { format!("Player {}", room_seat.index() + 1) } else { name.to_owned() };
                let header = Header { player, region, ..Header::default() };
                self.slots.iter_mut().for_each(|slot| slot.on_air = slot.link.is_some() || slot.room_seat().is_some());
                self.slots
                    .push(PlayerSlot { on_air: true, ..PlayerSlot::new(free_id(&self.slots), Some(key), header, now) });
                self.slots.sort_by_key(PlayerSlot::room_seat);
            }
            _ => {}
        }
    }

    pub fn has_member(&self, room_seat: RoomSeat) -> bool {
        self.slots.iter().any(|slot| slot.room_seat() == Some(room_seat))
    }

    pub fn remove_member(&mut self, room_seat: RoomSeat) {
        self.slots.retain(|slot| slot.room_seat() != Some(room_seat));
    }
}

fn free_id(slots: &[PlayerSlot]) -> SlotId {
    (1..u32::MAX).map(SlotId).find(|&id| slots.iter().all(|slot| slot.id != id)).unwrap_or(SlotId(0))
}

/// The name that the source gives, or else the usual one.
fn default_name(id: SlotId, given: Option<&str>, settings: &Settings) -> String {
    match given.map(clean_name).filter(|name| !name.is_empty()) {
        Some(name) => name,
        None if id == SlotId(1) => settings.name.clone(),
        None => format!("Player {}", id.0),
    }
}

/// Returns the index of the slot that the connection now feeds.
fn take_slot(
    slots: &mut Vec<PlayerSlot>,
    link: ConnectionId,
    key: PlayerKey,
    name: Option<&str>,
    settings: &Settings,
    now: Instant,
) -> usize {
    let own = slots.iter().position(|slot| slot.takes(key) && slot.link.is_none());
    let index = own.unwrap_or_else(|| {
        if slots.len() >= limits::MAX_CONNECTIONS
            && let Some(vacant) = slots.iter().position(|slot| slot.link.is_none())
        {
            slots.remove(vacant);
        }
        let id = free_id(slots);
        let player = default_name(id, name, settings);
        slots.push(PlayerSlot::new(
            id,
            Some(key),
            Header { player, region: settings.region, ..Header::default() },
            now,
        ));
        slots.len() - 1
    });
    (slots[index].link, slots[index].left) = (Some(link), None);
    tracing::info!("Player {} is live", slots[index].id.0);
    if !slots[index].on_air {
        slots.iter_mut().for_each(|slot| slot.on_air = slot.link.is_some() || slot.room_seat().is_some());
    }
    index
}
