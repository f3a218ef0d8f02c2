//! Follows every game in a video. Each keeps its slot through menus, pauses and moves.
//!
//! Reading is quick and searching is not, so a search is a [`Survey`]: a job that the caller runs where it likes.

use std::collections::VecDeque;
use std::sync::Arc;

use super::calibration::{Calibration, is_bare_pause};
use super::crop::Crop;
use super::fit::Fit;
use super::games::GameNumber;
use super::picture::{Picture, Raster};
use super::reading::{Reading, Screen};
use super::search::{MAX_GAMES, search, search_near};
use super::spot::Spot;
use crate::game::Millis;
use crate::game::tetris::Frame;

/// Between searches while a game is missing, and while all are in view. A first piece waits longer than either.
const EAGER: Millis = Millis(250);
const IDLE: Millis = Millis(1000);
/// A few past video frames are kept, to see whether a game that is newly found came from the title screen.
const MAX_PAST: usize = 8;
const MAX_PAST_BYTES: usize = 48 << 20;
/// The tiles of a multiviewer differ in size by less than this share.
const SAME_SIZE: f32 = 0.1;

/// A video frame and its time.
#[derive(Clone, Debug)]
pub struct Shot {
    pub picture: Arc<Picture>,
    pub time: Millis,
    /// Until the next.
    pub period: Millis,
}

/// A frame for the tracker. Its time is the stream's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// An index into [`Watcher::spots`].
    pub slot: usize,
    pub game: GameNumber,
    pub frame: Frame,
}

/// A search that is yet to be made.
#[derive(Debug)]
pub struct Survey {
    picture: Arc<Picture>,
    pins: Vec<Fit>,
}

#[derive(Debug)]
pub struct Findings {
    survey: Survey,
    /// With pins, one for each.
    calibrations: Vec<Option<Calibration>>,
}

impl Survey {
    pub fn run(self) -> Findings {
        let calibrations = if self.pins.is_empty() {
            search(&self.picture).into_iter().map(Some).collect()
        } else {
            self.pins.iter().map(|&pin| search_near(&self.picture, pin)).collect()
        };
        Findings { survey: self, calibrations }
    }
}

/// How a later frame compares with the latest that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// Neither shows a game.
    NoGame,
    /// Both show games in the same places.
    SameGames,
    Changed,
}

#[derive(Debug, Default)]
pub struct Watcher {
    spots: Vec<Spot>,
    past: VecDeque<Shot>,
}

impl Watcher {
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// How long to leave between searches.
    pub fn search_interval(&self) -> Millis {
        let are_all_seen = !self.spots.is_empty() && self.spots.iter().all(|spot| spot.reading().in_game);
        if are_all_seen { IDLE } else { EAGER }
    }

    /// What a picture shows in which no game has ever been found.
    pub fn without_game(picture: &Picture) -> Reading {
        Reading { screen: if is_bare_pause(picture) { Screen::Pause } else { Screen::Menu }, ..Reading::default() }
    }

    pub fn survey(&self, picture: &Arc<Picture>) -> Survey {
        Survey { picture: Arc::clone(picture), pins: self.pins() }
    }

    pub fn outlook(&self, later: &Findings) -> Outlook {
        let picture = &later.survey.picture;
        let stays = |spot: &Spot| spot.reading().in_game == spot.calibration.confidence_in(picture).is_some();
        let is_known = |found: &Calibration| {
            self.spots
                .iter()
                .any(|spot| spot.fit().overlaps(found.fit()) && !spot.calibration.yields_to(found, picture))
        };
        if !self.spots.iter().all(stays) || !later.calibrations.iter().flatten().all(is_known) {
            Outlook::Changed
        } else if self.spots.iter().any(|spot| spot.reading().in_game) {
            Outlook::SameGames
        } else {
            Outlook::NoGame
        }
    }

    /// What is needed of a frame to read the games that have been found.
    pub fn crop(&self, raster: Raster, keeps_rows: bool) -> Option<Crop> {
        Crop::around(&self.spots.iter().map(|spot| *spot.fit()).collect::<Vec<_>>(), raster, keeps_rows)
    }

    fn pins(&self) -> Vec<Fit> {
        self.spots.iter().filter_map(|spot| spot.pin).collect()
    }

    /// Reads the games at `pins`, in that order, and no others. With none, games are found automatically again.
    pub fn pin(&mut self, pins: &[Fit]) {
        if pins.is_empty() {
            for spot in &mut self.spots {
                spot.pin = None;
            }
            return;
        }
        self.spots.truncate(pins.len());
        for (slot, &pin) in pins.iter().enumerate().take(MAX_GAMES) {
            match self.spots.get_mut(slot) {
                Some(spot) if spot.pin == Some(pin) => continue,
                Some(spot) => spot.calibration = Calibration::by_hand(pin),
                None => self.spots.push(Spot::new(Calibration::by_hand(pin))),
            }
            self.spots[slot].pin = Some(pin);
        }
    }

    /// Gives a slot to each game that is new, and refits those that have moved.
    pub fn adopt(&mut self, Findings { survey: Survey { picture, pins }, calibrations }: Findings) {
        if pins != self.pins() {
            return;
        }
        let mut taken = Vec::new();
        let mut unplaced = Vec::new();
        for (index, found) in
            calibrations.into_iter().enumerate().filter_map(|(index, calibration)| Some((index, calibration?)))
        {
            let overlapping = || {
                let slots = (0..self.spots.len()).filter(|slot| !taken.contains(slot));
                let apart = |&slot: &usize| self.spots[slot].fit().board()[0].distance(found.fit().board()[0]);
                let slots = slots.filter(|&slot| self.spots[slot].fit().overlaps(found.fit()));
                slots.min_by(|a, b| apart(a).total_cmp(&apart(b)))
            };
            match if pins.is_empty() { overlapping() } else { Some(index) } {
                Some(slot) => {
                    taken.push(slot);
                    if self.spots[slot].calibration.yields_to(&found, &picture) {
                        self.spots[slot].refit(found);
                    }
                }
                None => unplaced.push(found),
            }
        }
        for found in unplaced {
            let slot = self.moved_from(&found, &picture, &taken);
            taken.push(slot.unwrap_or(self.spots.len()));
            match slot {
                Some(slot) => self.spots[slot].refit(found),
                None if self.spots.len() < MAX_GAMES => self.add_spot(found),
                None => {}
            }
        }
    }

    /// The slot whose game has gone from its place and is now `found`.
    ///
    /// A game of the same size that does not go on with a lost one is another tile of a multiviewer.
    fn moved_from(&self, found: &Calibration, picture: &Picture, taken: &[usize]) -> Option<usize> {
        let is_lost =
            |(slot, spot): &(usize, &Spot)| !taken.contains(slot) && spot.calibration.confidence_in(picture).is_none();
        let lost: Vec<_> = self.spots.iter().enumerate().filter(is_lost).collect();
        let frame = found.read(picture, None, None).frame;
        let is_unlike = |spot: &Spot| {
            let is_full = self.spots.len() == MAX_GAMES;
            is_full
                || spot.calibration.is_pinned()
                || (spot.fit().scale().1 / found.fit().scale().1 - 1.0).abs() > SAME_SIZE
        };
        let continued = lost.iter().find(|(_, spot)| spot.games.is_continued_by(&frame));
        continued.or_else(|| lost.iter().find(|(_, spot)| is_unlike(spot))).map(|&(slot, _)| slot)
    }

    fn add_spot(&mut self, calibration: Calibration) {
        let mut spot = Spot::new(calibration);
        for shot in &self.past {
            let reading = spot.calibration.read(&shot.picture, None, None);
            if !reading.in_game {
                spot.take(reading, shot.time, |_, _| {});
            }
        }
        self.spots.push(spot);
    }

    /// Reads the next video frame, and appends the frames that it settles.
    pub fn watch(&mut self, shot: &Shot, sightings: &mut Vec<Sighting>) {
        for (slot, spot) in self.spots.iter_mut().enumerate() {
            spot.watch(&shot.picture, shot.time, shot.period, |game, frame| {
                sightings.push(Sighting { slot, game, frame })
            });
        }
        if self.past.back().is_none_or(|last| shot.time - last.time >= EAGER) {
            let room = (MAX_PAST_BYTES / shot.picture.planes().len()).clamp(1, MAX_PAST);
            self.past.drain(..(self.past.len() + 1).saturating_sub(room));
            self.past.push_back(shot.clone());
        }
    }

    /// The source has no picture for now, which pauses every game.
    pub fn lose_signal(&mut self, time: Millis, sightings: &mut Vec<Sighting>) {
        for (slot, spot) in self.spots.iter_mut().enumerate() {
            spot.take(Reading::default(), time, |game, frame| sightings.push(Sighting { slot, game, frame }));
        }
    }
}
