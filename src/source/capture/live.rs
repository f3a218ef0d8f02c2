//! Follows a device, or a file at its own pace, on a thread of its own.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use super::card::Card;
use super::footage::Footage;
use super::{CaptureInfo, CapturedPlayer, Input, Signal, region_of, stamped};
use crate::config::VideoMode;
use crate::fs::FileError;
use crate::game::{Millis, Region};
use crate::jobs::{Job, Stop};
use crate::source::{Connection, Introduction, PlayerKey, Protocol, Sink, Source};
use crate::timeline::{GravityMeter, Origin};
use crate::vision::{Findings, Fit, MAX_GAMES, Shot, Sighting, Watcher};

pub(super) const RETRY: Duration = Duration::from_secs(1);
/// How soon a wait notices that the capture is closed.
pub(super) const POLL: Duration = Duration::from_millis(50);
/// Between two notices of a low rate.
const QUIET: Duration = Duration::from_secs(300);
/// After a longer hold-up, a file goes on from where it was.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);
const RATE_SPAN: Millis = Millis(2000);

/// Each game in the picture is a connection of its own. Stopping waits until ffmpeg has let go of the device.
pub struct Capture {
    /// Shared with the controls, which read it and set its pins and setup.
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
            counted: None,
            slow_spans: 0,
            warned_at: None,
            gravities: vec![GravityMeter::default(); MAX_GAMES],
        };
        match &input {
            Input::Device(device) => Card::new(&mut reader, device.clone()).follow(),
            Input::File(path) => reader.play(path),
        }
    }
}

pub(super) struct PictureReader<'a> {
    capture: Capture,
    sink: &'a Sink,
    pub stop: &'a Stop,
    /// One for each game that the picture may hold. There are none once a file has ended.
    connections: Vec<Option<Connection>>,
    watcher: Watcher,
    pins: Vec<Fit>,
    search: Option<Job<Findings>>,
    searched_at: Option<Millis>,
    /// The latest picture, and when it came.
    last: Option<(Shot, Instant)>,
    /// When the pictures now being counted began, and their number.
    counted: Option<(Millis, u32)>,
    /// How many measurements in a row have been too low.
    slow_spans: u32,
    warned_at: Option<Instant>,
    /// One for each game that the picture may hold.
    gravities: Vec<GravityMeter>,
}

impl PictureReader<'_> {
    pub fn info(&self) -> MutexGuard<'_, CaptureInfo> {
        self.capture.info.lock()
    }

    pub fn is_open(&self) -> bool {
        !self.stop.is_set()
    }

    fn signal(&self, signal: Signal) {
        let mut info = self.info();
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

    /// A card has begun to send in this mode. Returns the time at which its frames go on.
    pub fn begin_mode(&mut self, mode: Option<VideoMode>, is_fallback: bool) -> Millis {
        let mut info = self.info();
        info.mode = mode;
        info.is_fallback = is_fallback;
        info.rate = None;
        drop(info);
        self.counted = None;
        self.now()
    }

    pub fn lose_picture(&mut self, reason: String) {
        self.signal(Signal::Lost(reason));
        let mut sightings = Vec::new();
        self.watcher.lose_signal(self.now() + RETRY.into(), &mut sightings);
        self.publish(sightings, None);
        self.info().rate = None;
    }

    /// True if they have changed.
    fn take_pins(&mut self, shot: &Shot) -> bool {
        let pins: Vec<Fit> = self.info().pins.iter().filter_map(|it| it.fit(shot.picture.raster())).collect();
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

    pub fn take_picture(&mut self, shot: Shot) {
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
        self.measure_rate(&shot);
        self.read(shot);
    }

    fn measure_rate(&mut self, shot: &Shot) {
        let (since, pictures) = self.counted.unwrap_or((shot.time, 0));
        if shot.time - since < RATE_SPAN {
            self.counted = Some((since, pictures + 1));
            return;
        }
        self.counted = Some((shot.time, 1));
        let mut info = self.info();
        let is_unbroken = shot.time - since < RATE_SPAN + RETRY.into();
        info.rate = is_unbroken.then(|| pictures as f32 / (shot.time - since).seconds());
        let listed_rate = info.mode.as_ref().and_then(VideoMode::rate).map(|rate| rate as f32);
        info.stated_rate = listed_rate.unwrap_or(1.0 / shot.period.max(Millis(1)).seconds());
        let warning = info.warning().map(|warning| format!("{}: {warning}", info.input.name()));
        drop(info);
        // One slow measurement may be a hiccup, and the notice is given once.
        self.slow_spans = if warning.is_some() { self.slow_spans.saturating_add(1) } else { 0 };
        if let Some(warning) =
            warning.filter(|_| self.slow_spans == 2 && self.warned_at.is_none_or(|at| at.elapsed() > QUIET))
        {
            self.warned_at = Some(Instant::now());
            self.sink.warn(warning);
        }
    }

    fn read(&mut self, shot: Shot) {
        let mut sightings = Vec::new();
        self.watcher.watch(&shot, &mut sightings);
        // A card may give any console PAL's lines.
        let is_file = matches!(self.info().input, Input::File(_));
        self.info().picture = Some(Arc::clone(&shot.picture));
        self.publish(sightings, region_of(&shot).filter(|_| is_file));
        self.last = Some((shot, Instant::now()));
    }

    /// `likely_region` holds until a game's gravity tells.
    fn publish(&mut self, sightings: Vec<Sighting>, likely_region: Option<Region>) {
        self.info().players = self.watcher.spots().iter().map(CapturedPlayer::of).collect();
        for sighting in sightings {
            let Some(gravity) = self.gravities.get_mut(sighting.slot) else { continue };
            let before = gravity.region();
            gravity.push(&sighting.frame);
            let is_news = gravity.region() != before;
            let region = gravity.region().or(likely_region).filter(|_| self.capture.detects_region);
            self.info().region = region;
            let key = PlayerKey::local(Capture::THREAD_NAME, sighting.slot);
            let introduction = Introduction { region, ..Introduction::local(Capture::PROTOCOL, key) };
            let Some(connection) = self.connections.get_mut(sighting.slot) else { continue };
            // An event refuses a game that feeds none of its stations.
            let _ = self.sink.send_or_connect(connection, introduction, stamped(sighting).into());
            if let Some((connection, region)) = connection.as_ref().zip(region).filter(|_| is_news) {
                connection.set_region(region);
            }
        }
    }
}
