//! The Capture tab: choosing a device or a video, and a preview of what is read from it.

mod corners;
mod imports;
mod preview;
mod readout;
mod sources;

pub(super) use sources::summary;

use std::time::Duration;

use egui::Ui;

use super::library::page;
use super::{Tab, UiContext};
use crate::config::Device;
use crate::engine::{CaptureCommand, CaptureStatus, Command};
use crate::source::capture::{CaptureInfo, Input, Signal};
use corners::Draft;
use imports::Imports;
use preview::Preview;
use sources::Sources;

/// The preview is for aiming, and need not keep the game's rate.
const REDRAW: Duration = Duration::from_millis(66);

#[derive(Default)]
pub struct CaptureTab {
    sources: Sources,
    imports: Imports,
    preview: Preview,
    /// The corners, while they are being dragged.
    draft: Option<Draft>,
}

fn send(app: UiContext, command: CaptureCommand) {
    app.send(Command::Capture(command));
}

impl CaptureTab {
    /// What must go on while the tab is hidden.
    pub fn poll(&mut self, app: UiContext) {
        self.sources.poll(app);
        self.imports.poll(app);
    }

    /// The videos being imported, which show above every tab. Returns the tab to go to, if any.
    pub fn imports(&mut self, ui: &mut Ui, app: UiContext) -> Option<Tab> {
        self.imports.show(ui, app)
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        self.sources.show(ui, app, &app.engine.capture_status());
    }

    /// Draws the screen. Returns the tab to go to, if any.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<Tab> {
        let CaptureStatus { look, devices, .. } = app.engine.capture_status();
        self.draft.take_if(|draft| !look.as_ref().is_some_and(|look| draft.is_for(look)));
        page::page(ui, app.theme, |ui| {
            let Some(look) = &look else {
                page::title(ui, "Capture", "", |_| {});
                let (headline, advice) = first_step(devices.as_ref());
                page::vacancy(ui, app.theme, headline, advice);
                return None;
            };
            ui.ctx().request_repaint_after(REDRAW);
            let tab = page::title(ui, "Capture", &remark(look), |ui| self.buttons(ui, app, look));
            let Some(picture) = &look.picture else {
                let (headline, advice) = without_picture(look);
                page::vacancy(ui, app.theme, &headline, &advice);
                return tab;
            };
            page::footer(ui, readout::HEIGHT, |ui| match &self.draft {
                Some(draft) => readout::advice(ui, app.theme, "Drag the corners", draft.advice()),
                None => readout::show(ui, app.theme, look),
            });
            let view = self.preview.show(ui, app.theme, picture);
            match &mut self.draft {
                Some(draft) => draft.show(ui, app.theme, &view),
                None if matches!(look.signal, Signal::Lost(_)) => view.veil(ui, app.theme, "No picture"),
                None => view.mark_games(ui, app.theme, &look.players),
            }
            tab
        })
    }

    fn buttons(&mut self, ui: &mut Ui, app: UiContext, look: &CaptureInfo) -> Option<Tab> {
        if let Some(draft) = &mut self.draft {
            if draft.buttons(ui, app) {
                self.draft = None;
            }
            return None;
        }
        let picture = look.picture.as_ref()?;
        let is_found = look.players.iter().any(|player| player.reading.in_game);
        let is_done = ui.add(egui::Button::new("Show the output").selected(is_found)).clicked();
        if ui.button("Adjust the corners").on_hover_text("Only if the game is not found, or is misread").clicked() {
            self.draft = Some(Draft::new(look, picture.raster()));
        }
        if !look.pins.is_empty() && ui.button("Find automatically").clicked() {
            send(app, CaptureCommand::Pin(Vec::new()));
        }
        is_done.then_some(Tab::Live)
    }
}

/// `720×480, 30 frames a second, interlaced`.
fn remark(look: &CaptureInfo) -> String {
    let size = look.picture.as_ref().map(|it| format!("{}×{}", it.raster().width(), it.raster().height()));
    let rate = look.rate.map(|rate| format!("{rate:.0} frames a second"));
    let weave = look.players.iter().any(|player| player.is_woven).then(|| "interlaced".to_owned());
    [size, rate, weave].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn first_step(devices: Option<&Result<Vec<Device>, String>>) -> (&'static str, &'static str) {
    let advice = match devices {
        Some(Err(_)) => {
            return ("Capture is not ready", "The note on the left says what is missing. Then press Look again.");
        }
        Some(Ok(devices)) if devices.is_empty() => {
            "Plug in your capture card and press Look again, or try a video. Stackcast finds the game anywhere in the \
             picture; there is nothing to line up."
        }
        _ => {
            "Choose your capture card on the left, and start a game. Stackcast finds it anywhere in the picture; there \
             is nothing to line up."
        }
    };
    ("Play on a real console", advice)
}

fn without_picture(look: &CaptureInfo) -> (String, String) {
    let name = look.input.name();
    match (&look.signal, &look.input) {
        (Signal::Lost(reason), _) => ("No picture".to_owned(), format!("{name}: {reason}. Stackcast keeps trying.")),
        (Signal::Failed(reason), _) => ("This cannot be played".to_owned(), format!("{reason}.")),
        (_, Input::Device(_)) => ("Opening…".to_owned(), format!("Waiting for the first picture from {name}.")),
        (_, Input::File(_)) => ("Opening…".to_owned(), name),
    }
}
