//! The live seats as the programme, the controls and `/api/state` read them.

use std::time::Instant;

use super::{Link, Live, Place};
use crate::engine::status::PlayerState;
use crate::engine::{SeatId, SeatStatus, SourceStatus};
use crate::format::event::room::Slot;
use crate::session::MAX_ON_AIR;
use crate::view::View;

impl Link {
    fn status(&self, now: Instant) -> SourceStatus {
        SourceStatus { silence: now.saturating_duration_since(self.heard_at).into(), ..self.status.clone() }
    }
}

impl Place {
    /// Whether it goes by the user's own name and region.
    pub(super) fn is_own(&self) -> bool {
        self.id == SeatId(1) && self.post.is_none() && self.slot().is_none()
    }
}

impl Live {
    pub fn has_seat_on_air(&self) -> bool {
        self.places.iter().any(|place| place.on_air)
    }

    pub fn is_being_played(&self) -> bool {
        self.places.iter().any(|place| place.link.is_some() && place.feed.seat.has_game() && !place.feed.seat.is_over())
    }

    /// Each with its seat in the followed room.
    pub fn on_air(&self, now: Instant) -> (Vec<View>, Vec<Option<Slot>>) {
        let shown = self.places.iter().filter(|place| place.on_air).take(MAX_ON_AIR);
        shown.map(|place| (place.feed.seat.view(now), place.slot())).unzip()
    }

    /// The latest finished game of each seat on air that has one.
    pub fn latest_games(&self, now: Instant) -> Vec<View> {
        let feeds = self.places.iter().filter(|place| place.on_air).take(MAX_ON_AIR).map(|place| &place.feed);
        let games =
            feeds.filter_map(|feed| feed.seat.is_over().then(|| feed.seat.view(now)).or(feed.last_game.clone()));
        games.map(View::settled).collect()
    }

    /// The connections of a seat, with the one that feeds it first. A station's count before they send a game.
    fn links_of<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Link> {
        let feeds = |link: &&Link| Some(link.id) == place.link;
        let others =
            self.links.iter().filter(move |link| place.post.is_some() && !feeds(link) && place.takes(link.key));
        self.links.iter().find(feeds).into_iter().chain(others)
    }

    pub fn players(&self, victories: impl Fn(Slot) -> Option<u8>) -> Vec<PlayerState> {
        let state = |place: &Place| PlayerState {
            station: place.station(),
            victories: place.slot().and_then(&victories),
            ..place.feed.seat.player_state(place.id, self.links_of(place).next().is_some())
        };
        self.places.iter().map(state).collect()
    }

    pub fn seats(&self, now: Instant) -> Vec<SeatStatus> {
        let status = |place: &Place| SeatStatus {
            id: place.id,
            name: place.feed.seat.header().player.clone(),
            region: place.feed.seat.header().region,
            source: self.links_of(place).next().map(|link| link.status(now)),
            paused: place.feed.seat.is_paused(),
            is_over: place.feed.seat.is_over(),
            has_game: place.feed.seat.has_game(),
            is_own: place.is_own(),
            station: place.station(),
            has_twin: self.links_of(place).nth(1).is_some(),
            delay: place.feed.delay.length,
        };
        self.places.iter().map(status).collect()
    }

    pub fn waiting(&self, now: Instant) -> Vec<SourceStatus> {
        let is_seated = |link: &Link| {
            self.places
                .iter()
                .any(|place| place.link == Some(link.id) || (place.post.is_some() && place.takes(link.key)))
        };
        self.links.iter().filter(|link| !is_seated(link)).map(|link| link.status(now)).collect()
    }
}
