//! Recorded games, side by side on one clock. Whoever owns it says what time it is.

use std::sync::Arc;

use super::IndexedReplay;
use super::indexed_replay::Checkpoint;
use crate::game::Millis;
use crate::stats::review::Alignment;
use crate::timeline::AnyRecording;
use crate::view::AnyView;

/// The most players that the output shows at once.
pub const MAX_ON_AIR: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stride {
    Frame,
    #[default]
    Piece,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// What keeps games side by side in step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Time,
    /// The first game keeps its clock, and the others run faster or slower to stay at its lines.
    Lines,
}

/// A game that is being shown, and how its clock follows the playback's.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub replay: Arc<IndexedReplay>,
    pub alignment: Arc<Alignment>,
}

impl Track {
    /// The nearest stop of `stride` in `direction` from `position`, on the playback's clock.
    fn stop(&self, position: Millis, stride: Stride, direction: Direction) -> Option<Millis> {
        let (recording, review) = (&self.replay.recording, &self.replay.review);
        let stops = if stride == Stride::Piece { &review.pieces } else { &review.clears };
        let now = self.alignment.follow(position);
        let is_forward = direction == Direction::Forward;
        let time = match (stride, is_forward) {
            (Stride::Frame, true) => recording.time_of(recording.frames_until(now))?,
            (Stride::Frame, false) => {
                let shown = recording.time_of(recording.frames_until(now).checked_sub(1)?)?;
                recording.time_of(recording.frames_until(Millis(shown.0.checked_sub(1)?)).checked_sub(1)?)?
            }
            (_, true) => *stops.get(stops.partition_point(|&at| at <= now))?,
            (_, false) => *stops[..stops.partition_point(|&at| at < now)].last()?,
        };
        Some(self.alignment.lead(time))
    }
}

#[derive(Clone, Debug)]
struct OpenFile {
    games: Vec<Arc<IndexedReplay>>,
    track: Track,
    checkpoint: Checkpoint,
}

#[derive(Clone, Debug)]
pub struct Playback {
    open_files: Vec<OpenFile>,
    game: usize,
    align: Align,
    position: Millis,
}

impl Playback {
    /// Takes each file's games. It indexes them all, so it is not for a thread that holds the engine's lock.
    pub fn new(files: Vec<Vec<AnyRecording>>) -> Self {
        Self::of(files.into_iter().map(|games| games.into_iter().map(IndexedReplay::new).map(Arc::new).collect()))
    }

    pub fn of(files: impl IntoIterator<Item = Vec<Arc<IndexedReplay>>>) -> Self {
        let file = |games: Vec<Arc<IndexedReplay>>| {
            let track = Track { replay: Arc::clone(games.first()?), alignment: Arc::default() };
            Some(OpenFile { checkpoint: track.replay.start(), track, games })
        };
        let open_files = files.into_iter().filter_map(file).take(MAX_ON_AIR).collect();
        let mut playback = Self { open_files, game: 0, align: Align::Time, position: Millis(0) };
        playback.seek(Millis(0));
        playback
    }

    /// Games whose clocks differ. Each is at the time that comes with it when the playback is at `position`.
    pub fn meeting_at(position: Millis, games: Vec<(Arc<IndexedReplay>, Millis)>) -> Self {
        let mut playback = Self::of(games.iter().map(|(game, _)| vec![Arc::clone(game)]));
        for (file, &(_, time)) in playback.open_files.iter_mut().zip(&games) {
            file.track.alignment = Arc::new(Alignment::meeting_at(position, time));
        }
        playback
    }

    /// The number of games in the file that has the most. The others stay on their last.
    pub fn games(&self) -> usize {
        self.open_files.iter().map(|file| file.games.len()).max().unwrap_or(0)
    }

    /// Adds a game to the first file.
    pub fn extend(&mut self, game: IndexedReplay) {
        if let Some(file) = self.open_files.first_mut() {
            file.games.push(Arc::new(game));
        }
    }

    pub fn game(&self) -> usize {
        self.game
    }

    pub fn select_game(&mut self, game: usize) {
        self.game = game.min(self.games().saturating_sub(1));
        self.position = Millis(0);
        for file in &mut self.open_files {
            file.track.replay = Arc::clone(&file.games[self.game.min(file.games.len() - 1)]);
            file.checkpoint = file.track.replay.start();
        }
        self.set_align(self.align);
    }

    pub fn align(&self) -> Align {
        self.align
    }

    pub fn set_align(&mut self, align: Align) {
        self.align = align;
        if let Some((leader, others)) = self.open_files.split_first_mut() {
            for OpenFile { track, .. } in others {
                track.alignment = Arc::new(match align {
                    Align::Time => Alignment::default(),
                    Align::Lines => {
                        Alignment::by_progress(&leader.track.replay.review.progress, &track.replay.review.progress)
                    }
                });
            }
        }
        self.seek(self.position);
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.open_files.iter().map(|file| &file.track)
    }

    pub fn position(&self) -> Millis {
        self.position
    }

    pub fn duration(&self) -> Millis {
        self.tracks().map(|track| track.alignment.lead(track.replay.recording.duration())).max().unwrap_or_default()
    }

    /// The time from which every player shows its finished post-game screen.
    pub fn end(&self) -> Millis {
        self.tracks().map(|track| track.alignment.lead(track.replay.end())).max().unwrap_or_default()
    }

    pub fn seek(&mut self, to: Millis) {
        self.position = to;
        for OpenFile { track, checkpoint, .. } in &mut self.open_files {
            track.replay.seek(checkpoint, track.alignment.follow(to));
        }
    }

    /// Goes by the first game, and by the others where that has no more stops. Past the last is the end.
    pub fn step(&mut self, stride: Stride, direction: Direction) {
        let from = self.position.min(self.end());
        let stop = self.tracks().find_map(|track| track.stop(from, stride, direction));
        self.seek(match direction {
            // Rounding between the clocks must not leave it where it was.
            Direction::Forward => stop.map_or(self.end(), |stop| stop.max(from + Millis(1))),
            Direction::Back => stop.map_or(Millis(0), |stop| stop.min(from - Millis(1))),
        });
    }

    /// The time of the earliest frame still to come.
    pub fn next_frame_at(&self) -> Option<Millis> {
        let next = |OpenFile { track, checkpoint, .. }: &OpenFile| {
            Some(track.alignment.lead(track.replay.next_frame_at(checkpoint)?))
        };
        self.open_files.iter().filter_map(next).min().map(|at| at.max(self.position + Millis(1)))
    }

    /// `now` is at or a little past the position.
    pub fn views(&self, now: Millis) -> Vec<AnyView> {
        let view = |OpenFile { track, checkpoint, .. }: &OpenFile| checkpoint.session.view(track.alignment.follow(now));
        self.open_files.iter().filter_map(view).collect()
    }
}
