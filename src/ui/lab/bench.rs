//! The lab's machine, its pads, and the buttons that move it on.

use std::sync::Arc;

use egui::{Button, RichText, Ui, vec2};

use super::movie::LabMovie;
use crate::format::pad_script::BUTTONS;
use crate::game::Pad;
use crate::game::flipull::rng::Machine;
use crate::nes::Input;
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
    /// The machine takes its inputs from this, until the user changes anything or it ends.
    movie: Option<Arc<LabMovie>>,
    pace: Pace,
    /// The part of a stride that time has paid for and the machine has not yet taken.
    owed: f32,
}

impl LabMachine {
    pub fn new(machine: Machine) -> Self {
        Self { pads: machine.pads(), machine, movie: None, pace: Pace::Stopped, owed: 0.0 }
    }

    pub fn in_movie(movie: Arc<LabMovie>, rows_played: usize) -> Self {
        let bench = Self::new(movie.scrubber.after(rows_played));
        Self { movie: Some(movie), ..bench }
    }

    /// None unless the machine is where a movie has brought it.
    pub fn movie_rows_played(&self) -> Option<usize> {
        self.movie.as_ref().map(|_| self.machine.frame() as usize)
    }

    /// The same, with the movie, at the end of a row.
    pub fn place_in_movie(&self) -> Option<(Arc<LabMovie>, usize)> {
        self.movie.clone().zip(self.movie_rows_played()).filter(|_| self.machine.is_between_frames())
    }

    pub fn poke(&mut self, address: u8, value: u8) {
        self.machine.poke(address, value);
        self.movie = None;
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
        let before = self.pads;
        for (pad, label) in self.pads.iter_mut().zip(["Pad 1", "Pad 2"]) {
            field(ui, label, |ui| buttons(ui, pad));
        }
        self.movie.take_if(|_| self.pads != before);
    }

    /// Keeps a running machine up with the clock.
    pub fn run(&mut self, ui: &Ui) {
        let (stride, per_second) = match self.pace {
            Pace::Stopped => return,
            Pace::Slow => (Stride::Pass, SLOW_PASSES_PER_SECOND),
            Pace::RealTime => (Stride::Frame, FRAMES_PER_SECOND),
        };
        self.owed += ui.input(|input| input.unstable_dt).min(MAX_GAP_SECONDS) * per_second;
        while self.owed >= 1.0 && self.pace != Pace::Stopped {
            self.owed -= 1.0;
            self.take(stride);
        }
        ui.ctx().request_repaint();
    }

    /// The movie's, or else the buttons that are held.
    fn next_input(&mut self) -> Input {
        let row =
            self.movie.as_ref().and_then(|movie| movie.scrubber.rows().get(self.machine.frame() as usize)).copied();
        match row {
            Some(row) => self.pads = row.pads,
            None => self.movie = None,
        }
        row.unwrap_or(self.pads.into())
    }

    fn take(&mut self, stride: Stride) {
        let frame = self.machine.frame();
        let input = self.next_input();
        match stride {
            Stride::Frame => self.machine.run_frame(input),
            Stride::Instruction => _ = self.machine.step(input),
            Stride::Pass => {
                self.machine.step(input);
                // A cartridge need not come back to its loop, so the pass also ends with the row.
                let is_done = |machine: &Machine| {
                    machine.is_between_passes() || machine.is_cartridge() && machine.frame() != frame
                };
                while !is_done(&self.machine) {
                    self.machine.step(input);
                }
            }
        }
        if self.movie.as_ref().is_some_and(|movie| self.machine.frame() as usize == movie.rows()) {
            self.stop();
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
