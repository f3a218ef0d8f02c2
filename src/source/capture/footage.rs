//! The pictures of a file, in order, and at their end whether the file was sound.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::decoder::{Decoder, Next, Request, Surplus};
use super::input::{FORMATS, SEEKABLE_FORMATS, check_file, file_arguments};
use super::log::Log;
use super::{Ffmpeg, still};
use crate::fs::FileError;
use crate::game::Millis;
use crate::vision::{Crop, Shot};

/// No sound file keeps ffmpeg from its next picture for this long.
const STUCK: Duration = Duration::from_secs(120);
/// Sound may run on after the picture, so a file is short only by more than this.
const SHORTFALL: Millis = Millis(1000);
/// How often a wait asks whether it is still wanted.
const POLL: Duration = Duration::from_millis(50);
/// The most that ffmpeg advises.
const MAX_THREADS: usize = 16;
/// Where a seek aims, in seconds from the key frame that is wanted. ffmpeg aims 0.13 s early in most containers, and
/// would then begin a whole key frame too soon. The others are for a seek that lands too late.
const SEEK_AIMS: [f64; 3] = [0.14, -1.0, f64::NEG_INFINITY];

/// One run of ffmpeg over the file.
#[derive(Debug)]
struct Run {
    decoder: Decoder,
    crop: Option<Crop>,
    /// The times of its first picture and of its latest.
    span: Option<(Millis, Millis)>,
    pictures: u64,
}

impl Run {
    fn damage(&self, log: &Log) -> Option<String> {
        let ((pictures, complaint), (first, last)) = (log.damage.as_ref()?, self.span?);
        let at = first + Millis((u64::from((last - first).0) * pictures.min(&self.pictures) / self.pictures) as u32);
        Some(format!("the video is damaged near {at} (ffmpeg: {complaint})"))
    }
}

#[derive(Debug)]
pub(super) struct Footage {
    path: PathBuf,
    /// None for a PNG, which needs none.
    ffmpeg: Option<Ffmpeg>,
    still: Option<Shot>,
    run: Option<Run>,
    /// The first picture's timestamp, in microseconds.
    zero: Option<i64>,
    duration: Option<Millis>,
    pictures: u64,
    time: Millis,
    /// What an earlier run has met.
    damage: Option<String>,
}

impl Footage {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        check_file(path)?;
        let still = still::read_png(path)?.map(|it| Shot { picture: Arc::new(it), time: Millis(0), period: Millis(0) });
        let ffmpeg = still.is_none().then(Ffmpeg::find).transpose().map_err(|error| FileError::new(path, error))?;
        let mut footage = Self { still, ..Self::new(path, ffmpeg, None) };
        footage.start(&[], FORMATS, None)?;
        Ok(footage)
    }

    fn new(path: &Path, ffmpeg: Option<Ffmpeg>, zero: Option<i64>) -> Self {
        let (path, time) = (path.to_owned(), Millis(0));
        Self { path, ffmpeg, still: None, run: None, zero, duration: None, pictures: 0, time, damage: None }
    }

    /// The same file's key frames alone, once the first picture has come. It has none unless it can be seeked in.
    pub fn key_frames(&self) -> Option<Self> {
        let mut keys = Self::new(&self.path, self.ffmpeg.clone(), Some(self.zero?));
        keys.start(&["-skip_frame", "nokey", "-threads", "1"], SEEKABLE_FORMATS, None).ok()?;
        Some(keys)
    }

    fn start(&mut self, options: &[&str], formats: &str, crop: Option<Crop>) -> Result<(), FileError> {
        if let Some(run) = self.run.take() {
            self.damage = self.damage.take().or_else(|| run.damage(&run.decoder.log()));
        }
        let Some(ffmpeg) = &self.ffmpeg else { return Ok(()) };
        // With its usual one thread a core, ffmpeg leaves cores idle while frames wait for each other.
        let threads =
            (2 * std::thread::available_parallelism().map_or(1, usize::from) + 2).min(MAX_THREADS).to_string();
        let mut usual = vec!["-filter_threads", "1", "-threads", &threads];
        if self.zero.is_some() {
            // A later run gets the first one's timestamps, wherever it begins.
            usual.extend(["-copyts", "-start_at_zero"]);
        }
        let options = usual.iter().chain(options).map(OsString::from);
        let input = options.chain(file_arguments(&self.path, formats)).collect();
        let decoder = Decoder::start(ffmpeg, Request { crop, zero: self.zero, ..Request::new(input, Surplus::Waits) })
            .map_err(|error| FileError::new(&self.path, format!("ffmpeg could not be started: {error}")))?;
        self.run = Some(Run { decoder, crop, span: None, pictures: 0 });
        Ok(())
    }

    /// Makes the next picture the one after the key frame at `time`, and cuts all from there on to `crop`.
    pub fn go_on_after(&mut self, time: Millis, crop: Option<Crop>) -> Result<(), FileError> {
        if self.run.as_ref().is_none_or(|run| run.crop == crop && self.time >= time) {
            return Ok(());
        }
        for aim in SEEK_AIMS {
            let target = self.zero.unwrap_or(0) as f64 / 1e6 + f64::from(time.0) / 1e3 + aim;
            let (seconds, mut options) = (format!("{target:.6}"), Vec::new());
            if target > 0.0 {
                options.extend(["-noaccurate_seek", "-ss", &seconds]);
            }
            if crop.is_some_and(Crop::is_shrunk) {
                // Smoothing block edges is lost in the shrinking. Frames that no other is predicted from can do without.
                options.extend(["-skip_loop_filter", "noref"]);
            }
            self.start(&options, SEEKABLE_FORMATS, crop)?;
            while self.next(|| true)?.is_some_and(|shot| shot.time < time) {}
            if self.run.as_ref().is_none_or(|run| run.span.is_some_and(|(first, _)| first <= time)) {
                break;
            }
        }
        Ok(())
    }

    pub fn duration(&self) -> Option<Millis> {
        self.duration
    }

    /// None at the end, after an error, and once `is_wanted` says no.
    pub fn next(&mut self, is_wanted: impl Fn() -> bool) -> Result<Option<Shot>, FileError> {
        let Some(run) = &mut self.run else { return Ok(self.still.take()) };
        let since = Instant::now();
        let fault = loop {
            match run.decoder.next(POLL) {
                _ if !is_wanted() => break None,
                Next::Shot(shot) => {
                    if self.pictures == 0 {
                        let log = run.decoder.log();
                        self.duration = log.duration;
                        self.zero = self.zero.or(log.first_micros);
                    }
                    run.span = Some((run.span.map_or(shot.time, |(first, _)| first), shot.time));
                    run.pictures += 1;
                    self.pictures += 1;
                    self.time = shot.time;
                    return Ok(Some(shot));
                }
                Next::Nothing if since.elapsed() > STUCK => {
                    break Some(format!("ffmpeg is stuck at {}{}", self.time, run.decoder.log().last_words()));
                }
                Next::Nothing => {}
                Next::Refused(error) => break Some(error.to_string()),
                Next::End => break self.fault(),
            }
        };
        self.run = None;
        fault.map_or(Ok(None), |fault| Err(FileError::new(&self.path, fault)))
    }

    fn fault(&mut self) -> Option<String> {
        let run = self.run.as_mut()?;
        let (ended_well, log) = run.decoder.finish();
        let missing = log.duration.filter(|&duration| log.has_errors() && duration - self.time > SHORTFALL);
        match (missing, self.damage.take().or_else(|| run.damage(&log))) {
            _ if self.pictures == 0 => Some(log.refusal()),
            (Some(duration), _) => Some(format!("the video is damaged: it breaks off at {} of {duration}", self.time)),
            (None, Some(damage)) => Some(damage),
            _ if !ended_well => Some(format!("ffmpeg stopped at {}{}", self.time, log.last_words())),
            _ if self.pictures == 1 && log.has_errors() => {
                Some(format!("the picture is damaged ({})", log.complaint()))
            }
            _ => None,
        }
    }
}
