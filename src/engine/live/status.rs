//! The live slots as the output, the controls and `/api/state` read them.

use std::time::Instant;

use super::{Live, LiveConnection, PlayerSlot};
use crate::engine::api_state::PlayerState;
use crate::engine::live_game::LiveGame;
use crate::engine::{SlotId, SlotStatus, SourceStatus};
use crate::format::event::room::RoomSeat;
use crate::session::MAX_ON_AIR;
use crate::view::AnyView;

impl LiveConnection {
    fn status(&self, now: Instant) -> SourceStatus {
        SourceStatus { silence: now.saturating_duration_since(self.last_frame_at).into(), ..self.status.clone() }
    }
}

impl PlayerSlot {
    /// Whether it goes by the user's own name and region.
    pub(super) fn is_own(&self) -> bool {
        self.id == SlotId(1) && self.station_config.is_none() && self.room_seat().is_none()
    }
}

impl Live {
    pub fn has_player_on_air(&self) -> bool {
        self.slots.iter().any(|slot| slot.on_air)
    }

    pub fn is_being_played(&self) -> bool {
        self.slots.iter().any(|slot| slot.link.is_some() && slot.feed.game.has_game() && !slot.feed.game.is_over())
    }

    /// Each with its slot in the followed room.
    pub fn on_air(&self, now: Instant) -> (Vec<AnyView>, Vec<Option<RoomSeat>>) {
        let shown = self.slots.iter().filter(|slot| slot.on_air).take(MAX_ON_AIR);
        shown.map(|slot| (slot.feed.game.view(now), slot.room_seat())).unzip()
    }

    pub fn games_mut(&mut self) -> impl Iterator<Item = &mut LiveGame> {
        self.slots.iter_mut().map(|slot| &mut slot.feed.game)
    }

    /// The latest finished game of each slot on air that has one.
    pub fn latest_games(&self, now: Instant) -> Vec<AnyView> {
        let feeds = self.slots.iter().filter(|slot| slot.on_air).take(MAX_ON_AIR).map(|slot| &slot.feed);
        let games =
            feeds.filter_map(|feed| feed.game.is_over().then(|| feed.game.view(now)).or(feed.last_game.clone()));
        games.map(AnyView::settled).collect()
    }

    /// The connections of a slot, with the one that feeds it first. A station's count before they send a game.
    fn links_of<'a>(&'a self, slot: &'a PlayerSlot) -> impl Iterator<Item = &'a LiveConnection> {
        let feeds = |link: &&LiveConnection| Some(link.id) == slot.link;
        let others =
            self.links.iter().filter(move |link| slot.station_config.is_some() && !feeds(link) && slot.takes(link.key));
        self.links.iter().find(feeds).into_iter().chain(others)
    }

    pub fn players(&self, victories: impl Fn(RoomSeat) -> Option<u8>) -> Vec<PlayerState> {
        let state = |slot: &PlayerSlot| PlayerState {
            session: slot.feed.game.session().clone(),
            slot_keys: serde_json::json!({
                "seat": slot.id,
                "station": slot.station(),
                "victories": slot.room_seat().and_then(&victories),
                "connected": self.links_of(slot).next().is_some(),
                "paused": slot.feed.game.is_paused(),
            }),
        };
        self.slots.iter().map(state).collect()
    }

    pub fn slots(&self, now: Instant) -> Vec<SlotStatus> {
        let status = |slot: &PlayerSlot| SlotStatus {
            id: slot.id,
            name: slot.feed.game.header().player.clone(),
            region: slot.feed.game.header().region,
            source: self.links_of(slot).next().map(|link| link.status(now)),
            paused: slot.feed.game.is_paused(),
            is_over: slot.feed.game.is_over(),
            has_game: slot.feed.game.has_game(),
            is_own: slot.is_own(),
            station: slot.station(),
            has_twin: self.links_of(slot).nth(1).is_some(),
            delay: slot.feed.delay.length,
        };
        self.slots.iter().map(status).collect()
    }

    pub fn waiting(&self, now: Instant) -> Vec<SourceStatus> {
        let has_slot = |link: &LiveConnection| {
            self.slots
                .iter()
                .any(|slot| slot.link == Some(link.id) || (slot.station_config.is_some() && slot.takes(link.key)))
        };
        self.links.iter().filter(|link| !has_slot(link)).map(|link| link.status(now)).collect()
    }
}
