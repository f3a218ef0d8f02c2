//! Gathers what a scan sees into recordings.

use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

use super::{Detail, Scan, Scanned, stamped};
use crate::format::FormatError;
use crate::format::replay::MAX_FRAMES;
use crate::fs::FileError;
use crate::game::{Millis, Region};
use crate::source::file::Loaded;
use crate::timeline::{
    AnyRecording, GravityMeter, Header, Origin, Recording, Split, Splitter, clean_name, drop_unplayed,
};

const NO_GAME: &str = "no game of NES Tetris was found in it";

#[derive(Debug)]
struct ScannedGame {
    slot: usize,
    /// In the video.
    began: Millis,
    game: Recording,
    /// What gravity had shown by its end.
    region: Option<Region>,
}

#[derive(Debug)]
pub struct ScannedGames {
    path: PathBuf,
    /// The user's choice, and what the video's lines and rate suggest.
    region: Option<Region>,
    likely_region: Option<Region>,
    /// One of each for a slot.
    splitters: Vec<Splitter>,
    gravities: Vec<GravityMeter>,
    /// In the order in which they began.
    games_found: Vec<ScannedGame>,
    frames: usize,
    end: Millis,
}

impl ScannedGames {
    /// With no `region`, each game's gravity gives it.
    pub fn new(path: &Path, region: Option<Region>) -> Self {
        Self {
            path: path.to_owned(),
            region,
            likely_region: None,
            splitters: Vec::new(),
            gravities: Vec::new(),
            games_found: Vec::new(),
            frames: 0,
            end: Millis(0),
        }
    }

    /// An error means that it is full.
    pub fn push(&mut self, scanned: &Scanned) -> Result<(), FileError> {
        self.end = scanned.time;
        self.likely_region = self.likely_region.or(scanned.region);
        self.splitters.resize_with(scanned.players.len().max(self.splitters.len()), Splitter::default);
        self.gravities.resize_with(self.splitters.len(), GravityMeter::default);
        for &sighting in &scanned.sightings {
            self.frames += 1;
            if self.frames > MAX_FRAMES {
                return Err(FileError::new(&self.path, FormatError::TooLong(MAX_FRAMES)));
            }
            let (slot, games_found) = (sighting.slot, &mut self.games_found);
            self.gravities[slot].push(&sighting.frame);
            let region = self.gravities[slot].region();
            self.splitters[slot].push(stamped(sighting), Millis(0), |split| match split {
                Split::Begin(frame) => {
                    let game = Recording { frames: vec![frame], ..Recording::default() };
                    games_found.push(ScannedGame { slot, began: sighting.frame.time, game, region });
                }
                Split::Frame(frame) => {
                    if let Some(found) = games_found.iter_mut().rfind(|found| found.slot == slot) {
                        found.game.frames.push(frame);
                        found.region = region;
                    }
                }
                Split::End => {}
            });
        }
        Ok(())
    }

    /// The games so far.
    pub fn count(&self) -> usize {
        self.games_found.len()
    }

    /// Each with its time in the video. They are named after the file, and dated as if it ended when last changed.
    pub fn games(mut self) -> Result<Vec<(Millis, Recording)>, FileError> {
        drop_unplayed(&mut self.games_found, |found| &found.game.frames);
        let modified = std::fs::metadata(&self.path).and_then(|metadata| metadata.modified()).ok();
        let ended = modified.and_then(|time| Timestamp::try_from(time).ok());
        let stem: String = self.path.file_stem().unwrap_or_default().to_string_lossy().chars().take(36).collect();
        let is_shared = self.games_found.iter().any(|found| found.slot > 0);
        let with_header = |ScannedGame { slot, began, game, region }| {
            let measured = region.or(self.gravities[slot].region());
            let header = Header {
                player: clean_name(&if is_shared { format!("{stem} {}", slot + 1) } else { stem.clone() }),
                date: ended
                    .and_then(|it| it.checked_sub(SignedDuration::from_millis((self.end - began).0.into())).ok()),
                region: self.region.or(measured).or(self.likely_region).unwrap_or_default(),
                source: Origin::Capture,
                ..Header::default()
            };
            (began, Recording { header, ..game })
        };
        let games: Vec<_> = self.games_found.into_iter().map(with_header).collect();
        if games.is_empty() { Err(FileError::new(&self.path, NO_GAME)) } else { Ok(games) }
    }

    /// Leaves out each slot's latest game, which may have more to come.
    fn drop_unfinished(&mut self) {
        for slot in 0..self.splitters.len() {
            self.games_found
                .iter()
                .rposition(|found| found.slot == slot)
                .into_iter()
                .for_each(|at| _ = self.games_found.remove(at));
        }
    }
}

/// Every game in a video. `go_on` is told the share that has been read, and may stop the scan; the games that were
/// over by then are kept. So are those before any damage, which is then the warning.
pub fn games_in(path: &Path, region: Option<Region>, go_on: impl Fn(f32) -> bool) -> Result<Loaded, FileError> {
    let (mut scan, mut scanned_games, mut fault) =
        (Scan::open(path, Detail::Games)?, ScannedGames::new(path, region), None);
    while let Some(scanned) = scan.next() {
        fault = scanned.and_then(|scanned| scanned_games.push(&scanned)).err();
        if fault.is_some() {
            break;
        }
        if !go_on(scan.duration().map_or(0.0, |duration| scanned_games.end.0 as f32 / duration.0.max(1) as f32)) {
            scanned_games.drop_unfinished();
            fault = Some(FileError::new(path, format!("the scan was stopped at {}", scanned_games.end)));
            break;
        }
    }
    match scanned_games.games() {
        Ok(games) => Ok(Loaded {
            games: games.into_iter().map(|(_, game)| AnyRecording::Tetris(game)).collect(),
            warning: fault.map(|fault| format!("{fault}; the games that could be read are kept")),
        }),
        Err(none) => Err(fault.unwrap_or(none)),
    }
}
