//! An event's stations as slots, and who is let in to feed them.

use std::collections::HashMap;
use std::mem;
use std::time::Instant;

use super::{Live, LiveConnection, PlayerSlot};
use crate::engine::SlotId;
use crate::engine::feed::GameReport;
use crate::game::{Millis, Region};
use crate::session::Follower;
use crate::source::{ConnectionId, PlayerKey};
use crate::timeline::Header;
use crate::tournament::StationId;
use crate::view::AnyView;

/// Who is let in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Admission {
    /// Anybody, to a slot of their own.
    #[default]
    Open,
    /// Only stations.
    Guarded,
    /// Only stations have slots, but others may wait for the demo to end.
    Demo,
}

/// What the event says of one station.
#[derive(Clone, Debug)]
pub struct StationConfig {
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

impl PlayerSlot {
    pub(super) fn station(&self) -> Option<StationId> {
        self.station_config.as_ref().map(|station_config| station_config.station)
    }

    fn set_station(&mut self, config: StationConfig, now: Instant) {
        let resets = self.station_config.as_ref().map_or(config.resets, |old| old.resets);
        for _ in 0..resets.abs_diff(config.resets) {
            self.feed.reset(config.resets < resets, now);
        }
        // The event follows only games of NES Tetris.
        let player = if self.feed.game.tetris_stats().is_some() { &config.player } else { &config.next_player };
        self.feed.game.edit_header(|header| header.player.clone_from(player));
        self.feed.choose_region(config.region);
        self.feed.next_player = Some(config.next_player.clone());
        self.feed.delay.length = config.delay;
        self.station_config = Some(config);
    }
}

impl Live {
    /// The followed room is never cut off, whether or not its slots feed a station.
    pub(super) fn admits(&self, key: PlayerKey) -> bool {
        self.admission != Admission::Guarded
            || key.room_seat().is_some()
            || self.slots.iter().any(|slot| slot.takes(key))
    }

    /// Outside an event there is a slot for everybody. In one, the connection's station must be free or its own.
    pub(super) fn has_slot_for(&self, id: ConnectionId, key: PlayerKey) -> bool {
        let station = self.slots.iter().find(|slot| slot.takes(key));
        self.admission == Admission::Open || station.is_some_and(|slot| slot.link.is_none_or(|link| link == id))
    }

    /// Clears every slot, as an event opens or closes. Connections go on from their next frame.
    pub fn set_admission(&mut self, admission: Admission) {
        self.admission = admission;
        self.slots.clear();
        for link in &mut self.links {
            link.follower = Follower::default();
        }
    }

    /// Makes the slots those of `stations`, and ends the connections that may no longer feed theirs.
    pub fn set_stations(&mut self, stations: Vec<StationConfig>, now: Instant) {
        let mut earlier = mem::take(&mut self.slots);
        for station_config in stations {
            let known = earlier.iter().position(|slot| slot.station() == Some(station_config.station));
            let new = || PlayerSlot::new(SlotId(station_config.station.0), None, Header::default(), now);
            let mut slot = known.map_or_else(new, |index| earlier.remove(index));
            slot.feed.game.is_recorded = self.admission != Admission::Demo;
            slot.set_station(station_config, now);
            self.slots.push(slot);
        }
        let is_misplaced = |live: &Self, link: &LiveConnection| {
            let is_fed = |slot: &PlayerSlot| slot.link == Some(link.id);
            earlier.iter().any(is_fed) || live.slots.iter().any(|slot| is_fed(slot) && !slot.takes(link.key))
        };
        self.disconnect_if(|live, link| !live.admits(link.key) || is_misplaced(live, link), now);
    }

    pub fn has_station_reports(&self) -> bool {
        self.slots.iter().any(|slot| !slot.feed.reports.is_empty())
    }

    /// What has happened at the stations since the last call.
    pub fn take_station_reports(&mut self) -> Vec<(StationId, GameReport)> {
        let mut reports = Vec::new();
        for slot in &mut self.slots {
            let station = slot.station();
            reports.extend(slot.feed.reports.drain(..).filter_map(|report| Some((station?, report))));
        }
        reports
    }

    /// What lets a source in at the station with this place in the list.
    pub(super) fn key_of_station(&self, index: usize) -> Option<PlayerKey> {
        self.slots.get(index)?.station_config.as_ref()?.keys.first().copied()
    }

    pub fn station_views(&self, now: Instant) -> HashMap<StationId, AnyView> {
        self.slots.iter().filter_map(|slot| Some((slot.station()?, slot.feed.game.view(now)))).collect()
    }

    pub fn view_of(&self, station: StationId, now: Instant) -> Option<AnyView> {
        self.slots.iter().find(|slot| slot.station() == Some(station)).map(|slot| slot.feed.game.view(now))
    }
}
