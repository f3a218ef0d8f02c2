//! The side panel: the devices, videos, and the state of the one that is followed.

use egui::{Button, Color32, Ui, vec2};

use super::send;
use crate::config::{Device, DeviceSetup};
use crate::engine::{CaptureCommand, CaptureStatus, Command};
use crate::overlay::Theme;
use crate::source::capture::{CaptureInfo, Input, Signal, VIDEO_EXTENSIONS};
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{actions, card, drop_down, hint, lamp, prose, section, switch, wide_button};

#[derive(Default)]
pub struct Sources {
    has_listed: bool,
    /// For the video to play, and for those to import.
    player: FilePicker,
    importer: FilePicker,
}

impl Sources {
    pub fn poll(&mut self, app: UiContext) {
        match self.player.take(app).first().map(|path| Input::named(path)) {
            Some(Ok(input)) => send(app, CaptureCommand::Start(input)),
            Some(Err(error)) => app.send(Command::Notify(error.to_string())),
            None => {}
        }
        let videos = self.importer.take(app);
        if !videos.is_empty() {
            send(app, CaptureCommand::Import(videos));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, status: &CaptureStatus) {
        if !std::mem::replace(&mut self.has_listed, true) {
            send(app, CaptureCommand::ListDevices);
        }
        if let Some(info) = &status.info {
            section(ui, "Following");
            card(ui, app.theme, |ui| followed(ui, app, info, status.feeds_stations));
        }
        section(ui, "Devices");
        match &status.devices {
            None => hint(ui, "Looking for devices…"),
            Some(Err(reason)) => card(ui, app.theme, |ui| prose(ui, &sentence(reason), app.theme.caution)),
            Some(Ok(devices)) if devices.is_empty() => {
                hint(ui, "None was found. Plug in your capture card, or start OBS's virtual camera.")
            }
            Some(Ok(devices)) => devices.iter().for_each(|device| offer(ui, app, device, status.info.as_ref())),
        }
        if ui.add_enabled_ui(status.devices.is_some(), |ui| wide_button(ui, "Look again", false)).inner.clicked() {
            send(app, CaptureCommand::ListDevices);
        }

        section(ui, "Videos");
        let dialog = |title: &str| {
            let dialog = rfd::AsyncFileDialog::new().set_title(title);
            dialog.add_filter("Videos", &VIDEO_EXTENSIONS).add_filter("All files", &["*"])
        };
        let ways = [(true, "Import games…"), (false, "Play as if live…")];
        match ui.add_enabled_ui(!self.player.is_open() && !self.importer.is_open(), |ui| actions(ui, &ways)).inner {
            Some(true) => self.importer.open(dialog("Import the games in videos")),
            Some(false) => self.player.open(dialog("Play a video as if it were live")),
            None => {}
        }
        hint(ui, "Importing puts a video's games in the library. Dropping it on the window does the same.");
        self.player.path_field(ui, "Or type a video or device to follow");
    }
}

/// A command stands between quotation marks here, and between backticks in a terminal.
fn sentence(reason: &str) -> String {
    let reason = reason.replace(" `", " “").replace('`', "”");
    let mut letters = reason.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn offer(ui: &mut Ui, app: UiContext, device: &Device, info: Option<&CaptureInfo>) {
    let is_followed = info.is_some_and(|info| matches!(&info.input, Input::Device(it) if it.id == device.id));
    let button = Button::new(&device.name).right_text("").truncate().min_size(vec2(ui.available_width(), 30.0));
    if ui.add(button.selected(is_followed)).on_hover_text(&device.id).clicked() && !is_followed {
        send(app, CaptureCommand::Start(Input::Device(device.clone())));
    }
}

fn state(info: &CaptureInfo, theme: &Theme) -> (Color32, String) {
    let in_view = info.players.iter().filter(|player| player.reading.in_game).count();
    match (&info.signal, in_view) {
        (Signal::Opening, _) => (theme.caution, "Opening…".to_owned()),
        (Signal::Live, 0) => (theme.control, "Waiting for the game screen.".to_owned()),
        (Signal::Live, 1) => (theme.good, "Reading the game.".to_owned()),
        (Signal::Live, games) => (theme.good, format!("Reading {games} games.")),
        (Signal::Lost(reason), _) => (theme.caution, format!("No picture: {reason}. Trying again.")),
        (Signal::Ended, _) => (theme.faint, "Played to its end.".to_owned()),
        (Signal::Failed(_), _) => (theme.alarm, "It could not be played to its end.".to_owned()),
    }
}

fn headline(ui: &mut Ui, app: UiContext, info: &CaptureInfo) {
    let (colour, text) = state(info, app.theme);
    lamp(ui, colour, &info.input.name());
    hint(ui, &text);
    if let Some(warning) = info.warning() {
        prose(ui, &sentence(&warning), app.theme.caution);
    }
    let is_played_in = |region| app.status.slots.iter().any(|slot| slot.region == region);
    if let Some(region) = info.region.filter(|&it| it != app.status.settings.region && is_played_in(it)) {
        hint(ui, &format!("The console is {0}, so its games count as {0}.", region.name()));
    }
}

/// The card's mode and input socket. Each is shown only where there is a choice.
fn setup(ui: &mut Ui, app: UiContext, info: &CaptureInfo) {
    const BEST: &str = "The best";
    const UNCHANGED: &str = "As the card is set";
    let DeviceSetup { mode, socket } = info.setup.clone();
    if info.offer.modes.len() > 1 || mode.is_some() {
        hint(ui, "Mode");
        let shown = mode.as_ref().map_or(BEST.to_owned(), ToString::to_string);
        let modes = info.offer.modes.iter().map(|mode| (Some(mode.clone()), mode.to_string()));
        let options = [(None, BEST.to_owned())].into_iter().chain(modes);
        if let Some(mode) = drop_down(ui, "Mode", ui.available_width(), (mode.clone(), &shown), options) {
            send(app, CaptureCommand::SetUp(DeviceSetup { mode, socket }));
        }
    }
    if info.signal == Signal::Live && (info.is_fallback || mode.is_none() && info.mode.is_some()) {
        let used = info.mode.as_ref().map_or("its own mode".to_owned(), ToString::to_string);
        if info.is_fallback {
            prose(ui, &format!("The card refused that, and is in {used} for now."), app.theme.caution);
        } else {
            hint(ui, &used);
        }
    }
    if info.offer.sockets.len() > 1 || socket.is_some() {
        hint(ui, "Input");
        let sockets = info.offer.sockets.iter().map(|socket| (Some(socket.number), socket.name.clone()));
        let options: Vec<_> = [(None, UNCHANGED.to_owned())].into_iter().chain(sockets).collect();
        let shown =
            options.iter().find(|(number, _)| *number == socket).map_or("The one chosen before", |it| &it.1).to_owned();
        if let Some(socket) = drop_down(ui, "Input", ui.available_width(), (socket, &shown), options) {
            send(app, CaptureCommand::SetUp(DeviceSetup { mode, socket }));
        }
    }
}

fn followed(ui: &mut Ui, app: UiContext, info: &CaptureInfo, mut feeds_stations: bool) {
    headline(ui, app, info);
    setup(ui, app, info);
    if app.status.event.is_some() {
        if switch(ui, &mut feeds_stations, "Feed the event's stations").changed() {
            send(app, CaptureCommand::FeedStations(feeds_stations));
        }
        hint(ui, "Game 1 in the picture then plays at the first station, game 2 at the second, and so on.");
    }
    if ui.button("Stop").clicked() {
        send(app, CaptureCommand::Stop);
    }
}

/// What the help with connecting says of capture.
pub fn summary(ui: &mut Ui, app: UiContext) {
    let info = app.engine.capture_status().info;
    match &info {
        Some(info) => headline(ui, app, info),
        None => hint(ui, "Stackcast reads the picture itself. There is nothing to line up."),
    }
    if wide_button(ui, if info.is_some() { "Show the preview" } else { "Choose a capture card" }, false).clicked() {
        app.go_to(crate::ui::Page::Capture);
    }
}
