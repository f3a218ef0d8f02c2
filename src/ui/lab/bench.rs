//! The lab's machine, its pads, and the buttons that move it on.

use egui::{Button, RichText, Ui, vec2};

use crate::format::pad_script::BUTTONS;
use crate::game::Pad;
use crate::game::flipull::rng::Machine;
use crate::ui::widgets::{actions, choice, field, section};

const FRAMES_PER_SECOND: f32 = 60.0988;
const SLOW_PASSES_PER_SECOND: f32 = 12.0;
/// A longer gap between pictures is not made up for.
const MAX_GAP_SECONDS: f32 = 0.25;
/// In the order of [`BUTTONS`].
const FACES: [&str; 8] = ["A", "B", "Se", "St", "↑", "↓", "←", "→"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stride {
    Instruction,
    Pass,
    Frame,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    Stopped,
    Slow,
    RealTime,
}

pub struct LabMachine {
    pub machine: Machine,
    pub pads: [Pad; 2],
    pace: Pace,
    /// The part of a stride that time has paid for and the machine has not yet taken.
    owed: f32,
}

impl LabMachine {
    pub fn new(machine: Machine) -> Self {
        Self { pads: machine.pads(), machine, pace: Pace::Stopped, owed: 0.0 }
    }

    pub fn stop(&mut self) {
        self.pace = Pace::Stopped;
    }

    /// Whether it still stands as it was made from `machine`.
    pub fn is_untouched(&self, machine: &Machine) -> bool {
        self.pace == Pace::Stopped && self.pads == machine.pads() && self.machine == *machine
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        section(ui, "Machine");
        let strides = [(Stride::Instruction, "Instruction"), (Stride::Pass, "Pass"), (Stride::Frame, "Frame")];
        if let Some(stride) = labelled(ui, "Step", |ui| actions(ui, &strides)) {
            self.stop();
            self.take(stride);
        }
        let paces = [(Pace::Stopped, "Stop"), (Pace::Slow, "Slow"), (Pace::RealTime, "Real time")];
        self.pace = labelled(ui, "Run", |ui| choice(ui, Some(self.pace), &paces)).unwrap_or(self.pace);
        for (pad, label) in self.pads.iter_mut().zip(["Pad 1", "Pad 2"]) {
            field(ui, label, |ui| buttons(ui, pad));
        }
    }

    /// Keeps a running machine up with the clock.
    pub fn run(&mut self, ui: &Ui) {
        let (stride, per_second) = match self.pace {
            Pace::Stopped => return,
            Pace::Slow => (Stride::Pass, SLOW_PASSES_PER_SECOND),
            Pace::RealTime => (Stride::Frame, FRAMES_PER_SECOND),
        };
        self.owed += ui.input(|input| input.unstable_dt).min(MAX_GAP_SECONDS) * per_second;
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            self.take(stride);
        }
        ui.ctx().request_repaint();
    }

    fn take(&mut self, stride: Stride) {
        if stride == Stride::Frame {
            return self.machine.run_frame(self.pads);
        }
        self.machine.step(self.pads);
        while stride == Stride::Pass && !self.machine.is_between_passes() {
            self.machine.step(self.pads);
        }
    }
}

/// A row whose buttons have little room for their words.
fn labelled<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    field(ui, label, |ui| {
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        control(ui)
    })
}

/// A button stays down until it is clicked again.
fn buttons(ui: &mut Ui, pad: &mut Pad) {
    let gap = 3.0;
    let width = (ui.available_width() + gap) / FACES.len() as f32 - gap;
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (gap, 0.0);
    for ((button, name), face) in BUTTONS.into_iter().zip(FACES) {
        let is_down = pad.any(button);
        let widget = Button::new(RichText::new(face).small()).selected(is_down);
        if ui.add_sized(vec2(width, 30.0), widget).on_hover_text(name).clicked() {
            *pad = if is_down { pad.without(button) } else { *pad | button };
        }
    }
}
