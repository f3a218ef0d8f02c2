//! Reads a picture or a video from end to end, as fast as it decodes.
//!
//! Pictures are taken in batches, and the last of each is searched before the first is read. So a game is read from
//! its first frame although few are searched, and the same file always gives the same readings.

use std::collections::VecDeque;
use std::path::Path;

use super::footage::Footage;
use super::info::CapturedPlayer;
use super::region_of;
use crate::fs::FileError;
use crate::game::{Millis, Region};
use crate::vision::{Reading, Shot, Sighting, Watcher};

const MAX_BATCH_BYTES: usize = 128 << 20;

/// One whole picture.
#[derive(Clone, Debug)]
pub struct Scanned {
    /// Counts from 0.
    pub index: u64,
    pub time: Millis,
    /// Where the picture tells.
    pub region: Option<Region>,
    /// One for each game found so far.
    pub players: Vec<CapturedPlayer>,
    /// That of the first player that is in a game; failing that, what is on screen.
    pub reading: Reading,
    pub sightings: Vec<Sighting>,
}

/// An error is the last item, and comes after all that could be read.
#[derive(Debug)]
pub struct Scan {
    footage: Footage,
    watcher: Watcher,
    batch: VecDeque<Shot>,
    fault: Option<FileError>,
    index: u64,
}

impl Scan {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let footage = Footage::open(path)?;
        Ok(Self { footage, watcher: Watcher::default(), batch: VecDeque::new(), fault: None, index: 0 })
    }

    /// As the file states it, once its first picture has come.
    pub fn duration(&self) -> Option<Millis> {
        self.footage.duration()
    }

    fn fill_batch(&mut self) {
        let (span, mut bytes) = (self.watcher.search_interval(), 0);
        while let Some(shot) = self.footage.next(|| true).map_err(|error| self.fault = Some(error)).ok().flatten() {
            bytes += shot.picture.planes().len();
            let began = self.batch.front().map_or(shot.time, |first| first.time);
            let is_full = self.index == 0 || shot.time - began >= span || bytes >= MAX_BATCH_BYTES;
            self.batch.push_back(shot);
            if is_full {
                break;
            }
        }
        if let Some(last) = self.batch.back() {
            self.watcher.adopt(self.watcher.survey(&last.picture).run());
        }
    }
}

impl Iterator for Scan {
    type Item = Result<Scanned, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.is_empty() {
            self.fill_batch();
        }
        let Some(shot) = self.batch.pop_front() else { return self.fault.take().map(Err) };
        let mut sightings = Vec::new();
        self.watcher.watch(&shot, &mut sightings);
        let players: Vec<CapturedPlayer> = self.watcher.spots().iter().map(CapturedPlayer::of).collect();
        let shown = players.iter().find(|player| player.reading.in_game).or(players.first());
        let reading = shown.map_or_else(|| Watcher::without_game(&shot.picture), |player| player.reading);
        self.index += 1;
        Some(Ok(Scanned {
            index: self.index - 1,
            time: shot.time,
            region: region_of(&shot),
            players,
            reading,
            sightings,
        }))
    }
}
