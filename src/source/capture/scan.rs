//! Reads a picture or a video from end to end, as fast as it decodes.
//!
//! Pictures are taken in batches, and the last of each is searched before the first is read. So a game is read from
//! its first frame although few are searched, and the same file always gives the same readings.
//!
//! Where only the games are wanted, key frames say what lies ahead. From one to the next, a scan then reads whole
//! frames if a game comes, goes or moves; only the games' part of them if nothing changes; and none if there is no game.

use std::collections::VecDeque;
use std::path::Path;

use super::footage::Footage;
use super::info::CapturedPlayer;
use super::region_of;
use super::skim::{KeyFrame, Skim};
use crate::fs::FileError;
use crate::game::{Millis, Region};
use crate::vision::{Outlook, Reading, Shot, Sighting, Watcher};

const MAX_BATCH_BYTES: usize = 128 << 20;
/// A shorter video is read in full.
const WORTH_SKIMMING: Millis = Millis(20_000);
/// Between key frames further apart than this, a whole game could be missed.
const MAX_SKIP: Millis = Millis(6000);
/// And between these, a change of scene and the change back.
const MAX_CROP: Millis = Millis(12_000);
/// Interlacing shows only in whole frames, and only when a piece moves. So this many are read before any is shrunk.
const PROBATION: u32 = 120;

/// How much of a video is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    EveryFrame,
    /// Frames with no game may be left out.
    Games,
}

/// One picture.
#[derive(Clone, Debug)]
pub struct Scanned {
    /// Counts from 0.
    pub index: u64,
    pub time: Millis,
    /// Where the picture's lines and rate suggest one.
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
    detail: Detail,
    skim: Option<Skim>,
    /// The time of the key frame up to which it has been decided how to read.
    planned_until: Millis,
    watcher: Watcher,
    batch: VecDeque<Shot>,
    fault: Option<FileError>,
    index: u64,
    /// That of the latest picture.
    time: Millis,
    /// How many have shown a game, and whether any was woven.
    game_frames: u32,
    has_woven: bool,
}

impl Scan {
    pub fn open(path: &Path, detail: Detail) -> Result<Self, FileError> {
        Ok(Self {
            footage: Footage::open(path)?,
            detail,
            skim: None,
            planned_until: Millis(0),
            watcher: Watcher::default(),
            batch: VecDeque::new(),
            fault: None,
            index: 0,
            time: Millis(0),
            game_frames: 0,
            has_woven: false,
        })
    }

    /// As the file states it, once its first picture has come.
    pub fn duration(&self) -> Option<Millis> {
        self.footage.duration()
    }

    /// Decides how to read up to the next key frame. If nothing is to be read, that frame itself is the batch.
    fn plan(&mut self) -> Result<(), FileError> {
        let Some(skim) = self.skim.as_ref().filter(|_| self.time >= self.planned_until) else { return Ok(()) };
        let Some(KeyFrame { shot, findings }) = skim.next_after(self.time) else {
            self.skim = None;
            return self.footage.go_on_after(self.time, None);
        };
        self.planned_until = shot.time;
        let span = shot.time - self.time;
        let crop = match self.watcher.outlook(&findings) {
            Outlook::NoGame if span <= MAX_SKIP => {
                self.batch.push_back(shot);
                return Ok(());
            }
            Outlook::SameGames if span <= MAX_CROP && self.game_frames >= PROBATION => {
                let keeps_rows = self.has_woven || shot.picture.first_field().is_some();
                self.watcher.crop(shot.picture.raster(), keeps_rows)
            }
            _ => None,
        };
        self.footage.go_on_after(self.time, crop)
    }

    fn fill_batch(&mut self) -> Result<(), FileError> {
        if self.index == 1 && self.detail == Detail::Games && self.duration() >= Some(WORTH_SKIMMING) {
            self.skim = Skim::start(&self.footage);
        }
        self.plan()?;
        if !self.batch.is_empty() {
            return Ok(());
        }
        let read = self.read_batch();
        if let Some(last) = self.batch.back().filter(|last| last.picture.crop().is_none()) {
            self.watcher.adopt(self.watcher.survey(&last.picture).run());
        }
        read
    }

    fn read_batch(&mut self) -> Result<(), FileError> {
        let (span, mut bytes) = (self.watcher.search_interval(), 0);
        while let Some(shot) = self.footage.next(|| true)? {
            bytes += shot.picture.planes().len();
            let began = self.batch.front().map_or(shot.time, |first| first.time);
            let is_full = self.index == 0 || shot.time - began >= span || bytes >= MAX_BATCH_BYTES;
            let ends_plan = self.skim.is_some() && shot.time >= self.planned_until;
            // A part of a frame is never searched, and so need not wait for others.
            let is_cropped = shot.picture.crop().is_some();
            self.batch.push_back(shot);
            if is_full || ends_plan || is_cropped {
                break;
            }
        }
        Ok(())
    }
}

impl Iterator for Scan {
    type Item = Result<Scanned, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.is_empty()
            && let Err(fault) = self.fill_batch()
        {
            self.fault = Some(fault);
            self.skim = None;
        }
        let Some(shot) = self.batch.pop_front() else { return self.fault.take().map(Err) };
        let mut sightings = Vec::new();
        self.watcher.watch(&shot, &mut sightings);
        let players: Vec<CapturedPlayer> = self.watcher.spots().iter().map(CapturedPlayer::of).collect();
        let shown = players.iter().find(|player| player.reading.in_game).or(players.first());
        let reading = shown.map_or_else(|| Watcher::without_game(&shot.picture), |player| player.reading);
        self.index += 1;
        self.time = shot.time;
        self.game_frames = self.game_frames.saturating_add(reading.in_game.into());
        self.has_woven |= players.iter().any(|player| player.is_woven);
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
