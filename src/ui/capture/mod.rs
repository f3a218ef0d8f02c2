//! The capture page: choosing a device or a video, and a preview of what is read from it.

mod corners;
mod preview;
mod readout;
mod sources;

pub(super) use sources::summary;

use std::time::Duration;

use egui::{Frame, Label, Margin, Panel, RichText, Ui};

use super::widgets::{primary, split_row};
use super::{Page, UiContext, frame, icons, tokens};
use crate::config::Device;
use crate::engine::{CaptureCommand, CaptureStatus, Command};
use crate::source::capture::{CaptureInfo, Input, Signal};
use corners::Draft;
use preview::Preview;
use sources::Sources;

/// The preview is for aiming, and need not keep the game's rate.
const REDRAW: Duration = Duration::from_millis(66);

#[derive(Default)]
pub struct CapturePage {
    sources: Sources,
    preview: Preview,
    /// The corners, while they are being dragged.
    draft: Option<Draft>,
}

fn send(app: UiContext, command: CaptureCommand) {
    app.send(Command::Capture(command));
}

impl CapturePage {
    /// What must go on while the page is hidden.
    pub fn poll(&mut self, app: UiContext) {
        self.sources.poll(app);
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        self.sources.show(ui, app, &app.engine.capture_status());
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let CaptureStatus { info, devices, .. } = app.engine.capture_status();
        self.draft.take_if(|draft| !info.as_ref().is_some_and(|info| draft.is_for(info)));
        frame::body(ui, |ui| {
            let Some(info) = &info else {
                let (headline, advice) = first_step(devices.as_ref());
                frame::empty_state(ui, icons::CONSOLE, headline, advice, |_| {});
                return;
            };
            ui.ctx().request_repaint_after(REDRAW);
            let remark = Label::new(RichText::new(remark(info)).weak()).truncate();
            split_row(ui, |ui| self.buttons(ui, app, info), |ui| _ = ui.add(remark));
            let Some(picture) = &info.picture else {
                let (headline, advice) = without_picture(info);
                frame::empty_state(ui, icons::CONSOLE, &headline, &advice, |_| {});
                return;
            };
            let footer = Panel::bottom("readout").exact_size(readout::HEIGHT + tokens::LARGE_GAP).resizable(false);
            let margin = Margin { top: tokens::LARGE_GAP as i8, ..Margin::ZERO };
            footer.show_separator_line(false).frame(Frame::new().inner_margin(margin)).show(ui, |ui| {
                match &self.draft {
                    Some(draft) => readout::advice(ui, app.theme, "Drag the corners", draft.advice()),
                    None => readout::show(ui, app.theme, info),
                }
            });
            let view = self.preview.show(ui, app.theme, picture);
            match &mut self.draft {
                Some(draft) => draft.show(ui, app.theme, &view),
                None if matches!(info.signal, Signal::Lost(_)) => view.veil(ui, app.theme, "No picture"),
                None => view.mark_games(ui, app.theme, &info.players),
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, app: UiContext, info: &CaptureInfo) {
        if let Some(draft) = &mut self.draft {
            if draft.buttons(ui, app) {
                self.draft = None;
            }
            return;
        }
        let Some(picture) = &info.picture else { return };
        let is_found = info.players.iter().any(|player| player.reading.in_game);
        let is_done = ui.add(primary(egui::Button::new("Show the output"), is_found)).clicked();
        if ui.button("Adjust the corners").on_hover_text("Only if the game is not found, or is misread").clicked() {
            self.draft = Some(Draft::new(info, picture.raster()));
        }
        if !info.pins.is_empty() && ui.button("Find automatically").clicked() {
            send(app, CaptureCommand::Pin(Vec::new()));
        }
        if is_done {
            app.go_to(Page::Stream);
        }
    }
}

/// `720×480, 30 frames a second, interlaced`.
fn remark(info: &CaptureInfo) -> String {
    let size = info.picture.as_ref().map(|it| format!("{}×{}", it.raster().width(), it.raster().height()));
    let rate = info.rate.map(|rate| format!("{rate:.0} frames a second"));
    let weave = info.players.iter().any(|player| player.is_woven).then(|| "interlaced".to_owned());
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

fn without_picture(info: &CaptureInfo) -> (String, String) {
    let name = info.input.name();
    match (&info.signal, &info.input) {
        (Signal::Lost(reason), _) => ("No picture".to_owned(), format!("{name}: {reason}. Stackcast keeps trying.")),
        (Signal::Failed(reason), _) => ("This cannot be played".to_owned(), format!("{reason}.")),
        (_, Input::Device(_)) => ("Opening…".to_owned(), format!("Waiting for the first picture from {name}.")),
        (_, Input::File(_)) => ("Opening…".to_owned(), name),
    }
}
