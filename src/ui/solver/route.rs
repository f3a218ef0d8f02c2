//! The route screen: a seed and a line for each stage of a Normal run.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use egui::{Label, Panel, ProgressBar, RichText, Ui};

use super::{Deal, Request, traps_note};
use crate::format::flipull_text;
use crate::game::flipull::stages::STAGES;
use crate::game::{Millis, Region};
use crate::jobs::Job;
use crate::source::route::{PlannedStage, RouteError, RoutePlanner, RouteQuery};
use crate::source::seed_search::{self, Hit};
use crate::ui::stage_picker::StagePicker;
use crate::ui::table::{Cell, Column, Row, Table};
use crate::ui::text::{count, grouped};
use crate::ui::widgets::{actions, card, field, hint, prose, section, split_row, stepper, switch, wide_button};
use crate::ui::{UiContext, frame, icons, tokens};

/// Seldom, since drawing in software takes the cores from the search.
const REDRAW: Duration = Duration::from_millis(500);
const SEEDS_KEPT: NonZero<usize> = NonZero::new(3).unwrap();

struct Run {
    planner: Arc<RoutePlanner>,
    job: Job<Result<(), RouteError>>,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.planner.cancel();
    }
}

pub struct RoutePage {
    /// From 1, as on screen.
    from: u8,
    to: u8,
    avoids_five: bool,
    avoids_just: bool,
    wild: bool,
    stages: StagePicker,
    run: Option<Run>,
    selected: usize,
}

impl Default for RoutePage {
    fn default() -> Self {
        let stages = StagePicker::default();
        Self { from: 1, to: STAGES, avoids_five: true, avoids_just: true, wild: false, stages, run: None, selected: 0 }
    }
}

impl RoutePage {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<Request> {
        // Seeds of other stages would lead to other piles.
        self.run.take_if(|run| !Arc::ptr_eq(&run.planner.query().stages, &app.status.stages));
        frame::side(ui, Panel::left("route"), |ui| self.side(ui, app));
        let Some(run) = &self.run else {
            let advice =
                "Each stage is dealt from all 65,536 seeds, and the fastest that leaves the RNG steerable is kept.";
            frame::body(ui, |ui| frame::empty_state(ui, icons::LAB, "Plan a route", advice, |_| {}));
            return None;
        };
        let (planned, mut request) = (run.planner.planned(), None);
        frame::side(ui, Panel::right("route stage"), |ui| match planned.get(self.selected) {
            Some(stage) => request = show_stage(ui, app, stage),
            None => hint(ui, "A stage's seeds appear here."),
        });
        frame::body(ui, |ui| {
            card(ui, app.theme, |ui| summary(ui, app, run, &planned));
            self.selected = table(ui, app, &planned, self.selected).unwrap_or(self.selected);
        });
        request
    }

    fn side(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Normal run");
        field(ui, "From", |ui| stepper(ui, "first stage", &mut self.from, 1..=STAGES));
        self.to = self.to.max(self.from);
        field(ui, "To", |ui| stepper(ui, "last stage", &mut self.to, self.from..=STAGES));
        switch(ui, &mut self.avoids_five, "No five or more before stage 50")
            .on_hover_text("That sets $D5, which can trap the RNG, and puts a wildcard in the next pile");
        switch(ui, &mut self.avoids_just, "No just clear in stages 10 to 29")
            .on_hover_text("That sets $E9, which there keeps the RNG from the pads");
        switch(ui, &mut self.wild, "Wildcard in the first pile");
        if let Some(run) = self.run.as_ref().filter(|run| run.job.is_running()) {
            if wide_button(ui, "Cancel", false).clicked() {
                run.planner.cancel();
            }
        } else if wide_button(ui, "Plan the route", true).clicked() {
            self.start(app);
        }
        self.stages.show(ui, app);
    }

    fn start(&mut self, app: UiContext) {
        let planner = Arc::new(RoutePlanner::new(RouteQuery {
            stages: Arc::clone(&app.status.stages),
            range: self.from - 1..=self.to - 1,
            wild: self.wild,
            allows_five: !self.avoids_five,
            allows_just: !self.avoids_just,
            top: SEEDS_KEPT,
        }));
        let shared = Arc::clone(&planner);
        self.run = Some(Run { planner, job: Job::start("route", move |_| shared.run(seed_search::cores())) });
        self.selected = 0;
    }
}

fn time(frames: u32) -> Millis {
    Region::Ntsc.duration_of(frames).into()
}

fn summary(ui: &mut Ui, app: UiContext, run: &Run, planned: &[PlannedStage]) {
    let (total, stages) = (planned.last().map_or(0, |stage| stage.total), run.planner.query().range.len());
    let heading = format!("{} frames, {}", grouped(total), time(total));
    if split_row(ui, |ui| ui.button("Copy the route").clicked(), |ui| _ = ui.heading(heading)) {
        ui.ctx().copy_text(as_text(planned));
        app.toast("The route is on the clipboard.");
    }
    match run.job.result() {
        Some(Ok(())) => hint(ui, &format!("{}, without the waits between them", count(stages, "stage", "stages"))),
        Some(Err(RouteError::Cancelled(_))) => hint(ui, &format!("Stopped after {} of {stages} stages", planned.len())),
        Some(Err(error)) => prose(ui, &format!("The route ends at {error}"), app.theme.caution),
        None => {
            hint(ui, &format!("{} of {stages} stages so far", planned.len()));
            ui.add(ProgressBar::new(run.planner.share()).desired_height(8.0).fill(tokens::ACCENT));
            if !run.job.has_failed() {
                ui.ctx().request_repaint_after(REDRAW);
            }
        }
    }
}

/// With tabs, for a spreadsheet.
fn as_text(planned: &[PlannedStage]) -> String {
    let line = |stage: &PlannedStage| {
        let (Hit { seed, solution, .. }, number) = (&stage.best, stage.query.stage + 1);
        format!("{number}\t{seed}\t{}\t{}\t{}\n", solution.cost, stage.total, flipull_text::rows(&solution.rows))
    };
    format!("Stage\tSeed\tFrames\tTotal\tLine\n{}", planned.iter().map(line).collect::<String>())
}

/// Returns the row that was clicked.
fn table(ui: &mut Ui, app: UiContext, planned: &[PlannedStage], selected: usize) -> Option<usize> {
    let columns = [
        Column::number("Stage", 0.7),
        Column::number("Seed", 1.1),
        Column::number("Frames", 0.9),
        Column::number("Total", 1.0),
        Column::text("Rows thrown from", 2.9),
        Column::text("Notes", 1.5),
    ];
    let row = |index: usize| {
        let (stage, Hit { seed, solution, traps }) = (&planned[index], &planned[index].best);
        let is_last = stage.query.options.last_stage;
        let traps = traps.summary().filter(|_| !is_last);
        let notes = [traps, stage.query.wild.then_some("wildcard"), is_last.then_some("free last throw")];
        let cells = vec![
            Cell::number((stage.query.stage + 1).to_string(), tokens::MUTED),
            Cell::number(seed.to_string(), tokens::TEXT),
            Cell::number(solution.cost.to_string(), tokens::TEXT),
            Cell::number(grouped(stage.total), tokens::MUTED),
            Cell::text(flipull_text::rows(&solution.rows), tokens::TEXT),
            Cell::text(
                notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
                if traps.is_some() { app.theme.caution } else { tokens::MUTED },
            ),
        ];
        Row { cells, is_selected: index == selected, mark: None }
    };
    Table::new(&columns, planned.len()).show(ui, "route", row)?.row()
}

fn show_stage(ui: &mut Ui, app: UiContext, stage: &PlannedStage) -> Option<Request> {
    section(ui, &format!("Stage {}", stage.query.stage + 1));
    hint(ui, "Not every seed can be reached, so the next best follow.");
    let mut request = None;
    for Hit { seed, solution, traps } in stage.hits() {
        let deal = Deal { stage: stage.query.stage, seed: *seed, wild: stage.query.wild };
        let loss = solution.cost - stage.best.solution.cost;
        let cost = format!("{} frames{}", solution.cost, if loss > 0 { format!(", +{loss}") } else { String::new() });
        card(ui, app.theme, |ui| {
            split_row(
                ui,
                |ui| ui.weak(cost),
                |ui| _ = ui.add(Label::new(RichText::new(seed.to_string()).monospace().size(18.0))),
            );
            hint(ui, &flipull_text::rows(&solution.rows).replace(',', ", "));
            if !stage.query.options.last_stage {
                traps_note(ui, app.theme, *traps);
            }
            match actions(ui, &[(0, "See"), (1, "Play"), (2, "Steer")]) {
                Some(0) => request = Some(Request::Study(deal, stage.query.options)),
                Some(1) => request = Some(Request::Play(deal.course())),
                Some(_) => request = Some(Request::Steer(*seed)),
                None => {}
            }
        });
    }
    request
}
