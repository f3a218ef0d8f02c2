//! Follows a device, or a file at its own pace, on a thread of its own.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::decoder::{Decoder, Next, Surplus};
use super::footage::Footage;
use super::input::Driver;
use super::{CaptureInfo, CapturedPlayer, Ffmpeg, Input, Signal, region_of, stamped};
use crate::config::Device;
use crate::fs::FileError;
use crate::game::{Millis, Region};
use crate::jobs::{Job, Stop};
use crate::source::{Connection, Introduction, PlayerKey, Protocol, Sink, Source};
use crate::timeline::Origin;
use crate::vision::{Findings, Fit, MAX_GAMES, Shot, Sighting, Watcher};

/// A device that gives no picture for this long is opened afresh: at first, and once it has given some.
const OPENING: Duration = Duration::from_secs(10);
const STALL: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_secs(1);
/// How soon a wait notices that the capture is closed.
const POLL: Duration = Duration::from_millis(50);
/// After a longer hold-up, a file goes on from where it was.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);
const RATE_SPAN: Millis = Millis(2000);

/// Each game in the picture is a connection of its own. Stopping waits until ffmpeg has let go of the device.
pub struct Capture {
    /// Shared with the controls, which read it and set its pins.
    pub info: Arc<Mutex<CaptureInfo>>,
    /// False if the user has named the region on the command line.
    pub detects_region: bool,
}

impl Capture {
    pub const PROTOCOL: Protocol = Protocol { name: "Capture", origin: Origin::Capture };
}

impl Source for Capture {
    const THREAD_NAME: &str = "capture";

    fn run(self, sink: &Sink, stop: &Stop) {
        let input = self.info.lock().input.clone();
        let mut reader = PictureReader {
            capture: self,
            sink,
            stop,
            connections: (0..MAX_GAMES).map(|_| None).collect(),
            watcher: Watcher::default(),
            pins: Vec::new(),
            search: None,
            searched_at: None,
            last: None,
            counted: (Millis(0), 0),
        };
        match &input {
            Input::Device(device) => reader.follow(device),
            Input::File(path) => reader.play(path),
        }
    }
}

struct PictureReader<'a> {
    capture: Capture,
    sink: &'a Sink,
    stop: &'a Stop,
    /// One for each game that the picture may hold. There are none once a file has ended.
    connections: Vec<Option<Connection>>,
    watcher: Watcher,
    pins: Vec<Fit>,
    search: Option<Job<Findings>>,
    searched_at: Option<Millis>,
    /// The latest picture, and when it came.
    last: Option<(Shot, Instant)>,
    /// When the pictures now being counted began, and their number.
    counted: (Millis, u32),
}

impl PictureReader<'_> {
    fn is_open(&self) -> bool {
        !self.stop.is_set()
    }

    fn signal(&self, signal: Signal) {
        let mut info = self.capture.info.lock();
        if std::mem::replace(&mut info.signal, signal.clone()) == signal || !self.is_open() {
            return;
        }
        let name = info.input.name();
        drop(info);
        match signal {
            Signal::Failed(reason) => self.sink.warn(reason),
            Signal::Lost(reason) => tracing::warn!("No picture from {name}: {reason}. Trying again"),
            Signal::Live => tracing::info!("Capturing {name}"),
            Signal::Ended => tracing::info!("{name} has ended"),
            Signal::Opening => {}
        }
    }

    /// The stream's time, run on from its latest picture.
    fn now(&self) -> Millis {
        self.last.as_ref().map_or(Millis(0), |(shot, at)| shot.time + shot.period + at.elapsed().into())
    }

    fn play(&mut self, path: &Path) {
        let outcome = self.play_to_end(path);
        self.connections.clear();
        self.signal(outcome.map_or_else(|error| Signal::Failed(error.to_string()), |()| Signal::Ended));
        // Corners can still be tried on the last picture.
        while let Some((shot, _)) = self.last.clone().filter(|_| self.stop.sleep(POLL).is_continue()) {
            if self.take_pins(&shot) {
                self.watcher.adopt(self.watcher.survey(&shot.picture).run());
                self.read(shot);
            }
        }
    }

    fn play_to_end(&mut self, path: &Path) -> Result<(), FileError> {
        let (mut footage, mut epoch) = (Footage::open(path)?, None);
        while let Some(shot) = footage.next(|| self.is_open())? {
            let epoch = epoch.get_or_insert_with(Instant::now);
            *epoch += (*epoch + shot.time.into() + MAX_CATCH_UP).elapsed();
            let _ = self.stop.sleep((*epoch + shot.time.into()).saturating_duration_since(Instant::now()));
            self.take_picture(shot);
        }
        Ok(())
    }

    fn follow(&mut self, device: &Device) {
        let modes = Driver::NATIVE.modes();
        let (mut mode, mut failures) = (0, 0);
        while self.is_open() {
            let (had_pictures, reason) = self.open(device, modes[mode]);
            if !had_pictures {
                mode = (mode + 1) % modes.len();
                failures += 1;
            }
            if had_pictures || failures == modes.len() {
                self.signal(Signal::Lost(reason));
                self.lose_picture();
                let _ = self.stop.sleep(RETRY);
                // A device that is missing refuses every mode, so the best is tried again first.
                mode = if had_pictures { mode } else { 0 };
                failures = 0;
            }
        }
    }

    /// Reads the device for as long as it gives pictures. Returns whether it gave any, and why they stopped.
    fn open(&mut self, device: &Device, mode: &str) -> (bool, String) {
        let started = Ffmpeg::find().map_err(|error| error.to_string()).and_then(|ffmpeg| {
            let arguments = device.arguments(Driver::NATIVE, mode)?;
            Decoder::start(&ffmpeg, arguments, Surplus::IsDropped).map_err(|error| format!("ffmpeg: {error}"))
        });
        let mut decoder = match started {
            Ok(decoder) => decoder,
            Err(reason) => return (false, reason),
        };
        let (mut offset, mut deadline) = (None, Instant::now() + OPENING);
        let reason = loop {
            match decoder.next(POLL) {
                Next::Shot(shot) if self.is_open() => {
                    let time = shot.time + *offset.get_or_insert_with(|| self.now());
                    self.take_picture(Shot { time, ..shot });
                    deadline = Instant::now() + STALL;
                }
                Next::Nothing if self.is_open() && Instant::now() < deadline => {}
                Next::Shot(_) | Next::Nothing => break "it sends no picture".to_owned(),
                Next::Refused(error) => break error.to_string(),
                Next::End => break explain(decoder.finish().1.complaint(), offset.is_some()),
            }
        };
        (offset.is_some(), reason)
    }

    fn lose_picture(&mut self) {
        let mut sightings = Vec::new();
        self.watcher.lose_signal(self.now() + RETRY.into(), &mut sightings);
        self.publish(sightings, None);
        self.capture.info.lock().rate = None;
    }

    /// True if they have changed.
    fn take_pins(&mut self, shot: &Shot) -> bool {
        let pins: Vec<Fit> =
            self.capture.info.lock().pins.iter().filter_map(|it| it.fit(shot.picture.raster())).collect();
        let has_changed = pins != self.pins;
        if has_changed {
            self.watcher.pin(&pins);
            for connection in self.connections.iter_mut().skip(self.watcher.spots().len()) {
                *connection = None;
            }
            self.pins = pins;
            self.searched_at = None;
        }
        has_changed
    }

    fn take_picture(&mut self, shot: Shot) {
        self.signal(Signal::Live);
        self.take_pins(&shot);
        if let Some(findings) = Job::take_finished(&mut self.search) {
            self.watcher.adopt(findings);
        }
        if self.search.is_none() && self.searched_at.is_none_or(|at| shot.time - at >= self.watcher.search_interval()) {
            let survey = self.watcher.survey(&shot.picture);
            // The first picture waits for its search, so that a file is read from its first frame.
            match self.searched_at.replace(shot.time) {
                None => self.watcher.adopt(survey.run()),
                Some(_) => self.search = Some(Job::start("capture search", |_| survey.run())),
            }
        }
        self.count(shot.time);
        self.read(shot);
    }

    fn count(&mut self, now: Millis) {
        let (since, pictures) = self.counted;
        self.counted.1 += 1;
        if now - since >= RATE_SPAN {
            let is_unbroken = now - since < RATE_SPAN + RETRY.into();
            self.capture.info.lock().rate = is_unbroken.then(|| pictures as f32 / (now - since).seconds());
            self.counted = (now, 1);
        }
    }

    fn read(&mut self, shot: Shot) {
        let mut sightings = Vec::new();
        self.watcher.watch(&shot, &mut sightings);
        let region = region_of(&shot);
        self.capture.info.lock().picture = Some(Arc::clone(&shot.picture));
        self.capture.info.lock().region = region;
        self.publish(sightings, region);
        self.last = Some((shot, Instant::now()));
    }

    fn publish(&mut self, sightings: Vec<Sighting>, region: Option<Region>) {
        self.capture.info.lock().players = self.watcher.spots().iter().map(CapturedPlayer::of).collect();
        let region = region.filter(|_| self.capture.detects_region);
        for sighting in sightings {
            let key = PlayerKey::local(Capture::THREAD_NAME, sighting.slot);
            let introduction = Introduction { region, ..Introduction::local(Capture::PROTOCOL, key) };
            if let Some(connection) = self.connections.get_mut(sighting.slot) {
                // An event refuses a game that feeds none of its stations.
                let _ = self.sink.send_or_connect(connection, introduction, stamped(sighting).into());
            }
        }
    }
}

/// ffmpeg's complaint about a device, with what to do about it.
fn explain(complaint: &str, had_pictures: bool) -> String {
    let says = |words: &[&str]| words.iter().any(|words| complaint.contains(words));
    let reason = if says(&["No such file", "No such device", "Could not find video device", "device not found"]) {
        "it is not plugged in"
    } else if says(&["resource busy", "already in use"]) {
        "another program is using it. If that is OBS, start its virtual camera and choose that here"
    } else if says(&["Permission denied", "not authorized"]) {
        "Stackcast may not use it. On Linux, join the `video` group; on macOS, allow the camera in System Settings"
    } else if had_pictures {
        "its picture stopped"
    } else {
        return format!("it cannot be opened (ffmpeg: {complaint})");
    };
    reason.to_owned()
}
