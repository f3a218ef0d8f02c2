//! The seats that network sources feed.
//!
//! A connection takes a seat with its first game: the vacant one of the same key, or a new one.
//! A sender that reconnects in mid-game goes on with that game.
//! A connection never takes a seat that is in use, so no client can displace another.

use std::time::Instant;

use super::occupant::Occupant;
use super::playback::MAX_ON_AIR;
use super::seat::SeatId;
use super::view::{PlayerState, SeatStatus, SourceStatus, View};
use crate::format::Message;
use crate::format::mob4::bridge;
use crate::game::Millis;
use crate::records::players::Players;
use crate::records::{Recorder, Settings};
use crate::source::{ConnectionId, PlayerKey, Protocol, limits};
use crate::timeline::{Header, MAX_ABSENCE, Origin, Split, Splitter, clean_name};

#[derive(Debug)]
struct Link {
    id: ConnectionId,
    key: PlayerKey,
    status: SourceStatus,
    splitter: Splitter,
    opened_at: Instant,
    heard_at: Instant,
}

impl Link {
    fn status(&self, now: Instant) -> SourceStatus {
        SourceStatus { silence: now.saturating_duration_since(self.heard_at).into(), ..self.status.clone() }
    }
}

#[derive(Debug)]
struct Place {
    id: SeatId,
    key: PlayerKey,
    seat: Occupant,
    link: Option<ConnectionId>,
    /// Where the last source was in its stream when it left, and when that was.
    left: Option<(Splitter, Instant)>,
    /// A seat whose source has left stays on air until another source takes a seat.
    on_air: bool,
}

#[derive(Debug, Default)]
pub(super) struct Live {
    links: Vec<Link>,
    places: Vec<Place>,
}

impl Live {
    pub fn connect(&mut self, id: ConnectionId, key: PlayerKey, status: SourceStatus, now: Instant) {
        match self.links.iter_mut().find(|link| link.id == id) {
            Some(link) => link.status.protocol = status.protocol,
            None => {
                self.links.push(Link { id, key, status, splitter: Splitter::default(), opened_at: now, heard_at: now })
            }
        }
    }

    pub fn count_malformed(&mut self, id: ConnectionId) {
        if let Some(link) = self.links.iter_mut().find(|link| link.id == id) {
            link.status.malformed += 1;
        }
    }

    pub fn disconnect(&mut self, id: ConnectionId, now: Instant) {
        let link = self.links.extract_if(.., |link| link.id == id).next();
        if let Some(place) = self.places.iter_mut().find(|place| place.link == Some(id)) {
            tracing::info!("Seat {} lost its source", place.id.0);
            (place.link, place.left) = (None, link.map(|link| (link.splitter, now)));
            place.seat.suspend();
        }
    }

    /// Says whether the frame began a game.
    pub fn receive(
        &mut self,
        id: ConnectionId,
        message: &Message,
        settings: &Settings,
        recorder: Option<&Recorder>,
        now: Instant,
    ) -> bool {
        let Some(link) = self.links.iter_mut().find(|link| link.id == id) else { return false };
        link.status.frames += 1;
        link.heard_at = now;
        let source = match link.status.protocol {
            Protocol::NestrisChamps => Origin::NestrisChamps,
            Protocol::OcrTcp | Protocol::OcrWebSocket => Origin::NestrisOcr,
            Protocol::Mob4Bridge => Origin::Bridge,
        };
        if !self.places.iter().any(|place| place.link == Some(id)) {
            let continues = |(splitter, _): &mut (Splitter, Instant)| splitter.is_continued_by(&message.stamped);
            let mut own = self.places.iter_mut().filter(|place| place.key == link.key);
            if let Some(((splitter, _), place)) = own.find_map(|place| Some((place.left.take_if(continues)?, place))) {
                tracing::info!("Seat {} goes on with its game", place.id.0);
                (link.splitter, place.link, place.on_air) = (splitter, Some(id), true);
                place.seat.tetris(now).resume();
            }
        }
        let mut began = false;
        let arrival: Millis = now.saturating_duration_since(link.opened_at).into();
        link.splitter.push(message.stamped, arrival, |split| {
            let seated = self.places.iter().position(|place| place.link == Some(id));
            let name = message.player.as_deref();
            let index = seated.unwrap_or_else(|| take_seat(&mut self.places, id, link.key, name, settings, now));
            let seat = self.places[index].seat.tetris(now);
            match split {
                Split::Begin(frame) => {
                    seat.finish();
                    seat.edit_header(|header| header.source = source);
                    seat.begin(&frame, recorder, now);
                    began = true;
                }
                Split::Frame(frame) => seat.push(&frame, now),
                Split::End => seat.finish(),
            }
        });
        began
    }

    /// Says whether the message began a game.
    pub fn receive_mob4(
        &mut self,
        id: ConnectionId,
        message: bridge::Message,
        settings: &Settings,
        recorder: Option<&Recorder>,
        players: &mut Players,
        now: Instant,
    ) -> bool {
        let Some(link) = self.links.iter_mut().find(|link| link.id == id) else { return false };
        link.status.frames += 1;
        link.heard_at = now;
        let is_playing = message.reading.as_ref().is_some_and(|reading| reading.screen.is_running());
        let index = match self.places.iter().position(|place| place.link == Some(id)) {
            Some(index) => index,
            None if is_playing => {
                // The user's own name, if they have set one, wins over that of the game's player file.
                let is_named = self.places.is_empty() && settings.name != Settings::default().name;
                let name = message.player.as_deref().filter(|_| !is_named);
                take_seat(&mut self.places, id, link.key, name, settings, now)
            }
            None => return false,
        };
        self.places[index].seat.mob4(now).receive(message.reading, recorder, players, now)
    }

    /// Ends the games whose sources are stuck, or gone for good. Says whether the picture changed.
    pub fn end_silent_games(&mut self, now: Instant) -> bool {
        for place in &mut self.places {
            if place.left.take_if(|(_, at)| now.saturating_duration_since(*at) > MAX_ABSENCE.into()).is_some() {
                place.seat.finish();
            }
        }
        self.places.iter_mut().fold(false, |ended, place| place.seat.end_if_stuck(now) | ended)
    }

    pub fn seat_mut(&mut self, id: SeatId) -> Option<&mut Occupant> {
        self.places.iter_mut().find(|place| place.id == id).map(|place| &mut place.seat)
    }

    pub fn remove(&mut self, id: SeatId) {
        self.places.retain(|place| place.id != id || place.link.is_some());
    }

    pub fn has_seat_on_air(&self) -> bool {
        self.places.iter().any(|place| place.on_air)
    }

    pub fn on_air(&self, now: Instant) -> Vec<View> {
        self.places.iter().filter(|place| place.on_air).take(MAX_ON_AIR).map(|place| place.seat.view(now)).collect()
    }

    pub fn players(&self) -> Vec<PlayerState> {
        self.places.iter().map(|place| place.seat.player_state(place.id, place.link.is_some())).collect()
    }

    pub fn seats(&self, now: Instant) -> Vec<SeatStatus> {
        let status = |place: &Place| SeatStatus {
            id: place.id,
            name: place.seat.header().player.clone(),
            region: place.seat.header().region,
            source: self.links.iter().find(|link| Some(link.id) == place.link).map(|link| link.status(now)),
            paused: place.seat.is_paused(),
            is_over: place.seat.is_over(),
        };
        self.places.iter().map(status).collect()
    }

    pub fn waiting(&self, now: Instant) -> Vec<SourceStatus> {
        let is_seated = |link: &Link| self.places.iter().any(|place| place.link == Some(link.id));
        self.links.iter().filter(|link| !is_seated(link)).map(|link| link.status(now)).collect()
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
    let own = places.iter().position(|place| place.key == key && place.link.is_none());
    let index = own.unwrap_or_else(|| {
        if places.len() >= limits::MAX_CONNECTIONS
            && let Some(vacant) = places.iter().position(|place| place.link.is_none())
        {
            places.remove(vacant);
        }
        let id = (1..u32::MAX).map(SeatId).find(|&id| places.iter().all(|place| place.id != id)).unwrap_or(SeatId(0));
        let player = match name.map(clean_name).filter(|name| !name.is_empty()) {
            Some(name) => name,
            None if id == SeatId(1) => settings.name.clone(),
            None => format!("Player {}", id.0),
        };
        let seat = Occupant::new(Header { player, region: settings.region, ..Header::default() }, now);
        places.push(Place { id, key, seat, link: None, left: None, on_air: false });
        places.len() - 1
    });
    (places[index].link, places[index].left) = (Some(link), None);
    tracing::info!("Seat {} is live", places[index].id.0);
    if !places[index].on_air {
        places.iter_mut().for_each(|place| place.on_air = place.link.is_some());
    }
    index
}
