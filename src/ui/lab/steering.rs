//! The search for a seed, on a thread of its own.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use egui::{Align, Button, Key, Layout, Margin, ProgressBar, RichText, TextStyle, Ui, vec2};
use parking_lot::Mutex;

use super::bench::LabMachine;
use super::movie::LabMovie;
use crate::format::pad_script::{self, buttons};
use crate::game::Pad;
use crate::game::flipull::Seed;
use crate::game::flipull::rng::{DEFAULT_TRIES, Failure, Machine, Progress, Route, Target, steer};
use crate::jobs::Job;
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{actions, card, choice, hint, lamp, named, primary, prose, text_field};

const PROGRESS_REDRAW: Duration = Duration::from_millis(100);
/// The display face sits high in its line.
const SEED_MARGIN: Margin = Margin { left: 9, right: 9, top: 7, bottom: 3 };
/// The lines of a route that are spelt out. Copying gives them all.
const MAX_LINES: usize = 8;

/// What a search is for.
#[derive(Clone)]
struct Question {
    start: Machine,
    /// The movie that leads to the start, and how many of its rows do.
    place: Option<(Arc<LabMovie>, usize)>,
    wanted: Seed,
}

struct Search {
    question: Question,
    progress: Arc<Mutex<Progress>>,
    job: Job<Result<Route, Failure>>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Searching(Box<Search>),
    Found(Box<Question>, Route),
    Failed(String),
}

#[derive(Default)]
pub struct Steering {
    typed: String,
    /// On a cartridge, whether the seed is wanted at the end of the row, and not at the NMI that deals.
    is_at_row_end: bool,
    state: State,
    saver: FilePicker,
    /// The panel is to be scrolled into view.
    is_newly_aimed: bool,
}

impl Steering {
    /// Stops any search, and drops its answer.
    pub fn forget(&mut self) {
        self.state = State::Idle;
    }

    pub fn aim_at(&mut self, seed: Seed) {
        *self = Self { typed: seed.to_string(), is_newly_aimed: true, ..Self::default() };
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, bench: &mut LabMachine) {
        let has_answered = self.poll();
        if bench.machine.is_cartridge() {
            let moments = [(false, "For a deal"), (true, "At the row's end")];
            self.is_at_row_end = choice(ui, Some(self.is_at_row_end), &moments).unwrap_or(self.is_at_row_end);
        }
        let is_searching = matches!(self.state, State::Searching(_));
        let is_asked = ui.horizontal(|ui| self.question(ui, is_searching)).inner;
        if is_asked {
            bench.stop();
            self.state = if is_searching { State::Idle } else { self.begin(bench) };
        }
        match &self.state {
            State::Idle if bench.machine.is_cartridge() => {
                hint(
                    ui,
                    "Finds rows to follow this one. It presses Select, Left and Right on pad 1, and anything on pad 2.",
                );
            }
            State::Idle => hint(ui, "Type a seed, to find a few frames of input that lead from here to it."),
            State::Searching(search) => {
                let Progress { tries, frames } = *search.progress.lock();
                ui.add(ProgressBar::new(tries as f32 / DEFAULT_TRIES as f32).desired_height(6.0));
                hint(ui, &format!("{tries} tries, with routes of {frames} frames"));
                ui.ctx().request_repaint_after(PROGRESS_REDRAW);
            }
            State::Found(question, route) => card(ui, app.theme, |ui| {
                show_route(ui, app, question, route, bench);
                if let Some((movie, rows)) = question.place.as_ref().filter(|_| !route.is_empty()) {
                    save_movie(ui, app, &mut self.saver, (movie, *rows), question.wanted, route);
                }
            }),
            State::Failed(reason) => prose(ui, reason, app.theme.caution),
        }
        if has_answered || is_asked || std::mem::take(&mut self.is_newly_aimed) {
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
            let typed = named(typed, "Seed to reach");
            is_clicked || typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        });
        row.inner
    }

    fn begin(&self, bench: &LabMachine) -> State {
        let wanted = match self.typed.parse() {
            Ok(seed) => seed,
            Err(reason) => return State::Failed(format!("Type a seed first: {reason}.")),
        };
        let progress = Arc::new(Mutex::new(Progress::default()));
        let (start, shared) = (bench.machine.clone(), Arc::clone(&progress));
        let target = Target { is_at_nmi: !self.is_at_row_end, ..Target::from(wanted) };
        let job = Job::start("seed steering", move |job| {
            steer(&start, target, DEFAULT_TRIES, |now| {
                *shared.lock() = now;
                if job.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        let question = Question { start: bench.machine.clone(), place: bench.place_in_movie(), wanted };
        State::Searching(Box::new(Search { question, progress, job }))
    }

    /// Says whether a search has just ended.
    fn poll(&mut self) -> bool {
        let State::Searching(search) = &mut self.state else { return false };
        if search.job.is_running() {
            return false;
        }
        self.state = match search.job.take() {
            Some(Ok(route)) => State::Found(Box::new(search.question.clone()), route),
            Some(Err(failure)) => State::Failed(format!("{} was not reached: {failure}.", search.question.wanted)),
            None => State::Idle,
        };
        true
    }
}

/// The longer movie goes beside the movie, unless the user says where.
fn save_movie(
    ui: &mut Ui,
    app: UiContext,
    picker: &mut FilePicker,
    (movie, rows): (&LabMovie, usize),
    seed: Seed,
    route: &Route,
) {
    let usual = || movie.open.steered_path(movie.open.path.parent().unwrap_or(Path::new("")), seed);
    let mut path = picker.take(app).pop();
    match actions(ui, &[(false, "Save the movie"), (true, "Save as…")]) {
        Some(true) if !picker.is_open() => picker
            .save(rfd::AsyncFileDialog::new().set_file_name(usual().file_name().unwrap_or_default().to_string_lossy())),
        Some(false) => path = Some(usual()),
        _ => {}
    }
    if let Some(path) = path
        && let Some(destination) = app.report(movie.open.steered_destination(&path))
        && app.report(movie.open.save_steered(rows, route, &destination)).is_some()
    {
        app.toast(format!("Saved {}", path.display()));
    }
}

fn show_route(ui: &mut Ui, app: UiContext, Question { start, .. }: &Question, route: &Route, bench: &mut LabMachine) {
    let theme = app.theme;
    let Some((_, seed)) = route.last() else { return lamp(ui, theme.good, "That is the seed already") };
    let plural = if route.len() == 1 { "" } else { "s" };
    lamp(ui, theme.good, &format!("Reached in {} frame{plural}", route.len()));
    let (place, unit) = if start.is_cartridge() { ("cartridge", "Row") } else { ("6502 core", "Frame") };
    prose(ui, &format!("Replayed on the {place}, this gives {seed}."), theme.label);
    let mut frame = if start.is_cartridge() { start.frame() as usize } else { 1 };
    for (index, held) in route.chunk_by(|(before, _), (after, _)| before == after).enumerate() {
        if index == MAX_LINES {
            hint(ui, "…");
            break;
        }
        let (first, last) = (frame, frame + held.len() - 1);
        let when = if first == last { format!("{unit} {first}") } else { format!("{unit}s {first}-{last}") };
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
