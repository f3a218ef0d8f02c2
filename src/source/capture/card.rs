//! Keeps a capture card open in its best mode, through refusals, hangs and changes of USB port.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::decoder::{Decoder, Next, Request, Surplus};
use super::driver::Driver;
use super::live::{POLL, PictureReader, RETRY};
use super::{Ffmpeg, Input, Offer, Signal, devices};
use crate::config::{Device, DeviceSetup, VideoMode};
use crate::vision::Shot;

/// A device that gives no picture for this long is opened afresh: at first, and once it has given some.
const OPENING: Duration = Duration::from_secs(10);
const STALL: Duration = Duration::from_secs(3);
/// How long a lesser mode is kept before the best is tried again. It doubles each time.
const FIRST_RETURN: Duration = Duration::from_secs(4);

/// Why a run of ffmpeg has ended.
enum Ending {
    /// It gave no picture, and another mode might.
    Refused(String),
    /// The picture has stopped, or no mode would give one.
    Lost(String),
    /// The user has chosen otherwise, or the best mode is due for another try.
    Reopen,
}

pub(super) struct Card<'a, 'b> {
    reader: &'a mut PictureReader<'b>,
    device: Device,
    /// The ids of the devices that were plugged in beside this one, and so cannot be it.
    others: Vec<String>,
    return_after: Duration,
}

impl<'a, 'b> Card<'a, 'b> {
    pub fn new(reader: &'a mut PictureReader<'b>, device: Device) -> Self {
        Self { reader, device, others: Vec::new(), return_after: FIRST_RETURN }
    }

    /// Runs until the capture is closed.
    pub fn follow(mut self) {
        while self.reader.is_open() {
            let reason = match Ffmpeg::find().map_or_else(|error| Ending::Lost(error.to_string()), |it| self.open(&it))
            {
                Ending::Reopen => continue,
                Ending::Refused(reason) | Ending::Lost(reason) => reason,
            };
            self.return_after = FIRST_RETURN;
            self.reader.lose_picture(reason);
            let _ = self.reader.stop.sleep(RETRY);
        }
    }

    /// On Windows a card's id changes with its USB port, and its name does not.
    fn find_by_name(&mut self) {
        let Ok(listed) = devices::list() else { return };
        if let Some(own) = listed.iter().find(|device| device.id == self.device.id) {
            self.device = own.clone();
            self.others = listed.into_iter().map(|device| device.id).filter(|id| *id != self.device.id).collect();
            return;
        }
        let mut namesakes =
            listed.into_iter().filter(|it| it.name == self.device.name && !self.others.contains(&it.id));
        if let (Some(moved), None) = (namesakes.next(), namesakes.next()) {
            self.reader.info().input = Input::Device(moved.clone());
            self.device = moved;
        }
    }

    /// Tries the modes from the best on, and reads the first that gives a picture.
    fn open(&mut self, ffmpeg: &Ffmpeg) -> Ending {
        self.find_by_name();
        let offer = Arc::new(Offer::of(ffmpeg, &self.device));
        let setup = self.reader.info().setup.clone();
        // A card that is unplugged keeps its lists in the controls.
        if *offer != Offer::default() {
            self.reader.info().offer = Arc::clone(&offer);
        }
        let mut first_refusal = None;
        for mode in offer.candidates(setup.mode.as_ref()) {
            match self.read(ffmpeg, mode, &setup, first_refusal.is_some()) {
                Ending::Refused(reason) => _ = first_refusal.get_or_insert(reason),
                ending => return ending,
            }
        }
        Ending::Refused(first_refusal.unwrap_or_default())
    }

    fn read(&mut self, ffmpeg: &Ffmpeg, mode: Option<VideoMode>, setup: &DeviceSetup, is_fallback: bool) -> Ending {
        let driver = Driver::current();
        let mut arguments = driver.options(mode.as_ref(), setup.socket);
        match driver.address(&self.device) {
            Ok(address) => arguments.extend(["-i".to_owned(), address]),
            Err(reason) => return Ending::Lost(reason.to_owned()),
        }
        let request = Request::new(arguments.into_iter().map(Into::into).collect(), Surplus::IsDropped);
        let mut decoder = match Decoder::start(ffmpeg, request) {
            Ok(decoder) => decoder,
            Err(error) => return Ending::Lost(format!("ffmpeg could not be started: {error}")),
        };
        let (opened_at, mut offset, mut deadline) = (Instant::now(), None, Instant::now() + OPENING);
        while self.reader.is_open() && self.reader.info().setup == *setup {
            if is_fallback && offset.is_some() && opened_at.elapsed() > self.return_after && self.can_be_interrupted() {
                self.return_after = self.return_after.saturating_mul(2);
                break;
            }
            match decoder.next(POLL) {
                Next::Shot(shot) => {
                    let offset = *offset.get_or_insert_with(|| self.reader.begin_mode(mode.clone(), is_fallback));
                    self.reader.take_picture(Shot { time: shot.time + offset, ..shot });
                    deadline = Instant::now() + STALL;
                }
                Next::Nothing if Instant::now() < deadline => {}
                Next::Nothing => {
                    let reason = format!("it sends no picture{}", decoder.log().last_words());
                    return if offset.is_some() { Ending::Lost(reason) } else { Ending::Refused(reason) };
                }
                Next::Refused(error) => return Ending::Refused(error.to_string()),
                Next::End => return ending_of(&mut decoder, offset.is_some()),
            }
        }
        Ending::Reopen
    }

    /// Reopening takes a second or two, which would cost a game that is being read well some of its pieces.
    fn can_be_interrupted(&self) -> bool {
        let info = self.reader.info();
        info.signal != Signal::Live || info.is_slow() || info.players.iter().all(|player| !player.reading.in_game)
    }
}

/// What ffmpeg's complaint means, with what to do about it.
fn ending_of(decoder: &mut Decoder, had_pictures: bool) -> Ending {
    let (_, log) = decoder.finish();
    let says = |words: &[&str]| words.iter().any(|words| log.complaint().contains(words));
    let reason = if says(&["No such file", "No such device", "Could not find video device", "device not found"]) {
        "it is not plugged in"
    } else if says(&["resource busy", "already in use"]) {
        "another program is using it. If that is OBS, start its virtual camera and choose that here"
    } else if says(&["Permission denied", "not authorized"]) {
        "Stackcast may not use it. On Linux, join the `video` group; on macOS, allow the camera in System Settings"
    } else if had_pictures {
        return Ending::Lost(format!("its picture stopped{}", log.last_words()));
    } else if log.has_errors() {
        return Ending::Refused(format!("it cannot be opened (ffmpeg: {})", log.complaint()));
    } else {
        return Ending::Refused(format!("it cannot be opened{}", log.last_words()));
    };
    Ending::Lost(reason.to_owned())
}
