//! Starts and stops console capture, and remembers its device.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::{CommandError, EngineHandle};
use crate::config::{CaptureChoice, Device, DeviceSetup, Pin};
use crate::game::Region;
use crate::jobs::{Job, Worker};
use crate::library::{ImportOptions, Report as ImportReport};
use crate::source::capture::{Capture, CaptureInfo, Input, devices};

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
    /// Opens the card again, in this mode and at this socket.
    SetUp(DeviceSetup),
    /// In an event: whether the picture's first game feeds the first station, and so on.
    FeedStations(bool),
    ListDevices,
    /// Scans videos, and downloads replay links, into the library.
    Import(Vec<PathBuf>),
}

/// An error is a sentence for the user.
type DeviceList = Result<Vec<Device>, String>;

#[derive(Clone, Debug, Default)]
pub struct CaptureStatus {
    /// None while nothing is followed.
    pub info: Option<CaptureInfo>,
    /// None until they have been listed.
    pub devices: Option<DeviceList>,
    pub feeds_stations: bool,
    /// The latest.
    pub import: Option<Arc<Job<ImportReport>>>,
}

/// It is outside the engine's lock, since closing a capture waits for a thread that takes that lock.
#[derive(Default)]
pub(super) struct CaptureState {
    /// From the command line. It wins over what the picture suggests.
    region: Option<Region>,
    running: Mutex<Option<(Arc<Mutex<CaptureInfo>>, Worker)>>,
    devices: Mutex<Option<DeviceList>>,
    import: Mutex<Option<Arc<Job<ImportReport>>>>,
}

impl CaptureState {
    pub fn new(region: Option<Region>) -> Self {
        Self { region, ..Self::default() }
    }
}

impl EngineHandle {
    pub fn capture_status(&self) -> CaptureStatus {
        let feeds_stations = self.shared.state.lock().live.capture_feeds_stations;
        let capture = &self.shared.capture;
        CaptureStatus {
            info: capture.running.lock().as_ref().map(|(info, _)| info.lock().clone()),
            devices: capture.devices.lock().clone(),
            feeds_stations,
            import: capture.import.lock().clone(),
        }
    }

    pub(super) fn command_capture(&self, command: CaptureCommand) -> Result<(), CommandError> {
        let chosen = self.shared.state.lock().settings.capture.clone();
        let choice_of = |input: &Input| match input {
            // A card keeps its name on another USB port.
            Input::Device(device) => {
                chosen.clone().filter(|it| it.device.id == device.id || it.device.name == device.name)
            }
            Input::File(_) => None,
        };
        let remember = |choice: Option<CaptureChoice>| {
            self.shared.change_settings(|settings| settings.capture.clone_from(&choice))
        };
        match command {
            CaptureCommand::Start(input) => {
                let choice = choice_of(&input).unwrap_or_default();
                self.start_capture(input.clone(), choice.clone())?;
                if let Input::Device(device) = input {
                    remember(Some(CaptureChoice { device, ..choice }));
                }
                Ok(())
            }
            CaptureCommand::Try(input) => self.start_capture(input.clone(), choice_of(&input).unwrap_or_default()),
            CaptureCommand::Resume => {
                chosen.map_or(Ok(()), |it| self.start_capture(Input::Device(it.device.clone()), it))
            }
            CaptureCommand::Stop => {
                let was_chosen = self.capture_status().info.and_then(|info| choice_of(&info.input)).is_some();
                self.stop_capture();
                if was_chosen {
                    remember(None);
                }
                Ok(())
            }
            CaptureCommand::Pin(pins) => {
                self.adjust_capture(|info| info.pins = pins);
                Ok(())
            }
            CaptureCommand::SetUp(setup) => {
                self.adjust_capture(|info| info.setup = setup);
                Ok(())
            }
            CaptureCommand::FeedStations(feeds) => {
                self.shared.change(|state| state.live.set_capture_feeds_stations(feeds, Instant::now()));
                Ok(())
            }
            CaptureCommand::ListDevices => {
                *self.shared.capture.devices.lock() = None;
                Ok(self.start_worker("devices", |engine| {
                    let devices = devices::list();
                    *engine.shared.capture.devices.lock() = Some(devices);
                    engine.shared.announce_change();
                })?)
            }
            CaptureCommand::Import(videos) => {
                let region =
                    self.shared.capture.region.or(Some(self.settings().region).filter(|&it| it == Region::Pal));
                let task = self.library.import(videos, ImportOptions { region, ..ImportOptions::default() });
                *self.shared.capture.import.lock() = Some(task);
                Ok(())
            }
        }
    }

    /// Changes the running capture, and remembers the change if that is of a device.
    fn adjust_capture(&self, change: impl FnOnce(&mut CaptureInfo)) {
        if let Some((info, _)) = &*self.shared.capture.running.lock() {
            change(&mut info.lock());
        }
        if let Some(CaptureInfo { input: Input::Device(device), pins, setup, .. }) = self.capture_status().info {
            let choice = Some(CaptureChoice { device, pins, setup });
            self.shared.change_settings(|settings| settings.capture.clone_from(&choice));
        }
    }

    fn start_capture(
        &self,
        input: Input,
        CaptureChoice { pins, setup, .. }: CaptureChoice,
    ) -> Result<(), CommandError> {
        self.stop_capture();
        let info = Arc::new(Mutex::new(CaptureInfo::opening(input, pins, setup)));
        let capture = Capture { info: Arc::clone(&info), detects_region: self.shared.capture.region.is_none() };
        let worker = self.sink().start(capture)?;
        *self.shared.capture.running.lock() = Some((info, worker));
        Ok(())
    }

    pub(super) fn stop_capture(&self) {
        let running = self.shared.capture.running.lock().take();
        drop(running);
    }
}
