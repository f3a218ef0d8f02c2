//! The pictures of a file, in order, and at their end whether the file was sound.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::decoder::{Decoder, Next, Surplus};
use super::input::{check_file, file_arguments};
use super::{Ffmpeg, still};
use crate::fs::FileError;
use crate::game::Millis;
use crate::vision::Shot;

/// No sound file keeps ffmpeg from its next picture for this long.
const STUCK: Duration = Duration::from_secs(120);
/// Sound may run on after the picture, so a file is short only by more than this.
const SHORTFALL: Millis = Millis(1000);
/// How often a wait asks whether it is still wanted.
const POLL: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Footage {
    path: PathBuf,
    still: Option<Shot>,
    decoder: Option<Decoder>,
    duration: Option<Millis>,
    pictures: u64,
    time: Millis,
}

impl Footage {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        check_file(path)?;
        let still = still::read_png(path)?.map(|it| Shot { picture: Arc::new(it), time: Millis(0), period: Millis(0) });
        let start = || {
            let ffmpeg = Ffmpeg::find().map_err(|error| FileError::new(path, error))?;
            Decoder::start(&ffmpeg, file_arguments(path), Surplus::Waits)
                .map_err(|error| FileError::new(path, format!("ffmpeg could not be started: {error}")))
        };
        let decoder = still.is_none().then(start).transpose()?;
        Ok(Self { path: path.to_owned(), still, decoder, duration: None, pictures: 0, time: Millis(0) })
    }

    pub fn duration(&self) -> Option<Millis> {
        self.duration
    }

    /// None at the end, after an error, and once `is_wanted` says no.
    pub fn next(&mut self, is_wanted: impl Fn() -> bool) -> Result<Option<Shot>, FileError> {
        let Some(decoder) = &self.decoder else { return Ok(self.still.take()) };
        let since = Instant::now();
        let fault = loop {
            match decoder.next(POLL) {
                _ if !is_wanted() => break None,
                Next::Shot(shot) => {
                    (self.duration, self.pictures, self.time) = (decoder.duration(), self.pictures + 1, shot.time);
                    return Ok(Some(shot));
                }
                Next::Nothing if since.elapsed() > STUCK => break Some(format!("ffmpeg is stuck at {}", self.time)),
                Next::Nothing => {}
                Next::Refused(error) => break Some(error.to_string()),
                Next::End => break self.fault(),
            }
        };
        self.decoder = None;
        fault.map_or(Ok(None), |fault| Err(FileError::new(&self.path, fault)))
    }

    fn fault(&mut self) -> Option<String> {
        let (ended_well, log) = self.decoder.as_mut()?.finish();
        let missing = log.duration.filter(|&duration| log.has_errors() && duration - self.time > SHORTFALL);
        match (missing, &log.damage) {
            _ if self.pictures == 0 => Some(log.refusal()),
            (Some(duration), _) => Some(format!("the video is damaged: it breaks off at {} of {duration}", self.time)),
            (None, Some((pictures, complaint))) => {
                let at = u64::from(self.time.0) * pictures.min(&self.pictures) / self.pictures;
                Some(format!("the video is damaged near {} (ffmpeg: {complaint})", Millis(at as u32)))
            }
            _ if !ended_well => Some(format!("ffmpeg stopped at {} ({})", self.time, log.complaint())),
            _ if self.pictures == 1 && log.has_errors() => {
                Some(format!("the picture is damaged ({})", log.complaint()))
            }
            _ => None,
        }
    }
}
