//! An emulator's connection, which may go from one game to the other.

use std::time::Instant;

use super::{Live, LiveConnection, take_slot};
use crate::config::Settings;
use crate::engine::feed::{FeedInput, GameSetup};
use crate::engine::live_game::LiveGame;
use crate::format::Message;
use crate::game::Region;
use crate::game::flipull::rng::RngSnapshot;
use crate::source::{Bridged, ConnectionId};
use crate::timeline::{FlipullReading, MAX_ABSENCE, Splitter};

impl Live {
    /// Says whether the frame began a game.
    pub fn receive_bridged(&mut self, id: ConnectionId, bridged: Bridged, settings: &Settings, now: Instant) -> bool {
        let (stamped, setup) = match bridged {
            Bridged::Tetris { stamped, region, rules } => (stamped, GameSetup { region: Some(region), rules }),
            Bridged::Flipull(reading) => return self.receive_flipull(id, reading, settings, now),
        };
        if self.links.iter_mut().any(|link| link.id == id && link.flipull_frame.take().is_some())
            && let Some(slot) = self.slot_of(id)
        {
            self.slots[slot].feed.push(FeedInput::End, false, now);
        }
        self.receive_tetris(id, &Message { stamped, player: None }, setup, settings, now)
    }

    /// Flipull takes a slot on any of its screens, since its RNG is steered between stages.
    fn receive_flipull(
        &mut self,
        id: ConnectionId,
        reading: Box<FlipullReading>,
        settings: &Settings,
        now: Instant,
    ) -> bool {
        let frame = reading.rng.frame;
        let follows = |last: u32| Region::Ntsc.duration_of(frame.wrapping_sub(last)) <= MAX_ABSENCE.into();
        let Some(link) = self.hear(id, |old: &LiveConnection| old.flipull_frame.is_some_and(follows), now) else {
            return false;
        };
        let (fed_slot, link) = (self.slot_of(id), &mut self.links[link]);
        let slot = fed_slot.unwrap_or_else(|| take_slot(&mut self.slots, id, link.key, None, settings, now));
        let (delay, step) = (&mut self.slots[slot].feed.delay, FeedInput::Flipull(reading));
        let is_new = link.flipull_frame.replace(frame).is_none() || fed_slot.is_none();
        if is_new {
            link.splitter = Splitter::default();
            delay.begin(step, false, now);
        } else {
            delay.push(step, Some(now.saturating_duration_since(link.opened_at).into()), now);
        }
        is_new
    }

    pub fn flipull_rng(&self) -> Option<RngSnapshot> {
        self.slots.iter().find_map(|slot| if let LiveGame::Flipull(seat) = &slot.feed.game { seat.rng() } else { None })
    }
}
