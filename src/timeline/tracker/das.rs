//! Reads each piece's DAS charge, where the source has one.

use crate::game::Millis;
use crate::game::tetris::Frame;
use crate::timeline::Event;

/// DAS Trainer redraws its "at spawn" box a frame or two after the piece appears.
const BOX_DELAY: Millis = Millis(100);
/// An auto-shift leaves the charge at 10, or on PAL at 8. A tap takes it to 0.
const LEAST_AFTER_SHIFT: u8 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct DasDetector {
    /// When the piece in play spawned, until its charge is reported.
    spawned_at: Option<Millis>,
    charge: Option<u8>,
    may_lose: bool,
    may_shift: bool,
    latest_charge: Option<u8>,
}

impl DasDetector {
    pub fn observe(&mut self, frame: &Frame, spawned: bool, events: &mut Vec<Event>) {
        let valid = |charge: Option<u8>| charge.filter(|&charge| charge <= Frame::FULL_CHARGE);
        if spawned {
            self.close_piece(events);
            let charge = valid(frame.das);
            *self =
                Self { spawned_at: Some(frame.time), charge, may_lose: true, may_shift: true, latest_charge: charge };
        }
        if let Some(spawned_at) = self.spawned_at {
            self.charge = valid(frame.spawn_das).or(self.charge);
            if frame.time - spawned_at >= BOX_DELAY {
                self.close_piece(events);
            }
        }
        if self.may_lose && frame.das == Some(0) {
            self.may_lose = false;
            events.push(Event::DasLoss);
        }
        let charge = valid(frame.das);
        if self.may_shift && charge >= Some(LEAST_AFTER_SHIFT) && charge < self.latest_charge {
            self.may_shift = false;
            events.push(Event::AutoShift);
        }
        self.latest_charge = charge;
    }

    /// Reports the charge of the piece in play, unless that is done.
    pub fn close_piece(&mut self, events: &mut Vec<Event>) {
        events.extend(self.spawned_at.take().and(self.charge).map(Event::DasAtSpawn));
    }
}
