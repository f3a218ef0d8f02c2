//! When a new connection takes a slot from an older one with the same key.
//!
//! A source that loses its network leaves its old socket half open, and nothing tells Stackcast of that.
//! The new connection shows itself to be the same source by going on with the same game.

use std::time::{Duration, Instant};

use super::{Admission, Live, LiveConnection, PlayerSlot};
use crate::engine::feed::FeedInput;
use crate::session::Reading;
use crate::source::ConnectionId;

/// A source keeps its slot against a second one until it is this silent. The connector speaks every five seconds.
const GRACE: Duration = Duration::from_secs(6);
/// The same for a station if both are on one computer, where the second is most likely the first, restarted.
const SAME_COMPUTER_GRACE: Duration = Duration::from_secs(1);

impl Live {
    /// Ends the connection that `id` replaces, if any.
    pub(super) fn replace_stale_link(&mut self, id: ConnectionId, reading: &Reading, now: Instant) {
        if self.has_slot(id) {
            return;
        }
        let Some(new) = self.link(id) else { return };
        let silence = |old: &LiveConnection| now.saturating_duration_since(old.last_frame_at);
        // Only the first frame counts, since a second console may later reach the same game id and clock by chance.
        let has_returned = |old: &&LiveConnection| {
            new.status.frames == 0
                && old.follower.is_continued_by(reading)
                && (new.key.is_secret() || silence(old) > SAME_COMPUTER_GRACE)
        };
        let is_stale = |old: &&LiveConnection| match self.admission {
            // Players who share a computer and have no secret share a key too, and one of them may be paused.
            Admission::Open => new.key.is_secret() && silence(old) > GRACE,
            _ if old.status.peer == new.status.peer => silence(old) > SAME_COMPUTER_GRACE,
            _ => silence(old) > GRACE,
        };
        let own_slots = || self.slots.iter().filter(|slot| slot.takes(new.key));
        let rivals = || own_slots().filter_map(|slot| self.link(slot.link?));
        let has_vacancy = own_slots().any(|slot| slot.link.is_none());
        let old = rivals().find(has_returned).or_else(|| rivals().find(is_stale).filter(|_| !has_vacancy));
        if let Some(hang_up) = old.map(|old| old.id).and_then(|old| self.disconnect(old, now)) {
            self.deferred.push(hang_up);
        }
    }

    /// Gives the connection with index `link` the slot whose game `reading` goes on with. Returns that slot's index.
    pub(super) fn resume_left_slot(&mut self, link: usize, reading: &Reading, now: Instant) -> Option<usize> {
        let link = &mut self.links[link];
        let is_resumed = |slot: &PlayerSlot| slot.left.as_ref().is_some_and(|(left, _)| left.is_resumed_by(reading));
        let index = self.slots.iter().position(|slot| slot.takes(link.key) && is_resumed(slot))?;
        let slot = &mut self.slots[index];
        link.follower = slot.left.take()?.0;
        slot.link = Some(link.id);
        slot.on_air = true;
        slot.feed.delay.push(FeedInput::Resume, None, now);
        self.deferred.log(format!("Player {} goes on with its game", slot.id.0));
        Some(index)
    }
}
