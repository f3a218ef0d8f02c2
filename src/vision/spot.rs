//! One console's place in the picture, followed from one video frame to the next.

use super::calibration::Calibration;
use super::fit::Fit;
use super::games::{GameNumber, GameSplitter};
use super::picture::{Parity, Picture};
use super::reading::Reading;
use super::weave::Weave;
use crate::game::Millis;
use crate::game::tetris::{Frame, Level};

/// After a refit, video frames from before the move may still come for this long.
const HANDOVER: Millis = Millis(2000);

#[derive(Clone, Debug)]
pub struct Spot {
    pub(super) calibration: Calibration,
    /// The calibration before the last refit, and when that was.
    former: Option<(Calibration, Millis)>,
    /// The corners that the user has placed, if any.
    pub(super) pin: Option<Fit>,
    pub(super) games: GameSplitter,
    weave: Weave,
    is_woven: bool,
    reading: Reading,
    level: Option<Level>,
    now: Millis,
}

impl Spot {
    pub(super) fn new(calibration: Calibration) -> Self {
        let (games, weave, reading) = Default::default();
        Self {
            calibration,
            former: None,
            pin: None,
            games,
            weave,
            is_woven: false,
            reading,
            level: None,
            now: Millis(0),
        }
    }

    pub fn fit(&self) -> &Fit {
        self.calibration.fit()
    }

    /// Of the latest video frame, or of its later field.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    pub fn is_woven(&self) -> bool {
        self.is_woven
    }

    pub(super) fn refit(&mut self, calibration: Calibration) {
        self.former = Some((std::mem::replace(&mut self.calibration, calibration), self.now));
    }

    /// `period` is the time from this video frame to the next.
    pub(super) fn watch(
        &mut self,
        picture: &Picture,
        now: Millis,
        period: Millis,
        mut emit: impl FnMut(GameNumber, Frame),
    ) {
        self.former.take_if(|(_, at)| now - *at > HANDOVER);
        let calibration = match &self.former {
            Some((former, _)) if former.confidence_in(picture) > self.calibration.confidence_in(picture) => former,
            _ => &self.calibration,
        };
        self.is_woven = self.weave.detect(picture, calibration.fit(), now);
        let read = |field| calibration.read(picture, field, self.level);
        let readings = if self.is_woven {
            let fields = [Parity::Top, Parity::Bottom].map(|field| read(Some(field)));
            let first = self.weave.first_field(fields.map(|it| it.frame.field.shape()), picture.first_field());
            [Some((fields[first as usize], now)), Some((fields[first.other() as usize], now + Millis(period.0 / 2)))]
        } else {
            [Some((read(None), now)), None]
        };
        for (reading, time) in readings.into_iter().flatten() {
            self.take(reading, time, &mut emit);
        }
    }

    pub(super) fn take(&mut self, mut reading: Reading, time: Millis, emit: impl FnMut(GameNumber, Frame)) {
        self.now = self.now.max(time);
        self.games.push(&mut reading, self.now, emit);
        self.reading = reading;
        self.level = reading.frame.level.or(self.level);
    }
}
