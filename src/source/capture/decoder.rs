//! One run of ffmpeg, and the threads that drain its two outputs.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::Mutex;

use super::log::{Log, Stamp};
use super::{Ffmpeg, y4m};
use crate::jobs;
use crate::vision::{Crop, MAX_PIXELS, PictureError, Shot};

/// The planes stay as the source has them, so no colour crosses between fields and nothing is converted twice.
/// YUV4MPEG2 has no timestamps, so `showinfo` logs them, and the output gets ones that cannot collide.
const FILTERS: &str =
    "format=yuv420p|yuv422p|yuv444p|yuvj420p|yuvj422p|yuvj444p,settb=AVTB,showinfo=checksum=0,setpts=N/TB";
const QUEUED_PICTURES: usize = 6;
const MAX_LOG_LINE: u64 = 4096;
/// A picture's line is logged before the picture is written, so it is never this late unless there are none.
const STAMP_PATIENCE: Duration = Duration::from_secs(5);
const USUAL_PERIOD: Duration = Duration::from_micros(16_683);
/// A longer step between two pictures is a break in the timestamps.
const MAX_STEP: Duration = Duration::from_secs(600);

/// What happens to pictures that come faster than they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surplus {
    Waits,
    IsDropped,
}

/// What to decode, and how.
#[derive(Clone, Debug)]
pub(super) struct Request {
    /// The arguments up to and including `-i`'s.
    pub input: Vec<OsString>,
    pub surplus: Surplus,
    /// None for whole frames.
    pub crop: Option<Crop>,
    /// The timestamp that counts as time 0, in microseconds. None for the first picture's.
    pub zero: Option<i64>,
}

impl Request {
    pub fn new(input: Vec<OsString>, surplus: Surplus) -> Self {
        Self { input, surplus, crop: None, zero: None }
    }

    fn filters(&self) -> String {
        let Some(Crop { left, top, width, height, kept: (columns, rows), has_full_chroma }) = self.crop else {
            return FILTERS.to_owned();
        };
        let format = if has_full_chroma { "format=yuv444p|yuvj444p," } else { "" };
        format!("crop={width}:{height}:{left}:{top}:exact=1,scale={columns}:{rows}:flags=neighbor,{format}{FILTERS}")
    }
}

pub(super) enum Next {
    Shot(Shot),
    /// Nothing came in the time given.
    Nothing,
    Refused(PictureError),
    End,
}

/// Dropping it stops ffmpeg.
#[derive(Debug)]
pub(super) struct Decoder {
    child: Child,
    shots: Receiver<Result<Shot, PictureError>>,
    log: Arc<Mutex<Log>>,
    logger: Option<JoinHandle<()>>,
}

impl Decoder {
    pub fn start(ffmpeg: &Ffmpeg, request: Request) -> io::Result<Self> {
        let mut command = ffmpeg.command();
        command.args(["-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info"]);
        command.args(["-max_pixels", &MAX_PIXELS.to_string()]).args(&request.input);
        command.args(["-map", "0:V:0", "-vf", &request.filters()]).args(ffmpeg.every_frame());
        command.args(["-strict", "unofficial", "-f", "yuv4mpegpipe", "-flush_packets", "1", "pipe:1"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let outputs = child.stdout.take().zip(child.stderr.take());
        let ((stamp_sender, stamps), (shot_sender, shots)) = (mpsc::channel(), mpsc::sync_channel(QUEUED_PICTURES));
        let mut decoder = Self { child, shots, log: Arc::default(), logger: None };
        let (pictures, messages) = outputs.ok_or(io::ErrorKind::BrokenPipe)?;
        let log = Arc::clone(&decoder.log);
        decoder.logger = Some(jobs::spawn("ffmpeg log", move || read_log(messages, &log, &stamp_sender))?);
        jobs::spawn("ffmpeg frames", move || read_pictures(pictures, &stamps, &shot_sender, &request))?;
        Ok(decoder)
    }

    pub fn next(&self, patience: Duration) -> Next {
        match self.shots.recv_timeout(patience) {
            Ok(Ok(shot)) => Next::Shot(shot),
            Ok(Err(error)) => Next::Refused(error),
            Err(RecvTimeoutError::Timeout) => Next::Nothing,
            Err(RecvTimeoutError::Disconnected) => Next::End,
        }
    }

    /// What ffmpeg has said so far.
    pub fn log(&self) -> Log {
        self.log.lock().clone()
    }

    /// After [`Next::End`]: whether ffmpeg ended well, and all that it said.
    pub fn finish(&mut self) -> (bool, Log) {
        const STEP: Duration = Duration::from_millis(5);
        let deadline = std::time::Instant::now() + STAMP_PATIENCE;
        while std::time::Instant::now() < deadline
            && (matches!(self.child.try_wait(), Ok(None)) || self.logger.as_ref().is_some_and(|it| !it.is_finished()))
        {
            thread::sleep(STEP);
        }
        (self.child.try_wait().is_ok_and(|status| status.is_some_and(|it| it.success())), self.log())
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read_log(messages: impl Read, log: &Mutex<Log>, stamps: &Sender<Stamp>) {
    let (mut messages, mut line) = (BufReader::new(messages), Vec::new());
    while messages.by_ref().take(MAX_LOG_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {
        let stamp = log.lock().take(&String::from_utf8_lossy(&line));
        stamp.into_iter().for_each(|stamp| _ = stamps.send(stamp));
        line.clear();
    }
}

fn read_pictures(
    pictures: impl Read,
    stamps: &Receiver<Stamp>,
    shots: &SyncSender<Result<Shot, PictureError>>,
    request: &Request,
) {
    let mut stream = BufReader::new(pictures);
    let raster = match y4m::read_header(&mut stream) {
        Some(Ok(raster)) => raster,
        Some(Err(error)) => return shots.send(Err(error)).unwrap_or_default(),
        None => return,
    };
    let (mut clock, mut patience) = (Clock { zero: request.zero, last: None }, STAMP_PATIENCE);
    while let Some(picture) = y4m::read_picture(&mut stream, raster) {
        let stamp = stamps.recv_timeout(patience).inspect_err(|_| patience = Duration::ZERO).unwrap_or_default();
        let period = stamp.period.unwrap_or(USUAL_PERIOD);
        let picture = Arc::new(picture.with_first_field(stamp.first_field).with_crop(request.crop));
        let shot = Ok(Shot { picture, time: clock.advance(stamp.micros, period).into(), period: period.into() });
        let is_unwanted = match request.surplus {
            Surplus::Waits => shots.send(shot).is_err(),
            Surplus::IsDropped => matches!(shots.try_send(shot), Err(mpsc::TrySendError::Disconnected(_))),
        };
        if is_unwanted {
            return;
        }
    }
}

/// Time from the first picture, which runs on through timestamps that jump, go back or are missing.
struct Clock {
    /// With this, each time comes from its timestamp alone, so that several runs over one file agree.
    zero: Option<i64>,
    last: Option<(Duration, Option<i64>)>,
}

impl Clock {
    fn advance(&mut self, micros: Option<i64>, period: Duration) -> Duration {
        let since = |earlier: Option<i64>| Some(Duration::from_micros(micros?.checked_sub(earlier?)?.try_into().ok()?));
        let time = match self.last {
            _ if self.zero.is_some() => since(self.zero).max(self.last.map(|(time, _)| time)).unwrap_or_default(),
            Some((time, last)) => {
                time + since(last).filter(|step| !step.is_zero() && *step <= MAX_STEP).unwrap_or(period)
            }
            None => Duration::ZERO,
        };
        self.last = Some((time, micros));
        time
    }
}
