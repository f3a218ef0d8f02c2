//! The options of a Flipull game.

use egui::{TextStyle, Ui};

use crate::config::preferences::Preference;
use crate::engine::{Command, PlayedStatus, Status};
use crate::game::flipull::stages::STAGES;
use crate::game::flipull::{Course, Phase};
use crate::source::Player;
use crate::ui::UiContext;
use crate::ui::stage_picker::StagePicker;
use crate::ui::widgets::{choice, field, named, prose, stepper, switch, text_field, wide_button};

pub struct FlipullOptions {
    is_advance: bool,
    /// From 1, as on screen.
    stage: u8,
    /// Of the first stage. With none, the RNG deals it.
    seed: String,
    wild: bool,
    stages: StagePicker,
}

impl FlipullOptions {
    pub fn new(status: &Status) -> Self {
        let mut options =
            Self { is_advance: false, stage: 1, seed: String::new(), wild: false, stages: StagePicker::default() };
        if let Some(PlayedStatus::Flipull { course, .. }) = status.played {
            options.follow(course);
        }
        options
    }

    /// Shows a course that was started elsewhere.
    pub fn follow(&mut self, course: Course) {
        let (Course::Normal { first } | Course::Seeded { first, .. } | Course::Advance { first }) = course else {
            return;
        };
        self.is_advance = matches!(course, Course::Advance { .. });
        self.stage = first + 1;
        if let Course::Seeded { seed, wild, .. } = course {
            self.seed = seed.to_string();
            self.wild = wild;
        }
    }

    fn course(&self) -> Course {
        let first = self.stage - 1;
        match self.seed.parse() {
            _ if self.is_advance => Course::Advance { first },
            Ok(seed) => Course::Seeded { first, seed, wild: self.wild },
            Err(_) => Course::Normal { first },
        }
    }

    fn show_seed(&mut self, ui: &mut Ui, app: UiContext) {
        let seed = text_field(&mut self.seed, "From the RNG").font(TextStyle::Monospace).char_limit(8);
        field(ui, "Seed", |ui| named(ui.add(seed), "Seed")).on_hover_text("Deals the first stage, such as 0x1897");
        if matches!(self.course(), Course::Seeded { .. }) {
            switch(ui, &mut self.wild, "Wildcard in the first pile");
        } else if !self.seed.trim().is_empty() {
            prose(ui, "A seed is up to four hexadecimal digits, such as 0x1897.", app.theme.caution);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let before = self.course();
        let modes = [(false, "Normal"), (true, "Advance")];
        self.is_advance = field(ui, "Mode", |ui| choice(ui, Some(self.is_advance), &modes)).unwrap_or(self.is_advance);
        field(ui, "Stage", |ui| stepper(ui, "stage", &mut self.stage, 1..=STAGES));
        if !self.is_advance {
            self.show_seed(ui, app);
        }
        let (mut hints, mut is_rng_safe) = (app.status.hints, app.status.settings.rng_safe_optimum);
        if switch(ui, &mut hints, "Show the aim line and the best throw").changed() {
            app.send(Command::SetHints(hints));
        }
        let meaning =
            "The best line that never erases five or more and is no just clear. It holds for every game on air.";
        if switch(ui, &mut is_rng_safe, "Use the RNG-safe optimum").on_hover_text(meaning).changed() {
            app.prefer(Preference::RngSafeOptimum(is_rng_safe));
        }
        let starts = [("New game", Player::Keyboard), ("Let the solver play", Player::Bot)];
        let clicked =
            starts.map(|(text, player)| wide_button(ui, text, player == Player::Keyboard).clicked().then_some(player));

        // A game that has not started follows the options as they change.
        let has_changed = self.stages.show(ui, app) || self.course() != before;
        let is_waiting = matches!(app.status.played, Some(PlayedStatus::Flipull { phase: Phase::Waiting, .. }));
        if let Some(player) =
            clicked.into_iter().flatten().next().or((has_changed && is_waiting).then_some(Player::Keyboard))
        {
            app.send(Command::PlayFlipull { course: self.course(), player });
        }
    }
}
