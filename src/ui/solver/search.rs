//! The seed search's panel: start, progress, and the seeds found, each a click from its line.

use std::num::NonZero;
use std::sync::Arc;

use egui::{Button, DragValue, Label, ProgressBar, RichText, ScrollArea, Ui, vec2};

use super::setup::Setup;
use super::{Deal, poll};
use crate::game::flipull::stages::{StageError, Stages};
use crate::jobs::Job;
use crate::source::seed_search::{self, Hit, Query, SEEDS, SeedSearch};
use crate::ui::UiContext;
use crate::ui::widgets::{card, hint, named, wide_button};

const USUAL_TOP: NonZero<usize> = NonZero::new(10).unwrap();
const MOST_TOP: usize = 100;

pub struct SearchPanel {
    top: NonZero<usize>,
    run: Option<Run>,
}

impl Default for SearchPanel {
    fn default() -> Self {
        Self { top: USUAL_TOP, run: None }
    }
}

struct Run {
    search: Arc<SeedSearch>,
    job: Job<Result<(), StageError>>,
}

impl Run {
    fn start(query: Query) -> Self {
        let search = Arc::new(SeedSearch::new(query));
        let shared = Arc::clone(&search);
        Self { search, job: Job::start("seed search", move |_| shared.run(seed_search::cores())) }
    }

    fn show_progress(&mut self, ui: &mut Ui, app: UiContext) {
        let (is_running, done) = (self.job.is_running(), self.search.done());
        ui.add(ProgressBar::new(done as f32 / SEEDS as f32).desired_height(8.0).fill(app.theme.control));
        // The results outlive changes in the sidebar, so they say what they are for.
        let Query { stage, wild, options, .. } = *self.search.query();
        let terms = [
            (wild, ", wildcard"),
            (options.forbid_five, ", never five"),
            (options.forbid_just, ", no just clear"),
            (options.last_stage, ", last stage"),
        ];
        let terms: String = terms.into_iter().filter_map(|(applies, term)| applies.then_some(term)).collect();
        let limit = options.max_cost.map(|most| format!(", at most {most}")).unwrap_or_default();
        let stage = format!("{}{terms}{limit}", stage + 1);
        match poll(&mut self.job, ui) {
            Some(Err(error)) => {
                ui.add(Label::new(RichText::new(format!("Stage {stage}: {error}")).color(app.theme.caution)).wrap());
            }
            _ if is_running => hint(ui, &format!("Stage {stage}: {done} of {SEEDS} seeds")),
            _ if done < SEEDS => hint(ui, &format!("Stage {stage}: stopped after {done} seeds")),
            _ if self.search.hits().is_empty() => hint(ui, &format!("Stage {stage}: no seed meets the options")),
            _ => hint(ui, &format!("Stage {stage}: all {SEEDS} seeds searched")),
        }
    }

    fn show_hits(&self, ui: &mut Ui, app: UiContext, setup: &mut Setup) {
        ui.spacing_mut().item_spacing.y = 4.0;
        let query = self.search.query();
        for Hit { seed, solution, traps } in self.search.hits() {
            let deal = Deal { stage: query.stage, seed, wild: query.wild };
            let traps = traps.summary().filter(|_| !query.options.last_stage);
            let cost = match traps {
                Some(_) => RichText::new(format!("{} frames, RNG trap", solution.cost)).color(app.theme.caution),
                None => RichText::new(format!("{} frames, {} throws", solution.cost, solution.rows.len())),
            };
            // The text face would turn the x between digits into a times sign.
            let name = RichText::new(seed.to_string()).monospace().size(15.0);
            let button = Button::new(name).right_text(cost).selected(setup.deal() == Some(deal));
            let mut response = ui.add(button.truncate().min_size(vec2(ui.available_width(), 30.0)));
            if let Some(traps) = traps {
                response = response.on_hover_text(format!("Its line can trap the RNG: {traps}"));
            }
            if response.clicked() {
                setup.go_to(deal, query.options);
                ui.ctx().request_repaint();
            }
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.search.cancel();
    }
}

impl SearchPanel {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, setup: &mut Setup, stages: &Arc<Stages>) {
        card(ui, app.theme, |ui| {
            ui.horizontal(|ui| {
                ui.label("Keep the cheapest");
                named(ui.add(DragValue::new(&mut self.top).range(1..=MOST_TOP).speed(0.1)), "Seeds to keep");
            });
            self.show_button(ui, setup.query(stages, self.top));
            match &mut self.run {
                Some(run) => run.show_progress(ui, app),
                None => hint(ui, "Deals a Normal stage from every seed, and solves each with the options on the left."),
            }
        });
        if let Some(run) = &self.run {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| run.show_hits(ui, app, setup));
        }
    }

    fn show_button(&mut self, ui: &mut Ui, query: Option<Query>) {
        if let Some(run) = &mut self.run
            && run.job.is_running()
        {
            if wide_button(ui, "Cancel", false).clicked() {
                run.search.cancel();
            }
        } else {
            let text =
                query.as_ref().map_or("Choose a Normal stage".into(), |it| format!("Search stage {}", it.stage + 1));
            if ui.add_enabled_ui(query.is_some(), |ui| wide_button(ui, &text, query.is_some())).inner.clicked() {
                self.run = query.map(Run::start);
            }
        }
    }
}
