//! When a new connection takes a slot from an older one with the same key.
//!
//! A source that loses its network leaves its old socket half open, and Stackcast hears nothing of that.
//! The new connection shows itself to be the same source by going on with the same game.

use std::mem;
use std::time::{Duration, Instant};

use super::{Admission, Live, LiveConnection};
use crate::source::ConnectionId;

/// A source keeps its slot against a second one until it is this silent. The connector speaks every five seconds.
const GRACE: Duration = Duration::from_secs(6);
/// The same for a station if both are on one computer, where the second is most likely the first, restarted.
const SAME_COMPUTER_GRACE: Duration = Duration::from_secs(1);

impl Live {
    /// Ends the connection that `id` replaces, if any. `continues` tells whether `id`'s frame follows a link's last one.
    pub(super) fn replace_stale_link(
        &mut self,
        id: ConnectionId,
        continues: impl Fn(&LiveConnection) -> bool,
        now: Instant,
    ) {
        if self.slot_of(id).is_some() {
            return;
        }
        let link = |id| self.links.iter().find(|link| link.id == id);
        let Some(new) = link(id) else { return };
        let silence = |old: &LiveConnection| now.saturating_duration_since(old.heard_at);
        // Only the first frame counts, since a second console may later reach the same game id and clock by chance.
        let has_returned = |old: &&LiveConnection| {
            new.status.frames == 0 && continues(old) && (new.key.is_secret() || silence(old) > SAME_COMPUTER_GRACE)
        };
        let is_stale = |old: &&LiveConnection| match self.entry {
            // Players who share a computer and have no secret share a key too, and one of them may be paused.
            Admission::Open => new.key.is_secret() && silence(old) > GRACE,
            _ if old.status.peer == new.status.peer => silence(old) > SAME_COMPUTER_GRACE,
            _ => silence(old) > GRACE,
        };
        let own_slots = || self.slots.iter().filter(|slot| slot.takes(new.key));
        let rivals = || own_slots().filter_map(|slot| link(slot.link?));
        let has_vacancy = own_slots().any(|slot| slot.link.is_none());
        let old = rivals().find(has_returned).or_else(|| rivals().find(is_stale).filter(|_| !has_vacancy));
        if let Some(old) = old.map(|old| old.id) {
            self.disconnect(old, now);
            self.replaced.push(old);
        }
    }

    /// The connections that have been replaced since the last call. Their sockets are still open.
    pub fn take_replaced(&mut self) -> Vec<ConnectionId> {
        mem::take(&mut self.replaced)
    }
}
