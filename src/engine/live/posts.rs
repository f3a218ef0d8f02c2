//! An event's stations as seats, and who is let in to feed them.

use std::mem;
use std::time::Instant;

use super::{Live, Place};
use crate::engine::SeatId;
use crate::engine::feed::Moment;
use crate::engine::occupant::Occupant;
use crate::game::{Millis, Region};
use crate::source::{ConnectionId, PlayerKey};
use crate::timeline::Header;
use crate::tournament::StationId;
use crate::view::View;

/// Who is let in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Entry {
    /// Anybody, to a seat of their own.
    #[default]
    Open,
    /// Only stations.
    Guarded,
    /// Only stations have seats, but others may wait for the demo to end.
    Demo,
}

/// What the event says of one station.
#[derive(Clone, Debug)]
pub struct Post {
    pub station: StationId,
    pub keys: Vec<PlayerKey>,
    /// Whose the game on its screen is.
    pub player: String,
    pub next_player: String,
    pub region: Region,
    pub delay: Millis,
    /// The stations of one group start their games together.
    pub group: Option<u32>,
    pub resets: u32,
}

impl Place {
    pub(super) fn station(&self) -> Option<StationId> {
        self.post.as_ref().map(|post| post.station)
    }

    fn set_post(&mut self, post: Post, now: Instant) {
        let resets = self.post.as_ref().map_or(post.resets, |old| old.resets);
        (0..resets.abs_diff(post.resets)).for_each(|_| self.feed.reset(post.resets < resets, now));
        let player = if let Occupant::Tetris(_) = self.feed.seat { &post.player } else { &post.next_player };
        self.feed.seat.edit_header(|header| header.player.clone_from(player));
        self.feed.choose_region(post.region);
        (self.feed.next_player, self.feed.delay.length) = (Some(post.next_player.clone()), post.delay);
        self.post = Some(post);
    }
}

impl Live {
    /// The followed room is never cut off, whether or not its seats feed a station.
    pub(super) fn admits(&self, key: PlayerKey) -> bool {
        self.entry != Entry::Guarded || key.slot().is_some() || self.places.iter().any(|place| place.takes(key))
    }

    /// Outside an event there is a seat for everybody. In one, the connection's station must be free or its own.
    pub(super) fn has_seat_for(&self, id: ConnectionId, key: PlayerKey) -> bool {
        let station = self.places.iter().find(|place| place.takes(key));
        self.entry == Entry::Open || station.is_some_and(|place| place.link.is_none_or(|link| link == id))
    }

    /// Clears every seat, as an event opens or closes. Connections go on from their next frame.
    pub fn set_entry(&mut self, entry: Entry) {
        (self.entry, self.places) = (entry, Vec::new());
        self.links.iter_mut().for_each(|link| (link.splitter, link.follower, link.flipull_frame) = Default::default());
    }

    /// Makes the seats those of `posts`, and ends the connections that may no longer feed theirs.
    pub fn set_posts(&mut self, posts: Vec<Post>, now: Instant) {
        let mut earlier = mem::take(&mut self.places);
        for post in posts {
            let known = earlier.iter().position(|place| place.station() == Some(post.station));
            let new = || Place::new(SeatId(post.station.0), None, Header::default(), now);
            let mut place = known.map_or_else(new, |index| earlier.remove(index));
            place.feed.is_demo = self.entry == Entry::Demo;
            place.set_post(post, now);
            self.places.push(place);
        }
        let is_misplaced = |id, key| {
            let is_fed = |place: &Place| place.link == Some(id);
            earlier.iter().any(is_fed) || self.places.iter().any(|place| is_fed(place) && !place.takes(key))
        };
        let ended = self.links.iter().filter(|link| !self.admits(link.key) || is_misplaced(link.id, link.key));
        ended.map(|link| link.id).collect::<Vec<_>>().into_iter().for_each(|id| self.disconnect(id, now));
    }

    /// What has happened at the stations since the last call.
    pub fn take_moments(&mut self) -> Vec<(StationId, Moment)> {
        let mut moments = Vec::new();
        for place in self.places.iter_mut().filter(|place| !place.feed.moments.is_empty()) {
            let station = place.station();
            moments.extend(place.feed.moments.drain(..).filter_map(|moment| Some((station?, moment))));
        }
        moments
    }

    /// What lets a source in at the station with this place in the list.
    pub fn key_of_station(&self, index: usize) -> Option<PlayerKey> {
        self.places.get(index)?.post.as_ref()?.keys.first().copied()
    }

    pub fn view_of(&self, station: StationId, now: Instant) -> Option<View> {
        self.places.iter().find(|place| place.station() == Some(station)).map(|place| place.feed.seat.view(now))
    }
}
