//! Console capture in the engine. Each game in the picture acts as a connection of its own.

use std::cell::Cell;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use parking_lot::Mutex;

use super::state::State;
use super::{CommandError, EngineHandle, Shared};
use crate::config::{CaptureChoice, Device, Pin, Settings};
use crate::format::Message;
use crate::game::Region;
use crate::jobs::Job;
use crate::library::{ImportOptions, Report as ImportReport};
use crate::source::capture::{Capture, CaptureInfo, Input, News, Signal, devices};
use crate::source::{ConnectionId, PlayerKey, Protocol, Report};
use crate::vision::MAX_GAMES;

#[derive(Clone, Debug)]
pub enum CaptureCommand {
    /// Follows this in place of any other. A device is remembered.
    Start(Input),
    /// The same for this run only.
    Try(Input),
    /// Follows the remembered device, if there is one.
    Resume,
    /// Forgets the device too.
    Stop,
    /// Reads the games at these corners. With none, finds them automatically.
    Pin(Vec<Pin>),
    /// In an event: whether the picture's first game feeds the first station, and so on.
    FeedStations(bool),
    ListDevices,
    /// Scans videos into the library.
    Import(Vec<PathBuf>),
}

/// An error is a sentence for the user.
type DeviceList = Result<Vec<Device>, String>;

#[derive(Clone, Debug, Default)]
pub struct CaptureStatus {
    /// None while nothing is followed.
    pub look: Option<CaptureInfo>,
    /// None until they have been listed.
    pub devices: Option<DeviceList>,
    pub feeds_stations: bool,
    /// The latest.
    pub import: Option<Arc<Job<ImportReport>>>,
}

/// It is outside the engine's lock, since closing a capture waits for a thread that takes that lock.
#[derive(Debug, Default)]
pub(super) struct CaptureState {
    /// From the command line. It wins over what the picture suggests.
    region: Option<Region>,
    running: Mutex<Option<Capture>>,
    devices: Arc<Mutex<Option<DeviceList>>>,
    feeds_stations: Arc<AtomicBool>,
    import: Mutex<Option<Arc<Job<ImportReport>>>>,
}

impl CaptureState {
    pub fn new(region: Option<Region>) -> Self {
        Self { region, ..Self::default() }
    }
}

impl State {
    fn see(&mut self, slot: usize, message: Message, feeds_stations: bool, now: Instant) {
        let station = self.live.key_of_station(slot).filter(|_| feeds_stations);
        let key = station.unwrap_or(PlayerKey::in_capture(slot as u8));
        if self.live.connect(ConnectionId::Capture(slot), key, Protocol::Capture, Ipv4Addr::LOCALHOST.into(), now) {
            self.report(ConnectionId::Capture(slot), Report::Frame(message), now);
        }
    }

    fn vacate(&mut self, first: usize, now: Instant) {
        (first..MAX_GAMES).for_each(|slot| _ = self.report(ConnectionId::Capture(slot), Report::Closed, now));
    }
}

/// Passes a capture's news on to the slots.
struct CaptureSink {
    shared: Arc<Shared>,
    name: String,
    feeds_stations: Arc<AtomicBool>,
    /// For each slot, whether its region has been decided. After that it is the user's to change.
    has_region: [Cell<bool>; MAX_GAMES],
}

impl CaptureSink {
    fn tell(&self, news: News) {
        let (name, now) = (&self.name, Instant::now());
        match news {
            News::Frame { slot, stamped, region } => self.shared.feed(|state| {
                state.see(slot, Message { stamped, player: None }, self.feeds_stations.load(Ordering::SeqCst), now);
                let region = region.unwrap_or(state.settings.region);
                if let Some(live_game) = state.live.game_fed_by(ConnectionId::Capture(slot))
                    && !self.has_region[slot].replace(true)
                {
                    live_game.edit_header(|header| header.region = region);
                }
            }),
            News::Vacated(first) => self.shared.feed(|state| state.vacate(first, now)),
            News::Signal(Signal::Failed(reason)) => self.shared.warn(reason),
            News::Signal(Signal::Lost(reason)) => tracing::warn!("No picture from {name}: {reason}. Trying again"),
            News::Signal(Signal::Live) => tracing::info!("Capturing {name}"),
            News::Signal(Signal::Ended) => tracing::info!("{name} has ended"),
            News::Signal(Signal::Opening) => {}
        }
    }
}

impl EngineHandle {
    pub fn capture_status(&self) -> CaptureStatus {
        let capture = &self.capture;
        CaptureStatus {
            look: capture.running.lock().as_ref().map(Capture::look),
            devices: capture.devices.lock().clone(),
            feeds_stations: capture.feeds_stations.load(Ordering::SeqCst),
            import: capture.import.lock().clone(),
        }
    }

    pub(super) fn command_capture(&self, command: CaptureCommand) -> Result<(), CommandError> {
        let chosen = self.shared.state.lock().settings.capture.clone();
        let choice_of = |input: &Input| match input {
            Input::Device(device) => chosen.clone().filter(|choice| choice.device.id == device.id),
            Input::File(_) => None,
        };
        match command {
            CaptureCommand::Start(input) => {
                let pins = choice_of(&input).map(|choice| choice.pins).unwrap_or_default();
                self.start_capture(input.clone(), pins.clone())?;
                if let Input::Device(device) = input {
                    self.remember_capture(Some(CaptureChoice { device, pins }));
                }
                Ok(())
            }
            CaptureCommand::Try(input) => {
                let pins = choice_of(&input).map(|choice| choice.pins).unwrap_or_default();
                self.start_capture(input, pins)
            }
            CaptureCommand::Resume => chosen.map_or(Ok(()), |it| self.start_capture(Input::Device(it.device), it.pins)),
            CaptureCommand::Stop => {
                let was_chosen = self.capture_status().look.and_then(|look| choice_of(&look.input)).is_some();
                self.stop_capture();
                if was_chosen {
                    self.remember_capture(None);
                }
                Ok(())
            }
            CaptureCommand::Pin(pins) => {
                self.capture.running.lock().iter().for_each(|capture| capture.set_pins(pins.clone()));
                if let Some(Input::Device(device)) = self.capture_status().look.map(|look| look.input) {
                    self.remember_capture(Some(CaptureChoice { device, pins }));
                }
                Ok(())
            }
            CaptureCommand::FeedStations(feeds) => {
                // Under the lock, so that no frame comes between the two and connects with the old key.
                self.shared.feed(|state| {
                    self.capture.feeds_stations.store(feeds, Ordering::SeqCst);
                    state.vacate(0, Instant::now());
                });
                Ok(())
            }
            CaptureCommand::ListDevices => {
                let listed = Arc::clone(&self.capture.devices);
                let list = move |shared: &Shared| {
                    let devices = devices::list();
                    *listed.lock() = Some(devices);
                    shared.change(|_| {});
                };
                *self.capture.devices.lock() = None;
                self.spawn("devices", list).map_err(CommandError::refused)
            }
            CaptureCommand::Import(videos) => {
                let region =
                    self.capture.region.or(Some(self.status().settings.region).filter(|&it| it == Region::Pal));
                let task = self.library.import(videos, ImportOptions { region, ..ImportOptions::default() });
                *self.capture.import.lock() = Some(task);
                Ok(())
            }
        }
    }

    fn start_capture(&self, input: Input, pins: Vec<Pin>) -> Result<(), CommandError> {
        self.stop_capture();
        let messenger = CaptureSink {
            shared: Arc::clone(&self.shared),
            name: input.name(),
            feeds_stations: Arc::clone(&self.capture.feeds_stations),
            has_region: std::array::from_fn(|_| Cell::new(self.capture.region.is_some())),
        };
        let capture = Capture::start(input, pins, move |news| messenger.tell(news)).map_err(CommandError::refused)?;
        *self.capture.running.lock() = Some(capture);
        Ok(())
    }

    pub(super) fn stop_capture(&self) {
        let capture = self.capture.running.lock().take();
        if let Some(capture) = capture {
            drop(capture);
            self.shared.feed(|state| state.vacate(0, Instant::now()));
        }
    }

    fn remember_capture(&self, choice: Option<CaptureChoice>) {
        let change = |settings: &mut Settings| settings.capture.clone_from(&choice);
        self.shared.change(|state| change(&mut state.settings));
        self.shared.save_settings(change);
    }
}
