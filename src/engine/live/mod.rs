//! The seats that network sources feed.
//!
//! A connection takes a seat with its first game, or for MoB4 with its first menu: the vacant one of the same key, or a new one.
//! A sender that reconnects in mid-game goes on with that game.
//! A seat that is in use goes to another connection only as `reconnect` allows.

mod emulator;
mod posts;
mod reconnect;
mod report;

pub(super) use posts::{Entry, Post};

use std::net::IpAddr;
use std::time::Instant;

use super::delay::align;
use super::feed::{Archive, Feed, Setup, Step};
use super::occupant::Occupant;
use super::seat::SeatId;
use super::status::SourceStatus;
use crate::config::Settings;
use crate::format::Message;
use crate::format::event::room::Slot;
use crate::format::mob4::bridge;
use crate::game::{Millis, Region};
use crate::source::{ConnectionId, PlayerKey, Protocol, limits};
use crate::timeline::{Followed, Follower, Header, MAX_ABSENCE, Origin, Split, Splitter, clean_name};

#[derive(Debug)]
struct Link {
    id: ConnectionId,
    key: PlayerKey,
    status: SourceStatus,
    splitter: Splitter,
    /// Only to time MoB4's frames for the delay.
    follower: Follower,
    /// The emulator's frame count, while it runs Flipull.
    flipull_frame: Option<u32>,
    /// The player file that MoB4 named last.
    player_file: Option<String>,
    opened_at: Instant,
    heard_at: Instant,
}

#[derive(Debug)]
struct Place {
    id: SeatId,
    /// None for a station, whose post has its keys.
    key: Option<PlayerKey>,
    post: Option<Post>,
    feed: Feed,
    link: Option<ConnectionId>,
    /// Where the last source was in its stream when it left, and when that was.
    left: Option<(Splitter, Instant)>,
    /// A seat whose source has left stays on air until another source takes a seat.
    on_air: bool,
}

impl Place {
    fn new(id: SeatId, key: Option<PlayerKey>, header: Header, now: Instant) -> Self {
        Self { id, key, post: None, feed: Feed::new(header, now), link: None, left: None, on_air: false }
    }

    fn takes(&self, key: PlayerKey) -> bool {
        self.key == Some(key) || self.post.as_ref().is_some_and(|post| post.keys.contains(&key))
    }

    fn slot(&self) -> Option<Slot> {
        self.key?.slot()
    }

    /// The seats of one group start their games together.
    fn group(&self, aligns_starts: bool) -> Option<u32> {
        match &self.post {
            Some(post) => post.group,
            None => (aligns_starts && self.link.is_some()).then_some(0),
        }
    }

    /// Until its first game, a seat goes by MoB4's player file. A station's player and the user's own name win over that.
    fn name_after_player_file(&mut self, name: Option<&str>, settings: &Settings) {
        let is_named = self.post.is_some() || (self.is_own() && settings.name != Settings::default().name);
        if !is_named && !self.feed.seat.has_game() {
            let name = seat_name(self.id, name, settings);
            self.feed.seat.edit_header(|header| header.player = name);
        }
    }

    fn unlink(&mut self, splitter: Splitter, now: Instant) {
        tracing::info!("Seat {} lost its source", self.id.0);
        (self.link, self.left) = (None, Some((splitter, now)));
        self.feed.push(Step::Suspend, false, now);
    }
}

#[derive(Debug, Default)]
pub(super) struct Live {
    links: Vec<Link>,
    places: Vec<Place>,
    entry: Entry,
    replaced: Vec<ConnectionId>,
    /// For seats outside an event.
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
                    |place: &Place| matches!(&place.feed.seat, Occupant::Tetris(seat) if seat.has_post_game());
                let may_replace = |place: &&Place| place.takes(key) || (place.post.is_none() && place.link.is_none());
                let follows_game = self.places.iter().filter(may_replace).any(shows_result);
                let splitter = if follows_game { Splitter::after_game() } else { Splitter::default() };
                self.links.push(Link {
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
        if let Some(place) = self.places.iter_mut().find(|place| place.link == Some(id)) {
            place.unlink(link.splitter, now);
        }
    }

    fn place_of(&self, id: ConnectionId) -> Option<usize> {
        self.places.iter().position(|place| place.link == Some(id))
    }

    /// Counts a frame. Returns the index of its link, unless there is no seat that it may feed.
    fn hear(&mut self, id: ConnectionId, continues: impl Fn(&Link) -> bool, now: Instant) -> Option<usize> {
        self.replace_stale_link(id, continues, now);
        let index = self.links.iter().position(|link| link.id == id)?;
        self.links[index].status.frames += 1;
        self.links[index].heard_at = now;
        self.has_seat_for(id, self.links[index].key).then_some(index)
    }

    /// Says whether the frame began a game.
    pub fn receive(&mut self, id: ConnectionId, message: &Message, settings: &Settings, now: Instant) -> bool {
        self.receive_tetris(id, message, Setup::default(), settings, now)
    }

    fn receive_tetris(
        &mut self,
        id: ConnectionId,
        message: &Message,
        setup: Setup,
        settings: &Settings,
        now: Instant,
    ) -> bool {
        let Some(index) = self.hear(id, |old| old.splitter.is_continued_by(&message.stamped), now) else {
            return false;
        };
        let mut seated = self.place_of(id);
        let link = &mut self.links[index];
        let source = match link.status.protocol {
            Protocol::NestrisChamps => Origin::NestrisChamps,
            Protocol::OcrTcp | Protocol::OcrWebSocket => Origin::NestrisOcr,
            Protocol::Mob4Bridge => Origin::Bridge,
            Protocol::Emulator(_) => Origin::Emulator,
            Protocol::Capture => Origin::Capture,
        };
        if seated.is_none() {
            let continues = |(splitter, _): &mut (Splitter, Instant)| splitter.is_continued_by(&message.stamped);
            let mut own = self.places.iter_mut().enumerate().filter(|(_, place)| place.takes(link.key));
            if let Some(((splitter, _), (index, place))) =
                own.find_map(|(index, place)| Some((place.left.take_if(continues)?, (index, place))))
            {
                tracing::info!("Seat {} goes on with its game", place.id.0);
                (link.splitter, place.link, place.on_air, seated) = (splitter, Some(id), true, Some(index));
                place.feed.push(Step::Resume, false, now);
            }
        }
        let mut began = false;
        let arrival: Millis = now.saturating_duration_since(link.opened_at).into();
        link.splitter.push(message.stamped, arrival, |split| {
            let (is_first, name) = (seated.is_none(), message.player.as_deref());
            let index = *seated.get_or_insert_with(|| take_seat(&mut self.places, id, link.key, name, settings, now));
            let step = match split {
                Split::Begin(frame) => Step::Begin { frame, source, setup, is_first, arrived: now },
                Split::Frame(frame) => Step::Frame(frame),
                Split::End => Step::End,
            };
            began |= matches!(split, Split::Begin(_));
            let place = &mut self.places[index];
            place.feed.push(step, place.group(self.aligns_starts).is_some(), now);
        });
        began
    }

    /// Says whether the message began a game or took a seat.
    pub fn receive_mob4(
        &mut self,
        id: ConnectionId,
        message: bridge::Message,
        settings: &Settings,
        now: Instant,
    ) -> bool {
        let continues = |old: &Link| message.reading.as_ref().is_some_and(|it| old.follower.is_continued_by(it));
        let Some(link) = self.hear(id, continues, now) else { return false };
        let (seated, key) = (self.place_of(id), self.links[link].key);
        let index = seated.unwrap_or_else(|| take_seat(&mut self.places, id, key, None, settings, now));
        if self.links[link].player_file != message.player {
            self.links[link].player_file.clone_from(&message.player);
            self.places[index].name_after_player_file(message.player.as_deref(), settings);
        }
        let followed = message.reading.clone().map(|reading| self.links[link].follower.push(reading));
        let (place, step) = (&mut self.places[index], Step::Mob4(Box::new(message)));
        let waits = place.group(self.aligns_starts).is_some();
        match &followed {
            Some(Followed::Begin(frame)) => place.feed.delay.begin(step, waits && !frame.is_partial, now),
            Some(Followed::Frame(frame)) => place.feed.delay.push(step, Some(frame.tick.millis()), now),
            _ => place.feed.delay.push(step, None, now),
        }
        seated.is_none() || followed.is_some_and(|followed| followed.is_beginning())
    }

    /// Plays the frames that are due. Says whether there were any.
    pub fn advance(&mut self, archive: &mut Archive, now: Instant) -> bool {
        let aligns = self.aligns_starts;
        let waiting = self.places.iter().filter(|place| place.feed.delay.is_waiting());
        for group in waiting.map(|place| place.group(aligns)).collect::<Vec<_>>() {
            // A connection that has no seat yet may be about to begin its first game.
            let is_whole = group != Some(0) || self.links.iter().all(|link| self.place_of(link.id).is_some());
            let members = self.places.iter_mut().filter(|place| place.group(aligns) == group);
            align(&mut members.map(|place| &mut place.feed.delay).collect::<Vec<_>>(), is_whole, now);
        }
        self.places.iter_mut().fold(false, |changed, place| place.feed.advance(archive, now) | changed)
    }

    /// Plays all that is held back.
    pub fn flush(&mut self, archive: &mut Archive, now: Instant) {
        self.places.iter_mut().for_each(|place| place.feed.flush(archive, now));
    }

    /// When the next frame that is held back goes out.
    pub fn due(&self) -> Option<Instant> {
        self.places.iter().filter_map(|place| place.feed.delay.due()).min()
    }

    /// Ends the games whose sources are stuck, or gone for good. Says whether the picture changed.
    pub fn end_silent_games(&mut self, now: Instant) -> bool {
        for place in &mut self.places {
            if place.left.take_if(|(_, at)| now.saturating_duration_since(*at) > MAX_ABSENCE.into()).is_some() {
                place.feed.push(Step::End, false, now);
            }
        }
        self.places.iter_mut().fold(false, |ended, place| place.feed.end_if_stuck(now) | ended)
    }

    /// A seat that is no station. Those are changed through the event, so that it is logged.
    pub fn feed_mut(&mut self, id: SeatId) -> Option<&mut Feed> {
        self.places.iter_mut().find(|place| place.id == id && place.post.is_none()).map(|place| &mut place.feed)
    }

    /// With no seat named, the user's own.
    pub fn feed_or_own(&mut self, id: Option<SeatId>) -> Option<&mut Feed> {
        self.feed_mut(id.or_else(|| self.places.iter().find(|place| place.is_own()).map(|place| place.id))?)
    }

    pub fn seat_mut(&mut self, id: Option<SeatId>) -> Option<&mut Occupant> {
        self.feed_or_own(id).map(|feed| &mut feed.seat)
    }

    /// Unless it is a station.
    pub fn seat_fed_by(&mut self, id: ConnectionId) -> Option<&mut Occupant> {
        self.seat_mut(Some(self.places[self.place_of(id)?].id))
    }

    pub fn remove(&mut self, id: SeatId) {
        self.places.retain(|place| place.id != id || place.link.is_some() || place.post.is_some());
    }

    /// Gives a player of the followed room a seat, game or no game. In an event, only stations have one.
    pub fn seat_member(&mut self, slot: Slot, name: &str, region: Region, now: Instant) {
        let key = PlayerKey::in_room(slot);
        match self.places.iter_mut().find(|place| place.key == Some(key)) {
            Some(place) if !name.is_empty() => place.feed.seat.edit_header(|it| name.clone_into(&mut it.player)),
            None if self.entry == Entry::Open => {
                let player = if name.is_empty() { format!("Player {}", slot.index() + 1) } else { name.to_owned() };
                let header = Header { player, region, ..Header::default() };
                self.places.iter_mut().for_each(|place| place.on_air = place.link.is_some() || place.slot().is_some());
                self.places.push(Place { on_air: true, ..Place::new(free_id(&self.places), Some(key), header, now) });
                self.places.sort_by_key(Place::slot);
            }
            _ => {}
        }
    }

    pub fn has_member(&self, slot: Slot) -> bool {
        self.places.iter().any(|place| place.slot() == Some(slot))
    }

    pub fn unseat_member(&mut self, slot: Slot) {
        self.places.retain(|place| place.slot() != Some(slot));
    }
}

fn free_id(places: &[Place]) -> SeatId {
    (1..u32::MAX).map(SeatId).find(|&id| places.iter().all(|place| place.id != id)).unwrap_or(SeatId(0))
}

/// The name that the source gives, or else the usual one.
fn seat_name(id: SeatId, given: Option<&str>, settings: &Settings) -> String {
    match given.map(clean_name).filter(|name| !name.is_empty()) {
        Some(name) => name,
        None if id == SeatId(1) => settings.name.clone(),
        None => format!("Player {}", id.0),
    }
}

/// Returns the index of the place that the connection now feeds.
fn take_seat(
    places: &mut Vec<Place>,
    link: ConnectionId,
    key: PlayerKey,
    name: Option<&str>,
    settings: &Settings,
    now: Instant,
) -> usize {
    let own = places.iter().position(|place| place.takes(key) && place.link.is_none());
    let index = own.unwrap_or_else(|| {
        if places.len() >= limits::MAX_CONNECTIONS
            && let Some(vacant) = places.iter().position(|place| place.link.is_none())
        {
            places.remove(vacant);
        }
        let id = free_id(places);
        let player = seat_name(id, name, settings);
        places.push(Place::new(id, Some(key), Header { player, region: settings.region, ..Header::default() }, now));
        places.len() - 1
    });
    (places[index].link, places[index].left) = (Some(link), None);
    tracing::info!("Seat {} is live", places[index].id.0);
    if !places[index].on_air {
        places.iter_mut().for_each(|place| place.on_air = place.link.is_some() || place.slot().is_some());
    }
    index
}
