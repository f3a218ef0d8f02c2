//! The solver screen: a Flipull problem, its best line, and the seed search.
//!
//! The problem is solved afresh whenever it or an option changes. All solving is on background threads.

mod field;
mod line;
mod route;
mod search;
mod setup;

use std::sync::Arc;

use egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::UiContext;
use super::widgets::{card, hint, prose, section};
use crate::game::flipull::solver::{self, Cancelled};
use crate::game::flipull::stages::Stages;
use crate::game::flipull::{Course, Options, Problem, RngTraps, Seed, Solution};
use crate::jobs::Job;
use crate::overlay::Theme;
use line::Line;
pub use route::RoutePage;
use search::SearchPanel;
use setup::Setup;

const MARGIN: f32 = 18.0;
/// The field takes no more than this share of the width.
const FIELD_SHARE: f32 = 0.38;

/// A job's result. While the job is running, asks for another frame.
fn poll<'a, T>(job: &'a mut Job<T>, ui: &Ui) -> Option<&'a mut T> {
    if job.is_running() {
        ui.ctx().request_repaint_after_secs(0.05);
    }
    job.result_mut()
}

/// What the user wants done with the problem on the screen.
pub enum Request {
    Watch(Problem, Solution),
    Play(Course),
    Steer(Seed),
    /// Shows a deal in the solver.
    Study(Deal, Options),
}

/// What decides a Normal stage's pile. The stage counts from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Deal {
    stage: u8,
    seed: Seed,
    wild: bool,
}

impl Deal {
    fn course(self) -> Course {
        Course::Seeded { first: self.stage, seed: self.seed, wild: self.wild }
    }
}

fn traps_note(ui: &mut Ui, theme: &Theme, traps: RngTraps) {
    if traps.erases_five {
        prose(ui, "It erases five or more. That sets $D5, which can trap the RNG.", theme.caution);
    }
    if traps.is_just_clear {
        prose(ui, "It is a just clear. That sets $E9, which can keep the RNG from the pads.", theme.caution);
    }
}

#[derive(Default)]
pub struct Workbench {
    setup: Setup,
    /// As the sidebar last saw them.
    stages: Option<Arc<Stages>>,
    study: Option<SolverRun>,
    search: SearchPanel,
}

/// A problem, and the solver's work on it.
struct SolverRun {
    problem: Problem,
    options: Options,
    job: Job<Result<Option<Line>, Cancelled>>,
}

impl SolverRun {
    fn start(problem: Problem, options: Options) -> Self {
        let job = Job::start("solver", move |progress| {
            let best = solver::solve(&problem, options, progress.cancel_flag())?;
            Ok(best.map(|best| Line::new(problem, options, best)))
        });
        Self { problem, options, job }
    }

    fn line(&mut self, ui: &Ui) -> Option<&mut Line> {
        poll(&mut self.job, ui)?.as_mut().ok()?.as_mut()
    }
}

impl Workbench {
    pub fn study(&mut self, deal: Deal, options: Options) {
        self.setup.go_to(deal, options);
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext, stages: &Arc<Stages>) {
        if self.stages.replace(Arc::clone(stages)).is_some_and(|old| !Arc::ptr_eq(&old, stages)) {
            self.search = SearchPanel::default();
        }
        self.setup.show(ui, app, stages);
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<Request> {
        let stages = Arc::clone(self.stages.as_ref().unwrap_or(Stages::built_in()));
        let (problem, options) = (self.setup.problem(&stages), self.setup.options());
        self.study.take_if(|study| problem != Ok(study.problem) || study.options != options);
        if let (None, Ok(problem)) = (&self.study, &problem) {
            self.study = Some(SolverRun::start(*problem, options));
        }
        ui.painter().rect_filled(ui.max_rect(), 0.0, app.theme.ground);
        let [mut left, mut middle, mut right] = columns(ui);

        section(&mut left, &self.setup.title());
        let line = self.study.as_mut().and_then(|study| study.line(ui));
        let scene = line.map(|line| line.scene()).or(problem.as_ref().ok().map(|&problem| (problem, None)));
        field::show(&mut left, app.theme, scene.as_ref());

        section(&mut middle, "Best line");
        let request = match (&mut self.study, problem) {
            (Some(study), _) => show_answer(&mut middle, app, study, self.setup.deal()),
            (None, problem) => {
                let text = RichText::new(problem.err().unwrap_or_default()).color(app.theme.caution);
                card(&mut middle, app.theme, |ui| ui.add(Label::new(text).wrap()));
                None
            }
        };

        section(&mut right, "Seed search");
        self.search.show(&mut right, app, &mut self.setup, &stages);
        request
    }
}

/// For the field, the line and the search.
fn columns(ui: &mut Ui) -> [Ui; 3] {
    let area = ui.max_rect().shrink2(vec2(MARGIN, MARGIN / 2.0));
    let field = (area.width() * FIELD_SHARE).min(field::width_for(area.height() - 80.0));
    let other = (area.width() - field) / 2.0 - MARGIN;
    let mut left = area.left();
    [("field", field), ("line", other), ("search", other)].map(|(name, width)| {
        let size = vec2(width, area.height()).max(vec2(150.0, 150.0));
        let rect = Rect::from_min_size(egui::pos2(left, area.top()), size);
        left = rect.right() + MARGIN;
        ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::top_down(Align::Min)))
    })
}

fn show_answer(ui: &mut Ui, app: UiContext, study: &mut SolverRun, deal: Option<Deal>) -> Option<Request> {
    let course = deal.map_or(Course::Single(study.problem), Deal::course);
    let is_limited = study.options != Options { last_stage: study.options.last_stage, ..Options::default() };
    let is_running = study.job.is_running();
    let (headline, advice) = match poll(&mut study.job, ui) {
        Some(Ok(Some(line))) => return line.show(ui, app.theme, course),
        Some(Ok(None)) if is_limited => ("No solution", "No line clears this stage within the options. Relax them."),
        Some(Ok(None)) => ("No solution", "Every line ends in a miss. Try another seed or problem."),
        None if is_running => ("Solving…", "A large pile can take a few seconds."),
        _ => ("Not solved", "The solver could not run. Change the problem to try again."),
    };
    card(ui, app.theme, |ui| {
        ui.heading(headline);
        hint(ui, advice);
        ui.button("Play it").clicked().then_some(Request::Play(course))
    })
}
