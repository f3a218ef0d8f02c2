//! The search for a seed, on a thread of its own.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use egui::{Align, Button, Key, Layout, Margin, ProgressBar, RichText, TextStyle, Ui, vec2};
use parking_lot::Mutex;

use super::bench::LabMachine;
use crate::format::pad_script::{self, buttons};
use crate::game::Pad;
use crate::game::flipull::Seed;
use crate::game::flipull::rng::{DEFAULT_TRIES, Failure, Machine, Progress, Route, steer};
use crate::jobs::Job;
use crate::overlay::Theme;
use crate::ui::widgets::{actions, card, hint, lamp, primary, prose, text_field};

const PROGRESS_REDRAW: Duration = Duration::from_millis(100);
/// The display face sits high in its line.
const SEED_MARGIN: Margin = Margin { left: 9, right: 9, top: 7, bottom: 3 };
/// The lines of a route that are spelt out. Copying gives them all.
const MAX_LINES: usize = 8;

struct Search {
    start: Machine,
    wanted: Seed,
    progress: Arc<Mutex<Progress>>,
    job: Job<Result<Route, Failure>>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Searching(Search),
    Found {
        start: Machine,
        route: Route,
    },
    Failed(String),
}

#[derive(Default)]
pub struct Steering {
    typed: String,
    state: State,
}

impl Steering {
    /// Stops any search, and drops its answer.
    pub fn forget(&mut self) {
        self.state = State::Idle;
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub fn show(&mut self, ui: &mut Ui, theme: &Theme, bench: &mut LabMachine) {
        let has_answered = self.poll();
        let is_searching = matches!(self.state, State::Searching(_));
        let is_asked = ui.horizontal(|ui| self.question(ui, is_searching)).inner;
        if is_asked {
            bench.stop();
            self.state = if is_searching { State::Idle } else { self.begin(&bench.machine) };
        }
        match &self.state {
            State::Idle => hint(ui, "Type a seed, to find a few frames of input that lead from here to it."),
            State::Searching(search) => {
                let Progress { tries, frames } = *search.progress.lock();
                ui.add(ProgressBar::new(tries as f32 / DEFAULT_TRIES as f32).desired_height(6.0));
                hint(ui, &format!("{tries} tries, with routes of {frames} frames"));
                ui.ctx().request_repaint_after(PROGRESS_REDRAW);
            }
            State::Found { start, route } => card(ui, theme, |ui| show_route(ui, theme, start, route, bench)),
            State::Failed(reason) => prose(ui, reason, theme.caution),
        }
        if has_answered || is_asked {
            ui.scroll_to_cursor(Some(Align::BOTTOM));
        }
    }

    /// Says whether the user asked to begin or to cancel.
    fn question(&mut self, ui: &mut Ui, is_searching: bool) -> bool {
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = primary(Button::new(if is_searching { "Cancel" } else { "Find inputs" }), !is_searching);
            let is_clicked = ui.add_sized(vec2(110.0, 30.0), button).clicked();
            let field = text_field(&mut self.typed, "").hint_text(RichText::new("0x1897").monospace());
            let typed =
                ui.add_enabled(!is_searching, field.font(TextStyle::Monospace).margin(SEED_MARGIN).char_limit(8));
            is_clicked || typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        });
        row.inner
    }

    fn begin(&self, machine: &Machine) -> State {
        let wanted = match self.typed.parse() {
            Ok(seed) => seed,
            Err(reason) => return State::Failed(format!("Type a seed first: {reason}.")),
        };
        let progress = Arc::new(Mutex::new(Progress::default()));
        let (start, shared) = (machine.clone(), Arc::clone(&progress));
        let job = Job::start("seed steering", move |job| {
            steer(&start, wanted, DEFAULT_TRIES, |now| {
                *shared.lock() = now;
                if job.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        State::Searching(Search { start: machine.clone(), wanted, progress, job })
    }

    /// Says whether a search has just ended.
    fn poll(&mut self) -> bool {
        let State::Searching(search) = &mut self.state else { return false };
        if search.job.is_running() {
            return false;
        }
        self.state = match search.job.take() {
            Some(Ok(route)) => State::Found { start: search.start.clone(), route },
            Some(Err(failure)) => State::Failed(format!("{} was not reached: {failure}.", search.wanted)),
            None => State::Idle,
        };
        true
    }
}

fn show_route(ui: &mut Ui, theme: &Theme, start: &Machine, route: &Route, bench: &mut LabMachine) {
    let Some((_, seed)) = route.last() else { return lamp(ui, theme.good, "That is the seed already") };
    let plural = if route.len() == 1 { "" } else { "s" };
    lamp(ui, theme.good, &format!("Reached in {} frame{plural}", route.len()));
    prose(ui, &format!("Replayed on the 6502 core, this gives {seed}."), theme.label);
    let mut frame = 1;
    for (index, held) in route.chunk_by(|(before, _), (after, _)| before == after).enumerate() {
        if index == MAX_LINES {
            hint(ui, "…");
            break;
        }
        let (first, last) = (frame, frame + held.len() - 1);
        let when = if first == last { format!("Frame {first}") } else { format!("Frames {first}-{last}") };
        prose(ui, &format!("{when}: {}", describe(held[0].0)), theme.text);
        frame = last + 1;
    }
    match actions(ui, &[(true, "Play it here"), (false, "Copy as CSV")]) {
        Some(true) => {
            let mut machine = start.clone();
            route.iter().for_each(|&(pads, _)| machine.run_frame(pads));
            *bench = LabMachine::new(machine);
        }
        Some(false) => ui.ctx().copy_text(pad_script::encode(route)),
        None => {}
    }
}

fn describe(pads: [Pad; 2]) -> String {
    let pressed = (1..).zip(pads).filter(|&(_, pad)| pad != Pad::NONE);
    let words: Vec<String> = pressed.map(|(number, pad)| format!("{} on pad {number}", buttons(pad))).collect();
    if words.is_empty() { "nothing".to_owned() } else { words.join(", ") }
}
