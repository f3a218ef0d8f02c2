//! Follows a device, or a file at its own pace, on a thread of its own.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::decoder::{Decoder, Next, Surplus};
use super::footage::Footage;
use super::input::Driver;
use super::{CaptureInfo, CapturedPlayer, Ffmpeg, Input, Signal, region_of, stamped};
use crate::config::{Device, Pin};
use crate::fs::FileError;
use crate::game::{Millis, Region};
use crate::jobs;
use crate::jobs::Job;
use crate::timeline::Stamped;
use crate::vision::{Findings, Fit, Shot, Sighting, Watcher};

/// A device that gives no picture for this long is opened afresh: at first, and once it has given some.
const OPENING: Duration = Duration::from_secs(10);
const STALL: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_secs(1);
/// How soon a wait notices that the capture is closed.
const POLL: Duration = Duration::from_millis(50);
/// After a longer hold-up, a file goes on from where it was.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);
const RATE_SPAN: Millis = Millis(2000);

#[derive(Clone, Debug)]
pub enum News {
    /// `region` is given where the picture tells it.
    Frame {
        slot: usize,
        stamped: Stamped,
        region: Option<Region>,
    },
    /// The slots from this one on have no more frames to come.
    Vacated(usize),
    Signal(Signal),
}

#[derive(Debug)]
struct Shared {
    look: Mutex<CaptureInfo>,
    is_closed: AtomicBool,
}

/// Runs until it is dropped. That waits until ffmpeg has let go of the device, and so for `tell` to return.
#[derive(Debug)]
pub struct Capture {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Capture {
    pub fn start(input: Input, pins: Vec<Pin>, tell: impl Fn(News) + Send + 'static) -> io::Result<Self> {
        let look = CaptureInfo {
            input: input.clone(),
            signal: Signal::Opening,
            picture: None,
            rate: None,
            region: None,
            players: Vec::new(),
            pins,
        };
        let shared = Arc::new(Shared { look: Mutex::new(look), is_closed: AtomicBool::new(false) });
        let own = Arc::clone(&shared);
        let thread = jobs::spawn("capture", move || {
            let mut worker = Worker::new(&own, &tell);
            match &input {
                Input::Device(device) => worker.follow(device),
                Input::File(path) => worker.play(path),
            }
        })?;
        Ok(Self { shared, thread: Some(thread) })
    }

    pub fn look(&self) -> CaptureInfo {
        self.shared.look.lock().clone()
    }

    /// With none, games are found automatically.
    pub fn set_pins(&self, pins: Vec<Pin>) {
        self.shared.look.lock().pins = pins;
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        self.shared.is_closed.store(true, Ordering::SeqCst);
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
    }
}

struct Worker<'a> {
    shared: &'a Shared,
    tell: &'a dyn Fn(News),
    watcher: Watcher,
    pins: Vec<Fit>,
    search: Option<Job<Findings>>,
    searched_at: Option<Millis>,
    /// The latest picture, and when it came.
    last: Option<(Shot, Instant)>,
    /// When the pictures now being counted began, and their number.
    counted: (Millis, u32),
}

impl<'a> Worker<'a> {
    fn new(shared: &'a Shared, tell: &'a dyn Fn(News)) -> Self {
        let (watcher, pins, counted) = Default::default();
        Self { shared, tell, watcher, pins, search: None, searched_at: None, last: None, counted }
    }

    fn is_open(&self) -> bool {
        !self.shared.is_closed.load(Ordering::SeqCst)
    }

    fn wait_until(&self, due: Instant) {
        while let Some(left) = due.checked_duration_since(Instant::now()).filter(|_| self.is_open()) {
            thread::sleep(left.min(POLL));
        }
    }

    fn signal(&self, signal: Signal) {
        let before = std::mem::replace(&mut self.shared.look.lock().signal, signal.clone());
        if before != signal && self.is_open() {
            (self.tell)(News::Signal(signal));
        }
    }

    /// The stream's time, run on from its latest picture.
    fn now(&self) -> Millis {
        self.last.as_ref().map_or(Millis(0), |(shot, at)| shot.time + shot.period + at.elapsed().into())
    }

    fn play(&mut self, path: &Path) {
        let outcome = self.play_to_end(path);
        (self.tell)(News::Vacated(0));
        self.signal(outcome.map_or_else(|error| Signal::Failed(error.to_string()), |()| Signal::Ended));
        // Corners can still be tried on the last picture.
        self.tell = &|_| {};
        while let Some((shot, _)) = self.last.clone().filter(|_| self.is_open()) {
            self.wait_until(Instant::now() + POLL);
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
            self.wait_until(*epoch + shot.time.into());
            self.see(shot);
        }
        Ok(())
    }

    fn follow(&mut self, device: &Device) {
        let modes = Driver::NATIVE.modes();
        let (mut mode, mut failures) = (0, 0);
        while self.is_open() {
            let (had_pictures, reason) = self.open(device, modes[mode]);
            if !had_pictures {
                (mode, failures) = ((mode + 1) % modes.len(), failures + 1);
            }
            if had_pictures || failures == modes.len() {
                self.signal(Signal::Lost(reason));
                self.lose_picture();
                self.wait_until(Instant::now() + RETRY);
                // A device that is missing refuses every mode, so the best is tried again first.
                (mode, failures) = (if had_pictures { mode } else { 0 }, 0);
            }
        }
    }

    /// Reads the device for as long as it gives pictures. Says whether it gave any, and why they stopped.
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
                    self.see(Shot { time, ..shot });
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
        self.shared.look.lock().rate = None;
    }

    /// Says whether they have changed.
    fn take_pins(&mut self, shot: &Shot) -> bool {
        let pins: Vec<Fit> =
            self.shared.look.lock().pins.iter().filter_map(|it| it.fit(shot.picture.raster())).collect();
        let has_changed = pins != self.pins;
        if has_changed {
            self.watcher.pin(&pins);
            (self.tell)(News::Vacated(self.watcher.spots().len()));
            (self.pins, self.searched_at) = (pins, None);
        }
        has_changed
    }

    fn see(&mut self, shot: Shot) {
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
            self.shared.look.lock().rate = is_unbroken.then(|| pictures as f32 / (now - since).seconds());
            self.counted = (now, 1);
        }
    }

    fn read(&mut self, shot: Shot) {
        let mut sightings = Vec::new();
        self.watcher.watch(&shot, &mut sightings);
        let (mut look, region) = (self.shared.look.lock(), region_of(&shot));
        (look.picture, look.region) = (Some(Arc::clone(&shot.picture)), region);
        drop(look);
        self.publish(sightings, region);
        self.last = Some((shot, Instant::now()));
    }

    fn publish(&self, sightings: Vec<Sighting>, region: Option<Region>) {
        self.shared.look.lock().players = self.watcher.spots().iter().map(CapturedPlayer::of).collect();
        for sighting in sightings {
            (self.tell)(News::Frame { slot: sighting.slot, stamped: stamped(sighting), region });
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
